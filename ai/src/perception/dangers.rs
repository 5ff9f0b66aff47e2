//! The places that an NPC has learnt to fear.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A danger reaches this many metres, and two within half of that are one.
pub const DANGER_RADIUS: f32 = 3.0;
/// Seconds in which the weight of one death is forgotten.
const FADE_TIME: f32 = 120.0;
/// It remembers no more places than this, and none weighs more than this.
const MAX_DANGERS: usize = 6;
const MAX_WEIGHT: f32 = 3.0;

/// A place where friends have died or been hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Danger {
    /// On the ground.
    pub position: Vec3,
    /// About how many deaths it is worth. It fades.
    pub weight: f32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Dangers(pub Vec<Danger>);

impl Dangers {
    pub fn add(&mut self, position: Vec3, weight: f32) {
        if let Some(same) = self
            .0
            .iter_mut()
            .find(|danger| danger.position.distance(position) < DANGER_RADIUS / 2.0)
        {
            same.weight = (same.weight + weight).min(MAX_WEIGHT);
            return;
        }
        self.0.push(Danger { position, weight });
        self.0.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        self.0.truncate(MAX_DANGERS);
    }

    /// The weight of all that reach a point.
    pub fn at(&self, point: Vec3) -> f32 {
        let near = self.0.iter().filter(|danger| {
            danger.position.distance_squared(point) < DANGER_RADIUS * DANGER_RADIUS
        });
        near.map(|danger| danger.weight).sum()
    }

    pub fn pass_time(&mut self, dt: f32) {
        self.0.retain_mut(|danger| {
            danger.weight -= dt / FADE_TIME;
            danger.weight > 0.0
        });
    }
}
