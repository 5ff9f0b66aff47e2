//! Values that a tree can read by name: those that perception feeds, and the NPC's own notes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Body, Npc, Signal, Value};

/// The keys of signals start with this.
pub const SIGNAL: &str = "signal.";

type Feed = fn(&Npc) -> Value;

/// These are worked out when they are read, so they are never stale and cost nothing otherwise.
pub const FED: &[(&str, Feed)] = &[
    ("target", |npc| npc.best_threat().map(|it| it.entity).into()),
    ("target_position", |npc| npc.last_known_target_position().into()),
    ("target_distance", |npc| {
        npc.last_known_target_position().map(|it| it.distance(npc.position())).into()
    }),
    ("target_age", |npc| npc.best_threat().map(|it| it.age).into()),
    ("target_visible", |npc| npc.best_threat().is_some_and(|it| it.is_currently_visible).into()),
    ("target_recent", |npc| npc.best_threat().is_some_and(|it| it.is_recent).into()),
    ("target_in_reach", |npc| {
        npc.best_threat().is_some_and(|it| npc.is_in_reach(it.entity)).into()
    }),
    ("noise", |npc| npc.heard_position().into()),
    ("leader", |npc| npc.leader().map(|it| it.entity).into()),
    ("leader_distance", |npc| {
        npc.leader().map(|it: &Body| it.position.distance(npc.position())).into()
    }),
    ("home", |npc| npc.home().into()),
    ("health", |npc| (npc.body().hp / npc.definition().max_hp).into()),
    ("rounds", |npc| npc.current_weapon().map(|it| it.rounds as f32).into()),
    ("grenades", |npc| (npc.body().grenades as f32).into()),
];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Blackboard(BTreeMap<String, Value>);

impl Blackboard {
    pub fn note(&mut self, signal: &Signal) {
        let data = Some(signal.data.clone()).filter(|data| *data != Value::Nothing);
        self.0.insert(format!("{SIGNAL}{}", signal.name), data.unwrap_or(Value::Flag(true)));
    }
}

impl Npc<'_> {
    /// An entry of its blackboard: one that perception [feeds](crate::Tree), or one that has been set.
    pub fn blackboard(&self, key: &str) -> Value {
        match FED.iter().find(|(name, _)| *name == key) {
            Some((_, feed)) => feed(self),
            None => self.mind.blackboard.0.get(key).cloned().unwrap_or_default(),
        }
    }

    /// Writes an entry, or removes it if given `()`. Those that perception feeds cannot be written.
    pub fn set_blackboard(&mut self, key: &str, value: impl Into<Value>) {
        match value.into() {
            _ if FED.iter().any(|(name, _)| *name == key) => self.complain(fed_already(key)),
            Value::Nothing => drop(self.mind.blackboard.0.remove(key)),
            value => drop(self.mind.blackboard.0.insert(key.to_owned(), value)),
        }
    }
}

pub fn fed_already(key: &str) -> String {
    format!("the blackboard key {key} is fed by perception, and cannot be written")
}
