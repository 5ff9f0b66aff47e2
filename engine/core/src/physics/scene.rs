//! All that is solid at one moment, and what can be asked of it.

use glam::{Quat, Vec3};
use rapier3d::parry::query::intersection_test;
use rapier3d::prelude::{Collider, Cuboid, Pose, Shape};

use super::{BodySize, Probe, RayHit, Solids};
use crate::Bounds;

/// Sight is stopped by this many metres of smoke.
const OPAQUE_DEPTH: f32 = 1.5;

/// Everything solid at one moment: the level, and each door or lift where it now is.
#[derive(Clone, Default)]
pub struct Scene<'a> {
    parts: Vec<(&'a Solids, Vec3)>,
    /// The few parts that are turned, by their index. Each is turned about the origin, and then moved by its offset.
    pub rotations: Vec<(usize, Quat)>,
    /// Balls of smoke: the centre and the radius of each. Only [`is_clear`](Self::is_clear) heeds them.
    pub smoke: Vec<(Vec3, f32)>,
}

/// One set of brushes, where it now is.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub index: usize,
    solids: &'a Solids,
    offset: Vec3,
    rotation: Option<Quat>,
}

impl<'a> Part<'a> {
    /// A point of the scene, as it would be if the part were where the map has it.
    fn local(self, point: Vec3) -> Vec3 {
        self.rotation
            .map_or(point - self.offset, |rotation| rotation.inverse() * (point - self.offset))
    }

    fn local_box(self, space: Bounds) -> Bounds {
        match self.rotation {
            None => space.moved(-self.offset),
            Some(_) => Bounds::around(space.corners().map(|corner| self.local(corner))),
        }
    }

    /// Its colliders that stop `probe` and may touch `reach`, each with its place in the scene.
    pub fn colliders(
        self,
        reach: Bounds,
        probe: Probe,
    ) -> impl Iterator<Item = (&'a Collider, Pose)> {
        let pose = Pose::from_parts(self.offset, self.rotation.unwrap_or_default());
        self.solids
            .near(self.local_box(reach), probe)
            .map(move |brush| (brush, pose * *brush.position()))
    }

    /// Whether it overlaps a shape that fills `space`.
    fn overlaps(self, shape: &dyn Shape, space: Bounds, probe: Probe) -> bool {
        let pose = Pose::from_translation(space.centre());
        self.colliders(space, probe).any(|(brush, place)| {
            intersection_test(&pose, shape, &place, brush.shape())
                .is_ok_and(|test| test.intersecting)
        })
    }
}

impl<'a> Scene<'a> {
    /// From sets of brushes, each moved by an offset from where the map has it.
    pub fn new(parts: impl IntoIterator<Item = (&'a Solids, Vec3)>) -> Self {
        Self { parts: parts.into_iter().collect(), ..Self::default() }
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
        let hit_on = |part: Part| {
            let hit = part.solids.ray(part.local(from), part.local(to), probe)?;
            let turned = |vector: Vec3| part.rotation.map_or(vector, |rotation| rotation * vector);
            Some(RayHit {
                point: turned(hit.point) + part.offset,
                normal: turned(hit.normal),
                part: part.index,
                ..hit
            })
        };
        let near = self.near(Bounds::around([from, to])).filter(|part| part.index >= skipped);
        near.filter_map(hit_on).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Whether nothing stops `probe` between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3, probe: Probe) -> bool {
        let mut near = self.near(Bounds::around([from, to]));
        !near.any(|part| part.solids.stops(part.local(from), part.local(to), probe))
            && (probe != Probe::Sight
                || self.smoke.is_empty()
                || self.smoke_between(from, to) < OPAQUE_DEPTH)
    }

    /// In metres.
    fn smoke_between(&self, from: Vec3, to: Vec3) -> f32 {
        let (direction, length) = (to - from).normalize_and_length();
        let depth = |&(centre, radius): &(Vec3, f32)| {
            let along = (centre - from).dot(direction);
            let half = (radius * radius - centre.distance_squared(from + direction * along))
                .max(0.0)
                .sqrt();
            ((along + half).min(length) - (along - half).max(0.0)).max(0.0)
        };
        self.smoke.iter().map(depth).sum()
    }

    /// Whether `volume` overlaps a brush that stops `probe`.
    pub fn overlaps(&self, volume: Bounds, probe: Probe) -> bool {
        self.near(volume)
            .any(|part| part.overlaps(&Cuboid::new(volume.size() / 2.0), volume, probe))
    }

    /// Whether a body has room at `feet`.
    pub fn fits(&self, size: BodySize, feet: Vec3) -> bool {
        self.blocker(size, feet, |_| true).is_none()
    }

    /// The first part that a body overlaps, of those whose index `counts`.
    pub fn blocker(
        &self,
        size: BodySize,
        feet: Vec3,
        counts: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let space = size.at(feet);
        let mut near = self.near(space).filter(|part| counts(part.index)).peekable();
        let shape = near.peek().map(|_| size.shape())?;
        near.find(|part| part.overlaps(&shape, space, Probe::Movement)).map(|part| part.index)
    }

    /// The parts that may touch `reach`.
    pub(super) fn near(&self, reach: Bounds) -> impl Iterator<Item = Part<'a>> {
        let parts = self.parts.iter().enumerate().map(|(index, &(solids, offset))| {
            let rotation = self
                .rotations
                .iter()
                .find(|(turned, _)| *turned == index)
                .map(|(_, rotation)| *rotation);
            Part { index, solids, offset, rotation }
        });
        parts.filter(move |part| match part.rotation {
            None => part.solids.bounds().moved(part.offset).touches(reach),
            Some(_) => part.solids.bounds().touches(part.local_box(reach)),
        })
    }
}
