//! Where an NPC has strolled lately, and how much it would like to go somewhere.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::NpcDefinition;

/// It remembers no more places than this.
const MAX_VISITS: usize = 16;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Wanderer {
    /// Where it first stood, unless it has been given another.
    pub home: Option<Vec3>,
    /// The way that it faces there.
    pub outlook: Option<Vec3>,
    /// The points that it has picked, with when; the latest last.
    visits: Vec<(Vec3, f64)>,
}

impl Wanderer {
    /// Higher near home, a fair walk from `here`, and away from where it has lately been.
    pub fn score(&self, point: Vec3, here: Vec3, definition: &NpcDefinition, now: f64) -> f32 {
        let radius = definition.wander_home_radius.max(0.1);
        let from_home = point.distance(self.home.unwrap_or(here)) / radius;
        let staleness = self.visits.iter().map(|&(place, when)| {
            let freshness = 1.0 - (now - when) as f32 / definition.wander_revisit_cooldown;
            freshness.max(0.0) * (1.0 - place.distance(point) / radius).max(0.0)
        });
        (point.distance(here) / radius).min(0.6)
            - 0.3 * from_home
            - 10.0 * (from_home - 1.0).max(0.0).ceil()
            - 2.0 * staleness.fold(0.0, f32::max)
    }

    pub fn visit(&mut self, point: Vec3, now: f64) {
        if self.visits.len() >= MAX_VISITS {
            self.visits.remove(0);
        }
        self.visits.push((point, now));
    }

    pub fn is_bored(&self, definition: &NpcDefinition, now: f64) -> bool {
        self.visits
            .last()
            .is_none_or(|(_, time)| now - *time > f64::from(definition.wander_timeout))
    }
}
