//! glTF models that stand in a level.

use std::collections::BTreeMap;

use engine_core::limits::{PLACED_SOLIDS, PLACED_TRIANGLES};
use engine_core::map::Convex;
use engine_core::model::Model;
use engine_core::{Problem, files, limits};
use glam::{Mat4, Vec3};

use crate::content::Content;
use crate::entity::{Form, Key, Keys, Kind, TARGETNAME};

/// Models that come after this many solids get rough ones.
const MAX_FINE_SOLIDS: usize = 100_000;

pub const FILE: Key = Key {
    name: "model",
    kind: Kind::Model,
    default: "",
    help: "a glTF file, beside the map or under assets/",
};
pub const SCALE: Key =
    Key { name: "scale", kind: Kind::Number, default: "1", help: "multiplies its size" };
pub const SOLID: Key = Key {
    name: "solid",
    kind: Kind::Switch,
    default: "1",
    help: "1 stops bodies, shots and sight, and is walked on; only in a map",
};

/// The models of a map that is being built.
#[derive(Default)]
pub struct PlacedModels {
    /// The models by path, so that each is read once.
    files: BTreeMap<String, Model>,
    triangles: usize,
    pub solids: Vec<Convex>,
    /// What is left out of the files.
    pub warnings: Vec<Problem>,
}

impl PlacedModels {
    /// Adds a model. It adds no more solids once there is a [`limit_error`](Self::limit_error).
    pub fn add(&mut self, keys: &Keys, content: &Content) -> Result<(), Problem> {
        let (path, placement) = placing(keys, content)?;
        let model = self.files.entry(path).or_insert_with_key(|path| {
            let (model, warnings) = Model::read_or_stand_in(&content.folder.asset(path), Vec3::ONE);
            self.warnings.extend(warnings);
            model.untextured()
        });
        self.triangles += model.parts.iter().map(|part| part.indices.len() / 3).sum::<usize>();
        self.triangles += model.nodes.len() + model.bones.len();
        if keys.switch(SOLID)? && !model.is_stand_in && self.triangles <= PLACED_TRIANGLES {
            let room = (PLACED_SOLIDS + 1).saturating_sub(self.solids.len());
            let is_rough = self.solids.len() >= MAX_FINE_SOLIDS;
            self.solids.extend(model.solids(placement, is_rough).take(room));
        }
        Ok(())
    }

    /// The error to report, if the models have passed a limit.
    pub fn limit_error(&self) -> Option<String> {
        const SOLIDS: &str = "solid pieces in a map's models: set solid to 0, and use clip brushes";
        if self.triangles > PLACED_TRIANGLES {
            return Some(limits::too_many(
                PLACED_TRIANGLES,
                "triangles and joints in a map's models",
            ));
        }
        (self.solids.len() > PLACED_SOLIDS).then(|| limits::too_many(PLACED_SOLIDS, SOLIDS))
    }
}

/// The model's path from `assets/`, and where it stands.
pub fn placing(keys: &Keys, content: &Content) -> Result<(String, Mat4), Problem> {
    let name =
        keys.written(FILE).ok_or_else(|| keys.problem(FILE, "it needs one"))?.replace('\\', "/");
    let beside = std::path::absolute(keys.entity.origin.folder().join(&name))
        .ok()
        .filter(|path| files::exists(path));
    let path = beside.map_or(name, |path| path.display().to_string());
    if let Some(cause) = content.missing_model(&path) {
        return Err(keys.problem(FILE, cause));
    }
    let scale = Vec3::splat(keys.positive(SCALE)?.clamp(1e-3, 1e3));
    Ok((path, Mat4::from_scale_rotation_translation(scale, keys.rotation()?, keys.position()?)))
}

/// The path and placement of a `prop_model` that nothing can remove, whose shade is baked.
pub fn still_model(keys: &Keys, content: &Content) -> Option<(String, Mat4)> {
    let is_still = matches!(keys.class.form, Form::Model) && keys.written(TARGETNAME).is_none();
    if is_still { placing(keys, content).ok() } else { None }
}
