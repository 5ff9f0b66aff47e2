//! The sun and lamps of a level, and baking their light into lightmaps and probes.

mod atlas;
mod bake;
mod bounce;
mod file;
mod gather;
mod probes;
mod region;
mod subject;
mod swatch;
mod switches;
mod tracer;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use bake::{Bake, Layer, Progress, Texel};
pub use gather::hemisphere;
pub use probes::LightCube;
pub use subject::Subject;
pub use swatch::Swatch;
pub use switches::{LightLevels, Switch};
pub use tracer::{Hit, Tracer};

use crate::units::Angles;

/// The light that a white surface reflects when it faces an ordinary sun, or touches an ordinary lamp.
const SUN_STRENGTH: f32 = 2.8;
const LAMP_STRENGTH: f32 = 1.5;

/// A spotlight fades over this share of its cone.
const CONE_SOFTNESS: f32 = 0.6;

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
    /// If it is a spotlight: the unit vector that it shines along, and the cosine of the angle from that to its edge.
    pub cone: Option<(Vec3, f32)>,
    /// The lamps that go on and off together have one number. Those of 0 never change.
    pub group: usize,
}

/// The light in a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lighting {
    /// The unit vector that sunlight travels along.
    pub sun_direction: Vec3,
    /// Linear; an ordinary white sun is 1.
    pub sun_colour: Vec3,
    /// Light that is added everywhere, on the same scale. It is not baked.
    pub ambient: f32,
    /// In the order that they were spawned.
    pub lamps: Vec<Lamp>,
    /// Whether darkness hides, and so is to be drawn as dark as it is.
    pub is_for_stealth: bool,
    /// The sets of brushes that keep light in until they have moved.
    pub doors: Vec<usize>,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            sun_direction: Angles::from_degrees(50.0, 35.0).forward(),
            sun_colour: Vec3::new(1.0, 0.92, 0.8),
            ambient: 0.0,
            lamps: Vec::new(),
            is_for_stealth: false,
            doors: Vec::new(),
        }
    }
}

impl Lighting {
    /// The light that a white surface reflects when it faces the sun.
    pub fn sunlight(&self) -> Vec3 {
        self.sun_colour * SUN_STRENGTH
    }

    /// The sky's light at the horizon, and overhead. It dims with a weak sun, down to a night's.
    pub fn sky(&self) -> [Vec3; 2] {
        [Vec3::new(0.82, 0.98, 1.18), Vec3::new(0.1, 0.3, 0.92)].map(|colour| colour * self.day())
    }

    /// How bright the sky is: 1 by day, and nearly 0 at night.
    pub fn day(&self) -> f32 {
        self.sun_colour.max_element().clamp(0.02, 1.0)
    }
}

impl Lamp {
    /// One that shines all round, and stays on.
    pub fn new(position: Vec3, colour: Vec3, range: f32) -> Self {
        Self { position, colour, range, ..Self::default() }
    }

    /// The light that a white surface at `point` reflects when it faces the lamp.
    pub fn light_on(&self, point: Vec3) -> Vec3 {
        let (direction, distance) = (point - self.position).normalize_and_length();
        let within = |(axis, edge): (Vec3, f32)| {
            let depth =
                ((direction.dot(axis) - edge) / ((1.0 - edge) * CONE_SOFTNESS)).clamp(0.0, 1.0);
            depth * depth * (3.0 - 2.0 * depth)
        };
        self.light_at(distance) * self.cone.map_or(1.0, within)
    }

    /// The same at a distance in metres, in the middle of any cone.
    pub fn light_at(&self, distance: f32) -> Vec3 {
        let near = (1.0 - distance / self.range).max(0.0);
        self.colour * near * near.sqrt() * LAMP_STRENGTH
    }
}

/// How bright a linear colour looks.
pub fn luminance(colour: Vec3) -> f32 {
    colour.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}
