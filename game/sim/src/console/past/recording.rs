//! Writing replays: as the game is played, from its history, or of the present moment alone.

use std::io::Write;
use std::path::{Path, PathBuf};

use engine_core::console::join;
use engine_core::{Origin, Problem, text};

use super::replay::{Replay, Setting, Take, check};
use super::{Act, thaw};
use crate::console::{Line, Session};

/// A replay that is being made. It is written when it is dropped, if not before.
pub struct Recording {
    path: Option<PathBuf>,
    replay: Replay,
    /// The session's `games_begun` in its last take.
    game: Option<u64>,
}

impl Recording {
    /// Returns how many ticks it holds.
    fn finish(&mut self) -> Result<u64, Problem> {
        self.path.take().map_or(Ok(()), |path| self.replay.write(&path))?;
        Ok(self.replay.takes.iter().map(|it| it.ticks).sum())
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
        Replay::of(vec![take]).write(path)
    }

    pub(in crate::console) fn start_recording(&mut self, path: PathBuf) -> Result<(), Problem> {
        self.stop_recording()?;
        // A path that cannot be written is better known now than after the game.
        let replay = Replay::of(Vec::new());
        replay.write(&path)?;
        self.past.recording = Some(Recording { path: Some(path), replay, game: None });
        Ok(())
    }

    pub(in crate::console) fn stop_recording(&mut self) -> Result<(), Problem> {
        let Some(mut recording) = self.past.recording.take() else { return Ok(()) };
        let path = recording.path.clone().unwrap_or_default();
        let ticks = recording.finish()?;
        self.print(format!("recorded {ticks} ticks in {}", path.display()));
        Ok(())
    }

    /// Writes a script that begins at the present moment, and beside it a replay of no ticks that holds that.
    pub(in crate::console) fn write_scenario(&mut self, script: &Path) -> Result<(), Problem> {
        let (file, replay) = (Origin::file(script), script.with_extension("replay"));
        if let Some(taken) = [script, &replay].into_iter().find(|it| it.exists()) {
            return Err(Origin::file(taken).problem("it exists already: choose another name"));
        }
        let setting = Setting::lasting(self.ensure_world()?.level());
        let opening = self.freeze().and_then(|it| thaw(&it)).map_err(|it| file.problem(it))?;
        Replay::of(vec![Take { setting, opening, ..Take::default() }]).write(&replay)?;

        let line = |words: &[&str]| {
            join(&Vec::from_iter(words.iter().map(|it| it.replace(char::is_control, " "))))
        };
        let name = replay.file_name().unwrap_or_default().to_string_lossy();
        let subject = self.inspected().map_or("player", |it| &it.name);
        let (start, claim) = (line(&["replay", &name]), line(&["state", subject, "==", "dead"]));
        text::replace(script, |mut draft| {
            write!(
                draft,
                "{start}\n// Say what should happen next, as in:\n// expect within 10 {claim}\n"
            )
            .map(|()| draft)
        })
    }

    pub(super) fn record_acts(&mut self, acts: &[Act]) {
        let Some(mut recording) = self.past.recording.take() else { return };
        let is_new_game = recording.game.replace(self.games_begun) != Some(self.games_begun);
        if is_new_game {
            match self.freeze().and_then(|it| thaw(&it)).map(|it| (it, self.world())) {
                Ok((opening, Some(world))) => {
                    let setting = Setting::of(world.level(), self);
                    recording.replay.takes.push(Take { setting, opening, ..Take::default() });
                }
                failure => {
                    let cause = failure.err().unwrap_or_default();
                    return self.warn(format!("warning: the recording has ended: {cause}"));
                }
            }
        }
        recording.replay.takes.last_mut().into_iter().for_each(|it| it.add_tick(acts));
        self.past.recording = Some(recording);
    }

    pub(in crate::console) fn record_hash(&mut self) {
        let take = self.past.recording.as_mut().and_then(|it| it.replay.takes.last_mut());
        if let Some((take, (world, _))) = take.zip(self.game.as_ref()) {
            take.checks.push(check(world.hash()));
        }
    }
}
