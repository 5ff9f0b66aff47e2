//! What has been tried and what has gone wrong, as costs in metres of walking.

use std::collections::BTreeMap;

use ai::EntityId;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The cost of each time that something has been tried.
pub const RETRY_COST: f32 = 300.0;
/// The cost of each time that the way to something has failed.
const FAILURE_COST: f32 = 40.0;
/// The cost of a step near to where one has failed.
const NEAR_FAILURE_COST: f32 = 25.0;
/// How near that is, in metres.
const FAILURE_RADIUS: f32 = 0.8;
const MAX_FAILURES: usize = 64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    #[serde(rename = "tolls")]
    costs: BTreeMap<EntityId, f32>,
    /// Where steps have failed, the latest last.
    #[serde(rename = "mishaps")]
    failures: Vec<Vec3>,
}

impl Memory {
    pub fn note_try(&mut self, subject: EntityId) {
        *self.costs.entry(subject).or_default() += RETRY_COST;
    }

    pub fn note_failure(&mut self, subject: EntityId, place: Vec3) {
        *self.costs.entry(subject).or_default() += FAILURE_COST;
        self.failures.push(place);
        self.failures.drain(..self.failures.len().saturating_sub(MAX_FAILURES));
    }

    pub fn cost_of(&self, subject: EntityId) -> f32 {
        self.costs.get(&subject).copied().unwrap_or_default()
    }

    pub fn cost_at(&self, feet: Vec3) -> f32 {
        let near = self.failures.iter().filter(|place| place.distance(feet) < FAILURE_RADIUS);
        near.count() as f32 * NEAR_FAILURE_COST
    }
}
