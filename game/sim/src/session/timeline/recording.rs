//! Writing replays: as the game is played, from its history, or of the present moment alone.

use std::path::{Path, PathBuf};

use engine_core::assets::GameFolder;
use engine_core::console::join;
use engine_core::{Origin, Problem, files, interrupt};

use super::replay::{LevelFiles, REPLAY, Replay, Segment, check};
use super::{RecordedInput, decode_keyframe};
use crate::session::{Line, Session};

/// A replay that is being made. It is written when it is dropped, if not before.
pub struct Recording {
    path: PathBuf,
    folder: GameFolder,
    segments: Vec<Segment>,
    /// The session's `games_begun` in the last segment.
    game: Option<u64>,
}

impl Recording {
    /// Writes the replay, unless it is empty, and returns how many ticks it holds.
    fn finish(&mut self) -> Result<u64, Problem> {
        let segments = std::mem::take(&mut self.segments);
        let ticks = segments.iter().map(|segment| segment.ticks).sum();
        // Whoever pressed Ctrl-C may not want what they were recording in place of what they had.
        if interrupt::has_come() && self.path.exists() {
            self.path.set_extension("interrupted.replay");
        }
        if ticks > 0 {
            Replay::of(segments).write(&self.path, &self.folder)?;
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
        let no_history = || fault(self.seek_error());
        let (snapshot, recorded) = self.timeline.history.whole().ok_or_else(no_history)?;
        let world = self.world().ok_or_else(no_history)?;
        let ticks = self.history().ok_or_else(no_history)?;
        let level_files = LevelFiles::of(world.level(), self);
        let keyframe = decode_keyframe(snapshot).map_err(fault)?;
        let mut segment = Segment { level_files, keyframe, ..Segment::default() };
        // A tick is counted as it begins, so this takes one that panicked, and leaves any old future.
        let ticks_run = (world.ticks() - ticks.start()) as usize;
        for inputs in recorded.take(ticks_run) {
            segment.add_tick(inputs);
        }
        if !self.timeline.inputs.is_empty() {
            segment.add_tick(&self.timeline.inputs);
        }
        Replay::of(vec![segment]).write(path, &self.content.folder)
    }

    pub(crate) fn start_recording(&mut self, path: PathBuf) -> Result<(), Problem> {
        self.stop_recording()?;
        REPLAY.check_overwrite(&path)?;
        // A path that cannot be written is better known now than after the game.
        files::check_writable(&path)?;
        interrupt::catch();
        let folder = self.content.folder.clone();
        self.timeline.recording =
            Some(Recording { path, folder, segments: Vec::new(), game: None });
        Ok(())
    }

    pub(crate) fn stop_recording(&mut self) -> Result<(), Problem> {
        let Some(mut recording) = self.timeline.recording.take() else { return Ok(()) };
        let ticks = recording.finish()?;
        self.print(format!("recorded {ticks} ticks in {}", recording.path.display()));
        Ok(())
    }

    /// Writes a script that begins at the present moment, and beside it a replay of no ticks that holds that.
    pub(crate) fn write_scenario(&mut self, script: &Path) -> Result<(), Problem> {
        let file = Origin::file(script);
        let replay = script.with_extension("replay");
        if let Some(taken) = [script, &replay].into_iter().find(|path| path.exists()) {
            return Err(Origin::file(taken).problem("it exists already: choose another name"));
        }
        let level_files = LevelFiles::for_scenario(self.ensure_world()?.level());
        let keyframe = self
            .encode_keyframe()
            .and_then(|bytes| decode_keyframe(&bytes))
            .map_err(|cause| file.problem(cause))?;
        Replay::of(vec![Segment { level_files, keyframe, ..Segment::default() }])
            .write(&replay, &self.content.folder)?;

        let line = |words: &[&str]| {
            join(&Vec::from_iter(words.iter().map(|word| word.replace(char::is_control, " "))))
        };
        let name = replay.file_name().unwrap_or_default().to_string_lossy();
        let subject = self.inspected().map_or("player", |npc| &npc.name);
        let start = line(&["replay", &name]);
        let claim = line(&["state", subject, "==", "dead"]);
        let prompt = "// Say what should happen next, as in:";
        files::write(script, format!("{start}\n{prompt}\n// expect within 10 {claim}\n"))
    }

    pub(super) fn record_inputs(&mut self, inputs: &[RecordedInput]) {
        let Some(mut recording) = self.timeline.recording.take() else { return };
        let is_new_game = recording.game.replace(self.games_begun) != Some(self.games_begun);
        if is_new_game {
            match self
                .encode_keyframe()
                .and_then(|bytes| decode_keyframe(&bytes))
                .map(|keyframe| (keyframe, self.world()))
            {
                Ok((keyframe, Some(world))) => {
                    let level_files = LevelFiles::of(world.level(), self);
                    recording.segments.push(Segment {
                        level_files,
                        keyframe,
                        ..Segment::default()
                    });
                }
                failure => {
                    let cause = failure.err().unwrap_or_default();
                    return self.warn(format!("warning: the recording has ended: {cause}"));
                }
            }
        }
        if let Some(segment) = recording.segments.last_mut() {
            segment.add_tick(inputs);
        }
        self.timeline.recording = Some(recording);
    }

    pub(crate) fn record_hash(&mut self) {
        if let Some(recording) = &mut self.timeline.recording
            && let Some(segment) = recording.segments.last_mut()
            && let Some((world, _)) = &self.game
        {
            segment.checks.push(check(world.hash()));
        }
    }
}
