//! A walled field strewn with cover, of any size, for benchmarks and generated maps.

use std::ops::RangeInclusive;

use glam::IVec2;

use super::MapWriter;

/// Half the width of the standard 100 m field, in map units (32 to a metre).
pub const HALF: i32 = 1600;
/// Obstacles in a field of 100 m. A field of another size has the same density.
const OBSTACLES: i32 = 150;

/// Each kind of obstacle's length, thickness and height in map units, and its material.
const KINDS: [(RangeInclusive<i32>, i32, i32, &str); 4] = [
    (64..=144, 16, 40, "hazard"),
    (64..=144, 16, 40, "wall"),
    (64..=128, 64, 64, "crate"),
    (96..=192, 16, 96, "wall"),
];

/// Adds a square field that reaches `half` map units from the origin. One size always gives one
/// layout. Returns the minimum and maximum corner of each obstacle.
pub fn add_to(map: &mut MapWriter, half: i32) -> Vec<[IVec2; 2]> {
    let outer = half + 16;
    map.block([-outer, -outer, -32], [outer, outer, 0], "floor");
    for side in [-outer, half] {
        map.block([side, -outer, 0], [side + 16, outer, 128], "wall");
        map.block([-half, side, 0], [half, side + 16, 128], "wall");
    }
    // Any seed would do, but another would change the generated maps and the benchmarks.
    let scramble = |seed| fastrand::Rng::with_seed(seed).u64(..);
    let mut random = fastrand::Rng::with_seed(scramble(scramble(1)));
    // A random number from about this range, rounded toward zero to a multiple of 16.
    let mut on_grid = |range: RangeInclusive<i32>| {
        let low = *range.start() as f32;
        let high = *range.end() as f32 + 15.0;
        (low + (high - low) * random.f32()) as i32 / 16 * 16
    };
    let count = (OBSTACLES as f32 * (half as f32 / HALF as f32).powi(2)).round() as usize;
    let mut placed = Vec::<[IVec2; 2]>::new();
    while placed.len() < count {
        let (lengths, thickness, height, material) = KINDS[placed.len() % KINDS.len()].clone();
        let size = IVec2::new(thickness, on_grid(lengths));
        // About one in three lies along X, and the rest along Y.
        let size = if on_grid(0..=32) == 0 { IVec2::new(size.y, size.x) } else { size };
        let min = IVec2::from(size.to_array().map(|side| on_grid(64 - half..=half - 80 - side)));
        // A gap of over 48 units, so that an actor can pass between any two.
        let is_apart = |[low, high]: &[IVec2; 2]| {
            min.cmpgt(high + 48).any() || (min + size).cmplt(low - 48).any()
        };
        if placed.iter().all(is_apart) {
            map.block(min.extend(0).into(), (min + size).extend(height).into(), material);
            placed.push([min, min + size]);
        }
    }
    placed
}
