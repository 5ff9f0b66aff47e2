//! Values that a tree can read by name: the built-in ones, and the NPC's own notes.

use crate::api::{Signal, Value};
use crate::mind::Blackboard;
use crate::movement::PathStatus;
use crate::npc::Npc;

/// The keys of signals start with this.
pub const SIGNAL_PREFIX: &str = "signal.";

/// What sort of value a built-in key has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyType {
    Flag,
    Number,
    /// A point or an actor.
    Place,
}

/// A key whose value is worked out when it is read, so that it is never stale.
pub struct BuiltInKey {
    pub name: &'static str,
    pub help: &'static str,
    pub value_type: KeyType,
    read: fn(&Npc) -> Value,
}

pub const BUILT_IN_KEYS: &[BuiltInKey] = &[
    BuiltInKey {
        name: "target",
        help: "Its best threat.",
        value_type: KeyType::Place,
        read: |npc| npc.best_threat().map(|threat| threat.entity).into(),
    },
    BuiltInKey {
        name: "target_position",
        help: "Where it believes its target to be.",
        value_type: KeyType::Place,
        read: |npc| npc.last_known_target_position().into(),
    },
    BuiltInKey {
        name: "target_distance",
        help: "Metres to where it believes its target to be.",
        value_type: KeyType::Number,
        read: |npc| {
            npc.last_known_target_position().map(|target| target.distance(npc.position())).into()
        },
    },
    BuiltInKey {
        name: "target_age",
        help: "Seconds since it had news of its target.",
        value_type: KeyType::Number,
        read: |npc| npc.best_threat().map(|threat| threat.age).into(),
    },
    BuiltInKey {
        name: "target_visible",
        help: "Whether its target is in sight.",
        value_type: KeyType::Flag,
        read: |npc| npc.best_threat().is_some_and(|threat| threat.is_currently_visible).into(),
    },
    BuiltInKey {
        name: "target_recent",
        help: "Whether it has had news of its target within `lost_target_timeout`.",
        value_type: KeyType::Flag,
        read: |npc| npc.best_threat().is_some_and(|threat| threat.is_recent).into(),
    },
    BuiltInKey {
        name: "target_in_reach",
        help: "Whether its target is in sight and within `melee_range`.",
        value_type: KeyType::Flag,
        read: |npc| npc.best_threat().is_some_and(|threat| npc.is_in_reach(threat.entity)).into(),
    },
    BuiltInKey {
        name: "noise",
        help: "Where it heard something.",
        value_type: KeyType::Place,
        read: |npc| npc.heard_position().into(),
    },
    BuiltInKey {
        name: "leader",
        help: "The nearest friendly player.",
        value_type: KeyType::Place,
        read: |npc| npc.leader().map(|leader| leader.entity).into(),
    },
    BuiltInKey {
        name: "leader_distance",
        help: "Metres to its leader.",
        value_type: KeyType::Number,
        read: |npc| npc.leader().map(|leader| leader.position.distance(npc.position())).into(),
    },
    BuiltInKey {
        name: "home",
        help: "The middle of its wandering.",
        value_type: KeyType::Place,
        read: |npc| npc.home().into(),
    },
    BuiltInKey {
        name: "health",
        help: "Its health, from 0 to 1.",
        value_type: KeyType::Number,
        read: |npc| (npc.body().hp / npc.definition().max_hp).into(),
    },
    BuiltInKey {
        name: "alertness",
        help: "0 if it is calm, 1 curious, 2 wary and 3 alarmed.",
        value_type: KeyType::Number,
        read: |npc| f32::from(npc.alertness() as u8).into(),
    },
    BuiltInKey {
        name: "under_attack",
        help: "Whether it has been hit or nearly hit, or has lost a friend, in the last 8 s.",
        value_type: KeyType::Flag,
        read: |npc| npc.is_under_attack().into(),
    },
    BuiltInKey {
        name: "stalemate",
        help: "Seconds that it has fought its target with no result.",
        value_type: KeyType::Number,
        read: |npc| npc.stalemate().into(),
    },
    BuiltInKey {
        name: "path_blocked",
        help: "Whether its last walk could not reach its goal.",
        value_type: KeyType::Flag,
        read: |npc| (npc.path_status() == PathStatus::Unreachable).into(),
    },
    BuiltInKey {
        name: "rounds",
        help: "The rounds in its magazine.",
        value_type: KeyType::Number,
        read: |npc| npc.current_weapon().map(|weapon| weapon.rounds as f32).into(),
    },
    BuiltInKey {
        name: "grenades",
        help: "The grenades that it has left.",
        value_type: KeyType::Number,
        read: |npc| (npc.body().grenades as f32).into(),
    },
];

/// Puts a signal's data on the blackboard, or `true` if it has none.
pub fn store_signal(blackboard: &mut Blackboard, signal: &Signal) {
    let data = if signal.data == Value::Nothing { Value::Flag(true) } else { signal.data.clone() };
    blackboard.0.insert(format!("{SIGNAL_PREFIX}{}", signal.name), data);
}

impl Npc<'_> {
    /// An entry of its blackboard: a [built-in](crate::Catalog::reference) one, or one that has
    /// been set.
    pub fn blackboard(&self, key: &str) -> Value {
        match BUILT_IN_KEYS.iter().find(|built_in| built_in.name == key) {
            Some(built_in) => (built_in.read)(self),
            None => self.mind.blackboard.0.get(key).cloned().unwrap_or_default(),
        }
    }

    /// Writes an entry, or removes it if given `()`. Its key must start with `my.` or `signal.`,
    /// since all others are kept for the built-in entries.
    pub fn set_blackboard(&mut self, key: &str, value: impl Into<Value>) {
        match (check_writable(key), value.into()) {
            (Err(cause), _) => self.report_error(cause),
            (Ok(()), Value::Nothing) => {
                self.mind.blackboard.0.remove(key);
            }
            (Ok(()), value) => {
                self.mind.blackboard.0.insert(key.to_owned(), value);
            }
        }
    }
}

pub fn check_writable(key: &str) -> Result<(), String> {
    if key.starts_with("my.") || key.starts_with(SIGNAL_PREFIX) {
        Ok(())
    } else {
        Err(format!("cannot write the blackboard key {key:?}; did you mean my.{key}?"))
    }
}
