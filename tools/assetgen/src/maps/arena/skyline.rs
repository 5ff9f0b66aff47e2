//! The station beyond the walls, so that the yard is somewhere.

use crate::maps::dressing::Dresser;

/// The height of a storey.
const STOREY: i32 = 128;

pub fn add(dresser: &mut Dresser) {
    tower(dresser, [1440, 360], [288, 320], 6, "paint_orange");
    tower(dresser, [1536, -800], [352, 384], 4, "paint_yellow");
    tower(dresser, [-80, 800], [512, 288], 4, "paint_teal");
    tower(dresser, [-1120, 520], [288, 288], 5, "paint_teal");
    dresser
        .prop("dish", [1712, -608, 544], 150, 5.0)
        .prop("dish", [-976, 664, 672], 320, 3.0)
        .prop("dish", [300, 900, 544], 250, 1.8)
        .prop("cooler", [60, 830, 544], 270, 2.0);
    for (x, y, height) in [(1480, 400, 288), (1520, 420, 176), (1480, 620, 224)] {
        dresser.block([x, y, 800], [x + 6, y + 6, 800 + height], "paint_white");
    }
}

/// A glazed block between corner piers, with a painted stair shaft. What the walls hide is left out.
pub fn tower(
    dresser: &mut Dresser,
    [x, y]: [i32; 2],
    [width, depth]: [i32; 2],
    storeys: i32,
    paint: &'static str,
) {
    let (east, north, top) = (x + width, y + depth, storeys * STOREY);
    let mut slab = |margin: i32, low: i32, high: i32, material| {
        dresser.block(
            [x - margin, y - margin, low],
            [east + margin, north + margin, high],
            material,
        );
    };
    slab(0, -32, 2 * STOREY, "ribbed");
    for floor in (2..storeys).map(|storey| storey * STOREY) {
        slab(-12, floor, floor + 64, "windows");
        slab(0, floor + 64, floor + STOREY, "wall");
    }
    slab(10, top, top + 24, "wall");
    slab(12, top + 24, top + 32, "metal");
    for (left, near) in
        [(x - 4, y - 4), (east - 28, y - 4), (x - 4, north - 28), (east - 28, north - 28)]
    {
        dresser.block([left, near, -32], [left + 32, near + 32, top], "wall");
    }
    let shaft_x = x + width * 2 / 3 - 32;
    let shaft_y = y + depth / 3 - 32;
    dresser.block([x - 20, shaft_y, -32], [x + 48, shaft_y + 64, top + 72], paint).block(
        [shaft_x, y - 20, -32],
        [shaft_x + 64, y + 48, top + 72],
        paint,
    );
}
