//! A body and its gun falling, in a rigid-body world of their own that is dropped once they are still.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ai::{EntityId, Random};
use engine_core::Bounds;
use engine_core::animation::{Posing, Transform};
use engine_core::model::Model;
use engine_core::physics::{Obstacle, RigidBodies, RigidBody};
use game_sim::{Actor, TICK};
use glam::{Mat4, Quat, Vec3, vec3};

use super::anatomy::Puppet;
use super::animator::{BodyPose, PoseContext};

/// The hips stay within this many metres of the corpse, which is where NPCs will find it.
/// A runner's go as much further as it would have in that many seconds.
const TETHER: [f32; 2] = [1.5, 0.2];
/// Seconds in which its muscles give out.
const LIMP_TIME: f32 = 0.7;
/// It comes to lie on at most so many of the corpses within that many metres.
const MAX_BENEATH: usize = 6;
const BENEATH_RANGE: f32 = 4.0;
/// It is left as it lies after this many ticks, or once it has been still for that many.
const MAX_FALL_TICKS: u32 = 210;
const STILL_FOR: u32 = 10;
/// The brushes that it may strike, from its feet.
const REACH: Bounds = Bounds { min: vec3(-3.5, -8.0, -3.5), max: vec3(3.5, 3.5, 3.5) };

/// Where each corpse is, and its shapes.
pub type Corpses = BTreeMap<EntityId, (Vec3, Vec<Obstacle>)>;

/// A part that falls as one.
struct Link {
    /// Its joint, then those that go with it. `*` stands for the side, `l` or `r`.
    nodes: &'static [&'static str],
    /// The joint of the part that it hangs from.
    parent: &'static str,
    /// Radians that it may bend forward, twist, and swing out to the left.
    limits: [RangeInclusive<f32>; 3],
    /// The most torque that its joint holds with as it dies, in N·m.
    tone: f32,
}

const LINKS: [Link; 8] = [
    Link {
        nodes: &["hips", "spine"],
        parent: "",
        limits: [0.0..=0.0, 0.0..=0.0, 0.0..=0.0],
        tone: 0.0,
    },
    Link {
        nodes: &["chest"],
        parent: "hips",
        limits: [-0.3..=0.45, -0.6..=0.6, -0.3..=0.3],
        tone: 120.0,
    },
    Link {
        nodes: &["head"],
        parent: "chest",
        limits: [-0.5..=0.6, -0.9..=0.9, -0.4..=0.4],
        tone: 10.0,
    },
    Link {
        nodes: &["upper_arm.*"],
        parent: "chest",
        limits: [-2.0..=0.7, -1.0..=1.0, 0.1..=1.5],
        tone: 22.0,
    },
    Link {
        nodes: &["forearm.*", "hand.*"],
        parent: "upper_arm.*",
        limits: [-2.2..=-0.1, -0.05..=0.05, -0.05..=0.05],
        tone: 10.0,
    },
    Link {
        nodes: &["thigh.*"],
        parent: "hips",
        limits: [-1.25..=0.3, -0.3..=0.7, 0.02..=0.7],
        tone: 220.0,
    },
    Link {
        nodes: &["shin.*"],
        parent: "thigh.*",
        limits: [0.05..=2.2, -0.05..=0.05, -0.05..=0.05],
        tone: 200.0,
    },
    Link {
        nodes: &["foot.*", "toe.*"],
        parent: "shin.*",
        limits: [-0.8..=0.8, -0.3..=0.3, -0.3..=0.3],
        tone: 40.0,
    },
];

/// The parts of one model, parents first.
pub struct Hulls(Vec<Hull>);

struct Hull {
    /// Each with how it is turned at rest.
    nodes: Vec<(usize, Quat)>,
    parent: Option<usize>,
    limits: [RangeInclusive<f32>; 3],
    tone: f32,
    /// Its vertices at rest, from its joint along the model's axes.
    points: Vec<Vec3>,
}

impl Hulls {
    pub fn of(model: &Model) -> Option<Self> {
        let rest = model.place(&model.rest_pose(), Mat4::IDENTITY);
        let mut hulls = Vec::<Hull>::new();
        // A vertex goes with the nearest of our joints above it. Aerials, and things that it holds, bear no weight.
        let is_linked = |node: &usize| {
            let name = &model.nodes[*node].name;
            let stem = name
                .strip_suffix(['l', 'r'])
                .filter(|stem| stem.ends_with('.'))
                .map_or(name.clone(), |stem| format!("{stem}*"));
            model.node(name) == Some(*node)
                && (stem == "aerial" || LINKS.iter().any(|link| link.nodes.contains(&&*stem)))
        };
        let held = model.held_meshes();
        let owner =
            |node: usize| model.ancestry(node).find(is_linked).filter(|_| !held.contains(&node));
        let owners = Vec::from_iter((0..model.nodes.len()).map(owner));
        let vertices = model.points(&model.rest_pose());
        for link in &LINKS {
            for side in if link.nodes[0].ends_with('*') { &["l", "r"][..] } else { &["l"] } {
                let find = |name: &&str| model.node(&name.replace('*', side));
                let nodes: Vec<usize> = link.nodes.iter().map(find).collect::<Option<_>>()?;
                let joint = rest[nodes[0]].w_axis.truncate();
                let own = vertices
                    .iter()
                    .filter(|(node, _)| owners[*node].is_some_and(|owner| nodes.contains(&owner)));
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
                    tone: link.tone,
                });
            }
        }
        Some(Self(hulls))
    }
}

/// A hit that a body takes.
#[derive(Clone, Copy)]
pub struct Hit {
    pub at: Vec3,
    /// What it adds to the speed of a whole ragdoll, and of the part that it strikes, in m/s.
    shove: Vec3,
    pub kick: Vec3,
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
    /// The corpses that fell before it.
    beneath: Vec<(EntityId, Vec<Obstacle>)>,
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
        setting: PoseContext,
    ) -> Self {
        let scale = Vec3::splat(puppet.anatomy.scale);
        let placement =
            Transform { scale, ..Transform::new(Vec3::ZERO, Quat::from_rotation_y(corpse.facing)) };
        let placed = |local: Transform| {
            Transform::new(placement.point(local.translation), placement.rotation * local.rotation)
        };
        let mut bodies = RigidBodies::new(setting.scene, corpse.feet, REACH);
        // With no hit, its own weight tips it over, a different way for each.
        let topple = Quat::from_rotation_y(corpse.id.0 as f32 * 2.4) * Vec3::Z * 0.5;
        // A runner goes on, whatever hits it.
        let force = 1.0 / (1.0 + velocity.length() / 2.0);
        let shove = hit.map_or(topple, |hit| hit.shove) * force;
        // Some joints hold for a moment, so no two fall alike. A shot in the head drops it at once.
        let mut random = Random::new(corpse.id.0.into(), 0);
        let firmness =
            if hit.is_some_and(|hit| hit.at.y > corpse.eye().y - 0.1) { 0.15 } else { 1.0 };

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
            let part = bodies.add(&points, place, velocity + shove * share);
            match hull.parent {
                Some(parent) => bodies.join(
                    parts[parent],
                    part,
                    hull.limits.clone(),
                    hull.tone * firmness * random.between(0.0..1.0).powi(2),
                ),
                None => bodies
                    .tether(part, TETHER[0] * scale.y.max(1.0) + TETHER[1] * velocity.length()),
            }
            parts.push(part);
        }
        if let Some(Hit { at, kick, .. }) = hit {
            bodies.strike(at - corpse.feet, kick * 1.5 * force);
        }
        let gun = puppet.gun.zip(still.gun).map(|(model, place)| {
            let points: Vec<Vec3> = model
                .points(&model.rest_pose())
                .iter()
                .map(|(_, point)| point * place.scale * scale)
                .collect();
            let tossed = (velocity + shove) * 0.4 + placement.rotation * vec3(-0.7, 1.0, 0.6);
            bodies.add(&points, placed(place), tossed)
        });
        let mut near = Vec::from_iter(
            setting
                .corpses
                .iter()
                .map(|(id, (at, shapes))| (at.distance(corpse.feet), *id, shapes)),
        );
        near.retain(|(distance, id, _)| *distance < BENEATH_RANGE && *id != corpse.id);
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let beneath = near
            .into_iter()
            .take(MAX_BENEATH)
            .map(|(_, id, shapes)| (id, shapes.clone()))
            .collect();
        Self { bodies, parts, gun, placement, beneath, ticks: 0, still_for: 0 }
    }

    pub fn obstacles(&self) -> Vec<Obstacle> {
        self.bodies.obstacles()
    }

    /// Lets a tick pass. False once it has settled.
    pub fn advance(&mut self, corpses: &Corpses) -> bool {
        for (id, shapes) in &mut self.beneath {
            if let Some((_, now)) = corpses.get(id) {
                shapes.clone_from(now);
            }
        }
        self.bodies.keep_out_of(self.beneath.iter().flat_map(|(_, shapes)| shapes));
        self.bodies.relax((1.0 - self.ticks as f32 * TICK / LIMP_TIME).max(0.0));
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
