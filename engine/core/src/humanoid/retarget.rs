//! Carrying a clip between two models that have our skeleton.

use glam::{Quat, Vec3};

use super::skeleton::{self, AIM, ARMS, HIPS, HOLSTER, JOINTS, LEGS, WEAPON, WRISTS};
use crate::animation::{Channel, Clip, Pose, Posing, Transform};
use crate::model::Model;

/// A clip's path is that of its hips, averaged over this many seconds to each side.
const SMOOTHING: f32 = 0.25;
/// A clip goes nowhere if it ends within this many metres of its start, and this many radians.
const IN_PLACE: [f32; 2] = [0.1, 0.5];

/// A model's joints and proportions.
struct Build {
    nodes: [Option<usize>; JOINTS.len()],
    /// Where each joint is at rest.
    places: [Vec3; JOINTS.len()],
}

impl Build {
    fn of(model: &Model) -> Self {
        let nodes = skeleton::nodes(model);
        let mut rest = model.rest_pose();
        let rest = Posing::new(model, &mut rest);
        Self {
            nodes,
            places: nodes.map(|node| node.map_or(Vec3::ZERO, |node| rest.get(node).translation)),
        }
    }

    fn node(&self, joint: usize) -> usize {
        self.nodes[joint].unwrap_or_default()
    }

    fn length(&self, limb: usize) -> f32 {
        self.places[limb].distance(self.places[limb + 2])
    }
}

/// A clip of `source`, for `target`. Its strides and its reach are scaled by the limbs, and its feet keep to the floor.
/// Other joints, such as fingers, move those of the same name.
pub fn retarget(clip: &Clip, source: &Model, target: &Model) -> Clip {
    let [from, to] = [source, target].map(Build::of);
    let stature = to.length(LEGS[0]) / from.length(LEGS[0]);
    let reach = Vec3::splat(to.length(ARMS[0]) / from.length(ARMS[0]));
    let spread = reach.with_x(to.places[ARMS[0]].x / from.places[ARMS[0]].x);
    let is_shared = |joint: &usize| {
        to.nodes[*joint].is_some() && from.nodes[*joint].is_some_and(|node| clip.moves(node))
    };
    let joints = Vec::from_iter((0..JOINTS.len()).filter(is_shared));

    let pose_at = |seconds: f32| {
        let mut theirs = source.rest_pose();
        theirs.blend(clip, seconds, 1.0);
        let mut pose = target.rest_pose();
        for &joint in &joints {
            let given = theirs.transforms()[from.node(joint)];
            let moved = given.translation - source.nodes[from.node(joint)].rest.translation;
            let own = &mut pose.transforms_mut()[to.node(joint)];
            own.rotation = given.rotation;
            own.translation = match joint {
                HIPS => own.translation + moved * stature,
                AIM => own.translation + moved * reach,
                _ if joint == WEAPON || joint == WRISTS[0] => given.translation * spread,
                _ if joint == WRISTS[1] => given.translation * reach,
                _ => own.translation,
            };
        }
        let theirs = Posing::new(source, &mut theirs);
        let mut posing = Posing::new(target, &mut pose);
        for leg in LEGS.into_iter().filter(|leg| joints.contains(leg)) {
            let toe = leg + 3;
            let ball = (theirs.get(from.node(toe)).translation - from.places[toe]) * stature
                + to.places[toe];
            let [ankle, own_ball] = [leg + 2, toe].map(|joint| posing.get(to.node(joint)));
            let goal =
                Transform { translation: ankle.translation + ball - own_ball.translation, ..ankle };
            posing.reach([0, 1, 2].map(|step| to.node(leg + step)), goal);
        }
        pose
    };
    let mut moved =
        Clip::sampled(clip, &Vec::from_iter(joints.iter().map(|joint| to.node(*joint))), pose_at);

    let bare = |name: &str| name.rsplit([':', '|']).next().unwrap_or(name).to_lowercase();
    for curve in clip.curves.iter().filter(|curve| curve.channel == Channel::Rotation) {
        let theirs = &source.nodes[curve.node];
        let name = bare(&theirs.name);
        let is_namesake =
            |node: &usize| target.nodes[*node].is_joint && bare(&target.nodes[*node].name) == name;
        // One that hangs straight from our skeleton has been posed by it.
        let is_free = |node: &usize| {
            !to.nodes.contains(&Some(*node))
                && !to.nodes[..HOLSTER].contains(&target.nodes[*node].parent)
        };
        if let Some(node) = (0..target.nodes.len()).filter(is_namesake).find(is_free) {
            let correction = target.nodes[node].rest.rotation * theirs.rest.rotation.inverse();
            let copy = moved.curves.push_mut(curve.clone());
            copy.node = node;
            for value in &mut copy.values {
                *value = (correction * Quat::from_vec4(*value)).into();
            }
        }
    }
    moved
}

/// Takes the travel and the turning out of a clip, however uneven they are, so that its feet show them instead.
pub fn hold_in_place(model: &Model, clip: &Clip) -> Clip {
    let hips = Build::of(model).node(HIPS);
    let pose_at = |seconds: f32| {
        let mut pose = model.rest_pose();
        pose.blend(clip, seconds, 1.0);
        pose
    };
    let place_of = |mut pose: Pose| Posing::new(model, &mut pose).get(hips);
    // Where it is on the ground, and the way that it faces.
    let root = |seconds: f32| {
        let span = SMOOTHING.min(seconds).min(clip.duration() - seconds);
        let around =
            [-1.0, -0.5, 0.0, 0.5, 1.0].map(|share| place_of(pose_at(seconds + share * span)));
        let across: Vec3 = around.iter().map(|place| place.rotation * Vec3::X).sum();
        let middle =
            around.iter().map(|place| place.translation).sum::<Vec3>() / around.len() as f32;
        (middle.with_y(0.0), Quat::from_rotation_y(libm::atan2f(-across.z, across.x)))
    };
    let [start, end] = [0.0, clip.duration()].map(root);
    let turns = start.1.angle_between(end.1) > IN_PLACE[1];
    if start.0.distance(end.0) < IN_PLACE[0] && !turns {
        return clip.clone();
    }
    let mut held = Clip::sampled(clip, &[hips], |seconds| {
        let (middle, facing) = root(seconds);
        let undone = if turns { facing.inverse() } else { Quat::IDENTITY };
        let mut pose = pose_at(seconds);
        let mut posing = Posing::new(model, &mut pose);
        let place = posing.get(hips);
        posing.put(
            hips,
            Transform::new(undone * (place.translation - middle), undone * place.rotation),
        );
        pose
    });
    held.curves.extend(clip.curves.iter().filter(|curve| curve.node != hips).cloned());
    held
}
