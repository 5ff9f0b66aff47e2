//! Values that a tree can read by name: those that perception feeds, and the NPC's own notes.

use crate::api::{Body, Signal, Value};
use crate::mind::Blackboard;
use crate::npc::Npc;

/// The keys of signals start with this.
pub const SIGNAL_PREFIX: &str = "signal.";

/// What sort of value a fed key has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyType {
    Flag,
    Number,
    /// A point or an actor.
    Place,
}

type Feed = fn(&Npc) -> Value;

/// These are worked out when they are read, so they are never stale and cost nothing otherwise.
pub const BUILT_IN_KEYS: &[(&str, KeyType, Feed)] = &[
    ("target", KeyType::Place, |npc| npc.best_threat().map(|it| it.entity).into()),
    ("target_position", KeyType::Place, |npc| npc.last_known_target_position().into()),
    ("target_distance", KeyType::Number, |npc| {
        npc.last_known_target_position().map(|it| it.distance(npc.position())).into()
    }),
    ("target_age", KeyType::Number, |npc| npc.best_threat().map(|it| it.age).into()),
    ("target_visible", KeyType::Flag, |npc| {
        npc.best_threat().is_some_and(|it| it.is_currently_visible).into()
    }),
    ("target_recent", KeyType::Flag, |npc| npc.best_threat().is_some_and(|it| it.is_recent).into()),
    ("target_in_reach", KeyType::Flag, |npc| {
        npc.best_threat().is_some_and(|it| npc.is_in_reach(it.entity)).into()
    }),
    ("noise", KeyType::Place, |npc| npc.heard_position().into()),
    ("leader", KeyType::Place, |npc| npc.leader().map(|it| it.entity).into()),
    ("leader_distance", KeyType::Number, |npc| {
        npc.leader().map(|it: &Body| it.position.distance(npc.position())).into()
    }),
    ("home", KeyType::Place, |npc| npc.home().into()),
    ("health", KeyType::Number, |npc| (npc.body().hp / npc.definition().max_hp).into()),
    ("rounds", KeyType::Number, |npc| npc.current_weapon().map(|it| it.rounds as f32).into()),
    ("grenades", KeyType::Number, |npc| (npc.body().grenades as f32).into()),
];

/// Puts a signal's data on the blackboard, or `true` if it has none.
pub fn store_signal(blackboard: &mut Blackboard, signal: &Signal) {
    let data = if signal.data == Value::Nothing { Value::Flag(true) } else { signal.data.clone() };
    blackboard.0.insert(format!("{SIGNAL_PREFIX}{}", signal.name), data);
}

impl Npc<'_> {
    /// An entry of its blackboard: one that perception [feeds](crate::Tree), or one that has been set.
    pub fn blackboard(&self, key: &str) -> Value {
        match BUILT_IN_KEYS.iter().find(|(name, ..)| *name == key) {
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
    (key.starts_with("my.") || key.starts_with(SIGNAL_PREFIX)).then_some(()).ok_or_else(refusal)
}
