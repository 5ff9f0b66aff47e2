//! What has been tried and what has gone wrong, as tolls in metres of walking.

use std::collections::BTreeMap;

use ai::EntityId;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// For each time that something has been tried, and that the way to it has failed.
pub const RETRY_TOLL: f32 = 300.0;
const FAILURE_TOLL: f32 = 40.0;
/// For a step within so many metres of where one failed.
const MISHAP_TOLL: (f32, f32) = (25.0, 0.8);
const MOST_MISHAPS: usize = 64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    tolls: BTreeMap<EntityId, f32>,
    /// Where steps have failed, the latest last.
    mishaps: Vec<Vec3>,
}

impl Memory {
    pub fn note_try(&mut self, subject: EntityId) {
        *self.tolls.entry(subject).or_default() += RETRY_TOLL;
    }

    pub fn note_mishap(&mut self, subject: EntityId, place: Vec3) {
        *self.tolls.entry(subject).or_default() += FAILURE_TOLL;
        self.mishaps.push(place);
        self.mishaps.drain(..self.mishaps.len().saturating_sub(MOST_MISHAPS));
    }

    pub fn toll_of(&self, subject: EntityId) -> f32 {
        self.tolls.get(&subject).copied().unwrap_or_default()
    }

    pub fn toll_at(&self, feet: Vec3) -> f32 {
        let near = self.mishaps.iter().filter(|it| it.distance(feet) < MISHAP_TOLL.1);
        near.count() as f32 * MISHAP_TOLL.0
    }
}
