//! All the squads of a world, and who is in which.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::claims::{Claims, Cover};
use super::heard::HeardLines;
use super::squad::{DECLARED, Member, Squad};
use crate::api::{Body, EntityId, EntityMap};
use crate::perception::Surroundings;

/// Every squad, and the cover that each NPC holds.
#[derive(Clone, Debug)]
pub struct Squads {
    /// In no order that matters.
    all: Vec<(String, Squad)>,
    /// The index in `all` of each name.
    by_name: BTreeMap<String, usize>,
    /// The index in `all` of each member's squad.
    membership: EntityMap<usize>,
    pub claims: Claims,
    pub heard: HeardLines,
}

/// The squads, as a save holds them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedSquads {
    pub by_name: BTreeMap<String, Squad>,
    claims: BTreeMap<EntityId, Cover>,
    heard: HeardLines,
}

impl Default for Squads {
    fn default() -> Self {
        Self::restore(SavedSquads::default())
    }
}

impl Squads {
    pub fn save(&self) -> SavedSquads {
        SavedSquads {
            by_name: self.all.iter().cloned().collect(),
            claims: self.claims.clone().into_iter().collect(),
            heard: self.heard.clone(),
        }
    }

    pub fn restore(SavedSquads { mut by_name, claims, heard }: SavedSquads) -> Self {
        for name in DECLARED {
            by_name.entry(name.to_owned()).or_default();
        }
        let mut squads = Self {
            all: Vec::from_iter(by_name),
            by_name: BTreeMap::new(),
            membership: EntityMap::default(),
            claims: claims.into_iter().collect(),
            heard,
        };
        for index in 0..squads.all.len() {
            squads.reindex(index);
        }
        squads
    }

    pub fn named(&self, name: &str) -> Option<&Squad> {
        Some(&self.all[*self.by_name.get(&name.to_lowercase())?].1)
    }

    pub fn name_of(&self, member: EntityId) -> Option<&str> {
        Some(&self.all.get(*self.membership.get(&member)?)?.0)
    }

    pub fn of(&self, member: EntityId) -> Option<&Squad> {
        Some(&self.all.get(*self.membership.get(&member)?)?.1)
    }

    pub fn of_mut(&mut self, member: EntityId) -> Option<&mut Squad> {
        Some(&mut self.all.get_mut(*self.membership.get(&member)?)?.1)
    }

    pub fn join(&mut self, member: EntityId, name: &str) {
        let name = name.to_lowercase();
        if self.name_of(member) != Some(&name) {
            self.leave(member);
            let index = *self.by_name.entry(name.clone()).or_insert(self.all.len());
            if index == self.all.len() {
                self.all.push((name, Squad::default()));
            }
            self.all[index].1.members.insert(member, Member::default());
            self.membership.insert(member, index);
        }
    }

    pub fn leave(&mut self, member: EntityId) {
        let Some(index) = self.membership.remove(&member) else { return };
        let Some((name, squad)) = self.all.get_mut(index) else { return };
        squad.release_all(member);
        squad.members.remove(&member);
        if squad.members.is_empty() && DECLARED.contains(&name.as_str()) {
            *squad = Squad::default();
        } else if squad.members.is_empty() {
            self.by_name.remove(&self.all.swap_remove(index).0);
            self.reindex(index);
        }
    }

    /// Frees the cover, slots and turn to speak of a member that has fallen asleep.
    pub fn on_sleep(&mut self, member: EntityId) {
        self.claims.remove(&member);
        let Some(squad) = self.of_mut(member) else { return };
        squad.release_all(member);
        squad.speaker.take_if(|(speaker, _)| *speaker == member);
        squad
            .members
            .entry(member)
            .and_modify(|entry| *entry = Member { faction: entry.faction, ..Member::default() });
    }

    /// Removes members that are not allied to their squadmates. Returns those that had only just
    /// joined, which is a mistake in the level, each with the squad's name.
    pub fn expel_misfits(&mut self, around: &Surroundings) -> Vec<(EntityId, String)> {
        let may_be_mixed = |body: &Body| {
            let squad = self.of(body.entity)?;
            let sides = [squad.members.get(&body.entity), squad.members.values().next()];
            let differs = sides.iter().flatten().any(|member| member.faction != Some(body.faction));
            if differs { Some((self.name_of(body.entity)?, squad)) } else { None }
        };
        let suspects = BTreeMap::from_iter(around.bodies.all().filter_map(may_be_mixed));
        let misfits = Vec::from_iter(suspects.values().flat_map(|squad| squad.misfits(around)));
        let mut mistakes = Vec::new();
        for entity in misfits {
            let member = self.of(entity).and_then(|squad| squad.members.get(&entity));
            let is_new = member.is_some_and(|member| member.faction.is_none());
            if is_new && let Some(name) = self.name_of(entity) {
                mistakes.push((entity, name.to_owned()));
            }
            self.leave(entity);
        }
        mistakes
    }

    /// A member's squad drops its target if none of them remembers it.
    pub fn forget_old_target(&mut self, member: EntityId) {
        if let Some(squad) = self.of_mut(member)
            && squad.target.is_some()
            && !squad.members.values().any(|member| member.remembers_target)
        {
            squad.target = None;
        }
    }

    fn reindex(&mut self, index: usize) {
        if let Some((name, squad)) = self.all.get(index) {
            self.by_name.insert(name.clone(), index);
            self.membership.extend(squad.members().map(|member| (member, index)));
        }
    }
}
