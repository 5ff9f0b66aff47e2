//! Giving a model our skeleton, in its own proportions.

use std::collections::BTreeMap;

use glam::{EulerRot, Mat3, Mat4, Quat, Vec3, vec3};

use super::JointMap;
use super::skeleton::{
    AIM, ARMS, CHEST, FOREGRIP, HEAD, HEIGHT, HIPS, HOLSTER, JOINTS, LEGS, NECK, SPINE, WEAPON,
    WRISTS,
};
use crate::Bounds;
use crate::animation::{Channel, Clip, Node, Pose, Posing, Transform};
use crate::model::{Bone, Model};

/// How far along a limb's mesh its wrist or its ankle is, if it has no joint there.
const LIMB_END: f32 = 0.8;
/// From an ankle to the ball of the foot, as a share of the leg's length.
const FOOT_LENGTH: f32 = 0.16;
/// From a wrist to the middle of the fist, and from a gun's grip to its foregrip, as shares of the arm's length.
const PALM: f32 = 0.13;
const GUN: Vec3 = vec3(0.0, 0.035, 0.35);

/// Hangs a model's joints from those of our skeleton, which come first among its nodes. It then stands on the origin,
/// faces +Z and is [`HEIGHT`] tall. Its own clips play as they did. Returns what its size was multiplied by.
pub fn conform(model: &mut Model, map: &JointMap) -> f32 {
    let (upright, factor) = upright(model, map);
    let placed = model.place(&model.rest_pose(), upright);
    let points =
        Vec::from_iter(body_points(model).map(|(node, at)| (node, upright.transform_point3(at))));
    let frames = frames(model, map, &placed, &points);
    let hosts = hosts(model, map, &placed, &frames, &points);

    let mut nodes = skeleton(&frames, &points);
    let file = nodes.len();
    let first = file + 1;
    nodes.push(Node { name: String::new(), parent: None, rest: upright.into(), is_joint: false });
    for ((node, host), placed) in model.nodes.iter().zip(&hosts).zip(&placed) {
        let (parent, rest) = match host {
            Some(host) => (*host, (frames[*host].matrix().inverse() * *placed).into()),
            None => (node.parent.map_or(file, |parent| parent + first), node.rest),
        };
        nodes.push(Node { parent: Some(parent), rest, ..node.clone() });
    }

    let convert = |clip: &Clip| {
        let pose_at = |seconds| {
            let mut pose = model.rest_pose();
            pose.blend(clip, seconds, 1.0);
            follow(&nodes[..file], map, &frames, [&placed, &model.place(&pose, upright)])
        };
        let mut converted = Clip::sampled(clip, &Vec::from_iter(0..file), pose_at);
        let own = clip.curves.iter().filter(|curve| {
            hosts[curve.node].is_none() || matches!(curve.channel, Channel::Morph(_))
        });
        for curve in own {
            converted.curves.push_mut(curve.clone()).node += first;
        }
        converted
    };
    model.clips = model.clips.iter().map(convert).collect();
    let users = model.bones.iter_mut().map(|bone| &mut bone.node);
    let users = users.chain(model.parts.iter_mut().map(|part| &mut part.node));
    for node in users.chain(model.morphs.iter_mut().map(|morph| &mut morph.node)) {
        *node += first;
    }
    model.nodes = nodes;
    for limb in ARMS.into_iter().chain(LEGS) {
        bind_missing_joints(model, map, limb, first);
    }
    factor
}

/// Each vertex at rest, but for those of things that it holds.
fn body_points(model: &Model) -> impl Iterator<Item = (usize, Vec3)> {
    let held = model.held_meshes();
    model.points(&model.rest_pose()).into_iter().filter(move |(node, _)| !held.contains(node))
}

/// What stands the model up, and how much that scales it.
fn upright(model: &Model, map: &JointMap) -> (Mat4, f32) {
    let placed = model.place(&model.rest_pose(), Mat4::IDENTITY);
    let places = Vec::from_iter(placed.iter().map(|place| place.w_axis.truncate()));
    let [left, up] = map.axes(&places).unwrap_or([Vec3::X, Vec3::Y]);
    let turn = Mat3::from_cols(left, up, left.cross(up)).transpose();
    let joints = Bounds::around(map.pairs().map(|(_, node)| turn * places[node]));
    let mut body = Bounds::around(body_points(model).map(|(_, point)| turn * point));
    if body.is_empty() {
        // A file of clips has no mesh to measure.
        let stands_on_origin = joints.min.y.abs() < joints.size().y * 0.15;
        body.min.y = if stands_on_origin { 0.0 } else { joints.min.y };
        body.max.y = joints.max.y + joints.size().y * 0.15;
    }
    let thighs: Vec3 =
        LEGS.iter().filter_map(|leg| map.0[*leg]).map(|node| turn * places[node]).sum();
    let factor = HEIGHT / (body.max.y - body.min.y);
    let centred =
        Mat4::from_translation(-(thighs / 2.0).with_y(body.min.y)) * Mat4::from_mat3(turn);
    (Mat4::from_scale(Vec3::splat(factor)) * centred, factor)
}

/// Where each of our body's joints is, and how it is turned, when the model is in its own rest pose.
fn frames(
    model: &Model,
    map: &JointMap,
    placed: &[Mat4],
    points: &[(usize, Vec3)],
) -> [Transform; AIM] {
    let known = map.0.map(|node| node.map(|node| placed[node].w_axis.truncate()));
    let mut frames = known.map(|at| Transform::new(at.unwrap_or_default(), Quat::IDENTITY));
    let [thighs, shoulders] = [LEGS, ARMS]
        .map(|[left, right]| frames[left].translation.midpoint(frames[right].translation));
    let on_back = |share: f32| thighs.lerp(shoulders, share);
    let head = known[HEAD].unwrap_or(on_back(1.3));
    // Each rig has its torso's joints in other places, and our clips need them in ours.
    for (joint, at) in [
        (HIPS, on_back(0.06)),
        (SPINE, on_back(0.26)),
        (CHEST, on_back(0.54)),
        (NECK, head),
        (HEAD, head),
    ] {
        frames[joint].translation = at;
    }
    for first in ARMS.into_iter().chain(LEGS) {
        let is_leg = LEGS.contains(&first);
        let root = frames[first].translation;
        let end = known[first + 2].unwrap_or_else(|| {
            let from = known[first + 1].unwrap_or(root);
            let under = model.under(map.0[first + 1].or(map.0[first]).unwrap_or_default());
            let mesh =
                points.iter().filter(|(node, _)| under[*node]).map(|(_, point)| point - from);
            let way = if is_leg {
                Vec3::NEG_Y
            } else {
                mesh.clone().sum::<Vec3>().normalize_or(Vec3::NEG_Y)
            };
            from + way
                * LIMB_END
                * mesh.map(|point| point.dot(way)).reduce(f32::max).unwrap_or(HEIGHT / 4.0)
        });
        let middle = known[first + 1].unwrap_or(root.midpoint(end));
        let [upper, lower] =
            [middle - root, end - middle].map(|bone| bone.normalize_or(Vec3::NEG_Y));
        let swing = Quat::from_rotation_arc(Vec3::NEG_Y, upper);
        let bend = Quat::from_rotation_arc(upper, lower) * swing;
        frames[first] = Transform::new(root, swing);
        frames[first + 1] = Transform::new(middle, bend);
        frames[first + 2] = Transform::new(end, if is_leg { Quat::IDENTITY } else { bend });
        if is_leg {
            let ahead = Vec3::Z * FOOT_LENGTH * root.distance(end);
            frames[first + 3].translation =
                known[first + 3].unwrap_or(end.with_y(end.y * 0.3) + ahead);
        }
    }
    frames
}

/// The joint of ours that each node is to hang from, if it leaves its own parent.
fn hosts(
    model: &Model,
    map: &JointMap,
    placed: &[Mat4],
    frames: &[Transform],
    points: &[(usize, Vec3)],
) -> Vec<Option<usize>> {
    let mut hosts = Vec::<Option<usize>>::new();
    for (node, place) in placed.iter().enumerate() {
        let is_carried = model.ancestry(node).skip(1).any(|parent| hosts[parent].is_some());
        // A part of the body that hangs from none of its joints would be left behind.
        let nearest = || {
            let gap = |joint: &usize| frames[*joint].translation.distance(place.w_axis.truncate());
            let is_stray = !is_carried && points.iter().any(|(mover, _)| *mover == node);
            (0..AIM).filter(|_| is_stray).min_by(|a, b| gap(a).total_cmp(&gap(b)))
        };
        let host = map.0.iter().position(|mapped| *mapped == Some(node)).or_else(nearest);
        hosts.push(host);
    }
    hosts
}

/// Our joints at rest.
fn skeleton(frames: &[Transform; AIM], points: &[(usize, Vec3)]) -> Vec<Node> {
    let mut rests = [Transform::new(Vec3::ZERO, Quat::IDENTITY); JOINTS.len()];
    for (joint, frame) in frames.iter().enumerate() {
        let parent = JOINTS[joint].1.map(|parent| frames[parent]);
        rests[joint].translation =
            parent.map_or(frame.translation, |parent| parent.local_point(frame.translation));
    }
    let length =
        |limb: usize| rests[limb + 1].translation.length() + rests[limb + 2].translation.length();
    let (arm, leg) = (length(ARMS[0]), length(LEGS[0]));
    let [left, right] = ARMS.map(|arm| rests[arm].translation);
    let chest = frames[CHEST].translation;
    let behind = points
        .iter()
        .map(|(_, point)| point - chest)
        .filter(|point| (0.0..left.y).contains(&point.y));
    let back = behind.map(|point| point.z).fold(0.0, f32::min);
    // Straightening its legs makes it taller.
    rests[HIPS].translation.y +=
        leg - (frames[LEGS[0]].translation.y - frames[LEGS[0] + 2].translation.y);
    rests[AIM].translation = left.midpoint(right);
    rests[FOREGRIP].translation = GUN * arm;
    rests[WRISTS[1]] =
        Transform::new(Vec3::NEG_Z * PALM * arm, Quat::from_rotation_x(-90_f32.to_radians()));
    let slung = Quat::from_euler(EulerRot::ZYX, 0.5, 1.2, 1.57);
    rests[HOLSTER] = Transform::new(vec3(right.x * 0.6, right.y, back), slung);
    let node = |((name, parent), rest): ((&str, _), _)| Node {
        name: name.to_owned(),
        parent,
        rest,
        is_joint: true,
    };
    JOINTS.into_iter().zip(rests).map(node).collect()
}

/// The pose of our joints that takes the model's own from where they are at rest to where they are now.
fn follow(
    skeleton: &[Node],
    map: &JointMap,
    frames: &[Transform; AIM],
    [rest, now]: [&[Mat4]; 2],
) -> Pose {
    let mut pose = Pose::new(skeleton.iter().map(|node| node.rest).collect(), 0);
    let mut posing = Posing::of_nodes(skeleton, &mut pose);
    let mut moves = [Mat4::IDENTITY; AIM];
    for joint in 0..AIM {
        let inherited = JOINTS[joint].1.map_or(Mat4::IDENTITY, |parent| moves[parent]);
        let node = map.0[if joint == NECK { HEAD } else { joint }];
        moves[joint] = node.map_or(inherited, |node| now[node] * rest[node].inverse());
        posing.put(joint, (moves[joint] * frames[joint].matrix()).into());
    }
    let [left, right] = ARMS.map(|arm| posing.get(arm + 2));
    posing.put(WEAPON, (right.matrix() * skeleton[WRISTS[1]].rest.matrix().inverse()).into());
    posing.put(WRISTS[0], left);
    pose
}

/// Where a limb has no joint for its middle or its end, gives ours the vertices that lie past it.
fn bind_missing_joints(model: &mut Model, map: &JointMap, limb: usize, first: usize) {
    let placed = model.place(&model.rest_pose(), Mat4::IDENTITY);
    for joint in (limb + 1..limb + 3).filter(|joint| map.0[*joint].is_none()) {
        let donor = map.0[joint - 1].map_or(joint - 1, |node| node + first);
        let skin = model.skin(&placed);
        let mut added = BTreeMap::new();
        for vertex in model.parts.iter_mut().flat_map(|part| &mut part.vertices) {
            for bone in &mut vertex.bones {
                let index = usize::from(*bone);
                let is_past =
                    skin[index].transform_point3(vertex.position).y < placed[joint].w_axis.y;
                if model.bones[index].node == donor && is_past {
                    *bone = *added.entry(index).or_insert_with(|| {
                        model.bones.push(Bone {
                            node: joint,
                            inverse_bind: placed[joint].inverse() * skin[index],
                        });
                        (model.bones.len() - 1) as u16
                    });
                }
            }
        }
    }
}
