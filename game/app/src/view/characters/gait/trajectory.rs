//! How a body is moving, and how it will be. It is told from the motion alone, so a player's is too.

use game_sim::TICK;
use glam::{FloatExt, Quat, Vec3};

use crate::view::{ease, turn_between};

/// The seconds from now at which trajectories are compared.
pub const AHEAD: [f32; 3] = [0.0, 0.13, 0.33];
/// A body is expected to go on speeding up, slowing down and turning for about this many seconds.
const PUSH_TIME: f32 = 0.2;
const BRAKE_TIME: f32 = 0.6;
const TURN_TIME: f32 = 0.5;
/// What a difference in each of these counts for: speed to the side, turning, and speed ahead. A diagonal is
/// then no strafe.
const WEIGHTS: Vec3 = Vec3::new(0.85, 0.4, 1.0);

/// In the body's own axes: +Z is ahead and +X is to its left.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    /// In m/s.
    pub velocity: Vec3,
    /// In radians a second, to the left.
    pub turn: f32,
}

impl Motion {
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            velocity: self.velocity.lerp(other.velocity, t),
            turn: self.turn.lerp(other.turn, t),
        }
    }

    /// About how fast its feet must go over the ground, in m/s.
    pub fn pace(self) -> f32 {
        self.velocity.length().hypot(0.2 * self.turn)
    }
}

/// A motion for each of [`AHEAD`], as numbers to compare.
#[derive(Clone, Copy, Default)]
pub struct Trajectory([Vec3; 3]);

impl Trajectory {
    pub fn new(motions: [Motion; 3]) -> Self {
        // By the root of the speed, since standing and creeping differ more than running and sprinting.
        let numbers = |Motion { velocity, turn }: Motion| {
            let speed = velocity.length();
            (velocity / speed.sqrt().max(1e-3)).with_y(turn / (1.0 + 0.1 * turn.abs())) * WEIGHTS
        };
        Self(motions.map(numbers))
    }

    /// 0 if they are the same. A walk and a run are about 2 apart.
    pub fn cost(&self, other: &Self) -> f32 {
        self.0.iter().zip(other.0).map(|(own, other)| own.distance_squared(other)).sum()
    }
}

/// Follows a body from tick to tick.
#[derive(Default)]
pub struct Tracker {
    pub motion: Motion,
    /// Over the ground, in m/s² along the body's axes.
    pub acceleration: Vec3,
    last: Option<(Vec3, f32)>,
}

impl Tracker {
    pub fn advance(&mut self, velocity: Vec3, yaw: f32) {
        let velocity = velocity.with_y(0.0);
        let (last_velocity, last_yaw) =
            self.last.replace((velocity, yaw)).unwrap_or((velocity, yaw));
        let to_body = Quat::from_rotation_y(-yaw);
        let own = to_body * velocity;
        self.acceleration =
            ease(self.acceleration, to_body * (velocity - last_velocity) / TICK, 0.02);
        self.motion = Motion {
            velocity: own,
            turn: ease(self.motion.turn, turn_between(last_yaw, yaw) / TICK, 0.04),
        };
    }

    /// How it is expected to be moving some `seconds` from now.
    pub fn expected(&self, seconds: f32) -> Motion {
        let Motion { velocity, turn } = self.motion;
        // How much of a rate adds up, if it dies away over some time.
        let sum = |time: f32| time * (1.0 - (-seconds / time).exp());
        let (way, speed) = velocity.normalize_and_length();
        let push = self.acceleration.dot(way);
        let curve = way.cross(self.acceleration).y / speed.max(2.0);
        let speed = speed + push * sum(if push > 0.0 { PUSH_TIME } else { BRAKE_TIME });
        // One that brakes without turning is about to stop, not to go into reverse.
        let speed = if turn.abs() < 1.0 { speed.max(0.0) } else { speed };
        let velocity = Quat::from_rotation_y((curve - turn) * sum(TURN_TIME)) * way * speed;
        Motion { velocity, turn: turn * (-seconds / TURN_TIME).exp() }
    }
}
