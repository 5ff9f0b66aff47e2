//! Starts, stops, pivots, turns and curves. Each is a path for the body, and the steps and the lean follow from that.

use std::f32::consts::PI;

use glam::{FloatExt, Quat, Vec3, vec3};

use super::gaits::{self, TORSO};
use super::rig::{Foot, Stance, ramp, turn};

/// Degrees that it leans for each m/s of speed, and for each m/s² of acceleration.
const LEAN: [f32; 2] = [2.8, 0.55];
/// A planted foot is lifted once the body has gone this many metres past it, or has turned this many degrees.
const STANCE: [f32; 2] = [0.36, 30.0];
/// The step for rates of change, in seconds.
const STEP: f32 = 1.0 / 120.0;

pub struct Manoeuvre {
    pub name: &'static str,
    pub seconds: f32,
    /// Seconds for a stride with each foot, and a time at which the left foot is under the body.
    period: f32,
    left_under: f32,
    /// At any time, its velocity over the ground and the degrees that it has turned to the left.
    path: Box<dyn Fn(f32) -> (Vec3, f32)>,
}

pub fn all() -> Vec<Manoeuvre> {
    let mut all = Vec::new();
    let mut add = |name, seconds, period, left_under, path| {
        all.push(Manoeuvre { name, seconds, period, left_under, path })
    };
    let ahead = |speed: f32, from: f32, to: f32| -> Box<dyn Fn(f32) -> (Vec3, f32)> {
        Box::new(move |t| (Vec3::Z * speed * ramp(from, to, t), 0.0))
    };
    add("walk_start", 0.8, 0.76, 0.1, ahead(1.8, -0.02, 0.2));
    add("run_start", 0.8, 0.5, 0.0, ahead(5.0, -0.04, 0.32));
    for (side, names) in [
        (
            1.0,
            [
                "walk_stop_left",
                "run_stop_left",
                "pivot_left",
                "run_start_left",
                "turn_left",
                "curve_left",
                "walk_curve_left",
            ],
        ),
        (
            -1.0,
            [
                "walk_stop_right",
                "run_stop_right",
                "pivot_right",
                "run_start_right",
                "turn_right",
                "curve_right",
                "walk_curve_right",
            ],
        ),
    ] {
        let on_foot = |time: f32, period: f32| time + period * (1.0 - side) / 4.0;
        add(names[0], 0.75, 0.7, on_foot(0.3, 0.7), ahead(1.8, 0.22, 0.02));
        add(names[1], 0.85, 0.5, on_foot(0.4, 0.5), ahead(5.0, 0.38, 0.02));
        let pivot = move |t| {
            (
                Vec3::Z * 5.0 * (1.0 - 2.0 * ramp(-0.06, 0.58, t)),
                side * 180.0 * ramp(-0.03, 0.52, t),
            )
        };
        add(names[2], 0.85, 0.46, on_foot(0.2, 0.46), Box::new(pivot));
        let about =
            move |t| (Vec3::NEG_Z * 5.0 * ramp(0.0, 0.4, t), side * 180.0 * ramp(-0.03, 0.42, t));
        add(names[3], 0.8, 0.44, on_foot(0.22, 0.44), Box::new(about));
        add(names[4], 0.6, 0.6, 0.0, Box::new(move |t| (Vec3::ZERO, side * 180.0 * t)));
        let curve = |speed: f32, rate: f32| {
            Box::new(move |t: f32| (turn(side * rate * t, 0.0) * Vec3::Z * speed, side * rate * t))
        };
        add(names[5], 0.6, 0.6, 0.0, curve(5.0, 130.0));
        add(names[6], 0.64, 0.64, 0.0, curve(1.6, 200.0));
    }
    all
}

impl Manoeuvre {
    /// At a time in seconds.
    pub fn stance(&self, t: f32) -> Stance {
        let (velocity, yaw) = (self.path)(t);
        let to_body = turn(-yaw, 0.0);
        // The body leans before it gathers speed, and is still leaning after.
        let acceleration = ((self.path)(t + 0.12).0 - (self.path)(t - 0.12).0) / 0.24;
        let lean = to_body * (velocity * LEAN[0] + acceleration * LEAN[1]);
        let torso = Quat::from_scaled_axis(Vec3::Y.cross(lean).map(f32::to_radians));
        let middle = (torso * Vec3::NEG_Y * TORSO).with_y(0.0);
        let pace = velocity.length() / 5.0;
        let feet = [0, 1].map(|side| self.foot(side, t, middle));
        let swing =
            ((feet[1].ball.z - feet[0].ball.z) / 0.9).clamp(-1.0, 1.0) * ramp(0.0, 0.3, pace);
        // The hips lag in a turn, and the knees bend to push.
        let hips = torso * turn(7.0 * swing + (feet[0].yaw + feet[1].yaw) * 0.3, 0.0);
        let height = 0.925.lerp(0.91, ramp(0.0, 0.3, pace)) - 0.0015 * acceleration.length();
        Stance {
            hips: (middle.with_y(height), hips),
            spine: hips.inverse() * torso * turn(-3.0 * swing, 0.0),
            neck: torso.inverse(),
            feet,
            hands: gaits::swinging(swing, 0.85 * ramp(0.3, 1.0, pace)),
            ..Stance::relaxed()
        }
    }

    fn foot(&self, side: usize, t: f32, middle: Vec3) -> Foot {
        let first = self.left_under + self.period / 2.0 * side as f32;
        let last_under = first + ((t - first) / self.period).floor() * self.period;
        let next_under = last_under + self.period;
        let (lifts, lands) =
            (last_under + self.half_stance(last_under), next_under - self.half_stance(next_under));
        let (mut ball, mut yaw) =
            self.planted(side, if t < lands { last_under } else { next_under }, t);
        if lifts < t && t < lands {
            let share = (t - lifts) / (lands - lifts);
            let [from, to] = [(last_under, lifts), (next_under, lands)].map(|(under, at)| {
                let (place, yaw) = self.planted(side, under, at);
                (
                    place,
                    yaw,
                    (self.planted(side, under, at + STEP).0 - place) / STEP * (lands - lifts),
                )
            });
            let step = self.planted(side, next_under, t).0.distance(ball);
            // It leaves and meets the ground at the ground's own speed.
            ball = from.0.lerp(to.0, ramp(0.0, 1.0, share))
                + from.2 * share * (1.0 - share).powi(6)
                - to.2 * (1.0 - share) * share.powi(8);
            ball.y = (0.06 * ramp(0.0, 0.15, step) + 0.05 * step) * (share * PI).sin();
            yaw = from.1.lerp(to.1, ramp(0.0, 1.0, share));
        }
        Foot { ball, yaw, heel: gaits::heel((ball.z - middle.z) / STANCE[0], ball.y) }
    }

    /// Seconds that a foot which is under the body at `t` is planted for, before and after.
    fn half_stance(&self, t: f32) -> f32 {
        let (velocity, yaw) = (self.path)(t);
        let turning = ((self.path)(t + STEP).1 - yaw).abs() / STEP;
        (0.29 * self.period).min(STANCE[0] / velocity.length()).min(STANCE[1] / turning)
    }

    /// The place and the yaw at `t`, as seen from the body, of a foot that was planted to be under it at `under`.
    fn planted(&self, side: usize, under: f32, t: f32) -> (Vec3, f32) {
        let (velocity, yaw) = (self.path)(under);
        let acceleration = ((self.path)(under + 0.12).0 - (self.path)(under - 0.12).0) / 0.24;
        let sign = 1.0 - 2.0 * side as f32;
        let moving = ramp(0.0, 1.5, velocity.length());
        let standing = Stance::relaxed().feet[side];
        let offset = standing.ball.lerp(vec3(0.1 * sign, 0.0, 0.03), moving);
        // It is planted against the push.
        let place = turn(yaw, 0.0) * offset - velocity * 0.03 - acceleration * 0.012;
        let steps = ((under - t) / STEP).abs().ceil().max(1.0);
        let slice = (under - t) / steps;
        let ahead: Vec3 = (0..steps as u32)
            .map(|step| (self.path)(t + (step as f32 + 0.5) * slice).0 * slice)
            .sum();
        let now = (self.path)(t).1;
        (turn(-now, 0.0) * (ahead + place), standing.yaw.lerp(4.0 * sign, moving) + yaw - now)
    }
}
