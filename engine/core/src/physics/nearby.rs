//! The few brushes round one body, in the form that rapier's queries take.

use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::DefaultQueryDispatcher;
use rapier3d::prelude::*;

use super::solids::any_overlaps;
use super::{Probe, Scene};
use crate::Bounds;

pub struct Nearby {
    /// The `user_data` of each is its part of the scene.
    colliders: ColliderSet,
    tree: Bvh,
    /// Always empty; rapier's queries ask for one.
    bodies: RigidBodySet,
}

impl Nearby {
    /// Gathers the brushes that stop a body and may touch `reach`.
    pub fn new(scene: &Scene, reach: Bounds) -> Self {
        let mut colliders = ColliderSet::new();
        let mut boxes = Vec::new();
        for part in scene.near(reach) {
            for (brush, place) in part.colliders(reach, Probe::Movement) {
                let placed = ColliderBuilder::new(brush.shared_shape().clone())
                    .position(place)
                    .user_data(part.index as u128)
                    .build();
                boxes.push(placed.compute_aabb());
                colliders.insert(placed);
            }
        }
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        Self { colliders, tree, bodies: RigidBodySet::new() }
    }

    pub fn overlaps(&self, shape: &dyn Shape, volume: Bounds) -> bool {
        let near = self.tree.intersect_aabb(&Aabb::new(volume.min, volume.max)).collect::<Vec<_>>();
        any_overlaps(
            near.into_iter().filter_map(|index| Some(self.colliders.get_unknown_gen(index)?.0)),
            shape,
            volume.centre(),
        )
    }

    pub fn queries(&self) -> QueryPipeline<'_> {
        QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.colliders,
            filter: QueryFilter::new(),
        }
    }
}
