//! Writing replays: as the game is played, from its history, or of the present moment alone.

use std::path::{Path, PathBuf};

use engine_core::assets::GameFolder;
use engine_core::console::join;
use engine_core::{Origin, Problem, files, interrupt};

use super::replay::{REPLAY, Replay, Setting, Take, check};
use super::{Act, thaw};
use crate::session::{Line, Session};

/// A replay that is being made. It is written when it is dropped, if not before.
pub struct Recording {
    path: PathBuf,
    folder: GameFolder,
    takes: Vec<Take>,
    /// The session's `games_begun` in its last take.
    game: Option<u64>,
}

impl Recording {
    /// Returns how many ticks it holds. With none, it writes nothing.
    fn finish(&mut self) -> Result<u64, Problem> {
        let takes = std::mem::take(&mut self.takes);
        let ticks = takes.iter().map(|take| take.ticks).sum();
        // Whoever pressed Ctrl-C may not want what they were recording in place of what they had.
        if interrupt::has_come() && self.path.exists() {
            self.path.set_extension("interrupted.replay");
        }
        if ticks > 0 {
            Replay::of(takes).write(&self.path, &self.folder)?;
        }
        Ok(ticks)
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        if let Err(problem) = self.finish() {
            Line { text: format!("error: {problem}"), is_warning: true }.print();
        }
    }
}

impl Session {
    /// Writes the whole [history](Self::history) as a replay, with the commands that have come since. It reads
    /// nothing of the present state, so it may be called after a panic. Such a replay holds no hashes.
    pub fn write_history(&self, path: &Path) -> Result<(), Problem> {
        let fault = |cause: String| Origin::file(path).problem(cause);
        let whole = self.past.history.whole().zip(self.world()).zip(self.history());
        let (((snapshot, inputs), world), ticks) =
            whole.ok_or_else(|| fault(self.out_of_reach()))?;
        let (setting, opening) = (Setting::of(world.level(), self), thaw(snapshot).map_err(fault)?);
        let mut take = Take { setting, opening, ..Take::default() };
        // A tick is counted as it begins, so this takes one that panicked, and leaves any old future.
        let ticks_run = (world.ticks() - ticks.start()) as usize;
        inputs.take(ticks_run).for_each(|acts| take.add_tick(acts));
        if !self.past.acts.is_empty() {
            take.add_tick(&self.past.acts);
        }
        Replay::of(vec![take]).write(path, &self.content.folder)
    }

    pub(crate) fn start_recording(&mut self, path: PathBuf) -> Result<(), Problem> {
        self.stop_recording()?;
        REPLAY.check_overwrite(&path)?;
        // A path that cannot be written is better known now than after the game.
        files::check_writable(&path)?;
        interrupt::catch();
        let folder = self.content.folder.clone();
        self.past.recording = Some(Recording { path, folder, takes: Vec::new(), game: None });
        Ok(())
    }

    pub(crate) fn stop_recording(&mut self) -> Result<(), Problem> {
        let Some(mut recording) = self.past.recording.take() else { return Ok(()) };
        let ticks = recording.finish()?;
        self.print(format!("recorded {ticks} ticks in {}", recording.path.display()));
        Ok(())
    }

    /// Writes a script that begins at the present moment, and beside it a replay of no ticks that holds that.
    pub(crate) fn write_scenario(&mut self, script: &Path) -> Result<(), Problem> {
        let (file, replay) = (Origin::file(script), script.with_extension("replay"));
        if let Some(taken) = [script, &replay].into_iter().find(|it| it.exists()) {
            return Err(Origin::file(taken).problem("it exists already: choose another name"));
        }
        let setting = Setting::lasting(self.ensure_world()?.level());
        let opening = self.freeze().and_then(|it| thaw(&it)).map_err(|it| file.problem(it))?;
        Replay::of(vec![Take { setting, opening, ..Take::default() }])
            .write(&replay, &self.content.folder)?;

        let line = |words: &[&str]| {
            join(&Vec::from_iter(words.iter().map(|it| it.replace(char::is_control, " "))))
        };
        let name = replay.file_name().unwrap_or_default().to_string_lossy();
        let subject = self.inspected().map_or("player", |it| &it.name);
        let (start, claim) = (line(&["replay", &name]), line(&["state", subject, "==", "dead"]));
        let prompt = "// Say what should happen next, as in:";
        files::write(script, format!("{start}\n{prompt}\n// expect within 10 {claim}\n"))
    }

    pub(super) fn record_acts(&mut self, acts: &[Act]) {
        let Some(mut recording) = self.past.recording.take() else { return };
        let is_new_game = recording.game.replace(self.games_begun) != Some(self.games_begun);
        if is_new_game {
            match self.freeze().and_then(|it| thaw(&it)).map(|it| (it, self.world())) {
                Ok((opening, Some(world))) => {
                    let setting = Setting::of(world.level(), self);
                    recording.takes.push(Take { setting, opening, ..Take::default() });
                }
                failure => {
                    let cause = failure.err().unwrap_or_default();
                    return self.warn(format!("warning: the recording has ended: {cause}"));
                }
            }
        }
        recording.takes.last_mut().into_iter().for_each(|it| it.add_tick(acts));
        self.past.recording = Some(recording);
    }

    pub(crate) fn record_hash(&mut self) {
        let take = self.past.recording.as_mut().and_then(|it| it.takes.last_mut());
        if let Some((take, (world, _))) = take.zip(self.game.as_ref()) {
            take.checks.push(check(world.hash()));
        }
    }
}
