//! Squads, and the slots that give their members different jobs.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::surroundings::Surroundings;
use crate::tactics::{Claims, Searches, Turns};
use crate::{EntityId, FactionId, FactionRelationship};

/// These exist even with no members.
const DECLARED: [&str; 2] = ["grunt_squad", COMPANIONS];
pub const COMPANIONS: &str = "player_squad";

/// Allied NPCs that tell each other what they see and take turns at jobs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Squad {
    pub(crate) members: BTreeMap<EntityId, Member>,
    slots: BTreeMap<String, EntityId>,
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
}

/// What the others know of a member.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Member {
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
    fn misfits(&self, around: &Surroundings) -> Vec<EntityId> {
        let present = || self.members().filter_map(|entity| around.body(entity));
        let is_settled = |it: &&crate::Body| self.members[&it.entity].faction == Some(it.faction);
        let (mut sides, mut misfits) = (Vec::new(), Vec::new());
        for body in present().filter(is_settled).chain(present().filter(|it| !is_settled(it))) {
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

/// Every squad of a world.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Squads {
    by_name: BTreeMap<String, Squad>,
    membership: BTreeMap<EntityId, String>,
    /// Kept here because, like a slot, a claim must hold within the tick that it is made.
    pub claims: Claims,
}

impl Default for Squads {
    fn default() -> Self {
        let by_name = DECLARED.map(|name| (name.to_owned(), Squad::default())).into();
        Self { by_name, membership: BTreeMap::new(), claims: Claims::new() }
    }
}

impl Squads {
    pub fn named(&self, name: &str) -> Option<&Squad> {
        self.by_name.get(&name.to_lowercase())
    }

    pub fn name_of(&self, member: EntityId) -> Option<&str> {
        self.membership.get(&member).map(String::as_str)
    }

    pub fn of(&self, member: EntityId) -> Option<&Squad> {
        self.by_name.get(self.membership.get(&member)?)
    }

    pub fn of_mut(&mut self, member: EntityId) -> Option<&mut Squad> {
        self.by_name.get_mut(self.membership.get(&member)?)
    }

    pub fn join(&mut self, member: EntityId, name: &str) {
        let name = &name.to_lowercase();
        if self.name_of(member) != Some(name) {
            self.leave(member);
            self.membership.insert(member, name.to_owned());
            let squad = self.by_name.entry(name.to_owned()).or_default();
            squad.members.insert(member, Member::default());
        }
    }

    pub fn leave(&mut self, member: EntityId) {
        let Some(name) = self.membership.remove(&member) else { return };
        let Some(squad) = self.by_name.get_mut(&name) else { return };
        squad.release_all(member);
        squad.members.remove(&member);
        if squad.members.is_empty() && DECLARED.contains(&name.as_str()) {
            *squad = Squad::default();
        } else if squad.members.is_empty() {
            self.by_name.remove(&name);
        }
    }

    /// A member falls asleep: it stays one, but gives up its slots and its cover, and stops speaking.
    pub fn rest(&mut self, member: EntityId) {
        self.claims.remove(&member);
        let Some(squad) = self.of_mut(member) else { return };
        squad.release_all(member);
        squad.speaker.take_if(|(speaker, _)| *speaker == member);
        squad
            .members
            .entry(member)
            .and_modify(|it| *it = Member { faction: it.faction, ..Member::default() });
    }

    /// The names of the squads that have any of `members`.
    pub fn names_of(&self, members: &BTreeSet<EntityId>) -> Vec<String> {
        let names: BTreeSet<&str> = members.iter().filter_map(|it| self.name_of(*it)).collect();
        names.into_iter().map(str::to_owned).collect()
    }

    /// Turns out whoever is not allied to their squad. Returns those that had only just been put
    /// in it, which was someone's mistake, with the squad's name.
    pub fn expel_misfits(
        &mut self,
        names: &[String],
        around: &Surroundings,
    ) -> Vec<(EntityId, String)> {
        let squads = names.iter().filter_map(|name| self.by_name.get(name));
        let misfits: Vec<_> = squads.flat_map(|it| it.misfits(around)).collect();
        let mut mistakes = Vec::new();
        for entity in misfits {
            let member = self.of(entity).and_then(|squad| squad.members.get(&entity));
            let is_new = member.is_some_and(|it| it.faction.is_none());
            mistakes.extend(self.name_of(entity).filter(|_| is_new).map(|it| (entity, it.into())));
            self.leave(entity);
        }
        mistakes
    }

    pub fn forget_old_targets(&mut self, names: &[String]) {
        for name in names {
            let Some(squad) = self.by_name.get_mut(name) else { continue };
            squad.target.take_if(|_| !squad.members.values().any(|it| it.remembers_target));
        }
    }
}
