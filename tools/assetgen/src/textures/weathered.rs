//! The missions' materials: ground, stone, wood and worn metal.

use glam::{IVec2, Vec2, Vec3, vec2, vec3};

use super::materials::{DARK, Painter, WHITE, YELLOW, concrete, hazard, steel};
use super::patterns::*;

const RUST: Vec3 = vec3(0.42, 0.25, 0.14);
const MOSS: Vec3 = vec3(0.27, 0.38, 0.16);
const WOOD: Vec3 = vec3(0.56, 0.41, 0.26);

pub const ALL: &[(&str, Painter)] = &[
    ("rock", rock),
    ("grass", grass),
    ("snow", |at| {
        let drifts = mottle(at, &[(4, 1.0), (11, 0.4), (30, 0.12)]);
        Texel::flat(vec3(0.86, 0.89, 0.94) * (1.0 + 0.02 * drifts)).raised(7.0 * drifts)
    }),
    ("soil", |at| {
        let (distance, _, tone) = cells(at, IVec2::splat(40));
        let ground = Texel::flat(
            vec3(0.52, 0.43, 0.32) * (1.0 + mottle(at, &[(3, 0.09), (9, 0.07), (60, 0.05)])),
        );
        ground.sunk(ramp(distance, 0.3, 0.12) * ramp(tone, 0.3, 0.5), -2.5, -0.22)
    }),
    ("asphalt", |at| {
        cracked(
            at,
            Texel::flat(
                vec3(0.34, 0.34, 0.35) * (1.0 + mottle(at, &[(3, 0.08), (8, 0.05), (128, 0.06)])),
            ),
        )
    }),
    ("old_concrete", |at| {
        let boards = concrete(at, vec3(0.62, 0.61, 0.57)).panelled(at, vec2(SIZE, 64.0), 0.1);
        streaked(at, boards, DARK, 0.4)
    }),
    ("brick", |at| {
        streaked(at, courses(at, vec2(64.0, 512.0 / 24.0), vec3(0.58, 0.46, 0.33), 0.2), DARK, 0.35)
    }),
    ("stone", |at| mossy(at, courses(at, vec2(128.0, 64.0), vec3(0.52, 0.53, 0.52), 0.2), 0.45)),
    ("slate", |at| courses(at, vec2(32.0, 32.0), vec3(0.27, 0.3, 0.36), 0.25)),
    ("cobbles", |at| {
        let (near, next, tone) = cells(at, IVec2::splat(20));
        let stone =
            Texel { roughness: 0.6, ..Texel::flat(vec3(0.5, 0.49, 0.48) * (1.0 + 0.14 * tone)) };
        stone.sunk(ramp(next - near, 0.25, 0.0), 4.0, 0.55)
    }),
    ("plaster", |at| plaster(at, vec3(0.84, 0.8, 0.68))),
    ("plaster_blue", |at| plaster(at, vec3(0.5, 0.63, 0.72))),
    ("glazed_tiles", |at| streaked(at, glazed(at, vec3(0.8, 0.86, 0.84), 32.0), RUST, 0.25)),
    ("mossy_tiles", |at| mossy(at, glazed(at, vec3(0.36, 0.56, 0.52), 64.0), 0.0)),
    ("chequers", |at| {
        glazed(
            at,
            if (at / 64.0).floor().element_sum() % 2.0 == 0.0 {
                WHITE * 0.9
            } else {
                vec3(0.2, 0.3, 0.42)
            },
            64.0,
        )
    }),
    ("resin", |at| {
        cracked(
            at,
            Texel {
                roughness: 0.7 + mottle(at, &[(5, 0.25)]),
                ..Texel::flat(vec3(0.44, 0.52, 0.5) * (1.0 + mottle(at, &[(4, 0.05), (17, 0.03)])))
            },
        )
    }),
    ("carpet", |at| {
        Texel::flat(vec3(0.2, 0.36, 0.4) * (1.0 + mottle(at, &[(5, 0.06), (128, 0.06)]))).panelled(
            at,
            Vec2::splat(128.0),
            0.16,
        )
    }),
    ("planks", |at| planks(at, WOOD)),
    ("tarred_planks", |at| planks(at, vec3(0.33, 0.29, 0.26))),
    ("wood_crate", wood_crate),
    ("rust", |at| {
        rusted(at, steel(at, vec3(0.72, 0.7, 0.64)).panelled(at, vec2(256.0, 128.0), 0.08), 0.0)
    }),
    ("sheet_blue", |at| sheet(at, vec3(0.2, 0.33, 0.5))),
    ("sheet_green", |at| sheet(at, vec3(0.25, 0.46, 0.35))),
    ("sheet_ochre", |at| sheet(at, vec3(0.76, 0.58, 0.2))),
    ("sheet_grey", |at| sheet(at, vec3(0.62, 0.64, 0.65))),
    ("dark_panels", |at| {
        steel(at, vec3(0.2, 0.21, 0.26)).panelled(at, vec2(128.0, 128.0), 0.2).bolted(
            at,
            Vec2::splat(128.0),
            10.0,
        )
    }),
    ("sea", |at| {
        Texel::flat(vec3(0.07, 0.15, 0.2))
            .raised(9.0 * noise(at, IVec2::new(3, 8)) + 2.0 * noise(at, IVec2::new(9, 21)))
    }),
    ("flood", |at| Texel::flat(vec3(0.1, 0.3, 0.26)).raised(mottle(at, &[(6, 4.0)]))),
    ("glow_blue", |_| Texel::flat(vec3(0.15, 0.6, 1.0))),
    ("glow_violet", |_| Texel::flat(vec3(0.65, 0.35, 1.0))),
    ("lit_window", |at| {
        Texel::flat(DARK * 0.3).mixed(
            Texel::flat(vec3(1.0, 0.7, 0.3)),
            ramp(from_edge(at, Vec2::splat(64.0)), 3.0, 5.0),
        )
    }),
    ("chart", chart),
    ("lever", lever),
];

/// Beds of stone, split by cracks that wander.
fn rock(at: Vec2) -> Texel {
    let bent = (at + 14.0 * vec2(noise(at, IVec2::splat(9)), noise(at, IVec2::splat(7))))
        .rem_euclid(Vec2::splat(SIZE));
    let (near, next, tone) = cells(bent, IVec2::new(3, 7));
    let grain = mottle(at, &[(5, 0.07), (21, 0.06), (64, 0.04)]);
    let face = Texel::flat(vec3(0.5, 0.48, 0.45) * (1.0 + 0.08 * tone + grain))
        .raised(5.0 * tone + 16.0 * grain);
    face.sunk(ramp(next - near, 0.09, 0.0), 4.0, 0.3)
}

fn grass(at: Vec2) -> Texel {
    let dry = ramp(mottle(at, &[(3, 0.6), (8, 0.4), (30, 0.3)]), -0.4, 1.0);
    Texel::flat(
        vec3(0.33, 0.45, 0.2).lerp(vec3(0.53, 0.52, 0.29), dry)
            * (1.0 + mottle(at, &[(64, 0.07), (128, 0.09)])),
    )
}

fn cracked(at: Vec2, texel: Texel) -> Texel {
    let bent = (at + 9.0 * noise(at, IVec2::splat(17))).rem_euclid(Vec2::splat(SIZE));
    let (near, next, _) = cells(bent, IVec2::splat(3));
    texel.sunk(
        ramp(next - near, 0.018, 0.0) * ramp(noise(at, IVec2::splat(4)), -0.2, 0.3),
        1.5,
        0.5,
    )
}

/// With what the rain has washed down it.
fn streaked(at: Vec2, texel: Texel, colour: Vec3, strength: f32) -> Texel {
    let runs = ramp(0.6 * noise(at, IVec2::new(34, 2)) + noise(at, IVec2::new(5, 2)), 0.0, 1.3);
    Texel { colour: texel.colour.lerp(colour, strength * runs), ..texel }
}

/// `rarity` is from 0, for large patches, to 1, for none.
fn mossy(at: Vec2, texel: Texel, rarity: f32) -> Texel {
    let growth = mottle(at, &[(3, 0.6), (10, 0.35), (45, 0.25)]) - 0.1 * texel.height;
    texel.mixed(
        Texel::flat(MOSS * (1.0 + 0.15 * noise(at, IVec2::splat(90)))),
        0.85 * ramp(growth, rarity + 0.1, rarity + 0.5),
    )
}

fn rusted(at: Vec2, texel: Texel, rarity: f32) -> Texel {
    let decay = mottle(at, &[(4, 0.5), (14, 0.3), (50, 0.2)]) + 0.4 * noise(at, IVec2::new(26, 2));
    Texel { colour: texel.colour.lerp(RUST, 0.85 * ramp(decay, rarity, rarity + 0.5)), ..texel }
}

/// Blocks whose rows are offset by half.
fn courses(at: Vec2, size: Vec2, colour: Vec3, variety: f32) -> Texel {
    let shifted = vec2((at.x + size.x / 2.0 * (at.y / size.y).floor()) % SIZE, at.y);
    Texel::flat(colour * (1.0 + mottle(at, &[(4, 0.05), (48, 0.05)]))).panelled(
        shifted,
        size,
        variety * 1.5,
    )
}

fn plaster(at: Vec2, colour: Vec3) -> Texel {
    let fallen = ramp(mottle(at, &[(3, 0.7), (12, 0.25), (40, 0.08)]), 0.55, 0.58);
    let skin = streaked(
        at,
        Texel::flat(colour * (1.0 + mottle(at, &[(6, 0.03)]))).raised(2.0),
        DARK,
        0.16,
    );
    skin.mixed(courses(at, vec2(64.0, 32.0), vec3(0.55, 0.5, 0.43), 0.15), fallen)
}

fn glazed(at: Vec2, colour: Vec3, side: f32) -> Texel {
    let is_missing = hash((at / side).floor().as_ivec2() + 31) > 0.96;
    let tile = Texel { roughness: 0.5, ..Texel::flat(colour) }.panelled(at, Vec2::splat(side), 0.1);
    if is_missing { Texel::flat(Vec3::splat(0.42)).raised(-2.0) } else { tile }
}

fn planks(at: Vec2, colour: Vec3) -> Texel {
    let row = (at.y / 32.0).floor();
    let along = vec2((at.x + 197.0 * row) % SIZE, at.y);
    let grain = 0.09 * noise(along, IVec2::new(4, 170)) + 0.07 * noise(along, IVec2::new(3, 16));
    Texel::flat(colour * (1.0 + grain)).panelled(along, vec2(SIZE, 32.0), 0.22)
}

/// Fits a crate of 64 units.
fn wood_crate(at: Vec2) -> Texel {
    let within = at % 256.0;
    let batten = from_edge(at, Vec2::splat(256.0)).min((within.x - within.y).abs() * 0.7 + 12.0);
    let frame = Texel::flat(WOOD * 1.25 * (1.0 + 0.06 * noise(at, IVec2::splat(40))))
        .raised(4.0)
        .bolted(at, Vec2::splat(256.0), 13.0);
    frame
        .mixed(
            planks(at, WOOD * 1.1).sunk(ramp(batten, 36.0, 26.0), 0.0, 0.35),
            ramp(batten, 25.0, 27.0),
        )
        .sunk(ramp(batten, 2.5, 0.0), 3.0, 0.5)
}

fn sheet(at: Vec2, colour: Vec3) -> Texel {
    let ribs = Texel::flat(colour).sunk(ramp(zigzag(at.x, 32.0), 0.3, 0.7), 6.0, 0.18);
    rusted(at, ribs, 0.45)
}

/// A glowing map, of contours on a grid.
fn chart(at: Vec2) -> Texel {
    let height = mottle(at, &[(2, 1.0), (5, 0.3), (19, 0.03)]);
    let lines = ramp(zigzag(height, 0.4), 0.14, 0.04)
        + 0.3 * ramp(from_edge(at, Vec2::splat(64.0)), 1.5, 0.5);
    Texel::flat(
        vec3(0.02, 0.1, 0.14)
            .lerp(vec3(0.2, 0.9, 0.8), lines.min(1.0) * 0.8 + 0.3 * ramp(height, 0.0, 0.02)),
    )
}

/// One handle to a tile. Only that is bright enough to glow.
fn lever(at: Vec2) -> Texel {
    let is_in =
        |y, width, height| ramp(outside(at, vec2(256.0, y), vec2(width, height)), 1.0, -1.0);
    let plate =
        hazard(at * 0.5).tinted(0.6).mixed(Texel::flat(DARK * 0.7), is_in(256.0, 190.0, 200.0));
    plate
        .mixed(Texel::flat(DARK * 0.2), is_in(256.0, 30.0, 160.0))
        .mixed(Texel::flat(YELLOW * 1.1), is_in(150.0, 130.0, 36.0))
}
