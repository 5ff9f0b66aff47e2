//! What gives a body weight, whatever its clips: it leans as it speeds up or peers round cover, gives at the knees as
//! it lands, and reels from a hit.

use engine_core::animation::Posing;
use game_sim::Actor;
use glam::{Quat, Vec3};

use super::anatomy::Puppet;
use super::ragdoll::Hit;
use crate::view::spring::Spring;

/// Radians that it leans for each m/s² of acceleration, and at most.
const LEAN: f32 = 0.01;
const MAX_LEAN: f32 = 0.12;
/// Radians that it leans out from behind cover.
const PEEK: f32 = 0.36;
/// Metres that it sinks for each m/s that it lands at.
const LANDING: f32 = 0.025;
/// A hail of bullets bends it by at most this many radians, and moves it by that many metres.
const MAX_BEND: f32 = 0.7;
const MAX_SHOVE: f32 = 0.3;
/// A hit below this share of its height is in the legs, and one above that is in the head.
const LEGS: f32 = 0.5;
const HEAD: f32 = 0.83;

/// All along the body's axes.
#[derive(Default)]
pub struct Sway {
    /// The way that it leans, in radians.
    lean: Spring<Vec3, 10>,
    /// How far its hips are moved, in metres.
    shove: Spring<Vec3, 7>,
    /// The turns of its waist and its head, each as an axis times radians.
    bend: Spring<Vec3, 8>,
    nod: Spring<Vec3, 16>,
    fall_speed: f32,
}

impl Sway {
    /// `peek` is the way out from its cover, or zero.
    pub fn advance(&mut self, actor: &Actor, acceleration: Vec3, peek: Vec3) {
        let is_grounded = actor.ground.is_some();
        self.lean.follow(
            (acceleration * LEAN * f32::from(is_grounded)).clamp_length_max(MAX_LEAN) + peek * PEEK,
        );
        if is_grounded {
            self.shove.knock(Vec3::NEG_Y * LANDING * self.fall_speed);
        }
        self.fall_speed = if is_grounded { 0.0 } else { (-actor.velocity.y).clamp(0.0, 10.0) };
        self.shove.follow(Vec3::ZERO);
        self.bend.follow(Vec3::ZERO);
        self.nod.follow(Vec3::ZERO);
    }

    /// `yaw` is the way that the body is drawn facing.
    pub fn stagger(&mut self, actor: &Actor, yaw: f32, hit: Hit) {
        let to_body = Quat::from_rotation_y(-yaw);
        let push = (to_body * hit.kick.with_y(0.0)).clamp_length_max(2.0);
        let at = to_body * (hit.at - actor.feet);
        let away = Vec3::Y.cross(push);
        let twist = Vec3::Y * at.with_y(0.0).clamp_length_max(0.2).cross(push).y * 1.45;
        match at.y / actor.size().height {
            ..LEGS => {
                // The legs go from under it, so it pitches toward the shot.
                self.shove.knock(push * 0.07 - Vec3::Y * 0.11 * push.length());
                self.bend.knock(twist * 0.5 - away * 0.2);
            }
            HEAD.. => {
                self.shove.knock(push * 0.05);
                self.bend.knock(away * 0.14);
                self.nod.knock(away * 0.45 + twist * 2.0);
            }
            _ => {
                self.shove.knock(push * 0.08 - Vec3::Y * 0.03);
                self.bend.knock(away * 0.17 + twist);
                self.nod.knock(-away * 0.15);
            }
        }
    }

    /// Leans it about its head, which so stays where it can be shot.
    pub fn lean(&self, puppet: Puppet, posing: &mut Posing, weight: f32) {
        let lean = self.lean.at * weight;
        let Some(rig) = puppet.rig().filter(|_| lean.length() + self.shove.at.length() > 1e-3)
        else {
            return;
        };
        let tilt = Quat::from_scaled_axis(Vec3::Y.cross(lean));
        let [hips, head] = [rig.hips, rig.neck].map(|joint| posing.get(joint).translation);
        let shove = self.shove(puppet);
        posing.move_to(rig.hips, head + tilt * (hips - head) + shove * weight);
        posing.turn_by(rig.hips, tilt);
        for leg in rig.legs {
            posing.turn_by(leg.joints[0], tilt.inverse());
        }
    }

    /// How far it has been knocked, in its model's units. Its feet step after it.
    pub fn shove(&self, puppet: Puppet) -> Vec3 {
        within(self.shove.at, MAX_SHOVE) * puppet.rig().map_or(1.0, |rig| rig.stature)
    }

    /// Bends it from its latest hits, whatever it is aiming at.
    pub fn reel(&self, puppet: Puppet, posing: &mut Posing) {
        let waist = puppet.rig().map(|rig| rig.spine).or(puppet.anatomy.spine);
        for (joint, turn) in
            [(waist, self.bend.at), (puppet.rig().map(|rig| rig.neck), self.nod.at)]
        {
            if let Some(joint) = joint.filter(|_| turn.length() > 1e-3) {
                posing.turn_by(joint, Quat::from_scaled_axis(within(turn, MAX_BEND)));
            }
        }
    }
}

/// A vector that is shortened more and more as it nears a length.
fn within(vector: Vec3, limit: f32) -> Vec3 {
    vector / (vector.length() / limit).hypot(1.0)
}
