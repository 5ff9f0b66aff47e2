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
/// In kg, and the least moment of inertia in kg·m². A joint between very unlike bodies is unstable.
const MASSES: RangeInclusive<f32> = 2.0..=25.0;
const MIN_INERTIA: f32 = 0.02;
/// The smallest radius of a body, in metres.
const MIN_RADIUS: f32 = 0.025;
/// The torque that a joint resists turning with, in N·m.
const JOINT_FRICTION: f32 = 1.5;
/// A body slower than this is still, in m/s and in radians a second.
const REST_SPEED: f32 = 0.04;
const REST_SPIN: f32 = 0.3;

const AXES: [JointAxis; 3] = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];

/// One of a set of [`RigidBodies`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RigidBody(RigidBodyHandle);

/// A few bodies in a small world of their own, so that the same start always gives the same end.
/// They strike the level, and pass through each other.
pub struct RigidBodies {
    world: PhysicsWorld,
    origin: Vec3,
    /// Each with the torque that it holds its first pose with, in N·m.
    joints: Vec<(ImpulseJointHandle, f32)>,
    obstacles: Vec<RigidBodyHandle>,
}

/// A body's shape, and where it is in the level.
#[derive(Clone)]
pub struct Obstacle(SharedShape, Pose);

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
        Self { world, origin, joints: Vec::new(), obstacles: Vec::new() }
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
            .friction(0.9)
            .collision_groups(apart.with_filter(Group::GROUP_1));
        let mass = shape.shape.mass_properties(DENSITY).mass();
        let shape = shape.mass(mass.clamp(*MASSES.start(), *MASSES.end()));
        let body = RigidBodyBuilder::dynamic()
            .pose(Pose::from_parts(place.translation, place.rotation))
            .linvel(velocity)
            .additional_mass_properties(MassProperties::new(
                Vec3::ZERO,
                0.1,
                Vec3::splat(MIN_INERTIA),
            ))
            .angular_damping(1.2)
            .soft_ccd_prediction(0.3);
        RigidBody(self.world.insert(body, shape).0)
    }

    /// Hangs `child`, by its origin, from `parent`. It may turn by these radians about the parent's axes, and
    /// resists with `tone` N·m until it is [relaxed](Self::relax).
    pub fn join(
        &mut self,
        parent: RigidBody,
        child: RigidBody,
        limits: [RangeInclusive<f32>; 3],
        tone: f32,
    ) {
        let anchor = self.place(parent).local_point(self.place(child).translation);
        let mut joint =
            GenericJointBuilder::new(JointAxesMask::LOCKED_SPHERICAL_AXES).local_anchor1(anchor);
        for (axis, range) in AXES.iter().zip(limits) {
            joint = joint
                .limits(*axis, range.into_inner().into())
                .motor_velocity(*axis, 0.0, 300.0)
                .motor_max_force(*axis, JOINT_FRICTION + tone);
        }
        self.joints.push((self.world.insert_impulse_joint(parent.0, child.0, joint), tone));
    }

    /// Leaves each joint this share of its tone.
    pub fn relax(&mut self, share: f32) {
        for (handle, tone) in &self.joints {
            let Some(joint) = self.world.impulse_joints.get_mut(*handle, false) else { continue };
            for axis in AXES {
                joint.data.set_motor_max_force(axis, JOINT_FRICTION + tone * share);
            }
        }
    }

    /// Its bodies as they now lie, for another set to [keep out of](Self::keep_out_of).
    pub fn obstacles(&self) -> Vec<Obstacle> {
        let own = |collider: &&Collider| {
            collider.parent().is_some_and(|body| self.world.bodies[body].is_dynamic())
        };
        let colliders = self.world.colliders.iter().map(|(_, collider)| collider).filter(own);
        let to_level = Pose::from_translation(self.origin);
        colliders
            .map(|collider| {
                Obstacle(collider.shared_shape().clone(), to_level * collider.position())
            })
            .collect()
    }

    /// Makes these solid. Give the same ones before each step, as they have moved.
    pub fn keep_out_of<'a>(&mut self, obstacles: impl Iterator<Item = &'a Obstacle>) {
        for (index, Obstacle(shape, place)) in obstacles.enumerate() {
            let place = Pose::from_translation(-self.origin) * place;
            if let Some(body) = self.obstacles.get(index) {
                self.world.bodies[*body].set_next_kinematic_position(place);
            } else {
                let body = RigidBodyBuilder::kinematic_position_based().pose(place);
                self.obstacles.push(self.world.insert(body, ColliderBuilder::new(shape.clone())).0);
            }
        }
    }

    /// Keeps a body within `length` metres of the origin.
    pub fn tether(&mut self, body: RigidBody, length: f32) {
        let peg = self.world.insert_body(RigidBodyBuilder::fixed());
        self.world.insert_impulse_joint(peg, body.0, RopeJointBuilder::new(length));
    }

    /// Strikes the body nearest to a point, hard enough to add `velocity` to it.
    pub fn strike(&mut self, at: Vec3, velocity: Vec3) {
        let bodies =
            self.world.bodies.iter_mut().map(|(_, body)| body).filter(|body| body.is_dynamic());
        let gaps = bodies.map(|body| (body.center_of_mass().distance(at), body));
        if let Some((_, body)) = gaps.min_by(|a, b| a.0.total_cmp(&b.0)) {
            // A hit shape is wider than a limb, and that much leverage would set it spinning.
            let at = body.center_of_mass().move_towards(at, 2.0 * MIN_RADIUS);
            body.apply_impulse_at_point(velocity * body.mass(), at, true);
        }
    }

    /// Lets time pass.
    pub fn step(&mut self, seconds: f32) {
        self.world.integration_parameters.dt = seconds;
        self.world.step();
    }

    /// Where a body is.
    pub fn place(&self, body: RigidBody) -> Transform {
        let pose = self.world.bodies[body.0].position();
        Transform::new(pose.translation, pose.rotation)
    }

    /// Whether they have all but stopped.
    pub fn are_still(&self) -> bool {
        let mut bodies = self.world.bodies.iter().map(|(_, body)| body);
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
