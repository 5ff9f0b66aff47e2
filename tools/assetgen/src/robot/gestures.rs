//! What the upper body does over any gait, each a stance as a function of time from 0 to 1.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

use super::rig::{Place, Stance, ramp, roll, turn};

/// Degrees that the chest turns to bring the left shoulder behind a raised gun.
const BLADE: f32 = -26.0;

/// With the gun lowered across the body.
pub fn low() -> Stance {
    Stance::relaxed().twisted(-8.0).holding((vec3(-0.13, -0.24, 0.25), turn(46.0, 26.0)))
}

pub fn ready() -> Stance {
    Stance::relaxed().twisted(BLADE).holding((vec3(-0.125, -0.035, 0.28), turn(0.0, 0.0)))
}

pub fn fists() -> Stance {
    let hands = [
        (vec3(0.2, -0.07, 0.42), turn(-14.0, -38.0)),
        (vec3(-0.23, -0.1, 0.29), turn(14.0, -44.0)),
    ];
    Stance { hands, ..Stance::relaxed().twisted(-14.0) }
}

/// The gun is canted; the left hand pulls the magazine, fetches one from the belt, and slaps it home.
pub fn reload(t: f32) -> Stance {
    let raised = ready().hands[1];
    let canted = (vec3(-0.12, -0.13, 0.29), turn(24.0, -24.0) * roll(28.0));
    let slap = Vec3::Y * 0.025 * (ramp(0.66, 0.71, t) - ramp(0.71, 0.82, t));
    let (grip, aim) = path(t, &[(0.0, raised), (0.16, canted), (0.8, canted), (1.0, raised)]);
    let mut stance = Stance::relaxed().twisted(-16.0).holding((grip + slap, aim));
    let held = stance.hands[0];
    let below = |y| (grip + aim * vec3(0.0, y, 0.1), aim * turn(-50.0, 0.0));
    let belt = (vec3(0.19, -0.42, 0.1), turn(-20.0, 60.0));
    stance.hands[0] = path(
        t,
        &[
            (0.04, held),
            (0.18, below(-0.07)),
            (0.37, belt),
            (0.44, belt),
            (0.62, below(-0.17)),
            (0.7, below(-0.06)),
            (0.77, below(-0.06)),
            (0.93, held),
        ],
    );
    stance.head = turn(-6.0, 20.0 * (ramp(0.0, 0.2, t) - ramp(0.72, 0.95, t)));
    stance
}

/// The right hand meets the gun over its shoulder, half way through.
pub fn draw(t: f32) -> Stance {
    let (empty, armed) = (Stance::relaxed(), low());
    let shoulder = (vec3(-0.3, 0.16, 0.06), turn(10.0, -105.0));
    let mut right = path(t, &[(0.0, empty.hands[1]), (0.52, shoulder), (1.0, armed.hands[1])]);
    // In an arc, clear of the shoulder.
    right.0.z += 0.26 * (ramp(0.0, 0.52, t) * PI).sin() + 0.14 * (ramp(0.52, 1.0, t) * PI).sin();
    let left = path(t, &[(0.3, empty.hands[0]), (1.0, armed.hands[0])]);
    Stance { hands: [left, right], ..empty.twisted(-16.0 * (t * PI).sin() - 8.0 * t) }
}

/// From 0, back to -0.4, out to 1 as the blow lands at 0.42, and home.
fn thrust(t: f32) -> f32 {
    ramp(0.16, 0.48, t) * 1.4 - ramp(0.0, 0.22, t) * 0.4 - ramp(0.5, 1.0, t)
}

/// It drives its gun forward, crosswise.
pub fn melee(t: f32) -> Stance {
    let thrust = thrust(t);
    let across = ramp(0.0, 0.35, t) - ramp(0.55, 1.0, t);
    let grip = ready().hands[1].0 + vec3(0.0, 0.04, 0.14) * thrust + Vec3::Z * 0.05 * across;
    let mut stance = Stance::relaxed().twisted(BLADE + 30.0 * thrust);
    stance.chest *= turn(0.0, 10.0 * thrust);
    stance.holding((grip, turn(68.0 * across, -22.0 * across)))
}

pub fn punch(t: f32) -> Stance {
    let (thrust, [left, right]) = (thrust(t), fists().hands);
    let hands = [
        (left.0 + vec3(0.06, -0.04, -0.18) * thrust, left.1),
        (
            right.0 + vec3(0.14, 0.16, 0.42) * thrust,
            turn(10.0, -44.0 + 40.0 * thrust) * roll(-60.0 * thrust),
        ),
    ];
    let stance = Stance::relaxed().twisted(-14.0 + 44.0 * thrust);
    Stance { hands, chest: stance.chest * turn(0.0, 10.0 * thrust), ..stance }
}

/// The left hand, overarm. The grenade has already left, so this is mostly follow-through.
pub fn throw(t: f32) -> Stance {
    let (cocked, swung) = (ramp(0.0, 0.2, t), ramp(0.2, 0.55, t));
    let aside = (vec3(-0.22, -0.2, 0.24), turn(8.0, 18.0));
    let mut stance = Stance::relaxed().twisted(BLADE + 26.0 * cocked - 36.0 * swung + 10.0 * t);
    let [held, raised] = ready().hands;
    let left = [
        (0.0, held),
        (0.24, (vec3(0.32, 0.27, 0.2), turn(0.0, -80.0))),
        (0.46, (vec3(0.16, 0.2, 0.61), turn(-8.0, -10.0))),
        (0.68, (vec3(0.04, -0.2, 0.5), turn(-25.0, 30.0))),
        (1.0, held),
    ];
    let right = [(0.0, raised), (0.3, aside), (0.65, aside), (1.0, raised)];
    stance.hands = [path(t, &left), path(t, &right)];
    stance
}

/// The left arm goes round a neck ahead of it, and hauls that back and round.
pub fn takedown(t: f32) -> Stance {
    let [held, raised] = ready().hands;
    let left = [
        (0.0, held),
        (0.2, (vec3(0.2, 0.14, 0.6), turn(-60.0, -10.0))),
        (0.45, (vec3(0.0, 0.08, 0.4), turn(-90.0, 0.0))),
        (0.65, (vec3(0.32, -0.12, 0.25), turn(-40.0, 20.0))),
        (1.0, held),
    ];
    let aside = (vec3(-0.28, -0.22, 0.16), turn(8.0, 35.0));
    let twist =
        BLADE - 10.0 * ramp(0.0, 0.2, t) + 55.0 * ramp(0.4, 0.65, t) - 45.0 * ramp(0.65, 1.0, t);
    let hands =
        [path(t, &left), path(t, &[(0.0, raised), (0.2, aside), (0.7, aside), (1.0, raised)])];
    Stance { hands, ..Stance::relaxed().twisted(twist) }
}

/// The torso takes most of a turn to the side, but little of one up or down: that would carry the
/// head away from where it can be shot.
pub fn look(yaw: f32, pitch: f32) -> Stance {
    let rest = turn(0.1 * yaw, 0.92 * pitch);
    Stance {
        spine: turn(0.5 * yaw, 0.0),
        chest: turn(0.4 * yaw, 0.08 * pitch),
        neck: rest,
        aim: (Vec3::ZERO, rest),
        ..Stance::relaxed()
    }
}

/// From 0 to 1 at `peak`, and slowly back.
fn jolt(peak: f32, t: f32) -> f32 {
    ramp(0.0, peak, t) - ramp(peak, 1.0, t)
}

pub fn flinch(t: f32) -> Stance {
    let jolt = jolt(0.25, t);
    Stance {
        spine: turn(0.0, -3.0 * jolt),
        chest: turn(9.0 * jolt, -6.0 * jolt),
        head: turn(-8.0 * jolt, -14.0 * jolt),
        ..Stance::relaxed()
    }
}

pub fn recoil(t: f32) -> Stance {
    let jolt = jolt(0.2, t);
    Stance {
        chest: turn(-2.0 * jolt, -1.5 * jolt),
        aim: (Vec3::NEG_Z * 0.03 * jolt, turn(2.0 * jolt, -2.5 * jolt)),
        ..Stance::relaxed()
    }
}

/// Goes through places, each with its time, and pauses at each.
fn path(t: f32, keys: &[(f32, Place)]) -> Place {
    keys.array_windows().fold(keys[0].1, |place, [(from, _), (to, next)]| {
        let share = ramp(*from, *to, t);
        (place.0.lerp(next.0, share), place.1.slerp(next.1, share))
    })
}
