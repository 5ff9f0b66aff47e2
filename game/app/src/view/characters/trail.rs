//! Where an actor is drawn: smoothed between ticks, over stairs, and as it turns.

use engine_core::animation::Transform;
use engine_core::physics::STEP_HEIGHT;
use game_sim::{Actor, TICK};
use glam::{FloatExt, Quat, Vec3};

use crate::view::{ease, turn_between};

/// A move of more metres than this in one tick is a teleport, and is not smoothed.
const MAX_STEP: f32 = 1.5;

/// The most radians that a body is drawn ahead of its real facing, as it turns to the way that it is going.
const MAX_LEAD: f32 = 1.3;

pub struct Trail {
    /// At the last tick, and how far it moved in that.
    feet: Vec3,
    moved: Vec3,
    was_on_still_ground: bool,
    /// Metres that it is drawn above its feet, to spread a stair's rise over time; the older first.
    lag: [f32; 2],
    /// The way that it is drawn facing; the older first.
    yaw: [f32; 2],
    facing: f32,
    /// Radians that it has turned early, so as not to set off backward.
    pub lead: f32,
    /// Whether the last move was a teleport.
    pub has_jumped: bool,
    /// The part of the last move that was not its own walking.
    pub carried: Vec3,
}

impl Trail {
    pub fn new(actor: &Actor) -> Self {
        Self {
            feet: actor.feet,
            moved: Vec3::ZERO,
            was_on_still_ground: false,
            lag: [0.0; 2],
            yaw: [actor.facing; 2],
            facing: actor.facing,
            lead: 0.0,
            has_jumped: false,
            carried: Vec3::ZERO,
        }
    }

    pub fn advance(&mut self, actor: &Actor) {
        self.has_jumped = actor.feet.distance(self.feet) >= MAX_STEP;
        self.moved = if self.has_jumped { Vec3::ZERO } else { actor.feet - self.feet };
        let is_on_still_ground = actor.ground == Some(0);
        let walked =
            if is_on_still_ground { self.moved } else { actor.velocity.with_y(0.0) * TICK };
        self.carried = self.moved - walked;
        let climbed =
            if is_on_still_ground && self.was_on_still_ground { self.moved.y } else { 0.0 };
        self.lag =
            [self.lag[1], ease(self.lag[1] - climbed, 0.0, 0.06).clamp(-STEP_HEIGHT, STEP_HEIGHT)];
        self.lead = ease(self.lead, lead(actor, turn_between(self.facing, actor.facing)), 0.06);
        self.facing = actor.facing;
        let from = if self.has_jumped { actor.facing } else { self.yaw[1] };
        self.yaw = [from, from + ease(0.0, turn_between(from, actor.facing + self.lead), 0.05)];
        self.feet = actor.feet;
        self.was_on_still_ground = is_on_still_ground;
    }

    /// In radians, at the last tick.
    pub fn yaw(&self) -> f32 {
        self.yaw[1]
    }

    /// How far it is drawn from its real feet, `blend` of the way between the last two ticks.
    pub fn offset(&self, blend: f32) -> Vec3 {
        Vec3::Y * self.lag[0].lerp(self.lag[1], blend) - self.moved * (1.0 - blend)
    }

    /// From its model to the world.
    pub fn placement(&self, scale: f32, blend: f32) -> Transform {
        Transform {
            translation: self.feet + self.offset(blend),
            rotation: Quat::from_rotation_y(self.yaw[0].lerp(self.yaw[1], blend)),
            scale: Vec3::splat(scale),
        }
    }
}

/// How far an actor that has just turned by `turn` has still to go, if it is turning to the way that it moves.
fn lead(actor: &Actor, turn: f32) -> f32 {
    let left = turn_between(actor.facing, actor.velocity.x.atan2(actor.velocity.z));
    let is_about_turn = left.abs() > 2.6;
    let is_steering =
        !actor.weapon_ready && actor.velocity.with_y(0.0).length() > 0.2 && turn.abs() > 0.02;
    if is_steering && (left * turn > 0.0 || is_about_turn) {
        left.abs().min(MAX_LEAD).copysign(turn)
    } else {
        0.0
    }
}
