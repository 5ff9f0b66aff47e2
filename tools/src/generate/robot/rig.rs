//! The robots' skeleton, posed by saying where the hips, feet and weapon are. It faces +Z, so its
//! left is +X; pairs of things give the left one first.

use glam::{Affine3A, Mat3, Quat, Vec3, vec3};

use crate::generate::glb::{Joint, rest_offset};

const GUN_MUZZLE: Vec3 = vec3(0.0, 0.085, 0.37);
const FOREGRIP: Vec3 = vec3(0.0, 0.03, 0.16);

pub const HIPS: usize = 0;
pub const SPINE: usize = 1;
pub const CHEST: usize = 2;
pub const HEAD: usize = 3;
pub const WEAPON: usize = 4;
/// The first of three joints: upper arm, forearm and hand.
pub const ARMS: [usize; 2] = [6, 9];
/// The first of three joints: thigh, shin and foot.
pub const LEGS: [usize; 2] = [12, 15];
/// The weapon is drawn larger than life, to be seen from afar.
pub const GUN_SCALE: f32 = 1.25;

pub fn skeleton() -> Vec<Joint> {
    let joint = |name, parent, at| Joint { name, parent: Some(parent), at };
    let weapon = vec3(-0.1, 1.1, 0.25);
    let mut joints = vec![
        Joint { name: "hips", parent: None, at: vec3(0.0, 0.95, 0.0) },
        joint("spine", HIPS, vec3(0.0, 1.04, 0.0)),
        joint("chest", SPINE, vec3(0.0, 1.2, 0.0)),
        joint("head", CHEST, vec3(0.0, 1.5, 0.0)),
        joint("weapon", CHEST, weapon),
        joint("muzzle", WEAPON, weapon + GUN_MUZZLE * GUN_SCALE),
    ];
    for (names, parent, x, heights) in [
        (["upper_arm.l", "forearm.l", "hand.l"], CHEST, 0.24, [1.39, 1.11, 0.8]),
        (["upper_arm.r", "forearm.r", "hand.r"], CHEST, -0.24, [1.39, 1.11, 0.8]),
        (["thigh.l", "shin.l", "foot.l"], HIPS, 0.11, [0.92, 0.5, 0.08]),
        (["thigh.r", "shin.r", "foot.r"], HIPS, -0.11, [0.92, 0.5, 0.08]),
    ] {
        let parents = [parent, joints.len(), joints.len() + 1];
        joints.extend((0..3).map(|it| joint(names[it], parents[it], vec3(x, heights[it], 0.0))));
    }
    joints
}

/// A rotation in degrees: to the left, then forward.
pub fn turn(yaw: f32, pitch: f32) -> Quat {
    Quat::from_rotation_y(yaw.to_radians()) * Quat::from_rotation_x(pitch.to_radians())
}

/// Each field is a place and a rotation.
#[derive(Clone, Copy)]
pub struct Stance {
    /// In the model's space.
    pub hips: (Vec3, Quat),
    /// Spine, chest and head, each relative to the one before.
    pub back: [Quat; 3],
    /// The ankles, in the model's space.
    pub feet: [(Vec3, Quat); 2],
    /// The grip, relative to the chest. The hands follow it.
    pub weapon: (Vec3, Quat),
    /// Where a hand that has let go of the weapon is, relative to the chest.
    pub free_hands: [Option<Vec3>; 2],
}

impl Stance {
    /// Standing at ease, with the weapon lowered across the body.
    pub fn relaxed() -> Self {
        Self {
            hips: (vec3(0.0, 0.93, 0.0), Quat::IDENTITY),
            back: [Quat::IDENTITY; 3],
            feet: [
                (vec3(0.15, 0.08, 0.07), turn(6.0, 0.0)),
                (vec3(-0.15, 0.08, -0.07), turn(-14.0, 0.0)),
            ],
            weapon: (vec3(-0.12, -0.1, 0.24), turn(48.0, 24.0)),
            free_hands: [None; 2],
        }
    }

    /// Every joint's place relative to its parent.
    pub fn solve(&self) -> Vec<(Vec3, Quat)> {
        let joints = skeleton();
        let mut pose: Vec<_> =
            (0..joints.len()).map(|it| (rest_offset(&joints, it), Quat::IDENTITY)).collect();
        (pose[HIPS], pose[WEAPON]) = (self.hips, self.weapon);
        for (joint, rotation) in [SPINE, CHEST, HEAD].into_iter().zip(self.back) {
            pose[joint].1 = rotation;
        }

        let to_hips = Affine3A::from_rotation_translation(self.hips.1, self.hips.0).inverse();
        for (thigh, (ankle, rotation)) in LEGS.into_iter().zip(self.feet) {
            let end = (to_hips.transform_point3(ankle), self.hips.1.inverse() * rotation);
            reach(&mut pose[thigh..thigh + 3], end, vec3(0.0, 0.3, 1.0), 1.0);
        }
        let (grip, aim) = self.weapon;
        let holds = [(grip + aim * FOREGRIP * GUN_SCALE, 1.0), (grip, -1.0)];
        for ((shoulder, (hold, side)), free) in ARMS.into_iter().zip(holds).zip(self.free_hands) {
            reach(
                &mut pose[shoulder..shoulder + 3],
                free.map_or((hold, aim), |hand| (hand, Quat::IDENTITY)),
                vec3(0.5 * side, -1.0, -0.3),
                -1.0,
            );
        }
        pose
    }
}

/// Bends a limb of three joints so that the last is at `end`, with the middle one pushed toward
/// `pole`. `front` is 1 if that joint is on the limb's front, like a knee, and -1 for an elbow.
fn reach(limb: &mut [(Vec3, Quat)], end: (Vec3, Quat), pole: Vec3, front: f32) {
    let (upper, lower) = (limb[1].0.length(), limb[2].0.length());
    let (along, distance) = (end.0 - limb[0].0).normalize_and_length();
    let distance = distance.min((upper + lower) * 0.999);
    let outward = pole.reject_from_normalized(along).normalize();
    let to_middle = (upper * upper - lower * lower + distance * distance) / (2.0 * distance);
    let middle =
        along * to_middle + outward * (upper * upper - to_middle * to_middle).max(0.0).sqrt();

    let hinge = outward.cross(along) * front;
    // At rest a bone hangs down, and its hinge is +X.
    let pointing = |bone: Vec3| {
        let up = -bone.normalize();
        Quat::from_mat3(&Mat3::from_cols(hinge, up, hinge.cross(up))).normalize()
    };
    let (first, second) = (pointing(middle), pointing(along * distance - middle));
    limb[0].1 = first;
    limb[1].1 = first.inverse() * second;
    limb[2].1 = second.inverse() * end.1;
}
