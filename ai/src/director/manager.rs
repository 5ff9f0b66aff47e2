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
    #[serde(rename = "run")]
    pub encounter: Encounter,
}

/// A level's spawn points, encounters and reinforcements.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Director {
    pub points: Vec<SpawnPoint>,
    pub encounters: BTreeMap<EntityId, Encounter>,
    pub reinforcements: Option<Reinforcements>,
    pub max_alive: Option<u32>,
    /// The living that it spawned.
    #[serde(rename = "recruits")]
    pub spawned: BTreeSet<EntityId>,
    /// The living that it has given up on.
    written_off: BTreeSet<EntityId>,
}

impl Director {
    /// The encounter with this id; `None` is the reinforcements.
    pub fn encounter_mut(&mut self, id: Option<EntityId>) -> Option<&mut Encounter> {
        match id {
            Some(id) => self.encounters.get_mut(&id),
            None => self.reinforcements.as_mut().map(|extra| &mut extra.encounter),
        }
    }

    pub fn is_in_wave(&self, npc: EntityId) -> bool {
        self.all_encounters().any(|encounter| encounter.has_in_wave(npc))
    }

    /// An NPC has died, or it or an encounter has been removed.
    pub fn forget(&mut self, entity: EntityId) {
        self.encounters.remove(&entity);
        self.spawned.remove(&entity);
        self.written_off.remove(&entity);
        for (_, encounter) in all_encounters_mut(&mut self.encounters, &mut self.reinforcements) {
            encounter.dismiss(entity);
        }
    }

    pub fn hear(&mut self, tag: &str) {
        for encounter in self.encounters.values_mut() {
            encounter.signal(tag);
        }
        if let Some(reinforcements) = &mut self.reinforcements
            && is_under(tag, &reinforcements.on)
            && reinforcements.times_left > 0
            && reinforcements.encounter.start_again()
        {
            reinforcements.times_left -= 1;
        }
    }

    pub fn tick(
        &mut self,
        roster: &Roster,
        around: &Surroundings,
        bus: &mut Bus,
        output: &mut Output,
    ) {
        let finder = SpawnFinder { points: &self.points, roster, around };
        let mut room = self.room(roster, around);
        for (id, encounter) in all_encounters_mut(&mut self.encounters, &mut self.reinforcements) {
            self.written_off.extend(encounter.review_members(roster, around));
            let events = encounter.advance(around);
            if let Some(id) = id {
                output.events.extend(events.iter().map(|event| (id, event.clone())));
            }
            if encounter.is_fighting() || events.contains(&Event::WaveStarted) {
                bus.note_fighting(around.now);
            }
            encounter.place_spawns(id, &finder, &mut room, output);
        }
    }

    fn all_encounters(&self) -> impl Iterator<Item = &Encounter> {
        self.encounters.values().chain(self.reinforcements.iter().map(|extra| &extra.encounter))
    }

    /// How many more may be spawned. Those that it has spawned count, and the level's own enemies
    /// while awake.
    fn room(&self, roster: &Roster, around: &Surroundings) -> usize {
        let Some(limit) = self.max_alive else { return usize::MAX };
        if !self.all_encounters().any(Encounter::has_spawns_to_come) {
            return usize::MAX;
        }
        let is_enemy = |body: &Body| {
            around
                .bodies
                .players
                .iter()
                .any(|player| around.are_hostile(player.faction, body.faction))
        };
        let counts = |npc: &&EntityId| {
            !self.written_off.contains(npc)
                && (self.spawned.contains(npc) || around.body(**npc).is_some_and(is_enemy))
        };
        let counted = roster.awake.union(&self.spawned).filter(counts);
        (limit as usize).saturating_sub(counted.count())
    }
}

fn all_encounters_mut<'a>(
    encounters: &'a mut BTreeMap<EntityId, Encounter>,
    reinforcements: &'a mut Option<Reinforcements>,
) -> impl Iterator<Item = (Option<EntityId>, &'a mut Encounter)> {
    let own = encounters.iter_mut().map(|(id, encounter)| (Some(*id), encounter));
    own.chain(reinforcements.iter_mut().map(|extra| (None, &mut extra.encounter)))
}
