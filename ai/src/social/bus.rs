//! Messages that anything may publish and subscribe to, and the state of alert that they report.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::api::EntityId;

/// Seconds of quiet that end a combat.
const COMBAT_TIMEOUT: f64 = 1.0;
/// The fewest seconds between two alarms outside a combat.
const BETWEEN_ALARMS: f64 = 10.0;

/// Whether `tag` is `pattern`, or is under it as `yard.scaffold` is under `yard`.
pub fn is_under(tag: &str, pattern: &str) -> bool {
    tag.strip_prefix(pattern).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// The message bus.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Bus {
    pub outbox: Vec<String>,
    subscriptions: BTreeMap<EntityId, BTreeSet<String>>,
    /// During a combat, when there was last any fighting.
    last_fighting: Option<f64>,
    /// The time before which no alarm is raised. A combat has one at most.
    next_alarm: f64,
}

impl Bus {
    pub fn publish(&mut self, tag: &str) {
        self.outbox.push(tag.to_lowercase());
    }

    pub fn subscribe(&mut self, subscriber: EntityId, pattern: &str) {
        self.subscriptions.entry(subscriber).or_default().insert(pattern.to_lowercase());
    }

    pub fn forget(&mut self, subscriber: EntityId) {
        self.subscriptions.remove(&subscriber);
    }

    pub fn subscribers(&self, tag: &str) -> Vec<EntityId> {
        let matching = self
            .subscriptions
            .iter()
            .filter(|(_, patterns)| patterns.iter().any(|pattern| is_under(tag, pattern)));
        matching.map(|(subscriber, _)| *subscriber).collect()
    }

    fn is_in_combat(&self) -> bool {
        self.last_fighting.is_some()
    }

    pub fn note_fighting(&mut self, now: f64) {
        if self.last_fighting.replace(now).is_none() {
            self.publish("combat.started");
        }
    }

    pub fn raise_alarm(&mut self, now: f64) {
        if now >= self.next_alarm {
            self.next_alarm = if self.is_in_combat() { f64::MAX } else { now + BETWEEN_ALARMS };
            self.publish("alarm");
        }
    }

    pub fn end_combat_if_quiet(&mut self, now: f64) {
        if self.last_fighting.take_if(|last| now - *last > COMBAT_TIMEOUT).is_some() {
            self.next_alarm = now;
            self.publish("combat.ended");
        }
    }
}
