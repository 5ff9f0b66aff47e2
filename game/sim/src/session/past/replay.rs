//! A replay's file.

use std::path::Path;
use std::sync::Arc;

use engine_core::assets::GameFolder;
use engine_core::{Origin, Problem, files, text};
use serde::{Deserialize, Serialize};

use super::{Act, Moment};
use crate::content::DataFiles;
use crate::level::{Level, Source, digest};
use crate::session::Session;
use crate::session::packed::Packed;
use crate::world::World;

/// The same for all programs that are built from the same sources of the simulation, for one platform.
pub const BUILD: &str = env!("SIGHTLINE_BUILD");

pub const REPLAY: Packed = Packed { kind: "replay", format: 1 };

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Replay {
    pub build: String,
    pub takes: Vec<Take>,
}

/// An unbroken run of ticks. A new map, a load or a rewind begins another.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Take {
    pub setting: Setting,
    /// It holds the seed and the rules.
    pub opening: Moment,
    pub ticks: u64,
    /// In order, each with the number of the take's ticks that came before it.
    pub acts: Vec<(u64, Act)>,
    /// The [`check`] of the state after each tick; or nothing.
    pub checks: Vec<u16>,
}

/// The map and the data files of a take. It has a copy of whichever is not as on the disk.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Setting {
    /// With no text, unless it has a copy.
    level: Source,
    level_digest: u64,
    /// Empty, unless it has a copy.
    files: DataFiles,
    files_digest: u64,
}

/// Enough of a hash to find the tick in which two runs part, all but once in 65,536 times.
pub fn check(hash: u64) -> u16 {
    hash as u16
}

impl Replay {
    pub fn of(takes: Vec<Take>) -> Self {
        Self { build: BUILD.to_owned(), takes }
    }

    pub fn read(path: &Path, game: &GameFolder) -> Result<Self, Problem> {
        let mut replay: Self = REPLAY.read(path)?;
        let file = Origin::file(path);
        for take in &mut replay.takes {
            take.setting.level.resolve(game, file.folder());
            for script in take.scripts() {
                *script = game.resolve(script, file.folder()).display().to_string();
            }
        }
        Ok(replay)
    }

    /// An older file is replaced only by a whole new one.
    pub fn write(mut self, path: &Path, game: &GameFolder) -> Result<(), Problem> {
        let file = Origin::file(path);
        for take in &mut self.takes {
            take.setting.level.make_portable(game, file.folder());
            for script in take.scripts().filter(|script| Path::new(script).is_absolute()) {
                *script = game.portable(Path::new(script), file.folder());
            }
        }
        files::write(path, REPLAY.pack(&self).map_err(|cause| file.problem(cause))?)
    }
}

impl Take {
    /// The file that each of its commands came from.
    fn scripts(&mut self) -> impl Iterator<Item = &mut String> {
        self.acts.iter_mut().filter_map(|(_, act)| match act {
            Act::Run(_, file, _) => Some(file),
            _ => None,
        })
    }

    /// The acts before its first tick are already in the opening.
    pub fn add_tick(&mut self, acts: &[Act]) {
        let before = self.ticks;
        self.acts.extend(acts.iter().filter(|_| before > 0).map(|it| (before, it.clone())));
        self.ticks += 1;
    }
}

impl Setting {
    pub fn of(level: &Level, session: &Session) -> Self {
        let (source, files) = (&level.source, &level.content.files);
        let on_disk = Source::read(Path::new(&source.file), source.difficulty);
        let name = Source {
            file: source.file.clone(),
            difficulty: source.difficulty,
            ..Source::default()
        };
        Self {
            level: if on_disk.is_ok_and(|it| it == *source) { name } else { source.clone() },
            level_digest: source.digest(),
            files: if *files == session.content.files { DataFiles::new() } else { files.clone() },
            files_digest: digest(files),
        }
    }

    /// One that outlasts changes to the map, and takes up changes to the data files.
    pub fn lasting(level: &Level) -> Self {
        Self { level: level.source.clone(), ..Self::default() }
    }

    /// Whether the game's data files have changed since.
    pub fn has_other_data(&self, session: &Session) -> bool {
        self.files.is_empty() && self.files_digest != digest(&session.content.files)
    }

    /// The map is looked for beside the replay, in `folder`; among the bundled ones; and where it was.
    pub fn level(&self, session: &Session, folder: &Path) -> Result<Arc<Level>, String> {
        let files = if self.files.is_empty() { &session.content.files } else { &self.files };
        let source = if self.level.map.is_empty() {
            self.find_map(session, folder)?
        } else {
            self.level.clone()
        };
        let in_play = session.world().map(World::level);
        let content = session.content.with_files(files);
        content.and_then(|it| Level::carried(source, it, in_play)).map_err(|it| it.to_string())
    }

    fn find_map(&self, session: &Session, folder: &Path) -> Result<Source, String> {
        let Source { file, difficulty, .. } = &self.level;
        // It may have been recorded on Windows.
        let name = file.rsplit(['/', '\\']).next().unwrap_or_default();
        let places = [folder.join(name), session.content.folder.maps().join(name), file.into()];
        let found = Vec::from_iter(places.iter().filter(|it| files::exists(it)));
        let mut sources = found.iter().filter_map(|it| Source::read(it, *difficulty).ok());
        let same = sources.find(|it| it.digest() == self.level_digest);
        same.ok_or_else(|| match found.first() {
            Some(other) => format!("it is from another map than {}", other.display()),
            None => format!("its map, {}, is not beside it", text::quote(name)),
        })
    }
}
