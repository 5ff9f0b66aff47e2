//! A body and its gun falling, in a rigid-body world of their own that is dropped once they are still.

use std::ops::RangeInclusive;

use engine_core::Bounds;
use engine_core::animation::{Posing, Transform};
use engine_core::model::Model;
use engine_core::physics::{RigidBodies, RigidBody, Scene};
use game_sim::{Actor, TICK};
use glam::{Mat4, Quat, Vec3, vec3};

use super::anatomy::Puppet;
use super::animator::BodyPose;

/// The hips stay within this many metres of the corpse, which is where NPCs will find it.
const TETHER: f32 = 1.5;
/// It is left as it lies after this many ticks, or once it has been still for that many.
const MAX_FALL_TICKS: u32 = 210;
const STILL_FOR: u32 = 10;
/// The brushes that it may strike, from its feet.
const REACH: Bounds = Bounds { min: vec3(-3.5, -8.0, -3.5), max: vec3(3.5, 3.5, 3.5) };

/// A part that falls as one.
struct Link {
    /// Its joint, then those that go with it. `*` stands for the side, `l` or `r`.
    nodes: &'static [&'static str],
    /// The joint of the part that it hangs from.
    parent: &'static str,
    /// Radians that it may bend forward, twist, and swing out to the left.
    limits: [RangeInclusive<f32>; 3],
}

const LINKS: [Link; 8] = [
    Link { nodes: &["hips", "spine"], parent: "", limits: [0.0..=0.0, 0.0..=0.0, 0.0..=0.0] },
    Link { nodes: &["chest"], parent: "hips", limits: [-0.3..=0.45, -0.6..=0.6, -0.3..=0.3] },
    Link { nodes: &["head"], parent: "chest", limits: [-0.5..=0.6, -0.9..=0.9, -0.4..=0.4] },
    Link { nodes: &["upper_arm.*"], parent: "chest", limits: [-2.0..=0.7, -1.0..=1.0, 0.1..=1.5] },
    Link {
        nodes: &["forearm.*", "hand.*"],
        parent: "upper_arm.*",
        limits: [-2.2..=-0.1, -0.05..=0.05, -0.05..=0.05],
    },
    Link { nodes: &["thigh.*"], parent: "hips", limits: [-1.25..=0.3, -0.3..=0.7, 0.02..=0.7] },
    Link {
        nodes: &["shin.*"],
        parent: "thigh.*",
        limits: [0.05..=2.2, -0.05..=0.05, -0.05..=0.05],
    },
    Link {
        nodes: &["foot.*", "toe.*"],
        parent: "shin.*",
        limits: [-0.8..=0.8, -0.3..=0.3, -0.3..=0.3],
    },
];

/// The parts of one model, parents first.
pub struct Hulls(Vec<Hull>);

struct Hull {
    /// Each with how it is turned at rest.
    nodes: Vec<(usize, Quat)>,
    parent: Option<usize>,
    limits: [RangeInclusive<f32>; 3],
    /// Its vertices at rest, from its joint along the model's axes.
    points: Vec<Vec3>,
}

impl Hulls {
    pub fn of(model: &Model) -> Option<Self> {
        let rest = model.place(&model.rest_pose(), Mat4::IDENTITY);
        let mut hulls = Vec::<Hull>::new();
        let vertices = model.points(&model.rest_pose());
        for link in &LINKS {
            for side in if link.nodes[0].ends_with('*') { &["l", "r"][..] } else { &["l"] } {
                let find = |name: &&str| model.node(&name.replace('*', side));
                let nodes: Vec<usize> = link.nodes.iter().map(find).collect::<Option<_>>()?;
                let joint = rest[nodes[0]].w_axis.truncate();
                let own = vertices.iter().filter(|(node, _)| nodes.contains(node));
                let mut limits = link.limits.clone();
                if *side == "r" {
                    for range in &mut limits[1..] {
                        *range = -range.end()..=-range.start();
                    }
                }
                hulls.push(Hull {
                    points: own.map(|(_, at)| at - joint).collect(),
                    parent: hulls
                        .iter()
                        .position(|hull| Some(hull.nodes[0].0) == find(&link.parent)),
                    nodes: nodes
                        .iter()
                        .map(|&node| (node, rest[node].to_scale_rotation_translation().1))
                        .collect(),
                    limits,
                });
            }
        }
        Some(Self(hulls))
    }
}

/// The hit that killed an NPC.
#[derive(Clone, Copy)]
pub struct Hit {
    at: Vec3,
    /// What it adds to the speed of the whole body, and of the part that it strikes, in m/s.
    shove: Vec3,
    kick: Vec3,
}

impl Hit {
    /// A bullet or a fist, which took `damage` health.
    pub fn of_shot(from: Vec3, at: Vec3, damage: f32) -> Self {
        let way = (at - from).normalize_or_zero();
        let force = (damage / 60.0).min(1.0);
        Self { at, shove: way * (0.9 + 0.7 * force), kick: way * (1.0 + 1.2 * force) }
    }

    pub fn of_blast(heart: Vec3, at: Vec3, damage: f32) -> Self {
        let way = ((at - heart).with_y(0.0).normalize_or_zero() + Vec3::Y * 0.8).normalize();
        let speed = 2.0 + 2.0 * (damage / 100.0).min(1.0);
        Self { at, shove: way * speed, kick: way * speed }
    }
}

pub struct Ragdoll {
    bodies: RigidBodies,
    /// One for each of the rig's hulls; none if only the gun falls.
    parts: Vec<RigidBody>,
    gun: Option<RigidBody>,
    /// From the model to the rigid bodies' space, whose origin is the corpse's feet.
    placement: Transform,
    ticks: u32,
    still_for: u32,
}

impl Ragdoll {
    /// Starts from `still`, moving at `velocity`.
    pub fn new(
        puppet: Puppet,
        corpse: &Actor,
        still: &BodyPose,
        velocity: Vec3,
        hit: Option<Hit>,
        scene: &Scene,
    ) -> Self {
        let scale = Vec3::splat(puppet.definition.scale);
        let placement =
            Transform { scale, ..Transform::new(Vec3::ZERO, Quat::from_rotation_y(corpse.facing)) };
        let placed = |local: Transform| {
            Transform::new(placement.point(local.translation), placement.rotation * local.rotation)
        };
        let mut bodies = RigidBodies::new(scene, corpse.feet, REACH);
        // With no hit, its own weight tips it over, a different way for each.
        let topple = Quat::from_rotation_y(corpse.id.0 as f32 * 2.4) * Vec3::Z * 0.5;
        let velocity = velocity + hit.map_or(topple, |hit| hit.shove);

        let mut pose = still.pose.clone();
        let mut parts = Vec::<RigidBody>::new();
        let posing = Posing::new(puppet.model, &mut pose);
        for hull in puppet.rig().iter().flat_map(|rig| &rig.hulls.0) {
            let (joint, rest) = hull.nodes[0];
            let mut place = placed(posing.get(joint));
            place.rotation *= rest.inverse();
            let points: Vec<Vec3> = hull.points.iter().map(|point| point * scale).collect();
            // The top of the body goes faster than the legs, so that it keels over.
            let share = 0.3 + 0.7 * place.translation.y / scale.y;
            let part = bodies.add(&points, place, velocity * share);
            match hull.parent {
                Some(parent) => bodies.join(parts[parent], part, hull.limits.clone()),
                None => bodies.tether(part, TETHER * scale.y.max(1.0)),
            }
            parts.push(part);
        }
        if let Some(Hit { at, kick, .. }) = hit {
            bodies.strike(at - corpse.feet, kick);
        }
        let gun = puppet.gun.zip(still.gun).map(|(model, place)| {
            let points: Vec<Vec3> = model
                .points(&model.rest_pose())
                .iter()
                .map(|(_, point)| point * place.scale * scale)
                .collect();
            let tossed = velocity * 0.4 + placement.rotation * vec3(-0.7, 1.0, 0.6);
            bodies.add(&points, placed(place), tossed)
        });
        Self { bodies, parts, gun, placement, ticks: 0, still_for: 0 }
    }

    /// Lets a tick pass. False once it has settled.
    pub fn advance(&mut self) -> bool {
        self.bodies.step(TICK);
        self.ticks += 1;
        self.still_for = if self.bodies.are_still() { self.still_for + 1 } else { 0 };
        self.ticks < MAX_FALL_TICKS && self.still_for < STILL_FOR
    }

    /// Moves whatever is falling to where it now is.
    pub fn apply(&self, puppet: Puppet, still: &mut BodyPose) {
        let place = |body: RigidBody| {
            let Transform { translation, rotation, .. } = self.bodies.place(body);
            (self.placement.local_point(translation), self.placement.rotation.inverse() * rotation)
        };
        let mut posing = Posing::new(puppet.model, &mut still.pose);
        for (hull, part) in puppet.rig().iter().flat_map(|rig| &rig.hulls.0).zip(&self.parts) {
            let (at, rotation) = place(*part);
            // Only the hips are moved, so that no joint can come apart.
            if hull.parent.is_none() {
                posing.move_to(hull.nodes[0].0, at);
            }
            for &(node, rest) in &hull.nodes {
                posing.turn_to(node, rotation * rest);
            }
        }
        if let Some((gun, body)) = still.gun.as_mut().zip(self.gun) {
            (gun.translation, gun.rotation) = place(body);
        }
    }
}
