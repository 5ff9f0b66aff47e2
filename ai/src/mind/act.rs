//! Turns what a controller asked for into its body's command.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::state::Mind;
use crate::api::{Body, Command};
use crate::perception::{Observer, Surroundings};

/// How far the eyes and weapon turn from the hips, in radians.
const NECK_LIMIT: f32 = 1.3;

impl Mind {
    /// Turns what the controller asked for this tick into a command.
    pub fn act(&mut self, body: &Body, around: &Surroundings, has_turn: bool) -> Command {
        let definition = &self.definition;
        let ranges = self.ranges(body);
        let me = Observer { body, definition, ranges, around };
        let is_close = self
            .gunner
            .mark
            .is_some_and(|mark| mark.distance(body.eye()) < definition.point_blank_range);
        let aim = self.gunner.aim(me, self.memory.suppression, &mut self.random);
        let glance =
            self.look_target.take().and_then(|(point, _)| (point - body.eye()).try_normalize());
        let (facing, look) = self.turn(body, aim, glance, around);

        let me = Observer { body, definition: &self.definition, ranges, around };
        let is_loaded =
            body.weapon().is_some_and(|weapon| weapon.rounds > 0 && !weapon.is_reloading);
        let evasion = self.dodge.steer(me);
        let crouch = std::mem::take(&mut self.motor.wants_to_crouch) && !self.dodge.is_running;
        // The line that it has checked starts from where its eyes are now.
        let is_steady = self.motor.was_crouching == crouch;
        self.motor.was_crouching = crouch;
        let is_wanted = std::mem::take(&mut self.gunner.wants_to_fire) && has_turn && is_steady;
        let may_fire = is_wanted && is_loaded && !body.is_holstered && !self.gunner.is_held;
        let has_shot =
            self.gunner.mark.take().zip(aim).is_some_and(|(mark, aim)| {
                may_fire && self.gunner.can_fire_now(me, look, aim, mark)
            });
        let velocity = self.motor.steer(me, evasion) * f32::from(!body.is_down);
        Command {
            velocity,
            is_dropping: self.motor.is_dropping(),
            ride: self.motor.ride(),
            facing,
            look,
            crouch,
            fire: self.gunner.trigger(has_shot, is_close, me, &mut self.random),
            weapon_ready: !body.is_holstered && (self.is_in_combat || aim.is_some()),
            torch: around.now < self.torch_until && !body.is_down,
            shows_aim: std::mem::take(&mut self.gunner.shows_aim) && aim.is_some(),
        }
    }

    /// The new directions of the hips and the eyes. Aiming turns both; a glance turns the eyes.
    fn turn(
        &mut self,
        body: &Body,
        aim: Option<Vec3>,
        glance: Option<Vec3>,
        around: &Surroundings,
    ) -> (Vec3, Vec3) {
        let step = self.definition.steer_speed.to_radians() * around.dt;
        let facing = self.facing.xz().normalize_or(Vec2::Y);
        let wanted = aim.or(self.motor.wanted_facing(body.position));
        let facing = turned_toward(facing, wanted.map_or(facing, |wanted| wanted.xz()), step);

        let facing = Vec3::new(facing.x, 0.0, facing.y);
        let wanted = aim.or(glance).unwrap_or(facing);
        let plan = turned_toward(facing.xz(), wanted.xz(), NECK_LIMIT) * wanted.xz().length();
        let look = body.look.normalize_or(facing);
        let reachable = Vec3::new(plan.x, wanted.y, plan.y);
        let look = if look.distance_squared(reachable) < 0.9 * step.min(1.0).powi(2) {
            reachable
        } else {
            look.rotate_towards(reachable, step).normalize()
        };
        let is_allowed = self.turn_limit.allow(look, around.now);
        let (facing, look) = if is_allowed { (facing, look) } else { (self.facing, body.look) };
        self.facing = facing;
        self.last_look = Some(look);
        (facing, look)
    }
}

/// A unit vector, turned by at most `step` radians toward a direction. Most turns are small, and
/// need no sines.
fn turned_toward(from: Vec2, to: Vec2, step: f32) -> Vec2 {
    let to = to.normalize_or(from);
    // This much is a little less than the chord of the step.
    if from.distance_squared(to) < 0.9 * step.min(1.0).powi(2) {
        return to;
    }
    Vec2::from_angle(libm::atan2f(from.perp_dot(to), from.dot(to)).clamp(-step, step))
        .rotate(from)
        .normalize()
}
