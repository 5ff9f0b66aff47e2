//! What the whole body does besides walking, each a stance as a function of time from 0 to 1.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec3, vec3};

use super::gaits;
use super::rig::{Foot, Stance, ramp, roll, turn};

/// It throws its left leg out, skids on its right shin, and comes up on that knee.
pub fn slide(t: f32) -> Stance {
    let skid = ramp(1.0, 0.4, t);
    let mut stance = gaits::kneel(0.0);
    let hips = turn(-28.0, -24.0) * roll(10.0);
    stance.hips =
        (stance.hips.0.lerp(vec3(0.04, 0.36, 0.14), skid), stance.hips.1.slerp(hips, skid));
    stance.spine = stance.spine.slerp(turn(24.0, 12.0), skid);
    stance.neck = stance.neck.slerp(turn(0.0, 12.0), skid);
    let [left, right] = &mut stance.feet;
    left.ball = left.ball.lerp(vec3(0.16, 0.1, 0.92), skid);
    left.heel = -40.0 * skid;
    right.ball = right.ball.lerp(vec3(-0.2, 0.0, -0.02), skid);
    stance
}

/// It springs from one foot, tucks its legs, and reaches for the ground.
pub fn jump(t: f32) -> Stance {
    let tuck = (t * PI).sin();
    let foot = |from: Vec3, to: Vec3| {
        let ball = from.lerp(to, ramp(0.0, 1.0, t)) + Vec3::Y * 0.3 * tuck;
        Foot { ball, yaw: 40.0 * from.x, heel: 55.0.lerp(15.0, t) }
    };
    let lean = turn(0.0, 12.0 + 10.0 * tuck - 8.0 * t);
    Stance {
        hips: (vec3(0.0, 0.95, -0.1 - 0.06 * tuck), lean),
        neck: lean.inverse(),
        feet: [
            foot(vec3(0.12, 0.25, 0.22), vec3(0.15, 0.04, 0.24)),
            foot(vec3(-0.11, 0.03, -0.35), vec3(-0.15, 0.09, -0.04)),
        ],
        hands: gaits::swinging(-0.9 + 0.9 * t, 0.8),
        ..Stance::relaxed()
    }
}

/// A hand and the opposite foot go down at the speed of the ladder, while the other pair reaches up.
pub fn climb(t: f32) -> Stance {
    // How far up a limb is in its reach, and how far off the rungs.
    let reach = |phase: f32| {
        let phase = phase.fract() * 2.0;
        if phase < 1.0 {
            (0.6 * (1.0 - phase), 0.0)
        } else {
            (0.6 * ramp(1.0, 2.0, phase), ((phase - 1.0) * PI).sin())
        }
    };
    let foot = |side: f32, (up, off): (f32, f32)| Foot {
        ball: vec3(0.15 * side, up, 0.34 - 0.1 * off),
        yaw: 12.0 * side,
        heel: 10.0,
    };
    let hand = |side: f32, (up, off): (f32, f32)| {
        (vec3(0.2 * side, up - 0.15, 0.38 - 0.08 * off), turn(0.0, -70.0))
    };
    Stance {
        hips: (vec3(0.03 * (t * TAU).sin(), 0.88, -0.04), turn(0.0, 6.0)),
        head: turn(0.0, -25.0),
        feet: [foot(1.0, reach(t + 0.5)), foot(-1.0, reach(t))],
        hands: [hand(1.0, reach(t)), hand(-1.0, reach(t + 0.5))],
        ..Stance::relaxed()
    }
}

/// Its hands keep to a ledge that comes down from over its head. It presses on that, and gets a knee over.
pub fn mantle(t: f32) -> Stance {
    let ledge = 1.9 * ramp(0.8, -0.15, t);
    let over = ramp(0.3, 0.85, t);
    let kneeling = gaits::kneel(0.0);
    let (hips, lean) = (
        vec3(0.0, 0.92.lerp(0.48, over), -0.08 - 0.14 * (over * PI).sin()),
        turn(0.0, 8.0 + 40.0 * over),
    );
    let shoulders = hips + lean * Vec3::Y * 0.43;
    let hand = |x: f32| {
        (
            lean.inverse() * (vec3(x, ledge + 0.05, 0.42) - shoulders).clamp_length_max(0.66),
            turn(0.0, -40.0),
        )
    };
    let [left, right] = kneeling.feet;
    let knee_up = (ledge * 0.8).min(0.55) * ramp(0.05, 0.4, t);
    Stance {
        hips: (hips, lean),
        neck: lean.inverse(),
        feet: [
            Foot { ball: vec3(0.17, knee_up, 0.2.lerp(left.ball.z, over)), ..left },
            Foot {
                ball: vec3(
                    -0.13,
                    0.1 - 0.3 * (over * PI).sin() - 0.1 * over,
                    0.1.lerp(right.ball.z, over),
                ),
                ..right
            },
        ],
        hands: [hand(0.26), hand(-0.26)],
        ..Stance::relaxed()
    }
}

/// It is hauled back by the neck, claws at that, and has its head wrenched round as its knees give.
pub fn taken_down(t: f32) -> Stance {
    let (hauled, wrenched, sunk) = (ramp(0.0, 0.3, t), ramp(0.5, 0.68, t), ramp(0.55, 1.1, t));
    let mut stance = Stance::relaxed();
    stance.hips = (
        stance.hips.0 + vec3(0.0, -0.08 * hauled - 0.2 * sunk, -0.02 * hauled),
        turn(12.0 * wrenched, -12.0 * hauled),
    );
    stance.spine = turn(0.0, -12.0 * hauled);
    stance.chest = turn(16.0 * wrenched, -8.0 * hauled);
    stance.head =
        turn(65.0 * wrenched, -22.0 * hauled) * roll(5.0 * (t * 30.0).sin() * (1.0 - wrenched));
    stance.feet[0].ball.z += 0.25 * hauled;
    let clawing = hauled * (1.0 - sunk);
    for ((place, rotation), side) in stance.hands.iter_mut().zip([1.0, -1.0]) {
        *place = place.lerp(vec3(0.1 * side, 0.12, 0.17), clawing)
            + Vec3::Z * 0.25 * (clawing * PI).sin();
        *rotation = rotation.slerp(turn(-40.0 * side, -80.0), clawing);
    }
    stance
}
