//! Collision: rays against planes, and bodies through rapier. No query keeps state between calls, so a result depends only on the
//! arguments and never on what was asked before. [`RigidBodies`] are apart, and only for show.

mod bodies;
mod character;
mod forest;
mod grid;
mod nearby;
mod scene;
mod solids;

use glam::Vec3;
use rapier3d::parry::query::{Ray, RayCast};
use rapier3d::parry::shape::Capsule;

pub use bodies::{Obstacle, RigidBodies, RigidBody};
pub(crate) use character::WALKABLE_SLOPE_DEGREES;
pub use character::{BodySize, Moved, STEP_HEIGHT};
pub(crate) use grid::Grid;
pub use scene::Scene;
pub use solids::Solids;

use crate::material::Contents;

/// What a query stands for, which decides the brushes that stop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// A body.
    Movement,
    /// A line of sight, or a lamp's light.
    Sight,
    /// A shot.
    Bullet,
    /// Finds only liquids.
    Liquid,
}

impl Probe {
    /// Whether a brush filled with `contents` stops it.
    pub fn is_stopped_by(self, contents: Contents) -> bool {
        match contents {
            Contents::Solid | Contents::Sky => self != Self::Liquid,
            Contents::Glass => matches!(self, Self::Movement | Self::Bullet),
            Contents::Grate => self == Self::Movement,
            Contents::Liquid => self == Self::Liquid,
            Contents::Nothing => false,
        }
    }
}

/// Where a ray ended.
#[derive(Clone, Copy, Debug)]
pub struct RayHit {
    /// Metres from the ray's start; 0 if it began inside a brush.
    pub distance: f32,
    /// On the surface.
    pub point: Vec3,
    /// Out of the surface.
    pub normal: Vec3,
    /// Of the brush that was hit.
    pub contents: Contents,
    /// Which part of the [`Scene`] it belongs to.
    pub part: usize,
}

/// How far a ray goes before it enters the capsule between two points, if it does within `range`.
pub fn ray_to_capsule(
    from: Vec3,
    direction: Vec3,
    range: f32,
    ends: [Vec3; 2],
    radius: f32,
) -> Option<f32> {
    // Measured from the ray's start, for precision far from the origin.
    Capsule::new(ends[0] - from, ends[1] - from, radius).cast_local_ray(
        &Ray::new(Vec3::ZERO, direction),
        range,
        true,
    )
}
