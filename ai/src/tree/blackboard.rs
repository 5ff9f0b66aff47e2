//! Values that a tree can read by name: those that perception feeds, and the NPC's own notes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Body, Npc, Signal, Value};

/// The keys of signals start with this.
pub const SIGNAL: &str = "signal.";

/// What sort of value a fed key has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Flag,
    Number,
    /// A point or an actor.
    Place,
}

type Feed = fn(&Npc) -> Value;

/// These are worked out when they are read, so they are never stale and cost nothing otherwise.
pub const FED: &[(&str, Sort, Feed)] = &[
    ("target", Sort::Place, |npc| npc.best_threat().map(|it| it.entity).into()),
    ("target_position", Sort::Place, |npc| npc.last_known_target_position().into()),
    ("target_distance", Sort::Number, |npc| {
        npc.last_known_target_position().map(|it| it.distance(npc.position())).into()
    }),
    ("target_age", Sort::Number, |npc| npc.best_threat().map(|it| it.age).into()),
    ("target_visible", Sort::Flag, |npc| {
        npc.best_threat().is_some_and(|it| it.is_currently_visible).into()
    }),
    ("target_recent", Sort::Flag, |npc| npc.best_threat().is_some_and(|it| it.is_recent).into()),
    ("target_in_reach", Sort::Flag, |npc| {
        npc.best_threat().is_some_and(|it| npc.is_in_reach(it.entity)).into()
    }),
    ("noise", Sort::Place, |npc| npc.heard_position().into()),
    ("leader", Sort::Place, |npc| npc.leader().map(|it| it.entity).into()),
    ("leader_distance", Sort::Number, |npc| {
        npc.leader().map(|it: &Body| it.position.distance(npc.position())).into()
    }),
    ("home", Sort::Place, |npc| npc.home().into()),
    ("health", Sort::Number, |npc| (npc.body().hp / npc.definition().max_hp).into()),
    ("rounds", Sort::Number, |npc| npc.current_weapon().map(|it| it.rounds as f32).into()),
    ("grenades", Sort::Number, |npc| (npc.body().grenades as f32).into()),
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
        match FED.iter().find(|(name, ..)| *name == key) {
            Some((.., feed)) => feed(self),
            None => self.mind.blackboard.0.get(key).cloned().unwrap_or_default(),
        }
    }

    /// Writes an entry, or removes it if given `()`. Its key must start with `my.` or `signal.`,
    /// since all others are kept for what perception feeds.
    pub fn set_blackboard(&mut self, key: &str, value: impl Into<Value>) {
        match (check_writable(key), value.into()) {
            (Err(cause), _) => self.complain(cause),
            (Ok(()), Value::Nothing) => drop(self.mind.blackboard.0.remove(key)),
            (Ok(()), value) => drop(self.mind.blackboard.0.insert(key.to_owned(), value)),
        }
    }
}

pub fn check_writable(key: &str) -> Result<(), String> {
    let refusal = || format!("cannot write the blackboard key {key:?}; did you mean my.{key}?");
    (key.starts_with("my.") || key.starts_with(SIGNAL)).then_some(()).ok_or_else(refusal)
}
