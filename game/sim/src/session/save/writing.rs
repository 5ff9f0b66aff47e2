//! Writing a save. The game's thread only copies the state; judging whether it is safe, and packing it, take far longer.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::SystemTime;

use engine_core::{Origin, Problem, files};

use super::{SAVE, Save};
use crate::session::Session;
use crate::world::World;

/// A save that another thread is writing. It is finished even if the session ends.
pub struct Saving {
    path: PathBuf,
    is_checkpoint: bool,
    /// It returns whether the game was fit to be saved.
    writer: Option<JoinHandle<Result<bool, Problem>>>,
}

impl Saving {
    fn wait(&mut self) -> Result<bool, Problem> {
        let outcome = self.writer.take().and_then(|writer| writer.join().ok());
        outcome.unwrap_or_else(|| Err(Origin::file(&self.path).problem("the writer has stopped")))
    }
}

impl Drop for Saving {
    fn drop(&mut self) {
        let _ = self.wait();
    }
}

impl Session {
    /// Writes the game to the user's folder, unless the player is dead or about to be.
    pub fn save_game(&mut self, name: &str) -> Result<PathBuf, Problem> {
        let path = self.save_path(name)?;
        self.begin_saving(path.clone(), false)?;
        self.wait_for_writer().map(|()| path)
    }

    pub(crate) fn begin_saving(
        &mut self,
        path: PathBuf,
        is_checkpoint: bool,
    ) -> Result<(), Problem> {
        self.finish_saving();
        let file = Origin::file(&path);
        let save = Save {
            player: self.game()?.1,
            view: self.view(),
            route: self.controls.route.clone(),
            bot: self.saved_bot().map_err(|cause| file.problem(cause))?,
            taps: self.controls.taps(),
            weapon: self.controls.weapon,
            order: self.controls.order,
            tally: self.tally.clone(),
            ..Save::default()
        };
        let world = self.ensure_world()?;
        let copy = world.copier(world.level().clone()).map_err(|cause| file.problem(cause))?;
        let target = path.clone();
        let writer = std::thread::spawn(move || {
            let world = copy().map_err(|cause| file.problem(cause))?;
            let is_fit = if is_checkpoint {
                world.is_safe_for(save.player)
            } else {
                !world.is_doomed(save.player)
            };
            if is_fit { write(save, &world, &target).map(|()| true) } else { Ok(false) }
        });
        self.saving = Some(Saving { path, is_checkpoint, writer: Some(writer) });
        Ok(())
    }

    /// Takes note of a save that has been written since the last call. Each tick does so too.
    pub fn poll_saving(&mut self) {
        if self
            .saving
            .as_ref()
            .and_then(|saving| saving.writer.as_ref())
            .is_some_and(JoinHandle::is_finished)
        {
            self.finish_saving();
        }
    }

    /// Waits for any save that is being written, and tells the player if it was not.
    pub(crate) fn finish_saving(&mut self) {
        let is_checkpoint = self.saving.as_ref().is_some_and(|saving| saving.is_checkpoint);
        if let Err(problem) = self.wait_for_writer() {
            self.alert(
                if is_checkpoint {
                    "The checkpoint was not saved"
                } else {
                    "The game was not saved"
                },
                problem,
            );
        }
    }

    fn wait_for_writer(&mut self) -> Result<(), Problem> {
        let Some(mut saving) = self.saving.take() else { return Ok(()) };
        if saving.wait()? {
            self.last_save =
                saving.path.file_stem().map(|name| name.to_string_lossy().into_owned());
            self.saves_made += 1;
        } else if saving.is_checkpoint {
            self.retry_checkpoint();
        } else {
            return Err(
                Origin::file(&saving.path).problem("not saved: the player would not survive")
            );
        }
        Ok(())
    }
}

/// An older save at `path` is replaced only by a whole new one, and becomes `NAME (previous)`.
fn write(save: Save<()>, world: &World, path: &Path) -> Result<(), Problem> {
    let Save { player, view, route, bot, taps, weapon, order, tally, .. } = save;
    let (file, content) = (Origin::file(path), &world.level().content);
    let mut level = world.level().source.clone();
    level.make_portable(&content.folder, file.folder());
    let world = world.snapshot().map_err(|cause| file.problem(cause))?;
    let save = Save {
        player,
        view,
        route,
        bot,
        taps,
        weapon,
        order,
        tally,
        world,
        level,
        files: content.files.clone(),
    };
    let bytes = SAVE.pack(&save).map_err(|cause| file.problem(cause))?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    files::replace(path, |draft| {
        draft.write_all(&bytes)?;
        // The system's own clock for files is too coarse to tell which of two is the newer.
        draft.set_modified(SystemTime::now())?;
        draft.sync_all()?;
        if path.is_file() {
            std::fs::rename(path, path.with_file_name(format!("{name} (previous).sav")))?;
        }
        Ok(())
    })
}
