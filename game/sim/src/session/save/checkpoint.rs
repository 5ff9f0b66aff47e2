//! The saves that the game makes by itself: one for each map, once the player is safe.

use std::path::{Path, PathBuf};

use engine_core::{Origin, Problem, files};
use tempfile::TempDir;

use super::folder::EXTENSION;
use crate::level::Level;
use crate::session::Session;
use crate::time::TICK_RATE;

/// The first word of each checkpoint's name.
pub(super) const CHECKPOINT: &str = "checkpoint";
/// Ticks between two looks for a safe moment.
const RETRY: u64 = TICK_RATE as u64 / 2;

#[derive(Default)]
pub struct Checkpoints {
    /// Whether checkpoints go in the user's folder, and not in one that ends with the session.
    are_kept: bool,
    /// If a checkpoint is wanted, the session's tick from which to try.
    pub due: Option<u64>,
    scratch: Option<TempDir>,
}

impl Checkpoints {
    pub fn new(are_kept: bool) -> Self {
        Self { are_kept, ..Self::default() }
    }

    pub(super) fn scratch(&self) -> Option<&Path> {
        self.scratch.as_ref().map(TempDir::path)
    }
}

impl Session {
    pub(crate) fn request_checkpoint(&mut self) {
        self.checkpoints.due = Some(self.ticks_run);
    }

    pub(super) fn retry_checkpoint(&mut self) {
        self.checkpoints.due = Some(self.ticks_run + RETRY);
    }

    /// Writes any checkpoint that is wanted, if the player is safe.
    pub(crate) fn try_checkpoint(&mut self) {
        let Some((world, _)) = self.game.as_ref().filter(|_| self.saving.is_none()) else { return };
        if self.checkpoints.due.take_if(|due| *due <= self.ticks_run).is_none() {
            return;
        }
        let name = format!("{CHECKPOINT} {}.{EXTENSION}", name_of(world.level()));
        if let Err(problem) =
            self.checkpoint_folder().and_then(|folder| self.begin_saving(folder.join(name), true))
        {
            self.alert("The checkpoint was not saved", problem);
        }
        if !self.works_in_background {
            self.finish_saving();
        }
    }

    fn checkpoint_folder(&mut self) -> Result<PathBuf, Problem> {
        if self.checkpoints.are_kept {
            return self.save_folder();
        }
        let scratch = self.checkpoints.scratch.take().map_or_else(TempDir::new, Ok);
        let scratch = scratch.map_err(|error| Origin::file(std::env::temp_dir()).problem(error))?;
        Ok(self.checkpoints.scratch.insert(scratch).path().to_owned())
    }
}

/// A bundled map's name. Any other map gets four digits after its own, to tell it from a namesake.
fn name_of(level: &Level) -> String {
    let path = files::plain(&level.file.file);
    let folder = &level.content.folder;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    if path.parent() == Some(&files::plain(&folder.maps())) {
        return name;
    }
    let place = folder.portable(&path, &folder.maps());
    format!("{name} {:04x}", xxhash_rust::xxh3::xxh3_64(place.as_bytes()) as u16)
}
