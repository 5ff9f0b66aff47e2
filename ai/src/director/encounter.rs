//! One encounter, from its trigger to its last wave.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::placement::SpawnFinder;
use super::stuck::{PlayerTrail, StuckCheck};
use crate::api::{EntityId, Event, Output, Spawn, SpawnEntry};
use crate::data::Completion;
use crate::error::Error;
use crate::perception::Surroundings;
use crate::random::Random;
use crate::roster::Roster;

/// Seconds between tries at a spawn that has no room.
const RETRY: f32 = 0.25;

/// Seconds with nobody in the field after which a spawn may be in sight, or over the limit.
const OVERDUE_AFTER: f32 = 10.0;
/// Seconds with nobody in the field after which a spawn that has no room is dropped.
const ABANDON_AFTER: f32 = 20.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Idle,
    Triggered,
    /// Each with the index of the wave.
    Before(usize),
    During(usize),
    Complete,
}

/// Those of one entry that have yet to be spawned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PendingSpawn {
    pub entry: SpawnEntry,
    /// `None` for a patrol.
    pub wave: Option<usize>,
    /// Seconds that the next has waited while the encounter had nobody in the field.
    waited: f32,
    /// Seconds until it looks for room again.
    until_retry: f32,
}

/// An encounter and its progress.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Encounter {
    plan: Plan,
    stage: Stage,
    /// Seconds in this stage.
    elapsed: f32,
    is_signalled: bool,
    pub activator: Option<EntityId>,
    pub random: Random,
    queue: Vec<PendingSpawn>,
    /// The living that count toward the wave, survivors of earlier ones included.
    members: BTreeMap<EntityId, StuckCheck>,
    /// Those that have not joined a wave.
    patrols: BTreeSet<EntityId>,
    trail: PlayerTrail,
}

impl Encounter {
    pub(super) fn new(plan: Plan) -> Self {
        Self { plan, ..Self::default() }
    }

    /// It starts only once.
    pub fn start(&mut self, activator: Option<EntityId>) {
        if self.stage == Stage::Idle {
            self.stage = Stage::Triggered;
            self.elapsed = 0.0;
            self.activator = activator;
        }
    }

    /// Sends its waves again, unless it is about to.
    pub(super) fn start_again(&mut self) -> bool {
        let is_ready = !matches!(self.stage, Stage::Triggered | Stage::Before(_));
        if is_ready {
            self.stage = Stage::Triggered;
            self.elapsed = 0.0;
        }
        is_ready
    }

    pub fn signal(&mut self, name: &str) {
        self.is_signalled |= matches!(self.stage, Stage::During(_))
            && matches!(&self.plan.completion, Completion::Signal(awaited) if awaited == name);
    }

    pub fn awaited_signal(&self) -> Option<&str> {
        match &self.plan.completion {
            Completion::Signal(name) => Some(name),
            _ => None,
        }
    }

    pub fn enlist(&mut self, npc: EntityId, wave: Option<usize>) {
        if wave.is_none() {
            self.patrols.insert(npc);
        } else if self.stage != Stage::Complete {
            self.members.insert(npc, StuckCheck::default());
        }
    }

    pub(super) fn dismiss(&mut self, npc: EntityId) {
        self.members.remove(&npc);
        self.patrols.remove(&npc);
    }

    pub(super) fn has_in_wave(&self, npc: EntityId) -> bool {
        self.members.contains_key(&npc)
    }

    pub(crate) fn has_spawns_to_come(&self) -> bool {
        !self.queue.is_empty() || !matches!(self.stage, Stage::Idle | Stage::Complete)
    }

    /// Whether a wave is in the field, or another is on its way.
    pub(super) fn is_fighting(&self) -> bool {
        self.strength() > 0 || matches!(self.stage, Stage::Before(1..))
    }

    /// Lets patrols join the wave, and returns the members that it gives up on.
    pub(super) fn review_members(
        &mut self,
        roster: &Roster,
        around: &Surroundings,
    ) -> Vec<EntityId> {
        if matches!(self.stage, Stage::Idle | Stage::Complete) {
            return Vec::new();
        }
        self.trail.follow(around);
        if let Stage::During(_) = self.stage {
            let is_fighting = |npc: &EntityId| {
                roster
                    .mind(*npc)
                    .is_some_and(|mind| mind.is_in_combat && !mind.memory.threats.is_empty())
            };
            self.members.extend(
                self.patrols.extract_if(.., is_fighting).map(|npc| (npc, StuckCheck::default())),
            );
        }
        let lost = self.members.extract_if(.., |npc, check| {
            check.is_lost(*npc, &self.trail, around, &mut self.random)
        });
        lost.map(|(npc, _)| npc).collect()
    }

    pub(super) fn advance(&mut self, around: &Surroundings) -> Vec<Event> {
        let mut events = Vec::new();
        let players = around.bodies.players.len();
        if !matches!(self.stage, Stage::Idle | Stage::Complete) {
            self.elapsed += around.dt;
        }
        match self.stage {
            Stage::Triggered if self.elapsed >= self.plan.trigger_delay => {
                self.queue.extend(pending_spawns(&self.plan.patrols, None, players));
                self.enter(Stage::Before(0));
            }
            Stage::During(wave) if self.is_wave_over() => {
                events.push(Event::WaveEnded);
                self.enter(Stage::Before(wave + 1));
            }
            _ => {}
        }
        if let Stage::Before(wave) = self.stage {
            match self.plan.waves.get(wave) {
                Some((delay, _)) if self.elapsed < *delay => {}
                Some((_, entries)) => {
                    self.queue.extend(pending_spawns(entries, Some(wave), players));
                    events.push(Event::WaveStarted);
                    self.enter(Stage::During(wave));
                }
                None => {
                    events.push(Event::EncounterCompleted);
                    self.enter(Stage::Complete);
                    self.members.clear();
                    self.trail = PlayerTrail::default();
                    self.queue.retain(|pending| pending.wave.is_none());
                }
            }
        }
        events
    }

    /// Asks for as many pending spawns as fit, both on the ground and in `room`, the level's limit.
    pub(super) fn place_spawns(
        &mut self,
        encounter: Option<EntityId>,
        finder: &SpawnFinder,
        room: &mut usize,
        output: &mut Output,
    ) {
        let mut is_field_empty = self.members.is_empty();
        for pending in &mut self.queue {
            pending.until_retry -= finder.around.dt;
            pending.waited = if is_field_empty { pending.waited + finder.around.dt } else { 0.0 };
            while pending.entry.count > 0 && pending.until_retry <= 0.0 {
                let is_overdue = pending.waited >= OVERDUE_AFTER && pending.wave.is_some();
                if *room == 0 && !is_overdue {
                    break;
                }
                let found =
                    finder.find(&pending.entry, is_overdue, &output.spawns, &mut self.random);
                let Some((position, facing)) = found else {
                    pending.until_retry = RETRY;
                    break;
                };
                pending.entry.count -= 1;
                pending.waited = 0.0;
                *room = room.saturating_sub(1);
                is_field_empty &= pending.wave.is_none();
                output.spawns.push(pending.request(encounter, position, facing));
            }
            if pending.waited >= ABANDON_AFTER {
                output
                    .events
                    .push((encounter.unwrap_or_default(), Event::Error(pending.abandon())));
            }
        }
        self.queue.retain(|pending| pending.entry.count > 0);
    }

    fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.elapsed = 0.0;
        self.is_signalled = false;
    }

    /// Its members, and those of its waves still to be spawned.
    fn strength(&self) -> usize {
        let waiting = self.queue.iter().filter(|pending| pending.wave.is_some());
        self.members.len() + waiting.map(|pending| pending.entry.count as usize).sum::<usize>()
    }

    fn is_wave_over(&self) -> bool {
        match self.plan.completion {
            Completion::AllDead => self.strength() == 0,
            Completion::AtMost(count) => {
                self.strength() == self.members.len() && self.strength() <= count as usize
            }
            Completion::After(seconds) => self.elapsed >= seconds,
            Completion::Signal(_) => self.is_signalled,
        }
    }
}

impl PendingSpawn {
    fn request(&self, encounter: Option<EntityId>, position: Vec3, facing: Vec3) -> Spawn {
        let SpawnEntry { class, keys, .. } = self.entry.clone();
        Spawn {
            class,
            keys,
            position,
            facing,
            encounter,
            entry: self.entry.clone(),
            wave: self.wave,
        }
    }

    fn abandon(&mut self) -> Error {
        let SpawnEntry { class, at, count, .. } = &mut self.entry;
        Error::new("", format!("there is no room at {at:?} for {} {class}", std::mem::take(count)))
    }
}

fn pending_spawns(
    entries: &[SpawnEntry],
    wave: Option<usize>,
    players: usize,
) -> impl Iterator<Item = PendingSpawn> {
    entries.iter().map(move |entry| PendingSpawn {
        entry: SpawnEntry {
            count: entry
                .count
                .saturating_add((entry.per_player * players.saturating_sub(1) as f32) as u32),
            ..entry.clone()
        },
        wave,
        ..PendingSpawn::default()
    })
}

/// An encounter that has been checked.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    /// In seconds.
    pub trigger_delay: f32,
    pub completion: Completion,
    /// Each with the seconds before it.
    pub waves: Vec<(f32, Vec<SpawnEntry>)>,
    pub patrols: Vec<SpawnEntry>,
}
