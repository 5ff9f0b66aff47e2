//! A shield that absorbs a player's damage, and recharges when they have been left alone.

use serde::{Deserialize, Serialize};

use crate::content::PlayerStats;
use crate::time::TICK;

/// What an `item_shield` gives.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Shield {
    /// The damage that it can still take.
    pub charge: f32,
    /// Seconds since the last hit.
    rested: f32,
}

impl Shield {
    /// A fully charged shield.
    pub fn full(stats: &PlayerStats) -> Self {
        Self { charge: stats.shield, rested: 0.0 }
    }

    /// Returns the damage that gets through.
    pub(crate) fn absorb(&mut self, damage: f32) -> f32 {
        let taken = damage.min(self.charge);
        *self = Self { charge: self.charge - taken, rested: 0.0 };
        damage - taken
    }

    pub(crate) fn tick(&mut self, stats: &PlayerStats) {
        self.rested = (self.rested + TICK).min(stats.shield_delay);
        if self.rested == stats.shield_delay {
            self.charge = (self.charge + stats.shield_rate * TICK).min(stats.shield);
        }
    }
}
