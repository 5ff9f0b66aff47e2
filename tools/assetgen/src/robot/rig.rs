//! The robots' skeleton, posed by saying where the hips, feet and hands are. It faces +Z, so its
//! left is +X; pairs of things give the left one first.

use glam::{Affine3A, Mat3, Quat, Vec3, vec3};

use crate::glb::{Joint, rest_offset};

pub const HIPS: usize = 0;
pub const SPINE: usize = 1;
pub const CHEST: usize = 2;
pub const NECK: usize = 3;
pub const HEAD: usize = 4;
/// What the hands' goals hang from. The game turns it, and the neck, to where the NPC looks.
pub const AIM: usize = 5;
pub const WEAPON: usize = 6;
pub const WRISTS: [usize; 2] = [7, 8];
pub const HOLSTER: usize = 9;
/// For parts too thin to hold a fallen body off the ground.
pub const AERIAL: usize = 10;
/// The first of three joints each: calm, suspicious and fighting.
pub const VISORS: usize = 12;
pub const LAMPS: usize = 15;
/// The first of three joints: upper arm, forearm and hand.
pub const ARMS: [usize; 2] = [18, 21];
/// The first of four joints: thigh, shin, foot and toe.
pub const LEGS: [usize; 2] = [24, 28];

/// Where the clips take a gun's foregrip to be, from its grip.
const FOREGRIP: Vec3 = vec3(0.0, 0.02, 0.2);
/// From the ankle to the ball of the foot, and how high that is when it is planted.
const BALL: Vec3 = vec3(0.0, -0.065, 0.13);
const BALL_HEIGHT: f32 = 0.025;
/// Metres from the wrist to the middle of the fist.
const PALM: f32 = 0.075;

/// A place and a rotation.
pub type Place = (Vec3, Quat);

/// `back` is how many metres behind the spine a holstered gun lies.
pub fn skeleton(back: f32) -> Vec<Joint> {
    let joint = |name, parent, at| Joint { name, parent: Some(parent), at };
    let (up, grip) = (|y| Vec3::Y * y, vec3(-0.1, 1.3, 0.25));
    let mut joints = vec![
        Joint { name: "hips", parent: None, at: up(0.95) },
        joint("spine", HIPS, up(1.04)),
        joint("chest", SPINE, up(1.17)),
        joint("neck", CHEST, up(1.54)),
        joint("head", NECK, up(1.54)),
        joint("aim", CHEST, up(1.38)),
        joint("weapon", AIM, grip),
        joint("wrist.l", AIM, grip + FOREGRIP),
        joint("wrist.r", WEAPON, grip),
        joint("holster", CHEST, vec3(-0.13, 1.36, -back)),
        joint("aerial", CHEST, up(1.4)),
        joint("foregrip", WEAPON, grip + FOREGRIP),
    ];
    let visors = ["visor_calm", "visor_suspicious", "visor_fighting"];
    joints.extend(visors.map(|name| joint(name, HEAD, up(1.58))));
    let lamps = ["lamp_calm", "lamp_suspicious", "lamp_fighting"];
    joints.extend(lamps.map(|name| joint(name, CHEST, up(1.3))));
    let arm = [1.385, 1.1, 0.82].map(|y| vec3(0.225, y, 0.0));
    let ankle = vec3(0.105, BALL_HEIGHT - BALL.y, 0.0);
    let leg = [ankle.with_y(0.92), ankle.with_y(0.51), ankle, ankle + BALL];
    for (names, mut parent, places, side) in [
        (&["upper_arm.l", "forearm.l", "hand.l"][..], CHEST, &arm[..], 1.0),
        (&["upper_arm.r", "forearm.r", "hand.r"], CHEST, &arm, -1.0),
        (&["thigh.l", "shin.l", "foot.l", "toe.l"], HIPS, &leg, 1.0),
        (&["thigh.r", "shin.r", "foot.r", "toe.r"], HIPS, &leg, -1.0),
    ] {
        for (name, at) in names.iter().zip(places) {
            joints.push(joint(name, parent, at.with_x(at.x * side)));
            parent = joints.len() - 1;
        }
    }
    joints
}

/// A rotation in degrees: to the left, then forward.
pub fn turn(yaw: f32, pitch: f32) -> Quat {
    Quat::from_rotation_y(yaw.to_radians()) * Quat::from_rotation_x(pitch.to_radians())
}

/// A rotation in degrees that tips the top to the right.
pub fn roll(degrees: f32) -> Quat {
    Quat::from_rotation_z(degrees.to_radians())
}

/// From 0 to 1 as `t` goes from `from` to `to`, gently at both ends.
pub fn ramp(from: f32, to: f32, t: f32) -> f32 {
    let t = ((t - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[derive(Clone, Copy)]
pub struct Foot {
    /// The ground under the ball of the foot, or as far above it as the foot is lifted.
    pub ball: Vec3,
    /// Degrees that it points to the left, and that its heel is raised.
    pub yaw: f32,
    pub heel: f32,
}

#[derive(Clone, Copy)]
pub struct Stance {
    /// In the model's space.
    pub hips: Place,
    /// Each relative to its parent.
    pub spine: Quat,
    pub chest: Quat,
    pub neck: Quat,
    pub head: Quat,
    /// From where it rests, between the shoulders.
    pub aim: Place,
    pub feet: [Foot; 2],
    /// The middle of each fist, from `aim`, turned as a gun in it would be.
    pub hands: [Place; 2],
}

impl Stance {
    /// Standing at ease, with empty hands.
    pub fn relaxed() -> Self {
        let hand = |side: f32| (vec3(0.28 * side, -0.605, 0.08), turn(-12.0 * side, 68.0));
        Self {
            hips: (vec3(0.0, 0.93, 0.0), Quat::IDENTITY),
            spine: Quat::IDENTITY,
            chest: Quat::IDENTITY,
            neck: Quat::IDENTITY,
            head: Quat::IDENTITY,
            aim: (Vec3::ZERO, Quat::IDENTITY),
            feet: [
                Foot { ball: vec3(0.17, 0.0, 0.18), yaw: 7.0, heel: 0.0 },
                Foot { ball: vec3(-0.19, 0.0, 0.05), yaw: -16.0, heel: 0.0 },
            ],
            hands: [hand(1.0), hand(-1.0)],
        }
    }

    /// With both hands on a gun whose grip is here.
    pub fn holding(self, grip: Place) -> Self {
        let cupped = (grip.0 + grip.1 * FOREGRIP, grip.1 * turn(-35.0, -10.0) * roll(-55.0));
        Self { hands: [cupped, grip], ..self }
    }

    /// With the chest turned to the left, and the head and hands left pointing ahead.
    pub fn twisted(self, degrees: f32) -> Self {
        let undone = turn(-degrees, 0.0);
        Self { chest: turn(degrees, 0.0), neck: undone, aim: (self.aim.0, undone), ..self }
    }

    /// Every joint's place relative to its parent.
    pub fn solve(&self, joints: &[Joint]) -> Vec<Place> {
        let mut pose: Vec<_> =
            (0..joints.len()).map(|joint| (rest_offset(joints, joint), Quat::IDENTITY)).collect();
        pose[HIPS] = self.hips;
        pose[AIM] = (pose[AIM].0 + self.aim.0, self.aim.1);
        pose[SPINE].1 = self.spine;
        pose[CHEST].1 = self.chest;
        pose[NECK].1 = self.neck;
        pose[HEAD].1 = self.head;
        pose[HOLSTER].1 = roll(28.0) * turn(70.0, 90.0);

        let to_hips = Affine3A::from_rotation_translation(self.hips.1, self.hips.0).inverse();
        for (thigh, Foot { ball, yaw, heel }) in LEGS.into_iter().zip(self.feet) {
            let rotation = turn(yaw, heel);
            let unturn = self.hips.1.inverse();
            let ankle = ball + Vec3::Y * BALL_HEIGHT - rotation * BALL;
            let end = (to_hips.transform_point3(ankle), unturn * rotation);
            reach(&mut pose[thigh..thigh + 3], end, unturn * turn(yaw, -10.0) * Vec3::Z, 1.0);
            pose[thigh + 3].1 = turn(0.0, -heel.max(0.0) * (1.0 - ramp(0.0, 0.12, ball.y)));
        }

        let wrist = (Vec3::NEG_Z * PALM, turn(0.0, -90.0));
        let wrists = self.hands.map(|hand| within(hand, wrist));
        pose[WEAPON] = self.hands[1];
        pose[WRISTS[0]] = wrists[0];
        pose[WRISTS[1]] = wrist;
        for ((shoulder, wrist), side) in ARMS.into_iter().zip(wrists).zip([1.0, -1.0]) {
            let end = within(pose[AIM], wrist);
            // An elbow goes back from a low hand, down from one in front, and out from a high one.
            let raised = ramp(-0.05, 0.2, wrist.0.y);
            let pole = vec3(0.55 * side, -0.7, -0.6).lerp(vec3(side, -0.2, 0.5), raised);
            reach(&mut pose[shoulder..shoulder + 3], end, pole, -1.0);
        }
        pose
    }
}

fn within(parent: Place, child: Place) -> Place {
    (parent.0 + parent.1 * child.0, parent.1 * child.1)
}

/// Bends a limb of three joints so that the last is at `end`, with the middle one pushed toward
/// `pole`. `front` is 1 if that joint is on the limb's front, like a knee, and -1 for an elbow.
fn reach(limb: &mut [Place], end: Place, pole: Vec3, front: f32) {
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
    let first = pointing(middle);
    let second = pointing(along * distance - middle);
    limb[0].1 = first;
    limb[1].1 = first.inverse() * second;
    limb[2].1 = second.inverse() * end.1;
}
