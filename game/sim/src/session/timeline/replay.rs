//! A replay's file.

use std::path::Path;
use std::sync::Arc;

use engine_core::assets::GameFolder;
use engine_core::{Origin, Problem, files, text};
use serde::{Deserialize, Serialize};

use super::{Keyframe, RecordedInput};
use crate::content::DataFiles;
use crate::level::{Level, Source, digest};
use crate::session::Session;
use crate::session::packed::PackedFormat;
use crate::world::World;

/// Names the build. Programs built from the same sources of the simulation, for one platform, share
/// it.
pub const BUILD: &str = env!("SIGHTLINE_BUILD");

pub const REPLAY: PackedFormat = PackedFormat { kind: "replay", format: 1 };

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Replay {
    pub build: String,
    #[serde(rename = "takes")]
    pub segments: Vec<Segment>,
}

/// An unbroken run of ticks. A new map, a load or a rewind begins another.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Segment {
    #[serde(rename = "setting")]
    pub level_files: LevelFiles,
    /// The state at the segment's start, which holds the seed and the rules.
    #[serde(rename = "opening")]
    pub keyframe: Keyframe,
    pub ticks: u64,
    /// The inputs in order, each with the number of the segment's ticks that came before it.
    #[serde(rename = "acts")]
    pub inputs: Vec<(u64, RecordedInput)>,
    /// The [`check`] of the state after each tick; or nothing.
    pub checks: Vec<u16>,
}

/// The map and the data files of a segment, with a copy of whichever is not as on the disk.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LevelFiles {
    /// The map's source. It has no text, unless the replay carries a copy.
    level: Source,
    level_digest: u64,
    /// The data files; empty, unless the replay carries a copy.
    files: DataFiles,
    files_digest: u64,
}

/// Enough of a hash to find the tick in which two runs part, all but once in 65,536 times.
pub fn check(hash: u64) -> u16 {
    hash as u16
}

impl Replay {
    pub fn of(segments: Vec<Segment>) -> Self {
        Self { build: BUILD.to_owned(), segments }
    }

    pub fn read(path: &Path, game: &GameFolder) -> Result<Self, Problem> {
        let mut replay: Self = REPLAY.read(path)?;
        let file = Origin::file(path);
        for segment in &mut replay.segments {
            segment.level_files.level.resolve(game, file.folder());
            for script in segment.scripts() {
                *script = game.resolve(script, file.folder()).display().to_string();
            }
        }
        Ok(replay)
    }

    /// Writes the replay. An older file is replaced only by a whole new one.
    pub fn write(mut self, path: &Path, game: &GameFolder) -> Result<(), Problem> {
        let file = Origin::file(path);
        for segment in &mut self.segments {
            segment.level_files.level.make_portable(game, file.folder());
            for script in segment.scripts().filter(|script| Path::new(script).is_absolute()) {
                *script = game.portable(Path::new(script), file.folder());
            }
        }
        files::write(path, REPLAY.pack(&self).map_err(|cause| file.problem(cause))?)
    }
}

impl Segment {
    /// The file that each of its commands came from.
    fn scripts(&mut self) -> impl Iterator<Item = &mut String> {
        self.inputs.iter_mut().filter_map(|(_, input)| match input {
            RecordedInput::Run(_, file, _) => Some(file),
            _ => None,
        })
    }

    /// Adds a tick. The inputs before the first tick are already in the keyframe.
    pub fn add_tick(&mut self, inputs: &[RecordedInput]) {
        let before = self.ticks;
        if before > 0 {
            self.inputs.extend(inputs.iter().map(|input| (before, input.clone())));
        }
        self.ticks += 1;
    }
}

impl LevelFiles {
    pub fn of(level: &Level, session: &Session) -> Self {
        let source = &level.source;
        let files = &level.content.files;
        let on_disk = Source::read(Path::new(&source.file), source.difficulty);
        let name = Source {
            file: source.file.clone(),
            difficulty: source.difficulty,
            ..Source::default()
        };
        Self {
            level: if on_disk.is_ok_and(|read| read == *source) { name } else { source.clone() },
            level_digest: source.digest(),
            files: if *files == session.content.files { DataFiles::new() } else { files.clone() },
            files_digest: digest(files),
        }
    }

    /// Files that outlast changes to the map, and take up changes to the data files.
    pub fn for_scenario(level: &Level) -> Self {
        Self { level: level.source.clone(), ..Self::default() }
    }

    /// Whether the game's data files have changed since.
    pub fn has_other_data(&self, session: &Session) -> bool {
        self.files.is_empty() && self.files_digest != digest(&session.content.files)
    }

    /// Builds the level. The map is looked for beside the replay, in `folder`; among the bundled
    /// maps; and where it was.
    pub fn level(&self, session: &Session, folder: &Path) -> Result<Arc<Level>, String> {
        let files = if self.files.is_empty() { &session.content.files } else { &self.files };
        let source = if self.level.map.is_empty() {
            self.find_map(session, folder)?
        } else {
            self.level.clone()
        };
        let in_play = session.world().map(World::level);
        let content = session.content.with_files(files);
        content
            .and_then(|content| Level::carried(source, content, in_play))
            .map_err(|problem| problem.to_string())
    }

    fn find_map(&self, session: &Session, folder: &Path) -> Result<Source, String> {
        let Source { file, difficulty, .. } = &self.level;
        // It may have been recorded on Windows.
        let name = file.rsplit(['/', '\\']).next().unwrap_or_default();
        let places = [folder.join(name), session.content.folder.maps().join(name), file.into()];
        let found = Vec::from_iter(places.iter().filter(|place| files::exists(place)));
        let mut sources = found.iter().filter_map(|place| Source::read(place, *difficulty).ok());
        let same = sources.find(|source| source.digest() == self.level_digest);
        same.ok_or_else(|| match found.first() {
            Some(other) => format!("it is from another map than {}", other.display()),
            None => format!("its map, {}, is not beside it", text::quote(name)),
        })
    }
}
