//! Collision: rays against planes, and bodies through rapier. No query keeps state between calls, so a result depends only on the
//! arguments and never on what was asked before. [`RigidBodies`] are apart, and only for show.

mod bodies;
mod character;
mod forest;
mod grid;
mod nearby;
mod solids;

use glam::Vec3;
use rapier3d::parry::query::{Ray, RayCast};
use rapier3d::parry::shape::Capsule;

pub use bodies::{RigidBodies, RigidBody};
pub(crate) use character::WALKABLE_SLOPE_DEGREES;
pub use character::{BodySize, Moved, STEP_HEIGHT};
pub(crate) use grid::Grid;
pub use solids::Solids;

use crate::Bounds;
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

/// Everything solid at one moment: the level, and each door or lift where it now is.
#[derive(Clone, Default)]
pub struct Scene<'a> {
    parts: Vec<(&'a Solids, Vec3)>,
}

impl<'a> Scene<'a> {
    /// From sets of brushes, each moved by an offset from where the map has it.
    pub fn new(parts: impl IntoIterator<Item = (&'a Solids, Vec3)>) -> Self {
        Self { parts: parts.into_iter().collect() }
    }

    /// The first thing that stops `probe` between two points.
    pub fn ray(&self, from: Vec3, to: Vec3, probe: Probe) -> Option<RayHit> {
        self.ray_past(0, from, to, probe)
    }

    /// Like [`ray`](Self::ray), but ignores the first part, which is the static world.
    pub fn mover_on(&self, from: Vec3, to: Vec3, probe: Probe) -> Option<RayHit> {
        self.ray_past(1, from, to, probe)
    }

    fn ray_past(&self, skipped: usize, from: Vec3, to: Vec3, probe: Probe) -> Option<RayHit> {
        self.near(Bounds::around([from, to]))
            .filter(|&(part, _, _)| part >= skipped)
            .filter_map(|(part, solids, offset)| {
                let hit = solids.ray(from - offset, to - offset, probe)?;
                Some(RayHit { point: hit.point + offset, part, ..hit })
            })
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Whether nothing stops `probe` between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3, probe: Probe) -> bool {
        let mut near = self.near(Bounds::around([from, to]));
        !near.any(|(_, solids, offset)| solids.stops(from - offset, to - offset, probe))
    }

    /// Whether `volume` overlaps a brush that stops `probe`.
    pub fn overlaps(&self, volume: Bounds, probe: Probe) -> bool {
        self.near(volume).any(|(_, solids, offset)| solids.overlaps(volume.moved(-offset), probe))
    }

    /// Whether a body has room at `feet`.
    pub fn fits(&self, size: BodySize, feet: Vec3) -> bool {
        !self.near(size.at(feet)).any(|(_, solids, offset)| solids.blocks(size, feet - offset))
    }

    /// Whether a body overlaps any part but the first, which is the static world.
    pub fn is_blocked_by_a_mover(&self, size: BodySize, feet: Vec3) -> bool {
        let mut movers = self.near(size.at(feet)).filter(|&(part, _, _)| part != 0);
        movers.any(|(_, solids, offset)| solids.blocks(size, feet - offset))
    }

    fn near(&self, reach: Bounds) -> impl Iterator<Item = (usize, &'a Solids, Vec3)> {
        let parts = self.parts.iter().enumerate();
        parts
            .map(|(part, &(solids, offset))| (part, solids, offset))
            .filter(move |(_, solids, offset)| solids.bounds().moved(*offset).touches(reach))
    }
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
