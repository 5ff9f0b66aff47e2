//! What a level's light is baked from, and where its bake is kept. The simulation never reads a bake.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use engine_core::Problem;
use engine_core::light::{Bake, Lighting, Subject};
use engine_core::model::Model;
use glam::Mat4;

use super::Level;
use super::models::still_model;

impl Level {
    /// What the level's light is baked from. Its sets of brushes are [`models`](Self::models) and
    /// then [`scenery`](Self::scenery).
    pub fn subject(&self, lighting: &Lighting) -> Subject {
        let moving = self.models[1..].iter().map(|model| (&model.brushes[..], false));
        let still = [&self.models[0].brushes, &self.scenery].map(|brushes| (&brushes[..], true));
        let sets: Vec<_> = [still[0]].into_iter().chain(moving).chain([still[1]]).collect();

        let placed: Vec<(String, Mat4)> = self
            .placed
            .iter()
            .filter_map(|placed| still_model(&placed.keys(), &self.content))
            .collect();
        let mut models = BTreeMap::new();
        for (path, _) in &placed {
            // One that cannot be read has been reported already.
            models.entry(path).or_insert_with(|| {
                Model::read(&self.content.folder.asset(path)).ok().map(Model::without_holes)
            });
        }
        let props: Vec<_> =
            placed.iter().filter_map(|(path, at)| Some((models[path].as_ref()?, *at))).collect();
        Subject::new(&sets, &props, &self.materials, lighting)
    }

    /// Where a bake is kept if it ships with the map.
    pub fn shipped_bake(&self) -> PathBuf {
        Path::new(&self.source.file).with_extension("light")
    }

    /// Where a bake is kept in a cache.
    pub fn cached_bake(&self, cache: &Path) -> PathBuf {
        self.source.place_in(cache).with_added_extension("light")
    }

    /// The bake that suits `subject`, from beside the map or from the cache; and any damaged files.
    pub fn find_bake(
        &self,
        subject: &Subject,
        cache: Option<&Path>,
    ) -> (Option<Bake>, Vec<Problem>) {
        let mut problems = Vec::new();
        let shipped = self.shipped_bake();
        for file in [shipped].into_iter().chain(cache.map(|cache| self.cached_bake(cache))) {
            match Bake::read(&file, subject) {
                Ok(Some(bake)) => return (Some(bake), problems),
                Ok(None) => {}
                Err(problem) => problems.push(problem),
            }
        }
        (None, problems)
    }
}
