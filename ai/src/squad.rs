//! Squads, and the slots that give their members different jobs.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::EntityId;

/// NPCs that tell each other what they see and take turns at jobs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Squad {
    pub(crate) members: BTreeMap<EntityId, Member>,
    slots: BTreeMap<String, EntityId>,
    /// Nobody barks before this time, so that one speaks at once.
    pub(crate) quiet_until: f64,
}

/// What the others know of a member.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Member {
    pub is_in_combat: bool,
    pub sees_threat: bool,
    pub destination: Option<Vec3>,
}

impl Squad {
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

    /// Who holds a slot.
    pub fn holder(&self, slot: &str) -> Option<EntityId> {
        self.slots.get(slot).copied()
    }

    pub(crate) fn slots_of(&self, member: EntityId) -> impl Iterator<Item = &str> {
        self.slots
            .iter()
            .filter(move |(_, holder)| **holder == member)
            .map(|(slot, _)| slot.as_str())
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

    pub(crate) fn remove(&mut self, member: EntityId) {
        self.release_all(member);
        self.members.remove(&member);
    }
}
