//! Playing a replay, and checking each tick against it.

use std::collections::VecDeque;
use std::path::Path;

use engine_core::{Origin, Problem};

use super::Act;
use super::replay::{BUILD, Replay, Take, check};
use crate::session::{Failure, Session};

const OTHER_BUILD: &str = "it is from another build";

/// A replay that is being played, or has failed.
pub struct Playback {
    file: Origin,
    /// The one in play has given up its opening, which was at `first_tick`.
    take: Take,
    first_tick: u64,
    rest: VecDeque<Take>,
    /// What is known to differ from when it was recorded.
    change: Option<&'static str>,
    ticks_checked: u64,
    failure: Option<Failure>,
}

impl Session {
    /// Whether a replay has the controls.
    pub fn is_replaying(&self) -> bool {
        self.past.playback.as_ref().is_some_and(|it| it.failure.is_none())
    }

    /// If its first take cannot be played, the present game goes on.
    pub(crate) fn start_replay(&mut self, path: &Path) -> Result<(), Problem> {
        let (file, Replay { build, takes }) =
            (Origin::file(path), Replay::read(path, &self.content.folder)?);
        let is_number = |(_, act): &(u64, Act)| match act {
            Act::Look(pitch, yaw) => (pitch + yaw).is_finite(),
            Act::Stick(push) => push.length().is_finite(),
            Act::Run(words, ..) => !words.is_empty(),
        };
        // Only a scenario's has no ticks. Nothing could stop a replay between two such.
        let has_idle_take = takes.len() > 1 && takes.iter().any(|it| it.ticks == 0);
        if takes.is_empty() || has_idle_take || !takes.iter().flat_map(|it| &it.acts).all(is_number)
        {
            return Err(file.problem("it holds nothing that can be played"));
        }
        let change = match takes[0].ticks {
            0 => None,
            _ if build != BUILD => Some(OTHER_BUILD),
            _ => takes
                .iter()
                .any(|it| it.setting.has_other_data(self))
                .then_some("the data files have changed"),
        };
        let (take, rest) = (Take::default(), takes.into());
        let playback =
            Playback { file, take, first_tick: 0, rest, change, ticks_checked: 0, failure: None };
        let warning = change.map(|it| playback.file.problem(format!("{it}, so it may diverge")));
        self.past.playback = self.open_next_take(playback)?;
        self.report(warning);
        Ok(())
    }

    /// Takes the controls back from a replay. False if none had them.
    pub(crate) fn stop_replay(&mut self) -> bool {
        self.past.playback.take().is_some()
    }

    /// Why the last replay ended early, once.
    pub(crate) fn take_replay_failure(&mut self) -> Option<Failure> {
        self.past.playback.take_if(|it| it.failure.is_some())?.failure
    }

    /// Does what was done before the coming tick.
    pub(crate) fn play_acts(&mut self) {
        let playing = self.past.playback.as_ref().filter(|_| self.is_replaying());
        let Some((playback, world)) = playing.zip(self.world()) else { return };
        let (before, all) = (world.ticks() - playback.first_tick, &playback.take.acts);
        let due =
            all[all.partition_point(|it| it.0 < before)..].iter().take_while(|it| it.0 == before);
        for act in Vec::from_iter(due.map(|it| it.1.clone())) {
            self.past.add(act.clone());
            self.redo(&act);
        }
    }

    /// Compares the tick that has just run, and goes on to any next take.
    pub(crate) fn check_replay(&mut self) {
        let Some((world, _)) = &self.game else { return };
        let Some(mut playback) = self.past.playback.take_if(|it| it.failure.is_none()) else {
            return;
        };
        let (tick, done) = (world.ticks(), world.ticks() - playback.first_tick);
        let recorded = playback.take.checks.get(done as usize - 1);
        let mut is_same = recorded.map(|recorded| *recorded == check(world.hash()));
        // Another build may lay out the same state otherwise, and then no hash can be compared.
        if done == 1 && is_same == Some(false) && playback.change == Some(OTHER_BUILD) {
            playback.take.checks.clear();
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
        self.past.playback = if playback.failure.is_some() || done < playback.take.ticks {
            Some(playback)
        } else {
            let file = playback.file.clone();
            self.open_next_take(playback).unwrap_or_else(|it| Some(Playback::failed(file, it)))
        };
    }

    /// `None` if there is no other, or it is a scenario's.
    fn open_next_take(&mut self, mut playback: Playback) -> Result<Option<Playback>, Problem> {
        if let Some(mut take) = playback.rest.pop_front() {
            let opening = std::mem::take(&mut take.opening);
            let first_tick = opening.world.ticks();
            let level = take.setting.level(self, playback.file.folder());
            level.and_then(|level| self.resume(opening, level)).map_err(|cause| {
                playback
                    .file
                    .problem(format!("it cannot be played from tick {}: {cause}", first_tick + 1))
            })?;
            self.leave_game();
            if take.ticks > 0 {
                return Ok(Some(Playback { take, first_tick, ..playback }));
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
        let (take, rest, failure) = (Take::default(), VecDeque::new(), Some(problem.into()));
        Self { file, take, first_tick: 0, rest, change: None, ticks_checked: 0, failure }
    }
}
