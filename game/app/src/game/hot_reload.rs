//! Hot reload: taking up files as they are saved, and showing what is wrong with one until it is mended.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use engine_client::{Graphics, Watcher};
use engine_core::Problem;
use engine_core::assets::SOUND_EXTENSIONS;
use engine_core::material::IMAGE_EXTENSIONS;
use game_sim::Line;

use super::{FOOTNOTE_LIFE, Game};
use crate::sound_bank;

/// The kinds of file that are reloaded, besides sounds. Editors leave other files beside these.
const WATCHED_EXTENSIONS: [&str; 11] =
    ["map", "ron", "ftl", "wad", "glb", "gltf", "bin", "webp", "wgsl", "ttf", "otf"];

/// What is read again together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Shaders,
    /// The map, the data files, the materials and the models.
    World,
    Sounds,
}

#[derive(Default)]
pub struct HotReload {
    /// `None` until it is first wanted, and `Some(None)` if the platform has none to give.
    watcher: Option<Option<Watcher>>,
    /// The game whose map's files these are, with their folders canonical.
    level_files: (u64, BTreeSet<PathBuf>),
    faults: BTreeMap<Part, Problem>,
}

impl HotReload {
    /// Why the last edits have not been taken up.
    pub fn faults(&self) -> impl Iterator<Item = &Problem> {
        self.faults.values()
    }
}

impl Game {
    /// Reloads what has been saved since the last frame. The first call loads any shaders that were edited while
    /// the game was not running.
    pub fn reload_edited_files(&mut self, graphics: &mut Graphics) {
        let mut parts = BTreeSet::new();
        if self.hot_reload.watcher.is_none() {
            let watcher = Watcher::new()
                .map_err(|cause| self.session.warn(format!("warning: no hot reload: {cause}")));
            self.hot_reload.watcher = Some(watcher.ok());
            parts.insert(Part::Shaders);
        }
        // A replay has its own map and data.
        if self.session.cvars().hot_reload && !self.session.is_replaying() {
            parts.extend(self.edited_parts());
        }
        for part in parts {
            let had_fault = self.hot_reload.faults.contains_key(&part);
            let began = self.session.games_begun();
            match self.reload(part, graphics) {
                Err(problem) => self.session.warn(format!("error: {problem}")),
                Ok(()) if had_fault || began != self.session.games_begun() => {
                    self.announce_refresh()
                }
                Ok(()) => {}
            }
        }
    }

    /// Reads everything again. Returns the first fault.
    pub(super) fn refresh(&mut self, graphics: &mut Graphics) -> Result<(), Problem> {
        [Part::Shaders, Part::World, Part::Sounds]
            .map(|part| self.reload(part, graphics))
            .into_iter()
            .collect()
    }

    pub fn load_shaders(&self, graphics: &mut Graphics) -> Result<(), Problem> {
        graphics.load_shaders(&self.session.content().folder.root().join("shaders"))
    }

    fn reload(&mut self, part: Part, graphics: &mut Graphics) -> Result<(), Problem> {
        let outcome = match part {
            Part::Shaders => self.load_shaders(graphics),
            Part::World => self.session.refresh(),
            Part::Sounds => {
                sound_bank::load(&mut self.session).map(|bank| self.audio.set_bank(bank))
            }
        };
        self.hot_reload.faults.remove(&part);
        if let Err(problem) = &outcome {
            self.hot_reload.faults.insert(part, problem.clone());
        }
        outcome
    }

    /// Shows that a reload has worked. A map that loads may still have mistakes, of which the last is shown.
    fn announce_refresh(&mut self) {
        let lines = self.session.take_output();
        let warning = lines.iter().rfind(|line| line.is_warning).cloned();
        for line in lines {
            self.show_line(line);
        }
        let line = warning.unwrap_or(Line { text: "Reloaded".to_owned(), is_warning: false });
        self.footnote = Some((line, FOOTNOTE_LIFE));
    }

    fn edited_parts(&mut self) -> BTreeSet<Part> {
        let HotReload { watcher: Some(Some(watcher)), level_files: (game_number, files), .. } =
            &mut self.hot_reload
        else {
            return BTreeSet::new();
        };
        let root = self.session.content().folder.root();
        if *game_number != self.session.games_begun()
            && let Some(world) = self.session.world()
        {
            *game_number = self.session.games_begun();
            *files = world.level().files().filter_map(|file| canonical(&file)).collect();
            let own = ["assets", "shaders"].map(|folder| (root.join(folder), true));
            let maps = files.iter().filter_map(|file| Some((file.parent()?.to_owned(), false)));
            let failures =
                Vec::from_iter(own.into_iter().chain(maps).filter_map(|(folder, is_recursive)| {
                    watcher.watch(&folder, is_recursive).err()
                }));
            for failure in failures {
                self.session.warn(format!("warning: {failure}"));
            }
        }
        let part_of = |path: &Path| {
            let ending = path.extension()?.to_str()?.to_lowercase();
            let is_hidden = path.file_name()?.as_encoded_bytes().starts_with(b".");
            let root = self.session.content().folder.root();
            let is_under = |folder: &str| {
                root.join(folder).canonicalize().is_ok_and(|folder| path.starts_with(folder))
            };
            let is_watched = |kind| {
                [&WATCHED_EXTENSIONS[..], &IMAGE_EXTENSIONS, &SOUND_EXTENSIONS]
                    .concat()
                    .contains(&kind)
            };
            match ending.as_str() {
                other if is_hidden || !is_watched(other) => None,
                "wgsl" => Some(Part::Shaders),
                _ if ["assets/sounds", "assets/voices", "assets/sound.ron"]
                    .into_iter()
                    .any(is_under) =>
                {
                    Some(Part::Sounds)
                }
                _ => (files.contains(path) || is_under("assets")).then_some(Part::World),
            }
        };
        watcher
            .poll(|path| part_of(path).is_some())
            .iter()
            .filter_map(|path| part_of(path))
            .collect()
    }
}

/// A path with its folder made canonical. The file itself need not exist.
fn canonical(path: &Path) -> Option<PathBuf> {
    Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(path.file_name()?))
}
