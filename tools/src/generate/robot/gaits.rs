//! The robots' clips, each a stance as a function of time from 0 to 1.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3, vec3};

use super::rig::{ARMS, CHEST, HEAD, SPINE, Stance, WEAPON, skeleton, turn};
use crate::generate::glb::Animation;

struct Gait {
    /// In m/s; the game takes these to be the definition's `walk_speed` and `run_speed`.
    speed: f32,
    seconds: f32,
    /// The share of the cycle that a foot is on the ground.
    contact: f32,
    /// How high a foot is lifted, in metres.
    lift: f32,
    /// Degrees that the body leans into its travel.
    lean: f32,
    /// Metres that the hips rise as they pass over a foot; a runner's sink.
    bounce: f32,
}

const WALK: Gait =
    Gait { speed: 1.8, seconds: 0.8, contact: 0.52, lift: 0.11, lean: 3.0, bounce: 0.025 };
const RUN: Gait =
    Gait { speed: 5.0, seconds: 0.6, contact: 0.28, lift: 0.3, lean: 12.0, bounce: -0.025 };

/// An armed robot's hands are on its weapon, and an unarmed one's are fists.
pub fn clips(is_armed: bool) -> Vec<Animation> {
    let clip = |name, seconds, steps: u8, joints: &[usize], stance: &dyn Fn(f32) -> Stance| {
        let posed = |t| if is_armed { stance(t) } else { with_fists(stance(t)) };
        let frames = (0..=steps).map(|step| posed(f32::from(step) / f32::from(steps)).solve());
        Animation { name, seconds, joints: joints.to_vec(), frames: frames.collect() }
    };
    let whole: Vec<usize> = (0..skeleton().len()).collect();
    let arms: Vec<usize> = ARMS.into_iter().flat_map(|arm| arm..arm + 3).chain([WEAPON]).collect();
    let back = [SPINE, CHEST, HEAD];
    let upper = [&back[..], &arms].concat();
    let look = |name, yaw: f32, pitch: f32| {
        clip(name, 1.0, 4, &back, &|t| {
            let part = |share: f32| turn(yaw * share * t, pitch * share * t);
            Stance { back: [part(0.4), part(0.6), Quat::IDENTITY], ..Stance::relaxed() }
        })
    };
    let moving = |name, gait: &Gait, heading, hips_yaw| {
        clip(name, gait.seconds, 30, &whole, &|t| stride(gait, heading, hips_yaw, t))
    };
    vec![
        clip("idle", 4.0, 16, &whole, &idle),
        moving("walk_forward", &WALK, Vec3::Z, 0.0),
        moving("run_forward", &RUN, Vec3::Z, 0.0),
        moving("run_back", &RUN, Vec3::NEG_Z, 0.0),
        moving("run_left", &RUN, Vec3::X, 60.0),
        moving("run_right", &RUN, Vec3::NEG_X, -60.0),
        clip("crouch_idle", 1.0, 1, &whole, &|_| kneel()),
        clip("crouch_walk", WALK.seconds, 30, &whole, &|t| {
            stooped(stride(&WALK, Vec3::Z, 0.0, t), 0.5)
        }),
        clip("weapon_ready", 1.0, 1, &arms, &|_| ready()),
        look("look_left", 90.0, 0.0),
        look("look_right", -90.0, 0.0),
        look("look_up", 0.0, -90.0),
        look("look_down", 0.0, 90.0),
        clip("flinch", 0.35, 10, &back, &flinch),
        clip("melee", 0.6, 24, &upper, &|t| blow(is_armed, t)),
        clip("throw", 0.7, 20, &upper, &throw),
        clip("down", 3.0, 12, &whole, &down),
        clip("death", 0.9, 20, &whole, &death),
    ]
}

/// The fists go roughly where the weapon would: low at ease, and up in a fight.
fn with_fists(stance: Stance) -> Stance {
    let grip = stance.weapon.0;
    let height = 0.13 + (grip.y - 0.13) * 1.9;
    let fist = |side: f32| {
        vec3(
            side * (0.2 - 0.35 * (height - 0.13)),
            height,
            0.3 + 0.4 * height - side * grip.x * 0.5,
        )
    };
    let [left, right] = stance.free_hands;
    Stance { free_hands: [left.or(Some(fist(1.0))), right.or(Some(fist(-1.0)))], ..stance }
}

fn ready() -> Stance {
    Stance { weapon: (vec3(-0.1, 0.13, 0.25), Quat::IDENTITY), ..Stance::relaxed() }
}

/// It draws back, then drives its weapon or its right fist forward. The blow lands at 0.42.
fn blow(is_armed: bool, t: f32) -> Stance {
    let thrust = ease((t - 0.25) / 0.17) * 1.5 - ease(t / 0.25) * 0.5 - ease((t - 0.55) / 0.45);
    let mut stance = ready();
    stance.back = [
        turn(14.0 * thrust, 8.0 * thrust),
        turn(22.0 * thrust, 4.0 * thrust),
        turn(-28.0 * thrust, 0.0),
    ];
    if is_armed {
        stance.weapon = (stance.weapon.0 + vec3(0.0, 0.06, 0.2) * thrust, turn(45.0 * thrust, 0.0));
    } else {
        stance.free_hands[1] = Some(vec3(-0.2, 0.13, 0.32) + vec3(-0.22, 0.08, 0.24) * thrust);
    }
    stance
}

/// The left hand, from over the shoulder. The grenade has already left, so this is mostly follow-through.
fn throw(t: f32) -> Stance {
    let (mut stance, back) = (ready(), ease((t - 0.5) * 2.0));
    let swung = vec3(0.3, 0.55, -0.1).lerp(vec3(0.18, 0.3, 0.55), ease(t / 0.3));
    stance.free_hands[0] = Some(swung.lerp(vec3(-0.1, 0.17, 0.45), back));
    stance.back[1] = turn(-20.0 * ease(t / 0.3) * (1.0 - back), 0.0);
    stance
}

fn ease(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn idle(t: f32) -> Stance {
    let (sway, breath) = ((t * TAU).sin(), (t * TAU * 2.0).sin());
    let mut stance = Stance::relaxed();
    stance.hips.0 += vec3(0.012 * sway, 0.004 * breath, 0.0);
    stance.back = [turn(0.0, 1.0 + breath), turn(0.0, -1.0), turn(4.0 * sway, 0.0)];
    stance
}

/// A planted foot moves backward at exactly the gait's speed, so that it stays put on the ground.
fn stride(gait: &Gait, heading: Vec3, hips_yaw: f32, t: f32) -> Stance {
    let (reach, legs) = (gait.speed * gait.seconds * gait.contact / 2.0, turn(hips_yaw, 0.0));
    let foot = |phase: f32, side: f32| {
        // At phase 0 the foot is under the body in every gait, so that any two can be blended.
        let phase = (phase + gait.contact / 2.0).fract();
        let swing = ((phase - gait.contact) / (1.0 - gait.contact)).max(0.0);
        let along = if swing > 0.0 {
            2.0 * ease(swing) - 1.0 - 0.35 * (swing * TAU).sin()
        } else {
            1.0 - 2.0 * phase / gait.contact
        };
        let height = 0.08 + gait.lift * (swing.powf(0.75) * PI).sin().max(0.0);
        let toe_down = gait.lift * 130.0 * (swing * TAU).sin() * (1.0 - swing);
        (
            legs * Vec3::X * 0.1 * side + heading * along * reach + Vec3::Y * height,
            legs * turn(0.0, toe_down),
        )
    };
    let twist = -7.0 * (t * TAU).sin() * heading.z;
    let hips = Quat::from_axis_angle(Vec3::Y.cross(heading), gait.lean.to_radians())
        * turn(hips_yaw - twist, 0.0);
    // The back undoes the turn of the hips, which keeps the weapon pointing ahead.
    let half_undone = Quat::IDENTITY.slerp(hips.inverse(), 0.5);
    let mut stance = Stance {
        hips: (Vec3::Y * (0.865 + gait.bounce * (t * TAU * 2.0).cos()), hips),
        back: [half_undone, half_undone, Quat::IDENTITY],
        feet: [foot(t, 1.0), foot(t + 0.5, -1.0)],
        ..Stance::relaxed()
    };
    stance.weapon.0.x += gait.lift * 0.12 * (t * TAU).sin();
    stance
}

/// With its hips at `height` and its back bent, so that its head is as low as its hit shape.
fn stooped(stance: Stance, height: f32) -> Stance {
    Stance {
        hips: (vec3(0.0, height, -0.16), turn(0.0, 48.0)),
        back: [turn(0.0, -8.0), turn(0.0, -32.0), turn(0.0, 4.0)],
        ..stance
    }
}

/// On its right knee.
fn kneel() -> Stance {
    let feet =
        [(vec3(0.17, 0.08, 0.2), turn(8.0, 0.0)), (vec3(-0.14, 0.16, -0.36), turn(0.0, 60.0))];
    stooped(Stance { feet, ..Stance::relaxed() }, 0.4)
}

/// Sitting, propped on one hand, and breathing hard.
fn down(t: f32) -> Stance {
    let breath = (t * TAU).sin();
    Stance {
        hips: (vec3(0.0, 0.16, -0.1), turn(0.0, -32.0)),
        back: [turn(0.0, 8.0 + 2.0 * breath), turn(10.0, 6.0), turn(-12.0, 24.0 + 5.0 * breath)],
        feet: [
            (vec3(0.26, 0.1, 0.66), turn(25.0, -60.0)),
            (vec3(-0.18, 0.08, 0.4), turn(-10.0, 0.0)),
        ],
        weapon: (vec3(-0.14, -0.16, 0.22), turn(70.0, 30.0)),
        free_hands: [Some(vec3(0.36, -0.36, -0.14)), None],
    }
}

fn flinch(t: f32) -> Stance {
    let jolt = (t.sqrt() * PI).sin();
    Stance {
        back: [turn(0.0, -6.0 * jolt), turn(12.0 * jolt, -8.0 * jolt), turn(0.0, -14.0 * jolt)],
        ..Stance::relaxed()
    }
}

/// The knees give, and it falls on its back.
fn death(t: f32) -> Stance {
    let (fall, slump) = ((t / 0.75).min(1.0).powi(2), ease((t - 0.5) * 2.0));
    let mut stance = Stance::relaxed();
    stance.hips =
        (stance.hips.0.lerp(vec3(0.0, 0.14, -0.1), fall), turn(10.0 * fall, -84.0 * ease(t / 0.8)));
    stance.back = [
        turn(0.0, 22.0 * (t * PI).sin()),
        turn(12.0 * slump, 0.0),
        turn(45.0 * slump, 25.0 * (t * PI).sin()),
    ];
    let lying =
        [(vec3(0.3, 0.1, 0.66), turn(30.0, -65.0)), (vec3(-0.16, 0.08, 0.42), turn(-10.0, -10.0))];
    for (foot, end) in stance.feet.iter_mut().zip(lying) {
        *foot = (foot.0.lerp(end.0, fall), foot.1.slerp(end.1, fall));
    }
    stance.weapon = (
        stance.weapon.0.lerp(vec3(-0.14, -0.16, 0.2), slump),
        stance.weapon.1.slerp(turn(88.0, 35.0), slump),
    );
    stance
}
