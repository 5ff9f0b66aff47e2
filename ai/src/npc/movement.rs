//! Going places and looking at things.

use glam::{Quat, Vec3};

use super::handle::Npc;
use crate::api::{EntityId, SpeedPreset};
use crate::movement::PathStatus;

/// No steering vote counts for more than this.
const MAX_VOTE_WEIGHT: f32 = 1000.0;
/// How fast its gaze sweeps as it looks around on the move, in radians of phase a second.
const SWEEP_RATE: f32 = 1.2;
/// How far that sweep goes to each side, in radians.
const SWEEP_ANGLE: f32 = 0.6;
/// Looking around on the spot, in radians a second.
const SPIN: f32 = 1.8;

impl Npc<'_> {
    /// Walks to `point`. Call it as often as you like: it plans again when the point has moved over
    /// half a metre. Like the other calls that set a goal, it does nothing while the NPC is on a
    /// [`Routine`](crate::Routine) or a move order.
    pub fn move_to(&mut self, point: Vec3) {
        if self.check_finite("move_to", point) && !self.mind.is_under_orders() {
            self.mind.motor.following = None;
            self.mind.motor.move_override = None;
            self.mind.motor.move_to(
                self.around.host,
                self.body,
                self.mind.duty.clamp_to_post(point),
            );
        }
    }

    /// Keeps walking toward a friend, or to where it believes a hostile to be, until it is given
    /// another goal. It stops if it knows of no such actor.
    pub fn follow(&mut self, entity: EntityId) {
        match self.whereabouts(entity) {
            Some(point) => {
                self.move_to(point);
                self.mind.motor.following =
                    if self.mind.is_under_orders() { None } else { Some(entity) };
            }
            None => self.stop_moving(),
        }
    }

    /// Gives up its goal and slows to a stop, at its `ground_friction`.
    pub fn stop_moving(&mut self) {
        if !self.mind.is_under_orders() {
            self.mind.motor.stop();
        }
    }

    /// How its walk is going.
    pub fn path_status(&self) -> PathStatus {
        self.mind.motor.status
    }

    /// Whether it is going nowhere: it has arrived, cannot arrive, or has no goal.
    pub fn is_path_completed(&self) -> bool {
        self.path_status() != PathStatus::Moving
    }

    /// Chooses its speed from now on. It starts at a walk.
    pub fn set_speed(&mut self, preset: SpeedPreset) {
        self.mind.motor.speed = preset;
    }

    /// Hurls itself along `direction` for this tick, at its `lunge_speed`.
    pub fn dash(&mut self, direction: Vec3) {
        if self.check_finite("dash", direction) {
            self.mind.motor.dash = direction.with_y(0.0).try_normalize();
        }
    }

    /// Crouches for this tick, which is silent and lets it go no faster than 1.4 times its walk.
    pub fn crouch(&mut self) {
        self.mind.motor.wants_to_crouch = true;
    }

    /// Keeps its body turned to `point`, whichever way it walks.
    pub fn face_body_toward(&mut self, point: Vec3) {
        if self.check_finite("face_body_toward", point) {
            self.mind.motor.face = Some(point);
        }
    }

    /// Goes back to facing the way that it walks.
    pub fn face_movement_direction(&mut self) {
        self.mind.motor.face = None;
    }

    /// Turns its head and upper body to `point` for this tick, as far as 75° from its hips, unless
    /// another has a higher priority or it is aiming.
    pub fn add_look_target(&mut self, point: Vec3, priority: f32) {
        let is_highest = self.mind.look_target.is_none_or(|(_, highest)| priority > highest);
        if self.check_finite("add_look_target", point) && is_highest && !priority.is_nan() {
            self.mind.look_target = Some((point, priority));
        }
    }

    /// Sweeps its gaze from side to side for this tick, or turns on the spot if it has nowhere to
    /// go.
    pub fn look_around(&mut self) {
        let sweep = self.time_in_state() * SWEEP_RATE;
        let eye = self.body.eye();
        match self.mind.motor.course.try_normalize() {
            Some(heading) if !self.is_path_completed() => {
                self.face_movement_direction();
                self.add_look_target(
                    eye + Quat::from_rotation_y(SWEEP_ANGLE * libm::sinf(sweep)) * heading,
                    0.0,
                );
            }
            _ => {
                let turn = Quat::from_rotation_y(SPIN * self.around.dt);
                self.face_body_toward(eye + turn * self.mind.facing * 10.0);
            }
        }
    }

    /// Votes to move along `direction` this tick. A weight of 1 counts as much as its path.
    pub fn add_interest(&mut self, direction: Vec3, weight: f32) {
        let weight = weight.clamp(-MAX_VOTE_WEIGHT, MAX_VOTE_WEIGHT);
        if self.check_finite("a steering vote", direction * weight) {
            self.mind.motor.votes += direction.with_y(0.0).normalize_or_zero() * weight;
        }
    }

    /// Votes to move away from `direction` this tick. A weight of 1 counts as much as its path.
    pub fn add_danger(&mut self, direction: Vec3, weight: f32) {
        self.add_interest(-direction, weight);
    }
}
