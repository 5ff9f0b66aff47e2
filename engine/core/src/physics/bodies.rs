//! Rigid bodies that tumble about a level. They are for show: no query finds them.

use std::ops::RangeInclusive;

use glam::Vec3;
use rapier3d::prelude::*;

use super::{Probe, Scene};
use crate::Bounds;
use crate::animation::Transform;

/// In m/s². More than the earth's, or falls look slow.
const GRAVITY: f32 = 14.0;
/// In kg/m³.
const DENSITY: f32 = 600.0;
/// The smallest radius of a body, in metres.
const MIN_RADIUS: f32 = 0.025;
/// The torque that a joint resists turning with, in N·m.
const JOINT_FRICTION: f32 = 1.5;
/// A body slower than this is still, in m/s and in radians a second.
const REST_SPEED: f32 = 0.04;
const REST_SPIN: f32 = 0.3;

/// One of a set of [`RigidBodies`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RigidBody(RigidBodyHandle);

/// A few bodies in a small world of their own, so that the same start always gives the same end.
/// They strike the level, and pass through each other.
pub struct RigidBodies(PhysicsWorld);

impl RigidBodies {
    /// An empty world among the brushes now within `reach` of `origin`. Positions are relative to `origin`.
    pub fn new(scene: &Scene, origin: Vec3, reach: Bounds) -> Self {
        let mut world = PhysicsWorld { gravity: Vec3::NEG_Y * GRAVITY, ..PhysicsWorld::new() };
        for part in scene.near(reach.moved(origin)) {
            for (brush, place) in part.colliders(reach.moved(origin), Probe::Movement) {
                let place = Pose::from_translation(-origin) * place;
                let copy = ColliderBuilder::new(brush.shared_shape().clone()).position(place);
                world.insert_collider(copy, None);
            }
        }
        Self(world)
    }

    /// Adds a body that is roughly the hull of `points`, with a few centimetres round its origin at least.
    pub fn add(&mut self, points: &[Vec3], place: Transform, velocity: Vec3) -> RigidBody {
        let core = [Vec3::AXES, Vec3::AXES.map(|axis| -axis)]
            .concat()
            .into_iter()
            .map(|way| way * MIN_RADIUS);
        let corners: Vec<Vec3> = outermost(points).into_iter().chain(core).collect();
        let apart = InteractionGroups::all().with_memberships(Group::GROUP_2);
        let shape = ColliderBuilder::convex_hull(&corners)
            .unwrap_or_else(|| ColliderBuilder::ball(MIN_RADIUS))
            .density(DENSITY)
            .friction(0.9)
            .collision_groups(apart.with_filter(Group::GROUP_1));
        let body = RigidBodyBuilder::dynamic()
            .pose(Pose::from_parts(place.translation, place.rotation))
            .linvel(velocity)
            .angular_damping(1.2)
            .soft_ccd_prediction(0.3);
        RigidBody(self.0.insert(body, shape).0)
    }

    /// Hangs `child`, by its origin, from `parent`. It may turn by these radians about the parent's axes.
    pub fn join(&mut self, parent: RigidBody, child: RigidBody, limits: [RangeInclusive<f32>; 3]) {
        let anchor = self.place(parent).local_point(self.place(child).translation);
        let mut joint =
            GenericJointBuilder::new(JointAxesMask::LOCKED_SPHERICAL_AXES).local_anchor1(anchor);
        for (axis, range) in [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ].iter().zip(limits)
        {
            joint = joint
                .limits(*axis, range.into_inner().into())
                .motor_velocity(*axis, 0.0, 30.0)
                .motor_max_force(*axis, JOINT_FRICTION);
        }
        self.0.insert_impulse_joint(parent.0, child.0, joint);
    }

    /// Keeps a body within `length` metres of the origin.
    pub fn tether(&mut self, body: RigidBody, length: f32) {
        let peg = self.0.insert_body(RigidBodyBuilder::fixed());
        self.0.insert_impulse_joint(peg, body.0, RopeJointBuilder::new(length));
    }

    /// Strikes the body nearest to a point, hard enough to add `velocity` to it.
    pub fn strike(&mut self, at: Vec3, velocity: Vec3) {
        let bodies =
            self.0.bodies.iter_mut().map(|(_, body)| body).filter(|body| body.is_dynamic());
        let gaps = bodies.map(|body| (body.center_of_mass().distance(at), body));
        if let Some((_, body)) = gaps.min_by(|a, b| a.0.total_cmp(&b.0)) {
            // A hit shape is wider than a limb, and that much leverage would set it spinning.
            let at = body.center_of_mass().move_towards(at, 2.0 * MIN_RADIUS);
            body.apply_impulse_at_point(velocity * body.mass(), at, true);
        }
    }

    /// Lets time pass.
    pub fn step(&mut self, seconds: f32) {
        self.0.integration_parameters.dt = seconds;
        self.0.step();
    }

    /// Where a body is.
    pub fn place(&self, body: RigidBody) -> Transform {
        let pose = self.0.bodies[body.0].position();
        Transform::new(pose.translation, pose.rotation)
    }

    /// Whether they have all but stopped.
    pub fn are_still(&self) -> bool {
        let mut bodies = self.0.bodies.iter().map(|(_, body)| body);
        bodies.all(|body| body.linvel().length() < REST_SPEED && body.angvel().length() < REST_SPIN)
    }
}

/// The furthest points toward each face, edge and corner of a cube.
fn outermost(points: &[Vec3]) -> Vec<Vec3> {
    let directions = (0..27).map(|index| glam::ivec3(index % 3, index / 3 % 3, index / 9) - 1);
    let finite = || points.iter().filter(|point| point.is_finite());
    let furthest = |way: Vec3| finite().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
    directions.filter_map(|direction| furthest(direction.as_vec3())).copied().collect()
}
