//! What the whole body does, each a stance as a function of time from 0 to 1.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Quat, Vec3, vec3};

use super::rig::{Foot, Place, Stance, ramp, roll, turn};

pub struct Gait {
    /// In m/s.
    speed: f32,
    /// For one stride with each foot.
    pub seconds: f32,
    /// The share of that time that a foot is on the ground.
    contact: f32,
    /// How high a foot is lifted, and how high the hips are, in metres.
    lift: f32,
    height: f32,
    /// Metres that the hips rise as they pass over a foot; a runner's sink.
    bounce: f32,
    /// Degrees that the body leans into its travel, and that it stoops whichever way it goes.
    lean: f32,
    stoop: f32,
    /// From 0 with the arms hanging to 1 with them pumping.
    vigour: f32,
}

pub const WALK: Gait = Gait {
    speed: 1.8,
    seconds: 0.8,
    contact: 0.53,
    lift: 0.075,
    height: 0.9,
    bounce: 0.024,
    lean: 3.0,
    stoop: 0.0,
    vigour: 0.0,
};
pub const CREEP: Gait = Gait {
    speed: 1.2,
    seconds: 1.0,
    contact: 0.6,
    height: 0.875,
    bounce: 0.01,
    stoop: 7.0,
    vigour: 0.3,
    ..WALK
};
pub const RUN: Gait = Gait {
    speed: 5.0,
    seconds: 0.62,
    contact: 0.23,
    lift: 0.23,
    height: 0.9,
    bounce: -0.022,
    lean: 14.0,
    stoop: 0.0,
    vigour: 0.85,
};
pub const JOG: Gait = Gait {
    speed: 3.2,
    seconds: 0.68,
    contact: 0.33,
    lift: 0.15,
    bounce: -0.016,
    lean: 9.0,
    vigour: 0.6,
    ..RUN
};
pub const SPRINT: Gait = Gait {
    speed: 6.5,
    seconds: 0.58,
    contact: 0.19,
    lift: 0.32,
    height: 0.915,
    lean: 18.0,
    vigour: 1.0,
    ..RUN
};
pub const CROUCH: Gait = Gait {
    seconds: 0.74,
    contact: 0.52,
    height: 0.525,
    bounce: 0.008,
    lean: 0.0,
    stoop: 32.0,
    vigour: 0.7,
    ..WALK
};

/// Metres from the hips to the head, which a lean must leave over the feet, where it can be shot.
pub const TORSO: f32 = 0.58;

#[derive(Clone, Copy)]
pub enum Direction {
    Forward,
    Back,
    Left,
    Right,
}

/// A planted foot moves backward at exactly the gait's speed, so that it stays put on the ground.
pub fn stride(gait: &Gait, way: Direction, t: f32) -> Stance {
    // To go sideways it turns at the waist, and going back is going forward in reverse.
    let (heading, legs_yaw, t, lean) = match way {
        Direction::Forward => (Vec3::Z, 0.0, t, gait.lean),
        Direction::Back => (Vec3::Z, 0.0, 1.0 - t, -3.0),
        Direction::Left => (Vec3::X, 76.0, t, gait.lean * 0.3),
        Direction::Right => (Vec3::NEG_X, -76.0, t, gait.lean * 0.3),
    };
    let (legs, swing) = (turn(legs_yaw, 0.0), (t * TAU).sin());
    let tilt = Quat::from_axis_angle(Vec3::Y.cross(heading), lean.to_radians());
    let torso = tilt * turn(0.0, gait.stoop);
    let middle = (torso * Vec3::NEG_Y * TORSO).with_y(0.0);
    let foot = |phase: f32, side: f32| {
        let (along, lift) = step(gait, phase);
        let reach = gait.speed * gait.seconds * gait.contact / 2.0;
        let spread = 0.105 + gait.stoop * 0.0012;
        let centre = middle + legs * vec3(spread * side, 0.0, 0.03 + gait.stoop * 0.007);
        Foot {
            ball: centre + heading * along * reach + Vec3::Y * lift,
            yaw: legs_yaw + (4.0 + gait.stoop * 0.2) * side,
            heel: heel(along, lift),
        }
    };
    let hips = torso * turn(legs_yaw * 0.92 + 7.0 * swing, 0.0) * roll(2.0 * (t * TAU).cos());
    Stance {
        hips: (middle.with_y(gait.height + gait.bounce * (t * TAU * 2.0).cos()), hips),
        // The waist undoes the turn of the hips, which keeps the chest to the front.
        spine: hips.inverse() * torso * turn(-3.0 * swing, 0.0),
        neck: torso.inverse(),
        feet: [foot(t, 1.0), foot(t + 0.5, -1.0)],
        hands: swinging(swing, gait.vigour),
        ..Stance::relaxed()
    }
}

/// Degrees that a heel is raised, for a foot that is `along` its stride as [`step`] has it.
pub fn heel(along: f32, lift: f32) -> f32 {
    (48.0 + 120.0 * lift) * ramp(0.0, -1.15, along) + 150.0 * lift * ramp(1.2, 0.0, along)
}

/// The hands, with the left one ahead at a `swing` of 1.
pub fn swinging(swing: f32, vigour: f32) -> [Place; 2] {
    [1.0, -1.0].map(|side| {
        let ahead = swing * side;
        let hanging = vec3(0.27 * side, -0.595 + 0.03 * ahead.max(0.0), 0.07 + 0.17 * ahead);
        let pumping = vec3((0.25 - 0.05 * ahead) * side, -0.29 + 0.11 * ahead, 0.2 + 0.18 * ahead);
        let pitch = 68.0.lerp(0.0, vigour) - 26.0 * ahead;
        (hanging.lerp(pumping, vigour), turn(-12.0 * side, pitch))
    })
}

/// How far forward a foot is, from 1 as it lands to -1 as it leaves, and how many metres it is lifted.
fn step(gait: &Gait, phase: f32) -> (f32, f32) {
    let phase = (phase + gait.contact / 2.0).fract();
    if phase <= gait.contact {
        return (1.0 - 2.0 * phase / gait.contact, 0.0);
    }
    let t = (phase - gait.contact) / (1.0 - gait.contact);
    // It leaves and meets the ground at the ground's own speed.
    let slope = 2.0 * (1.0 - gait.contact) / gait.contact;
    let overshoot = slope * ((1.0 - t) * t.powi(8) - t * (1.0 - t).powi(6));
    let arc = (t * PI).sin() * (1.0 + 0.3 * (1.0 - 2.0 * t));
    (2.0 * ramp(0.0, 1.0, t) - 1.0 + overshoot, gait.lift * arc)
}

pub fn idle(t: f32) -> Stance {
    let (sway, breath) = ((t * TAU).sin(), (t * TAU * 2.0).sin());
    let mut stance = Stance::relaxed();
    stance.hips = (stance.hips.0 + vec3(0.012 * sway, 0.003 * breath, 0.0), turn(-6.0, 0.0));
    stance.spine = turn(6.0, 1.0 + breath);
    stance.head = turn(4.0 * sway, 0.0);
    stance
}

/// Braced for a fight, with its left foot forward.
pub fn braced(t: f32) -> Stance {
    let (hips, bob) = (turn(-24.0, 5.0), 0.004 * (t * TAU).sin());
    Stance {
        hips: (vec3(0.0, 0.89 + bob, -0.05), hips),
        spine: hips.inverse() * turn(0.0, 6.0),
        feet: [
            Foot { ball: vec3(0.17, 0.0, 0.32), yaw: -4.0, heel: 0.0 },
            Foot { ball: vec3(-0.27, 0.0, -0.14), yaw: -42.0, heel: 0.0 },
        ],
        ..Stance::relaxed()
    }
}

/// On its right knee.
pub fn kneel(t: f32) -> Stance {
    let stoop = 22.0 + (t * TAU).sin();
    Stance {
        hips: (vec3(0.0, 0.45, -0.15), turn(-14.0, 14.0)),
        spine: turn(-14.0, 14.0).inverse() * turn(0.0, stoop),
        neck: turn(0.0, -stoop),
        feet: [
            Foot { ball: vec3(0.17, 0.0, 0.33), yaw: 8.0, heel: 0.0 },
            Foot { ball: vec3(-0.13, 0.0, -0.3), yaw: -14.0, heel: 62.0 },
        ],
        hands: [0.2, -0.24].map(|x| (vec3(x, -0.33, 0.33), turn(-100.0 * x, 5.0))),
        ..Stance::relaxed()
    }
}

/// On both knees, propped on its fists, with its head hanging.
pub fn down(t: f32) -> Stance {
    let breath = (t * TAU).sin();
    let foot =
        |side: f32| Foot { ball: vec3(0.14 * side, 0.0, -0.4), yaw: 10.0 * side, heel: 68.0 };
    Stance {
        hips: (vec3(0.0, 0.37, -0.26), turn(0.0, 42.0)),
        spine: turn(0.0, 14.0 + 1.5 * breath),
        chest: turn(0.0, 8.0) * roll(-6.0),
        head: turn(-14.0, -6.0 + 5.0 * breath),
        feet: [foot(1.0), foot(-1.0)],
        hands: [
            (vec3(0.25, -0.15, 0.55), turn(-10.0, 20.0)),
            (vec3(-0.24, -0.2, 0.46), turn(60.0, -30.0)),
        ],
        ..Stance::relaxed()
    }
}

/// The knees give, and it falls on its back.
pub fn death(t: f32) -> Stance {
    let (fall, slump) = ((t / 0.75).min(1.0).powi(2), ramp(0.5, 1.0, t));
    let mut stance = Stance::relaxed();
    let lying = turn(10.0 * fall, -84.0 * ramp(0.0, 0.8, t));
    stance.hips = (stance.hips.0.lerp(vec3(0.0, 0.16, -0.1), fall), lying);
    stance.spine = turn(0.0, 22.0 * (t * PI).sin());
    stance.head = turn(45.0 * slump, 25.0 * (t * PI).sin());
    let ends = [(vec3(0.32, 0.18, 0.76), -65.0), (vec3(-0.18, 0.02, 0.55), -10.0)];
    for (foot, (ball, heel)) in stance.feet.iter_mut().zip(ends) {
        foot.ball = foot.ball.lerp(ball, fall);
        foot.heel = heel * fall;
    }
    for (hand, _) in &mut stance.hands {
        *hand = hand.lerp(vec3(hand.x * 1.9, -0.45, -0.1), slump);
    }
    stance
}
