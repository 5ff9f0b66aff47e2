//! Playing a replay, and checking each tick against it.

use std::collections::VecDeque;
use std::path::Path;

use engine_core::{Origin, Problem};

use super::RecordedInput;
use super::replay::{BUILD, Replay, Segment, check};
use crate::session::{Failure, Session};

const OTHER_BUILD: &str = "it is from another build";

/// A replay that is being played, or has failed.
pub struct Playback {
    file: Origin,
    /// The segment in play. Its keyframe, which was at `first_tick`, has been taken out.
    segment: Segment,
    first_tick: u64,
    rest: VecDeque<Segment>,
    /// What is known to differ from when it was recorded.
    change: Option<&'static str>,
    ticks_checked: u64,
    failure: Option<Failure>,
}

impl Session {
    /// Whether a replay has the controls.
    pub fn is_replaying(&self) -> bool {
        self.timeline.playback.as_ref().is_some_and(|playback| playback.failure.is_none())
    }

    /// Starts a replay. If its first segment cannot be played, the present game goes on.
    pub(crate) fn start_replay(&mut self, path: &Path) -> Result<(), Problem> {
        let file = Origin::file(path);
        let Replay { build, segments } = Replay::read(path, &self.content.folder)?;
        let is_number = |(_, input): &(u64, RecordedInput)| match input {
            RecordedInput::Look(pitch, yaw) => (pitch + yaw).is_finite(),
            RecordedInput::Stick(push) => push.length().is_finite(),
            RecordedInput::Run(words, ..) => !words.is_empty(),
            RecordedInput::Shared(tick) => tick
                .commands
                .iter()
                .all(|command| (command.movement + command.view.forward()).is_finite()),
        };
        // Only a scenario's segment has no ticks. Nothing could stop a replay between two of them.
        let has_empty_segment =
            segments.len() > 1 && segments.iter().any(|segment| segment.ticks == 0);
        if segments.is_empty()
            || has_empty_segment
            || !segments.iter().flat_map(|segment| &segment.inputs).all(is_number)
        {
            return Err(file.problem("it holds nothing that can be played"));
        }
        let change = match segments[0].ticks {
            0 => None,
            _ if build != BUILD => Some(OTHER_BUILD),
            _ => segments
                .iter()
                .any(|segment| segment.level_files.has_other_data(self))
                .then_some("the data files have changed"),
        };
        let segment = Segment::default();
        let rest = segments.into();
        let playback = Playback {
            file,
            segment,
            first_tick: 0,
            rest,
            change,
            ticks_checked: 0,
            failure: None,
        };
        let warning =
            change.map(|change| playback.file.problem(format!("{change}, so it may diverge")));
        self.timeline.playback = self.open_next_segment(playback)?;
        self.report(warning);
        Ok(())
    }

    /// Takes the controls back from a replay. False if none had them.
    pub(crate) fn stop_replay(&mut self) -> bool {
        self.timeline.playback.take().is_some()
    }

    /// Why the last replay ended early, once.
    pub(crate) fn take_replay_failure(&mut self) -> Option<Failure> {
        self.timeline.playback.take_if(|playback| playback.failure.is_some())?.failure
    }

    /// Applies the inputs that were recorded before the coming tick.
    pub(crate) fn play_inputs(&mut self) {
        if !self.is_replaying() {
            return;
        }
        let Some(playback) = &self.timeline.playback else { return };
        let Some(world) = self.world() else { return };
        let before = world.ticks() - playback.first_tick;
        let all = &playback.segment.inputs;
        let due = all[all.partition_point(|(tick, _)| *tick < before)..]
            .iter()
            .take_while(|(tick, _)| *tick == before);
        for input in Vec::from_iter(due.map(|(_, input)| input.clone())) {
            self.timeline.add(input.clone());
            self.redo(&input);
        }
    }

    /// Compares the tick that has just run, and goes on to any next segment.
    pub(crate) fn check_replay(&mut self) {
        let Some((world, _)) = &self.game else { return };
        let Some(mut playback) =
            self.timeline.playback.take_if(|playback| playback.failure.is_none())
        else {
            return;
        };
        let tick = world.ticks();
        let done = world.ticks() - playback.first_tick;
        let recorded = playback.segment.checks.get(done as usize - 1);
        let mut is_same = recorded.map(|recorded| *recorded == check(world.hash()));
        // Another build may lay out the same state otherwise, and then no hash can be compared.
        if done == 1 && is_same == Some(false) && playback.change == Some(OTHER_BUILD) {
            playback.segment.checks.clear();
            is_same = None;
        }
        playback.ticks_checked += u64::from(is_same.is_some());
        if is_same == Some(false) {
            let cause = playback
                .change
                .unwrap_or("the game's code has changed, or something in it is not repeatable");
            let problem = playback.file.problem(format!("it diverges at tick {tick}: {cause}"));
            playback.failure = Some(Failure::Unmet(problem));
        }
        self.timeline.playback = if playback.failure.is_some() || done < playback.segment.ticks {
            Some(playback)
        } else {
            let file = playback.file.clone();
            self.open_next_segment(playback)
                .unwrap_or_else(|problem| Some(Playback::failed(file, problem)))
        };
    }

    /// Goes to the next segment; `None` if there is no other, or it is a scenario's.
    fn open_next_segment(&mut self, mut playback: Playback) -> Result<Option<Playback>, Problem> {
        if let Some(mut segment) = playback.rest.pop_front() {
            let keyframe = std::mem::take(&mut segment.keyframe);
            let first_tick = keyframe.world.ticks();
            let level = segment.level_files.level(self, playback.file.folder());
            level.and_then(|level| self.resume(keyframe, level)).map_err(|cause| {
                playback
                    .file
                    .problem(format!("it cannot be played from tick {}: {cause}", first_tick + 1))
            })?;
            self.leave_game();
            if segment.ticks > 0 {
                return Ok(Some(Playback { segment, first_tick, ..playback }));
            }
        }
        if playback.ticks_checked > 0 {
            self.print(format!("{}: all {} ticks matched", playback.file, playback.ticks_checked));
        }
        Ok(None)
    }
}

impl Playback {
    fn failed(file: Origin, problem: Problem) -> Self {
        Self {
            file,
            segment: Segment::default(),
            first_tick: 0,
            rest: VecDeque::new(),
            change: None,
            ticks_checked: 0,
            failure: Some(problem.into()),
        }
    }
}
