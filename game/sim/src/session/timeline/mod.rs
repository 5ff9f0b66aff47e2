//! Rewinding and replays. Both are a [`Keyframe`] and the [`RecordedInput`]s that followed it.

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
use crate::world::{SharedTick, Snapshot, World};

pub use playback::Playback;
pub use recording::Recording;

/// Something done to the game between two ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RecordedInput {
    /// The mouse turned the view to this pitch and yaw, in radians.
    Look(f32, f32),
    Stick(Vec2),
    /// A command's words, and the file and line that it came from, which what it spawns remembers.
    Run(Vec<String>, String, Option<u32>),
    /// What everyone in a shared game did.
    Shared(SharedTick),
}

/// All that decides what a session does next.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Keyframe {
    player: EntityId,
    controls: Controls,
    #[serde(rename = "autopilot")]
    bot: SavedBot,
    tally: Tally,
    world: Snapshot,
}

/// A session's history, and any replay that it is recording or playing.
pub struct Timeline {
    /// Each snapshot is an encoded [`Keyframe`] that has had the inputs of its own tick.
    history: History<Vec<RecordedInput>>,
    /// The inputs since the last tick.
    inputs: Vec<RecordedInput>,
    /// Whether the held controls are those of some earlier moment.
    has_old_keys: bool,
    pub recording: Option<Recording>,
    pub playback: Option<Playback>,
}

impl Default for Timeline {
    fn default() -> Self {
        Self {
            history: History::new(0),
            inputs: Vec::new(),
            has_old_keys: false,
            recording: None,
            playback: None,
        }
    }
}

impl Timeline {
    pub fn add(&mut self, input: RecordedInput) {
        // A window turns the view many times between ticks.
        if matches!(input, RecordedInput::Look(..))
            && matches!(self.inputs.last(), Some(RecordedInput::Look(..)))
        {
            self.inputs.pop();
        }
        self.inputs.push(input);
    }

    pub fn add_command(&mut self, Statement { words, origin }: &Statement) {
        self.add(RecordedInput::Run(words.clone(), origin.file.display().to_string(), origin.line));
    }

    /// Forgets the last input, which was refused.
    pub fn take_back(&mut self) {
        self.inputs.pop();
    }

    /// Forgets the history, for another game.
    pub fn clear(&mut self) {
        self.history = History::new(0);
        self.inputs = Vec::new();
    }
}

impl Session {
    /// The ticks that [`seek`](Self::seek) can go to. After going back, that includes the old future until a tick is run.
    pub fn history(&self) -> Option<RangeInclusive<u64>> {
        self.timeline.history.ticks()
    }

    /// Goes to the moment just after a tick: it restores one snapshot, and runs ticks from there. `watch` is
    /// called for the snapshot, and then with the events of each tick.
    pub fn seek(
        &mut self,
        tick: u64,
        mut watch: impl FnMut(&mut Self, &[Event]),
    ) -> Result<(), String> {
        self.claim_world().map_err(|problem| problem.cause)?;
        let (snapshot, ticks) =
            self.timeline.history.way_to(tick).ok_or_else(|| self.seek_error())?;
        let keyframe = decode_keyframe(snapshot)?;
        let ticks = Vec::from_iter(ticks.cloned());
        let level = self.ensure_world().map_err(|problem| problem.cause)?.level().clone();
        let journal = self.resume(keyframe, level)?.and_then(|old| old.ai.journal);

        let printed = self.output.len();
        watch(self, &[]);
        for (index, inputs) in ticks.into_iter().enumerate() {
            // The keyframe already holds the inputs of its own tick.
            if index > 0 {
                for input in &inputs {
                    self.redo(input);
                }
            }
            let events = self.step();
            watch(self, &events);
        }
        self.output.truncate(printed);
        if let Some((world, _)) = &mut self.game
            && let Some(mut journal) = journal
        {
            journal.go_to(tick);
            world.ai.journal = Some(journal);
        }
        Ok(())
    }

    /// After going back or a replay, the controls are held as they then were. This makes them those that a
    /// person is holding now, by their names without the `+`.
    pub fn reclaim_controls(&mut self, is_held: impl Fn(&str) -> bool) {
        if self.is_replaying() || !std::mem::take(&mut self.timeline.has_old_keys) {
            return;
        }
        for ButtonInfo { name, .. } in Vec::from_iter(self.registry.buttons()) {
            if is_held(name) != self.controls.is_held(name) {
                let word = format!("{}{name}", if is_held(name) { '+' } else { '-' });
                let input = RecordedInput::Run(vec![word], String::new(), None);
                self.redo(&input);
                self.timeline.add(input);
            }
        }
    }

    /// Notes what has been done since the last tick, before the next.
    pub(super) fn record_tick(&mut self) {
        let span = (self.cvars.history * TICK_RATE as f32) as u64;
        let inputs = std::mem::take(&mut self.timeline.inputs);
        self.record_inputs(&inputs);
        let Some((world, _)) = &mut self.game else { return };
        let ticks_run = world.ticks();
        let mut history = std::mem::replace(&mut self.timeline.history, History::new(0));
        if span == 0 {
            world.ai.journal = None;
            return;
        }
        let journal = world.ai.journal.get_or_insert_with(|| Journal::new(span));
        // The history keeps up to a second more than it is asked to.
        history.span = span;
        journal.span = span + u64::from(TICK_RATE);
        journal.begin_tick(ticks_run + 1);
        // If a controller cannot be saved, that is said when the snapshot is wanted.
        history.record(ticks_run, inputs, || self.encode_keyframe().unwrap_or_default());
        self.timeline.history = history;
    }

    /// The present [`Keyframe`], in a form that lasts only as long as the program.
    fn encode_keyframe(&self) -> Result<Vec<u8>, String> {
        let (world, player) = self.game.as_ref().ok_or("no map is loaded")?;
        // Postcard writes a struct as it does the tuple of its fields.
        let keyframe = (player, &self.controls, self.saved_bot()?, &self.tally, world.snapshot()?);
        postcard::to_stdvec(&keyframe).map_err(|error| error.to_string())
    }

    /// Goes to a keyframe, and returns the world that was in play. On an error nothing changes.
    fn resume(&mut self, keyframe: Keyframe, level: Arc<Level>) -> Result<Option<World>, String> {
        let Keyframe { player, controls, bot, tally, world } = keyframe;
        let (world, _) = World::restore(level, self.registry.gameplay.clone(), world)?;
        if !world.is_player(Some(player)) || !controls.is_valid() {
            return Err("its player makes no sense".to_owned());
        }
        self.bot = self.restore_bot(&bot)?;
        self.cvars.rules = world.rules().clone();
        self.controls = controls;
        self.tally = tally;
        self.timeline.has_old_keys = true;
        self.timeline.inputs.clear();
        self.games_begun += 1;
        Ok(self.game.replace((world, player)).map(|(old, _)| old))
    }

    fn redo(&mut self, input: &RecordedInput) {
        match input {
            RecordedInput::Look(pitch, yaw) => {
                self.controls.view = Angles { pitch: *pitch, yaw: *yaw }
            }
            RecordedInput::Shared(tick) => self.controls.shared = Some(tick.clone()),
            RecordedInput::Stick(push) => self.controls.stick = *push,
            RecordedInput::Run(words, file, line) => {
                let origin = Origin { line: *line, ..Origin::file(file) };
                let chosen = self.cvars.chosen_difficulty;
                dispatch::redo(self, &Statement { words: words.clone(), origin });
                self.cvars.chosen_difficulty = chosen;
            }
        }
    }

    fn seek_error(&self) -> String {
        match self.history() {
            Some(ticks) => format!("the history holds ticks {} to {}", ticks.start(), ticks.end()),
            None if self.cvars.history == 0.0 => {
                "there is no history, since history is 0".to_owned()
            }
            None => "there is no history yet".to_owned(),
        }
    }
}

fn decode_keyframe(snapshot: &[u8]) -> Result<Keyframe, String> {
    postcard::from_bytes(snapshot).map_err(|_| "the game could not be saved then".to_owned())
}
