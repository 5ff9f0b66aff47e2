//! Runs every encounter of a level, under one limit on the living.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::encounter::Encounter;
use super::placement::SpawnFinder;
use crate::api::{Body, EntityId, Event, Output, SpawnPoint};
use crate::perception::Surroundings;
use crate::roster::Roster;
use crate::social::{Bus, is_under};

/// Extra NPCs that a level sends when a message is published.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Reinforcements {
    pub on: String,
    pub times_left: u32,
    pub run: Encounter,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Director {
    pub points: Vec<SpawnPoint>,
    pub encounters: BTreeMap<EntityId, Encounter>,
    pub reinforcements: Option<Reinforcements>,
    pub max_alive: Option<u32>,
    /// The living that it spawned.
    pub recruits: BTreeSet<EntityId>,
    /// The living that it has given up on.
    written_off: BTreeSet<EntityId>,
}

impl Director {
    pub fn run_mut(&mut self, encounter: Option<EntityId>) -> Option<&mut Encounter> {
        match encounter {
            Some(id) => self.encounters.get_mut(&id),
            None => self.reinforcements.as_mut().map(|it| &mut it.run),
        }
    }

    pub fn is_in_wave(&self, npc: EntityId) -> bool {
        self.runs().any(|run| run.has_in_wave(npc))
    }

    /// An NPC has died, or it or an encounter has been removed.
    pub fn forget(&mut self, entity: EntityId) {
        self.encounters.remove(&entity);
        self.recruits.remove(&entity);
        self.written_off.remove(&entity);
        runs_mut(&mut self.encounters, &mut self.reinforcements)
            .for_each(|(_, it)| it.dismiss(entity));
    }

    pub fn hear(&mut self, tag: &str) {
        self.encounters.values_mut().for_each(|run| run.signal(tag));
        if let Some(it) =
            self.reinforcements.as_mut().filter(|it| is_under(tag, &it.on) && it.times_left > 0)
        {
            it.times_left -= u32::from(it.run.start_again());
        }
    }

    pub fn tick(
        &mut self,
        roster: &Roster,
        around: &Surroundings,
        bus: &mut Bus,
        output: &mut Output,
    ) {
        let site = SpawnFinder { points: &self.points, roster, around };
        let mut room = self.room(roster, around);
        for (id, run) in runs_mut(&mut self.encounters, &mut self.reinforcements) {
            self.written_off.extend(run.take_stock(roster, around));
            let events = run.advance(around);
            output.events.extend(
                id.into_iter().flat_map(|id| events.iter().map(move |it| (id, it.clone()))),
            );
            if run.is_hot() || events.contains(&Event::WaveStarted) {
                bus.note_fighting(around.now);
            }
            run.place_recruits(id, &site, &mut room, output);
        }
    }

    fn runs(&self) -> impl Iterator<Item = &Encounter> {
        self.encounters.values().chain(self.reinforcements.iter().map(|it| &it.run))
    }

    /// How many more may be spawned. Those that it has spawned count, and the level's own enemies while awake.
    fn room(&self, roster: &Roster, around: &Surroundings) -> usize {
        let Some(most) = self.max_alive.filter(|_| self.runs().any(Encounter::has_recruits)) else {
            return usize::MAX;
        };
        let is_enemy = |body: &Body| {
            around.bodies.players.iter().any(|it| around.are_hostile(it.faction, body.faction))
        };
        let counts = |npc: &&EntityId| {
            !self.written_off.contains(npc)
                && (self.recruits.contains(npc) || around.body(**npc).is_some_and(is_enemy))
        };
        let counted = roster.awake.union(&self.recruits).filter(counts);
        (most as usize).saturating_sub(counted.count())
    }
}

fn runs_mut<'a>(
    encounters: &'a mut BTreeMap<EntityId, Encounter>,
    reinforcements: &'a mut Option<Reinforcements>,
) -> impl Iterator<Item = (Option<EntityId>, &'a mut Encounter)> {
    let own = encounters.iter_mut().map(|(id, run)| (Some(*id), run));
    own.chain(reinforcements.iter_mut().map(|it| (None, &mut it.run)))
}
