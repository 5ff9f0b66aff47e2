//! Each tiling material, as a function of the texel.

use glam::{IVec2, Vec2, Vec3, vec2, vec3};

use super::patterns::*;

pub const ORANGE: Vec3 = vec3(0.9, 0.42, 0.08);
pub const TEAL: Vec3 = vec3(0.08, 0.55, 0.58);
pub const YELLOW: Vec3 = vec3(0.9, 0.7, 0.1);
pub const BLUE: Vec3 = vec3(0.16, 0.4, 0.74);
pub const GREEN: Vec3 = vec3(0.36, 0.62, 0.2);
pub const WHITE: Vec3 = vec3(0.88, 0.87, 0.84);
pub const DARK: Vec3 = vec3(0.24, 0.255, 0.28);
const PALE: Vec3 = vec3(0.8, 0.77, 0.7);

pub type Painter = fn(Vec2) -> Texel;

pub const ALL: [(&str, Painter); 23] = [
    ("wall", cast_panels),
    ("ribbed", ribbed),
    ("floor", paving),
    ("tiles", tiles),
    ("gravel", gravel),
    ("paint_orange", |at| painted(at, ORANGE)),
    ("paint_teal", |at| painted(at, TEAL)),
    ("paint_yellow", |at| painted(at, YELLOW)),
    ("paint_blue", |at| painted(at, BLUE)),
    ("paint_green", |at| painted(at, GREEN)),
    ("paint_white", |at| painted(at, WHITE)),
    ("metal", |at| {
        steel(at, DARK).panelled(at, vec2(256.0, 256.0), 0.1).bolted(at, Vec2::splat(256.0), 12.0)
    }),
    ("tread", tread),
    ("vent", vent),
    ("windows", windows),
    ("crate", cargo),
    ("hazard", hazard),
    ("door", door),
    ("button", button),
    ("lamp", |_| Texel::flat(vec3(1.0, 0.95, 0.86))),
    ("glass", |_| Texel::flat(vec3(0.25, 0.55, 0.62))),
    ("lava", |at| {
        let heat = ramp(mottle(at, &[(6, 0.8), (14, 0.3)]), -0.2, 0.9);
        Texel::flat(vec3(0.75, 0.1, 0.02).lerp(vec3(1.0, 0.7, 0.1), heat))
    }),
    ("stand_in", |at| concrete(at, Vec3::splat(0.76)).panelled(at, vec2(256.0, 128.0), 0.1)),
];

pub fn concrete(at: Vec2, colour: Vec3) -> Texel {
    let stains = mottle(at, &[(3, 0.018), (7, 0.018), (19, 0.014), (53, 0.011), (150, 0.009)]);
    let pits = ramp(noise(at, IVec2::splat(170)) + 0.25 * noise(at, IVec2::splat(5)), 0.93, 1.1);
    Texel::flat(colour * (1.0 + stains)).raised(mottle(at, &[(90, 0.05)])).sunk(pits, 0.8, 0.16)
}

/// With the holes of the ties that held its mould, and the rain's marks under each joint.
fn cast_panels(at: Vec2) -> Texel {
    let size = vec2(512.0, 256.0);
    let rain =
        ramp(noise(at, IVec2::new(44, 2)), 0.0, 1.0) * ramp(at.y % size.y, 150.0, 0.0).powi(2);
    let tie = ramp(from_middle(at, vec2(SIZE / 3.0, 128.0)), 4.6, 2.4);
    concrete(at, PALE).tinted(1.0 - 0.06 * rain).sunk(tie, 2.2, 0.26).panelled(at, size, 0.05)
}

fn ribbed(at: Vec2) -> Texel {
    let groove = ramp(zigzag(at.x, 32.0), 0.5, 0.2);
    concrete(at, PALE * 0.97).sunk(groove, 5.0, 0.17).panelled(at, Vec2::splat(SIZE), 0.0)
}

/// Slabs whose rows are offset by half.
fn paving(at: Vec2) -> Texel {
    let shifted = vec2((at.x + 128.0 * (at.y / 128.0).floor()) % SIZE, at.y);
    let worn = ramp(mottle(at, &[(5, 0.7), (13, 0.4)]), 0.1, 0.9);
    let slab = Texel { roughness: 1.0 - 0.25 * worn, ..concrete(at, vec3(0.605, 0.585, 0.53)) };
    slab.panelled(shifted, vec2(256.0, 128.0), 0.075)
}

fn tiles(at: Vec2) -> Texel {
    let polish = 0.8 + mottle(at, &[(4, 0.12), (11, 0.08)]);
    let tile = Texel::flat(vec3(0.6, 0.615, 0.63) * (1.0 + mottle(at, &[(6, 0.02), (40, 0.012)])));
    Texel { roughness: polish, ..tile }.panelled(at, Vec2::splat(128.0), 0.07)
}

fn gravel(at: Vec2) -> Texel {
    // A quarter of the tile, repeated, keeps the file small.
    let (distance, _, tone) = cells(at * 2.0, IVec2::splat(32));
    Texel::flat(vec3(0.6, 0.56, 0.5) * (1.0 + 0.16 * tone)).sunk(distance * distance, 6.0, 0.5)
}

fn painted(at: Vec2, colour: Vec3) -> Texel {
    let size = Vec2::splat(256.0);
    let fading = ramp(noise(at, IVec2::new(30, 2)) + noise(at, IVec2::splat(4)), -1.0, 2.0);
    let chip = ramp(mottle(at, &[(12, 2.5), (70, 2.0)]) - from_edge(at, size) * 0.5, 0.6, 1.2);
    let paint = Texel::flat(colour.lerp(PALE, 0.05 * fading + 0.7 * chip));
    paint.panelled(at, size, 0.035).bolted(at, size, 14.0)
}

pub fn steel(at: Vec2, colour: Vec3) -> Texel {
    let brushing = 0.02 * noise(at, IVec2::new(4, 128)) + mottle(at, &[(6, 0.04)]);
    Texel { roughness: 0.88 + 2.0 * brushing, ..Texel::flat(colour * (1.0 + brushing)) }
}

/// Plate with raised lozenges, each across its neighbours.
fn tread(at: Vec2) -> Texel {
    let (cell, within) = ((at / 16.0).floor(), at % 16.0 - 8.0);
    let lean = if (cell.x + cell.y) % 2.0 == 0.0 { 1.0 } else { -1.0 };
    let lozenge = vec2((within.x + within.y * lean) / 10.0, (within.x - within.y * lean) / 3.2);
    let plate =
        Texel::flat(vec3(0.4, 0.415, 0.44)).sunk(ramp(lozenge.length(), 1.1, 0.5), -1.6, -0.22);
    plate.panelled(at, Vec2::splat(256.0), 0.1)
}

fn vent(at: Vec2) -> Texel {
    let (size, slat) = (Vec2::splat(128.0), at.y % 16.0 / 16.0);
    let louvre = Texel::flat(DARK * (0.3 + 1.3 * ramp(slat, 0.2, 0.6))).raised(slat * 9.0 - 10.0);
    Texel::flat(DARK * 1.3).mixed(louvre, ramp(from_edge(at, size), 7.0, 9.0))
}

/// Dark panes, each a little out of true, so that each mirrors a different part of the sky.
fn windows(at: Vec2) -> Texel {
    let size = vec2(128.0, 256.0);
    let pane = (at / size).floor().as_ivec2();
    let within = at % size - size / 2.0;
    let glass = Texel {
        colour: vec3(0.3, 0.42, 0.5) * (1.0 + 0.16 * hash(pane)),
        height: within.dot(vec2(hash(pane + 5), hash(pane + 9))) * 0.035 - 3.0,
        roughness: 0.25,
    };
    Texel::flat(DARK * 0.8).mixed(glass, ramp(from_edge(at, size), 4.0, 6.0))
}

/// Fits a crate of 64 units.
fn cargo(at: Vec2) -> Texel {
    let size = Vec2::splat(256.0);
    let (within, edge) = (at % size, from_edge(at, size));
    let is_in =
        |x, y, width, height| ramp(outside(within, vec2(x, y), vec2(width, height)), 0.7, -0.7);
    let ribs = ramp(zigzag(within.x - 18.0, 44.0), 0.35, 0.65) * ramp(edge, 26.0, 34.0);
    let code =
        f32::from(hash(IVec2::new(within.x as i32 / 2, 3)) > 0.0) * is_in(186.0, 62.0, 22.0, 7.0);
    let side = steel(at, vec3(0.25, 0.42, 0.58))
        .mixed(Texel::flat(WHITE), is_in(128.0, 188.0, 128.0, 11.0))
        .sunk(ribs, 6.0, 0.1)
        .mixed(Texel::flat(WHITE * (1.0 - 0.8 * code)).raised(1.0), is_in(186.0, 62.0, 29.0, 14.0))
        .sunk(ramp(edge, 27.0, 16.0), 0.0, 0.3);
    let corner = ramp(within.min(size - within).max_element(), 42.0, 40.0);
    let frame = steel(at, DARK).raised(4.0).sunk(corner, -2.0, -0.5).bolted(at, size, 9.0);
    frame.mixed(side, ramp(edge, 15.0, 19.0)).sunk(ramp(edge, 3.0, 0.0), 3.0, -0.3)
}

pub fn hazard(at: Vec2) -> Texel {
    let stripe = ramp(zigzag(at.x + at.y, 64.0), 0.47, 0.53);
    let scuff = ramp(mottle(at, &[(9, 0.6), (60, 0.5)]), 0.6, 0.9);
    Texel::flat(Vec3::splat(0.16).lerp(YELLOW, stripe).lerp(PALE * 0.7, 0.5 * scuff))
}

/// One roundel to a tile. Only that is bright enough to glow.
fn button(at: Vec2) -> Texel {
    let far = from_middle(at, Vec2::splat(SIZE));
    let lit = ramp(far, 124.0, 118.0) + ramp((far - 180.0).abs(), 14.0, 10.0);
    Texel::flat(DARK * 0.5).mixed(Texel::flat(vec3(0.25, 0.95, 0.4)), lit)
}

/// Its foot is at the bottom of the tile, and each leaf is 192 texels wide.
fn door(at: Vec2) -> Texel {
    let (up, leaf) = (SIZE - at.y, steel(at, vec3(0.62, 0.65, 0.68)));
    let recess = |middle: f32, half: f32| ramp((up - middle).abs() - half, 2.0, -2.0);
    let ribs = ramp(zigzag(up, 24.0), 0.4, 0.2) * recess(112.0, 48.0);
    leaf.mixed(hazard(at), recess(0.0, 40.0))
        .mixed(Texel::flat(ORANGE), recess(212.0, 20.0))
        .sunk(ribs, 3.0, 0.25)
        .sunk(recess(304.0, 44.0), 3.0, 0.12)
        .sunk(recess(44.0, 1.0) + recess(188.0, 1.0) + recess(236.0, 1.0), 3.0, 0.6)
}
