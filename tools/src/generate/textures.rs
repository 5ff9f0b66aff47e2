//! Tiling textures, each a colour as a function of the texel. Maps use them at 4 texels to a unit.

use std::io::Cursor;

use anyhow::Result;
use glam::{IVec2, Vec2, Vec3, vec2, vec3};
use image::{ImageFormat, RgbImage};

/// Texels across a tile.
const SIZE: f32 = 512.0;

/// Gives sRGB from 0 to 1.
type Painter = fn(Vec2) -> Vec3;

const TEXTURES: [(&str, Painter); 12] = [
    ("lava", |at| {
        vec3(0.75, 0.1, 0.02).lerp(vec3(1.0, 0.7, 0.1), ramp(noise(at, IVec2::splat(9)), -0.2, 0.9))
    }),
    ("wall", |at| cast_panels(at, vec3(0.8, 0.77, 0.72))),
    ("paint_orange", |at| cast_panels(at, vec3(0.88, 0.45, 0.14))),
    ("paint_teal", |at| cast_panels(at, vec3(0.13, 0.53, 0.56))),
    ("floor", |at| vec3(0.58, 0.565, 0.54) * concrete(at) * slabs(at, Vec2::splat(256.0), 0.09)),
    ("stand_in", |at| Vec3::splat(0.74) * concrete(at) * slabs(at, vec2(256.0, 128.0), 0.1)),
    ("metal", metal),
    ("crate", cargo),
    ("hazard", hazard),
    ("door", door),
    ("lamp", |at| vec3(1.0, 0.93, 0.8) * slabs(at, Vec2::splat(64.0), 0.0)),
    ("glass", |_| vec3(0.55, 0.75, 0.8)),
];

pub fn all() -> Result<Vec<(&'static str, Vec<u8>)>> {
    let png = |(name, paint): (&'static str, Painter)| {
        let image = RgbImage::from_fn(SIZE as u32, SIZE as u32, |x, y| {
            (paint(vec2(x as f32, y as f32) + 0.5) * 255.0).round().as_u8vec3().to_array().into()
        });
        let mut bytes = Cursor::new(Vec::new());
        image.write_to(&mut bytes, ImageFormat::Png)?;
        Ok((name, bytes.into_inner()))
    };
    TEXTURES.into_iter().map(png).collect()
}

/// From -1 to 1, the same for the same cell.
fn hash(cell: IVec2) -> f32 {
    fastrand::Rng::with_seed((cell.x as u64) << 32 ^ cell.y as u32 as u64).f32() * 2.0 - 1.0
}

/// Smooth noise from -1 to 1, with this many bumps across and down a tile.
fn noise(at: Vec2, bumps: IVec2) -> f32 {
    let place = at / SIZE * bumps.as_vec2();
    let (cell, t) = (place.floor().as_ivec2(), place.fract_gl().map(|t| t * t * (3.0 - 2.0 * t)));
    let corner = |x, y| hash((cell + IVec2::new(x, y)).rem_euclid(bumps) + bumps * 7);
    let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * t.x;
    row(0) + (row(1) - row(0)) * t.y
}

/// 0 below `from`, rising to 1 at `to`.
fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// The brightness of stains and grain, around 1.
fn concrete(at: Vec2) -> f32 {
    let octaves = [(4, 0.03), (9, 0.025), (22, 0.018), (64, 0.014), (256, 0.022)];
    let pits = ramp(noise(at, IVec2::splat(150)), 0.86, 1.0);
    1.0 + octaves.iter().map(|&(bumps, depth)| depth * noise(at, IVec2::splat(bumps))).sum::<f32>()
        - 0.12 * pits
}

/// The brightness of a grid of slabs with dark joints and chamfers, each off by up to `variety`.
fn slabs(at: Vec2, size: Vec2, variety: f32) -> f32 {
    let within = at.rem_euclid(size);
    let (lit_edge, shaded_edge) = (within.min_element(), (size - within).min_element());
    let edge = lit_edge.min(shaded_edge);
    let chamfer = 0.07 * (ramp(shaded_edge, 3.0, 5.0) - ramp(lit_edge, 3.0, 5.0));
    let tone = 1.0 + variety * 0.5 * hash((at / size).floor().as_ivec2());
    tone * (0.55 + 0.4 * ramp(edge, 0.8, 2.2) + 0.05 * ramp(edge, 0.0, 22.0) + chamfer)
}

/// The brightness of a round hole in the middle of each cell.
fn holes(at: Vec2, cell: Vec2, radius: f32) -> f32 {
    let from_middle = at.rem_euclid(cell) - cell / 2.0;
    let inside = 1.0 - ramp(from_middle.length(), radius - 1.0, radius + 1.0);
    1.0 - inside * (0.35 - 0.2 * from_middle.y / radius)
}

fn cast_panels(at: Vec2, colour: Vec3) -> Vec3 {
    let streaks = 1.0 + 0.02 * noise(at, IVec2::new(48, 3));
    colour
        * concrete(at)
        * streaks
        * slabs(at, vec2(512.0, 256.0), 0.06)
        * holes(at, vec2(SIZE / 3.0, 128.0), 4.0)
}

fn brushed(at: Vec2) -> f32 {
    1.0 + 0.035 * noise(at, IVec2::new(6, 200)) + 0.05 * noise(at, IVec2::splat(7))
}

fn metal(at: Vec2) -> Vec3 {
    vec3(0.27, 0.29, 0.32) * brushed(at) * slabs(at, Vec2::splat(256.0), 0.08)
}

/// Fits a crate of 64 units.
fn cargo(at: Vec2) -> Vec3 {
    let within = at.rem_euclid(Vec2::splat(256.0));
    let edge = within.min(256.0 - within).min_element();
    if edge < 20.0 {
        return metal(at) * holes(at, Vec2::splat(256.0 / 12.0), 2.5);
    }
    let rib = (within.x / 256.0 * 7.0 * std::f32::consts::TAU).sin().clamp(-0.6, 0.6);
    let is_label = (within - vec2(78.0, 70.0)).abs().cmplt(vec2(34.0, 14.0)).all();
    let paint = if is_label { Vec3::splat(0.88) } else { vec3(0.3, 0.42, 0.52) };
    paint * brushed(at) * (1.0 + 0.14 * rib) * (0.65 + 0.35 * ramp(edge, 20.0, 32.0))
}

fn hazard(at: Vec2) -> Vec3 {
    let stripe = ramp(((at.x + at.y).rem_euclid(64.0) - 32.0).abs(), 15.0, 17.0);
    Vec3::splat(0.15).lerp(vec3(0.92, 0.72, 0.14), stripe) * concrete(at)
}

/// Its foot is at the bottom of the tile.
fn door(at: Vec2) -> Vec3 {
    match SIZE - at.y {
        ..48.0 => hazard(at),
        200.0..240.0 => vec3(0.88, 0.45, 0.14) * brushed(at),
        _ => vec3(0.48, 0.52, 0.56) * brushed(at) * slabs(at, vec2(SIZE, 128.0), 0.05),
    }
}
