//! Seeded random numbers that can be saved.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// One stream of random numbers. Each NPC has its own, so adding one does not change the others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random(u64);

impl Random {
    /// The stream numbered `stream` of those that `seed` gives.
    pub fn new(seed: u64, stream: u64) -> Self {
        let scramble = |value| fastrand::Rng::with_seed(value).u64(..);
        Self(scramble(scramble(seed) ^ stream))
    }

    /// A number in `range`, evenly.
    pub fn between(&mut self, range: Range<f32>) -> f32 {
        let mut generator = fastrand::Rng::with_seed(self.0);
        let fraction = generator.f32();
        self.0 = generator.get_seed();
        range.start + (range.end - range.start) * fraction
    }

    /// A point within `radius` of the origin, evenly.
    pub fn in_disc(&mut self, radius: f32) -> Vec2 {
        Vec2::from_angle(self.between(0.0..TAU)) * self.between(0.0..1.0).sqrt() * radius
    }

    /// A level offset of at most `radius`.
    pub fn offset(&mut self, radius: f32) -> Vec3 {
        let Vec2 { x, y } = self.in_disc(radius);
        Vec3::new(x, 0.0, y)
    }

    /// A unit vector within a small angle, in radians, of the unit vector `direction`.
    pub fn in_cone(&mut self, direction: Vec3, angle: f32) -> Vec3 {
        let (across, up) = direction.any_orthonormal_pair();
        let stray = self.in_disc(angle);
        (direction + across * stray.x + up * stray.y).normalize()
    }
}
