//! Marks for floors and walls. Each is a colour and an opacity, at a place from -1 to 1.

use glam::{IVec2, Vec2, Vec3, Vec4, vec2, vec3};

use super::patterns::*;

/// Texels across each.
pub const SIDE: u32 = 256;

type Painter = fn(Vec2) -> Vec4;

pub const ALL: [(&str, Painter); 9] = [
    ("mark_scorch", |at| Vec3::splat(0.04).extend(0.95 * blot(at, 0.9, 0.8))),
    ("mark_oil", |at| vec3(0.06, 0.05, 0.05).extend(0.8 * blot(at, 0.65, 0.08))),
    ("mark_puddle", |at| vec3(0.14, 0.19, 0.23).extend(0.85 * blot(at, 0.7, 0.06))),
    ("mark_moss", |at| {
        (vec3(0.27, 0.4, 0.15) * (1.0 + 0.2 * grain(at, 50))).extend(blot(
            at + 0.1 * grain(at, 40),
            0.75,
            0.3,
        ))
    }),
    ("mark_soil", |at| {
        (vec3(0.47, 0.39, 0.29) * (1.0 + 0.1 * grain(at, 50))).extend(blot(
            at + 0.06 * grain(at, 40),
            0.85,
            0.45,
        ))
    }),
    ("mark_snow", |at| vec3(0.9, 0.92, 0.96).extend(blot(at + 0.05 * grain(at, 30), 0.75, 0.2))),
    ("mark_drips", |at| {
        let length = 0.3 + 0.7 * noise(texels(at).with_y(0.0), IVec2::new(22, 1));
        vec3(0.16, 0.11, 0.07).extend(0.7 * ramp(at.y, length, -1.0) * ramp(at.x.abs(), 1.0, 0.5))
    }),
    ("mark_shots", |at| {
        let (distance, _, tone) = cells(texels(at), IVec2::splat(7));
        let is_hit = f32::from(tone > 0.1 && at.length() < 0.85);
        Vec3::splat(0.05 + 0.5 * ramp(distance, 0.07, 0.11))
            .extend(is_hit * ramp(distance + 0.06 * grain(at, 70), 0.22, 0.12))
    }),
    ("mark_tally", |at| {
        // Days, in fives.
        let within = (at * vec2(2.0, 2.5)).rem_euclid(Vec2::ONE) + 0.02 * grain(at, 12);
        let upright =
            ramp(zigzag(within.x, 0.16), 0.7, 0.85) * f32::from(within.x < 0.64 && within.y < 0.7);
        let across =
            ramp((within.y - 0.1 - 0.7 * within.x).abs(), 0.04, 0.02) * f32::from(within.x < 0.7);
        Vec3::splat(0.1).extend(upright.max(across) * f32::from(at.y.abs() < 0.8))
    }),
];

fn texels(at: Vec2) -> Vec2 {
    (at + 1.0) * SIZE / 2.0
}

fn grain(at: Vec2, bumps: i32) -> f32 {
    noise(texels(at), IVec2::splat(bumps))
}

/// 1 inside a ragged round shape, and 0 outside.
fn blot(at: Vec2, radius: f32, softness: f32) -> f32 {
    let far = at.length() + 0.22 * grain(at, 4) + 0.08 * grain(at, 11);
    ramp(far, radius, radius - softness) * ramp(at.abs().max_element(), 1.0, 0.9)
}
