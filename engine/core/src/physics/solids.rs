//! A fixed set of convex brushes, as rapier colliders.

use glam::Vec3;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::{DefaultQueryDispatcher, intersection_test};
use rapier3d::prelude::*;

use super::{Probe, RayHit};
use crate::Bounds;
use crate::map::Convex;
use crate::material::Contents;

/// In metres. Rapier's error grows with a shape's size, and a body sinks into a far longer one.
const LONGEST_COLLIDER: f32 = 128.0;

/// Brushes that move together. Built once, and shared by every world that plays the map.
pub struct Solids {
    colliders: ColliderSet,
    /// By collider index.
    contents: Vec<Contents>,
    tree: Bvh,
    /// Always empty; rapier's queries ask for one.
    bodies: RigidBodySet,
    bounds: Bounds,
}

impl Solids {
    /// Makes a collider for each brush. Slivers too thin to have a hull are left out.
    pub fn new(brushes: &[(Convex, Contents)]) -> Self {
        let pieces = brushes.iter().flat_map(|(shape, contents)| {
            shape.pieces(LONGEST_COLLIDER).into_iter().map(move |piece| (piece, contents))
        });
        Self::from_colliders(pieces.filter_map(|(shape, contents)| {
            // A hull around its own middle keeps its precision far from the origin.
            let centre = shape.bounds().centre();
            let corners: Vec<Vec3> = shape.polygons().flatten().map(|at| at - centre).collect();
            Some((ColliderBuilder::convex_hull(&corners)?.translation(centre).build(), *contents))
        }))
    }

    pub(super) fn from_colliders(parts: impl Iterator<Item = (Collider, Contents)>) -> Self {
        let mut colliders = ColliderSet::new();
        let (mut contents, mut boxes) = (Vec::new(), Vec::new());
        for (collider, filling) in parts {
            boxes.push(collider.compute_aabb());
            contents.push(filling);
            colliders.insert(collider);
        }
        Self {
            colliders,
            contents,
            tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes),
            bodies: RigidBodySet::new(),
            bounds: Bounds::around(boxes.iter().flat_map(|aabb| [aabb.mins, aabb.maxs])),
        }
    }

    /// The box around all of them.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether `volume` overlaps a brush that stops `probe`.
    pub fn overlaps(&self, volume: Bounds, probe: Probe) -> bool {
        let (pose, cuboid) =
            (Pose::from_translation(volume.centre()), Cuboid::new(volume.size() / 2.0));
        self.near(volume, probe).any(|brush| {
            intersection_test(&pose, &cuboid, brush.position(), brush.shape())
                .is_ok_and(|test| test.intersecting)
        })
    }

    pub(super) fn ray(&self, from: Vec3, to: Vec3, probe: Probe) -> Option<RayHit> {
        let ray = Ray::new(from, (to - from).try_normalize()?);
        let stops = |handle, _: &Collider| probe.is_stopped_by(self.contents_of(handle));
        let queries = self.queries().with_filter(QueryFilter::new().predicate(&stops));
        let (handle, hit) = queries.cast_ray_and_get_normal(&ray, from.distance(to), true)?;
        Some(RayHit {
            distance: hit.time_of_impact,
            point: ray.point_at(hit.time_of_impact),
            normal: hit.normal.normalize_or(-ray.dir),
            contents: self.contents_of(handle),
            part: 0,
        })
    }

    /// The colliders that stop `probe` and whose boxes touch `reach`.
    pub(super) fn near(&self, reach: Bounds, probe: Probe) -> impl Iterator<Item = &Collider> {
        let found: Vec<u32> = self.tree.intersect_aabb(&Aabb::new(reach.min, reach.max)).collect();
        found
            .into_iter()
            .filter(move |&index| probe.is_stopped_by(self.contents[index as usize]))
            .filter_map(|index| Some(self.colliders.get_unknown_gen(index)?.0))
    }

    pub(super) fn queries(&self) -> QueryPipeline<'_> {
        QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.colliders,
            filter: QueryFilter::new(),
        }
    }

    fn contents_of(&self, handle: ColliderHandle) -> Contents {
        self.contents[handle.into_raw_parts().0 as usize]
    }
}
