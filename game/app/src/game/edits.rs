//! Hot reload: taking up files as they are saved, and showing what is wrong with one until it is mended.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use engine_client::{Graphics, Watcher};
use engine_core::Problem;
use game_sim::Line;

use super::{FOOTNOTE_LIFE, Game};
use crate::sound_bank;

/// Editors leave other files beside these.
const ENDINGS: [&str; 11] =
    ["map", "ron", "png", "jpg", "jpeg", "glb", "gltf", "bin", "ogg", "wav", "wgsl"];

/// What is read again together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Shaders,
    /// The map, the data files, the materials and the models.
    World,
    Sounds,
}

#[derive(Default)]
pub struct Edits {
    /// Once it has been wanted; and then only if the platform gave one.
    watcher: Option<Option<Watcher>>,
    /// The game whose map's files these are, with their folders canonical.
    level_files: (u64, BTreeSet<PathBuf>),
    faults: BTreeMap<Part, Problem>,
}

impl Edits {
    /// Why the last edits have not been taken up.
    pub fn faults(&self) -> impl Iterator<Item = &Problem> {
        self.faults.values()
    }
}

impl Game {
    /// Call it once a frame. Its first call loads any shaders that were edited while the game was not running.
    pub fn take_up_edits(&mut self, graphics: &mut Graphics) {
        let mut parts = BTreeSet::new();
        if self.edits.watcher.is_none() {
            let watcher = Watcher::new()
                .map_err(|it| self.session.warn(format!("warning: no hot reload: {it}")));
            self.edits.watcher = Some(watcher.ok());
            parts.insert(Part::Shaders);
        }
        // A replay has its own map and data.
        if self.session.cvars().hot_reload && !self.session.is_replaying() {
            parts.extend(self.edited_parts());
        }
        for part in parts {
            let (had_fault, began) =
                (self.edits.faults.contains_key(&part), self.session.games_begun());
            match self.read_again(part, graphics) {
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
            .map(|it| self.read_again(it, graphics))
            .into_iter()
            .collect()
    }

    pub fn load_shaders(&self, graphics: &mut Graphics) -> Result<(), Problem> {
        graphics.load_shaders(&self.session.content().folder.root().join("shaders"))
    }

    fn read_again(&mut self, part: Part, graphics: &mut Graphics) -> Result<(), Problem> {
        let outcome = match part {
            Part::Shaders => self.load_shaders(graphics),
            Part::World => self.session.refresh(),
            Part::Sounds => {
                sound_bank::load(&mut self.session).and_then(|it| self.audio.set_bank(it))
            }
        };
        self.edits.faults.remove(&part);
        self.edits.faults.extend(outcome.clone().err().map(|it| (part, it)));
        outcome
    }

    /// A map that loads may still have mistakes, of which the last is shown.
    fn announce_refresh(&mut self) {
        let lines = self.session.take_output();
        let warning = lines.iter().rfind(|it| it.is_warning).cloned();
        lines.into_iter().for_each(|it| self.show_line(it));
        let line = warning.unwrap_or(Line { text: "Reloaded".to_owned(), is_warning: false });
        self.footnote = Some((line, FOOTNOTE_LIFE));
    }

    fn edited_parts(&mut self) -> BTreeSet<Part> {
        let Edits { watcher: Some(Some(watcher)), level_files: (round, files), .. } =
            &mut self.edits
        else {
            return BTreeSet::new();
        };
        let root = self.session.content().folder.root();
        if let Some(world) = self.session.world().filter(|_| *round != self.session.games_begun()) {
            (*round, *files) = (
                self.session.games_begun(),
                world.level().files().filter_map(|it| canonical(&it)).collect(),
            );
            let own = ["assets", "shaders"].map(|it| (root.join(it), true));
            let maps = files.iter().filter_map(|it| Some((it.parent()?.to_owned(), false)));
            let failures = Vec::from_iter(
                own.into_iter().chain(maps).filter_map(|it| watcher.watch(&it.0, it.1).err()),
            );
            failures.iter().for_each(|it| self.session.warn(format!("warning: {it}")));
        }
        let part_of = |path: &Path| {
            let ending = path.extension()?.to_str()?.to_lowercase();
            let is_hidden = path.file_name()?.as_encoded_bytes().starts_with(b".");
            let root = self.session.content().folder.root();
            let is_under = |folder: &str| {
                root.join(folder).canonicalize().is_ok_and(|it| path.starts_with(it))
            };
            match ending.as_str() {
                other if is_hidden || !ENDINGS.contains(&other) => None,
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
        watcher.poll(|it| part_of(it).is_some()).iter().filter_map(|it| part_of(it)).collect()
    }
}

/// The file itself need not be there.
fn canonical(path: &Path) -> Option<PathBuf> {
    Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(path.file_name()?))
}
