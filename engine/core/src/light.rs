//! The sun and lamps of a level.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::units::Angles;

/// A point of light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lamp {
    /// In metres.
    pub position: Vec3,
    /// Linear; an ordinary white lamp is 1.
    pub colour: Vec3,
    /// It lights nothing further away, in metres.
    pub range: f32,
}

/// The light in a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lighting {
    /// The unit vector that sunlight travels along.
    pub sun_direction: Vec3,
    /// Linear; an ordinary white sun is 1.
    pub sun_colour: Vec3,
    /// The light that is everywhere, on the same scale.
    pub ambient: f32,
    /// In the order that they were spawned.
    pub lamps: Vec<Lamp>,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            sun_direction: Angles::from_degrees(50.0, 35.0).forward(),
            sun_colour: Vec3::new(1.0, 0.92, 0.8),
            ambient: 1.0 / 6.0,
            lamps: Vec::new(),
        }
    }
}

impl Lamp {
    /// Roughly how much light it would give to something `distance` metres away.
    pub fn strength_at(&self, distance: f32) -> f32 {
        self.colour.max_element() * (1.0 - distance / self.range).max(0.0)
    }
}
