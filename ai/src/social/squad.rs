//! Squads, and the slots that give their members different jobs.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::breach::Breach;
use super::search::Searches;
use super::turns::Turns;
use crate::api::{Body, EntityId, FactionId, FactionRelationship};
use crate::perception::Surroundings;

/// These exist even with no members.
pub const DECLARED: [&str; 2] = ["grunt_squad", COMPANIONS];
pub const COMPANIONS: &str = "player_squad";

/// Allied NPCs that tell each other what they see and take turns at jobs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Squad {
    pub(crate) members: BTreeMap<EntityId, Member>,
    pub(crate) slots: BTreeMap<String, EntityId>,
    /// The hostile that was last reported, and where.
    pub(crate) target: Option<(EntityId, Vec3)>,
    /// Who spoke last, and when they finish.
    pub(crate) speaker: Option<(EntityId, f64)>,
    /// The category of that, until it is answered.
    pub(crate) call: Option<String>,
    /// Until this time a member is waiting to answer, and nobody else begins.
    pub(crate) kept_for_answer: f64,
    /// The last line of each category that any member said.
    pub(crate) last_lines: BTreeMap<String, String>,
    pub(crate) turns: Turns,
    pub(crate) searches: Searches,
    pub(crate) breach: Option<Breach>,
}

/// What the others know of a member.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Member {
    /// As of its last tick; `None` until it has had one.
    pub faction: Option<FactionId>,
    pub is_in_combat: bool,
    pub sees_threat: bool,
    pub remembers_target: bool,
    pub destination: Option<Vec3>,
}

impl Squad {
    /// Its living members, in order of id.
    pub fn members(&self) -> impl Iterator<Item = EntityId> {
        self.members.keys().copied()
    }

    /// How many members are alive.
    pub fn living_count(&self) -> usize {
        self.members.len()
    }

    /// How many are in a combat state.
    pub fn combat_count(&self) -> usize {
        self.members.values().filter(|member| member.is_in_combat).count()
    }

    /// How many can see a threat now.
    pub fn current_visibility_count(&self) -> usize {
        self.members.values().filter(|member| member.sees_threat).count()
    }

    /// The hostile that a member last reported, for as long as any of them remembers it.
    pub fn shared_target(&self) -> Option<EntityId> {
        self.target.map(|(entity, _)| entity)
    }

    /// Where that report put it.
    pub fn last_known_target_position(&self) -> Option<Vec3> {
        self.target.map(|(_, position)| position)
    }

    /// Who holds a slot.
    pub fn holder(&self, slot: &str) -> Option<EntityId> {
        self.slots.get(slot).copied()
    }

    pub(crate) fn slots_of(&self, member: EntityId) -> impl Iterator<Item = &str> {
        let held = self.slots.iter().filter(move |(_, holder)| **holder == member);
        held.map(|(slot, _)| slot.as_str())
    }

    /// Where the members other than `asker` are heading.
    pub(crate) fn destinations(&self, asker: EntityId) -> impl Iterator<Item = Vec3> {
        let others = self.members.iter().filter(move |(entity, _)| **entity != asker);
        others.filter_map(|(_, member)| member.destination)
    }

    pub(crate) fn try_claim(&mut self, slot: &str, member: EntityId) -> bool {
        *self.slots.entry(slot.to_owned()).or_insert(member) == member
    }

    pub(crate) fn release(&mut self, slot: &str, member: EntityId) {
        self.slots.retain(|name, holder| name != slot || *holder != member);
    }

    pub(crate) fn release_all(&mut self, member: EntityId) {
        self.slots.retain(|_, holder| *holder != member);
    }

    /// Members that are not allied to the rest. Those that have just joined or changed sides
    /// give way to those that have not.
    pub(crate) fn misfits(&self, around: &Surroundings) -> Vec<EntityId> {
        let present = || self.members().filter_map(|entity| around.body(entity));
        let is_settled = |body: &&Body| self.members[&body.entity].faction == Some(body.faction);
        let mut sides = Vec::new();
        let mut misfits = Vec::new();
        for body in present().filter(is_settled).chain(present().filter(|body| !is_settled(body))) {
            let is_ally = |side: &FactionId| {
                around.factions.relationship(*side, body.faction) == FactionRelationship::Ally
            };
            if sides.contains(&body.faction) {
                continue;
            } else if sides.iter().all(is_ally) {
                sides.push(body.faction);
            } else {
                misfits.push(body.entity);
            }
        }
        misfits
    }
}
