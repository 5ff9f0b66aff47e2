//! Going back: the history of the game in play, and replays. Both are a [`Moment`] and the [`Act`]s that followed it.

mod playback;
mod recording;
mod replay;

use std::ops::RangeInclusive;
use std::sync::Arc;

use ai::{EntityId, History, Journal};
use engine_core::Origin;
use engine_core::console::Statement;
use engine_core::units::Angles;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::bot::SavedBot;
use super::{Session, dispatch};
use crate::actor::ButtonInfo;
use crate::event::Event;
use crate::input::Controls;
use crate::level::Level;
use crate::time::TICK_RATE;
use crate::trace::Tally;
use crate::world::{Snapshot, World};

pub use playback::Playback;
pub use recording::Recording;

/// Something done to the game between two ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Act {
    /// The mouse turned the view to this pitch and yaw, in radians.
    Look(f32, f32),
    Stick(Vec2),
    /// A command's words, and the file and line that it came from, which what it spawns remembers.
    Run(Vec<String>, String, Option<u32>),
}

/// All that decides what a session does next.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Moment {
    player: EntityId,
    controls: Controls,
    #[serde(rename = "autopilot")]
    bot: SavedBot,
    tally: Tally,
    world: Snapshot,
}

pub struct Past {
    /// A snapshot is a [`Moment`] that has had the acts of its own tick.
    history: History<Vec<Act>>,
    /// Since the last tick.
    acts: Vec<Act>,
    /// Whether the held controls are those of some earlier moment.
    has_old_keys: bool,
    pub recording: Option<Recording>,
    pub playback: Option<Playback>,
}

impl Default for Past {
    fn default() -> Self {
        let (acts, recording, playback) = Default::default();
        Self { history: History::new(0), acts, has_old_keys: false, recording, playback }
    }
}

impl Past {
    pub fn add(&mut self, act: Act) {
        // A window turns the view many times between ticks.
        self.acts.pop_if(|last| matches!((last, &act), (Act::Look(..), Act::Look(..))));
        self.acts.push(act);
    }

    pub fn add_command(&mut self, Statement { words, origin }: &Statement) {
        self.add(Act::Run(words.clone(), origin.file.display().to_string(), origin.line));
    }

    /// For another game.
    pub fn clear(&mut self) {
        (self.history, self.acts) = (History::new(0), Vec::new());
    }
}

impl Session {
    /// The ticks that [`seek`](Self::seek) can go to. After going back, that includes the old future until a tick is run.
    pub fn history(&self) -> Option<RangeInclusive<u64>> {
        self.past.history.ticks()
    }

    /// Goes to the moment just after a tick: it restores one snapshot, and runs ticks from there. `watch` is
    /// called for the snapshot, and then with the events of each tick.
    pub fn seek(
        &mut self,
        tick: u64,
        mut watch: impl FnMut(&mut Self, &[Event]),
    ) -> Result<(), String> {
        let (snapshot, inputs) =
            self.past.history.way_to(tick).ok_or_else(|| self.out_of_reach())?;
        let (moment, inputs) = (thaw(snapshot)?, Vec::from_iter(inputs.cloned()));
        let level = self.ensure_world().map_err(|it| it.cause)?.level().clone();
        let journal = self.resume(moment, level)?.and_then(|old| old.ai.journal);

        let printed = self.output.len();
        watch(self, &[]);
        for (index, acts) in inputs.into_iter().enumerate() {
            acts.iter().filter(|_| index > 0).for_each(|act| self.redo(act));
            let events = self.step();
            watch(self, &events);
        }
        self.output.truncate(printed);
        if let Some(((world, _), mut journal)) = self.game.as_mut().zip(journal) {
            journal.go_to(tick);
            world.ai.journal = Some(journal);
        }
        Ok(())
    }

    /// After going back or a replay, the controls are held as they then were. This makes them those that a
    /// person is holding now, by their names without the `+`.
    pub fn reclaim_controls(&mut self, is_held: impl Fn(&str) -> bool) {
        if self.is_replaying() || !std::mem::take(&mut self.past.has_old_keys) {
            return;
        }
        for ButtonInfo { name, .. } in Vec::from_iter(self.registry.buttons()) {
            if is_held(name) != self.controls.is_held(name) {
                let word = format!("{}{name}", if is_held(name) { '+' } else { '-' });
                let act = Act::Run(vec![word], String::new(), None);
                self.redo(&act);
                self.past.add(act);
            }
        }
    }

    /// Notes what has been done since the last tick, before the next.
    pub(super) fn remember(&mut self) {
        let span = (self.cvars.history * TICK_RATE as f32) as u64;
        let acts = std::mem::take(&mut self.past.acts);
        self.record_acts(&acts);
        let Some((world, _)) = &mut self.game else { return };
        let ticks_run = world.ticks();
        let mut history = std::mem::replace(&mut self.past.history, History::new(0));
        if span == 0 {
            world.ai.journal = None;
            return;
        }
        let journal = world.ai.journal.get_or_insert_with(|| Journal::new(span));
        // The history keeps up to a second more than it is asked to.
        (history.span, journal.span) = (span, span + u64::from(TICK_RATE));
        journal.begin_tick(ticks_run + 1);
        // If a controller cannot be saved, that is said when the snapshot is wanted.
        history.record(ticks_run, acts, || self.freeze().unwrap_or_default());
        self.past.history = history;
    }

    /// The present [`Moment`], in a form that lasts only as long as the program.
    fn freeze(&self) -> Result<Vec<u8>, String> {
        let (world, player) = self.game.as_ref().ok_or("no map is loaded")?;
        // Postcard writes a struct as it does the tuple of its fields.
        let moment = (player, &self.controls, self.saved_bot()?, &self.tally, world.snapshot()?);
        postcard::to_stdvec(&moment).map_err(|it| it.to_string())
    }

    /// Goes to a moment, and returns the world that was in play. On an error nothing changes.
    fn resume(&mut self, moment: Moment, level: Arc<Level>) -> Result<Option<World>, String> {
        let Moment { player, controls, bot, tally, world } = moment;
        let (world, _) = World::restore(level, self.registry.gameplay.clone(), world)?;
        if !world.is_player(Some(player)) || !controls.is_sound() {
            return Err("its player makes no sense".to_owned());
        }
        self.bot = self.restore_bot(&bot)?;
        self.cvars.rules = world.rules().clone();
        self.controls = controls;
        self.tally = tally;
        self.past.has_old_keys = true;
        self.past.acts.clear();
        self.games_begun += 1;
        Ok(self.game.replace((world, player)).map(|(old, _)| old))
    }

    fn redo(&mut self, act: &Act) {
        match act {
            Act::Look(pitch, yaw) => self.controls.view = Angles { pitch: *pitch, yaw: *yaw },
            Act::Stick(push) => self.controls.stick = *push,
            Act::Run(words, file, line) => {
                let origin = Origin { line: *line, ..Origin::file(file) };
                let chosen = self.cvars.chosen_difficulty;
                dispatch::redo(self, &Statement { words: words.clone(), origin });
                self.cvars.chosen_difficulty = chosen;
            }
        }
    }

    fn out_of_reach(&self) -> String {
        match self.history() {
            Some(it) => format!("the history holds ticks {} to {}", it.start(), it.end()),
            None if self.cvars.history == 0.0 => {
                "there is no history, since history is 0".to_owned()
            }
            None => "there is no history yet".to_owned(),
        }
    }
}

fn thaw(snapshot: &[u8]) -> Result<Moment, String> {
    postcard::from_bytes(snapshot).map_err(|_| "the game could not be saved then".to_owned())
}
