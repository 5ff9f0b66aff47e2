//! A hand's bones, and how it takes hold of something.
//!
//! In a bone's own frame it lies along z with its back to y. Lengths are in millimetres.

use glam::{Affine3A, Mat3, Quat, Vec3, vec3};

use super::contact::Obstacle;

/// From the wrist to the row of knuckles.
const PALM: f32 = 92.0;
/// The forearm, the palm, and three for each digit.
pub const BONES: usize = 17;
const THUMB: usize = 4;

pub struct Digit {
    /// From the wrist, on a right hand.
    pub root: Vec3,
    pub lengths: [f32; 3],
    /// At each joint and at the tip.
    pub radii: [f32; 4],
}

/// From the index finger to the little one, and then the thumb.
pub const DIGITS: [Digit; 5] = [
    Digit { root: vec3(30.0, 0.0, 91.0), lengths: [43.0, 26.0, 17.0], radii: FINGER },
    Digit { root: vec3(10.0, 2.0, 95.0), lengths: [47.0, 29.0, 18.0], radii: FINGER },
    Digit { root: vec3(-10.0, 0.5, 92.0), lengths: [44.0, 27.0, 17.0], radii: FINGER },
    Digit { root: vec3(-29.0, -3.0, 83.0), lengths: [35.0, 21.0, 15.0], radii: LITTLE_FINGER },
    Digit { root: vec3(15.0, -5.0, 20.0), lengths: [48.0, 33.0, 21.0], radii: THICK_THUMB },
];
const FINGER: [f32; 4] = [11.2, 10.2, 9.3, 8.4];
const LITTLE_FINGER: [f32; 4] = [10.2, 9.2, 8.4, 7.7];
const THICK_THUMB: [f32; 4] = [19.0, 13.5, 11.5, 9.8];

/// How far each joint of each finger may bend, in degrees.
pub type Curl = [[f32; 3]; 4];
pub const FIST: Curl = [[80.0, 90.0, 55.0]; 4];
pub const CUPPED: Curl =
    [[25.0, 40.0, 25.0], [35.0, 50.0, 25.0], [42.0, 55.0, 30.0], [50.0, 60.0, 30.0]];
pub const OPEN: Curl = [[0.0, 8.0, 5.0], [6.0, 14.0, 8.0], [12.0, 20.0, 10.0], [18.0, 26.0, 14.0]];

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Right,
    Left,
}

impl Side {
    /// Turns a right hand's measurements into this one's.
    pub fn mirror(self) -> Vec3 {
        vec3(if self == Self::Right { 1.0 } else { -1.0 }, 1.0, 1.0)
    }

    /// Where its forearm points, which is out of sight.
    fn elbow(self) -> Vec3 {
        match self {
            Self::Right => vec3(-170.0, -190.0, -330.0),
            Self::Left => vec3(330.0, -220.0, -170.0),
        }
    }
}

/// Where a hand is put. Its fingers then close until they touch.
#[derive(Clone, Copy)]
pub struct Hold {
    pub knuckles: Vec3,
    /// From the wrist toward the knuckles.
    pub along: Vec3,
    /// The way that the back of the hand faces.
    pub back: Vec3,
    /// What the thumb's first joint and its tip reach toward.
    pub thumb: [Vec3; 2],
    pub curl: Curl,
}

#[derive(Clone, Copy)]
pub struct Hand {
    side: Side,
    wrist: Vec3,
    turn: Quat,
    /// Each from the bone before.
    joints: [[Quat; 3]; 5],
}

impl Hand {
    pub fn new(side: Side, hold: Hold, obstacle: &Obstacle) -> Self {
        let turn = facing(hold.along, hold.back);
        let wrist = hold.knuckles - turn * Vec3::Z * PALM;
        let mut hand = Self { side, wrist, turn, joints: [[Quat::IDENTITY; 3]; 5] };
        let obstacle = obstacle.near(hold.knuckles, 130.0);
        for (finger, limits) in hold.curl.into_iter().enumerate() {
            for (joint, limit) in limits.into_iter().enumerate() {
                hand.close(finger, joint, limit, &obstacle);
            }
        }
        // The middle bone aims wide of the tip, so that the thumb bends.
        let nail = turn * (vec3(1.0, 0.55, -0.2) * side.mirror());
        for (joint, target) in
            [hold.thumb[0], hold.thumb[1] + nail * 5.0, hold.thumb[1]].into_iter().enumerate()
        {
            let (_, unbent, at) = hand.digit(THUMB)[joint].to_scale_rotation_translation();
            hand.joints[THUMB][joint] = unbent.inverse() * facing(target - at, nail);
        }
        hand
    }

    /// Bends one joint until its bone touches something.
    fn close(&mut self, finger: usize, joint: usize, limit: f32, obstacle: &Obstacle) {
        let Digit { root, lengths, radii } = &DIGITS[finger];
        // Fingers fan out as they straighten.
        let fan = if joint == 0 { root.x * self.side.mirror().x * 0.005 } else { 0.0 };
        for degrees in (0..=limit as u8).step_by(2) {
            let angle = f32::from(degrees).to_radians();
            self.joints[finger][joint] =
                Quat::from_rotation_y(fan * angle.cos().powi(2)) * Quat::from_rotation_x(angle);
            let bone = self.digit(finger)[joint];
            let touches = |share: f32| {
                let point = bone.transform_point3(Vec3::Z * lengths[joint] * share);
                obstacle.is_within(point, radii[joint + 1] - 1.5)
            };
            if [0.6, 0.8, 1.0].into_iter().any(touches) {
                break;
            }
        }
    }

    pub fn moved(self, by: Affine3A) -> Self {
        let turn = Quat::from_affine3a(&by) * self.turn;
        Self { wrist: by.transform_point3(self.wrist), turn, ..self }
    }

    /// On its way from one hold to another, it lets go and swings clear of the gun.
    pub fn toward(mut self, other: Self, share: f32) -> Self {
        let clear =
            4.0 * share * (1.0 - share) * (self.wrist.distance(other.wrist) / 120.0).min(1.0);
        self.wrist = self.wrist.lerp(other.wrist, share) + vec3(32.0, -16.0, 0.0) * clear;
        self.turn = self.turn.slerp(other.turn, share);
        for (digit, (own, others)) in self.joints.iter_mut().zip(other.joints).enumerate() {
            let slack = if digit == THUMB { 0.0 } else { 0.7 * clear };
            for (own, other) in own.iter_mut().zip(others) {
                *own = own.slerp(other, share).slerp(Quat::from_rotation_x(0.3), slack);
            }
        }
        self
    }

    /// The frame of each bone. Those of the forearm and the palm both start at the wrist.
    pub fn bones(&self) -> Vec<Affine3A> {
        let from_elbow = (self.wrist - self.side.elbow()).normalize();
        let along = from_elbow.lerp(self.turn * Vec3::Z, 0.25).normalize();
        let forearm = Quat::from_rotation_arc(self.turn * Vec3::Z, along) * self.turn;
        let arm =
            [forearm, self.turn].map(|turn| Affine3A::from_rotation_translation(turn, self.wrist));
        arm.into_iter().chain((0..DIGITS.len()).flat_map(|digit| self.digit(digit))).collect()
    }

    fn digit(&self, digit: usize) -> [Affine3A; 3] {
        let mut frame = Affine3A::from_rotation_translation(self.turn, self.wrist);
        let mut offset = DIGITS[digit].root * self.side.mirror();
        std::array::from_fn(|joint| {
            frame *= Affine3A::from_rotation_translation(self.joints[digit][joint], offset);
            offset = Vec3::Z * DIGITS[digit].lengths[joint];
            frame
        })
    }
}

/// The bone that one of [`Hand::bones`] hangs from.
pub fn parent(bone: usize) -> Option<usize> {
    match bone {
        0 => None,
        _ if bone % 3 == 2 => Some(1),
        _ => Some(bone - 1),
    }
}

/// Turns z to `along`, and y as near to `back` as it can.
fn facing(along: Vec3, back: Vec3) -> Quat {
    let (x, z) = (back.cross(along).normalize(), along.normalize());
    Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z))
}
