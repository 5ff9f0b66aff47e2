//! An open field strewn with cover: for the benchmark, and for watching two hundred NPCs fight.

use std::ops::RangeInclusive;

use ai::Random;
use engine_core::map::MapWriter;
use glam::IVec2;

use super::{SUN, point};

/// Half the side of a field of 100 m, in map units, and the obstacles that it has.
pub const HALF: i32 = 1600;
const OBSTACLES: i32 = 150;
/// Of four, on each side.
const SQUADS: i32 = 25;
/// The height of the gallery.
const GALLERY: i32 = 320;

/// Each kind of obstacle's length, its thickness and height, and its material.
const KINDS: [(RangeInclusive<i32>, i32, i32, &str); 4] = [
    (64..=144, 16, 40, "hazard"),
    (64..=144, 16, 40, "wall"),
    (64..=128, 64, 64, "crate"),
    (96..=192, 16, 96, "wall"),
];

/// A walled square with as many obstacles as its area calls for. They stay clear of each other.
/// Returns their least and greatest corners too.
pub fn field(half: i32) -> (MapWriter, Vec<[IVec2; 2]>) {
    let (mut map, outer) =
        (MapWriter::new(&[("message", "Battlefield"), ("ai_sleep", "0")]), half + 16);
    map.block([-outer, -outer, -32], [outer, outer, 0], "floor");
    for side in [-outer, half] {
        map.block([side, -outer, 0], [side + 16, outer, 128], "wall").block(
            [-half, side, 0],
            [half, side + 16, 128],
            "wall",
        );
    }
    let (mut random, mut placed) = (Random::new(1, 0), Vec::<[IVec2; 2]>::new());
    let mut on_grid = |range: RangeInclusive<i32>| {
        random.between(*range.start() as f32..*range.end() as f32 + 15.0) as i32 / 16 * 16
    };
    let count = (OBSTACLES as f32 * (half as f32 / HALF as f32).powi(2)).round() as usize;
    while placed.len() < count {
        let (lengths, thickness, height, material) = KINDS[placed.len() % KINDS.len()].clone();
        let size = IVec2::new(thickness, on_grid(lengths));
        let size = if on_grid(0..=32) == 0 { IVec2::new(size.y, size.x) } else { size };
        let min = IVec2::from(size.to_array().map(|it| on_grid(64 - half..=half - 80 - it)));
        let is_apart = |[low, high]: &[IVec2; 2]| {
            min.cmpgt(high + 48).any() || (min + size).cmplt(low - 48).any()
        };
        if placed.iter().all(is_apart) {
            map.block(min.extend(0).into(), (min + size).extend(height).into(), material);
            placed.push([min, min + size]);
        }
    }
    (map, placed)
}

/// Two armies face each other, and the player watches from a gallery as a bystander.
pub fn map() -> String {
    let ((mut map, obstacles), [south, north]) = (field(HALF), [-HALF - 144, -HALF - 16]);
    map.block([-256, south, -32], [256, north, GALLERY], "wall");
    for x in [-256, 240] {
        map.block([x, south, GALLERY], [x + 16, north, GALLERY + 24], "hazard");
    }
    map.block([-240, south, GALLERY], [240, south + 16, GALLERY + 24], "hazard")
        .entity("light_environment", &SUN);
    point(&mut map, "info_player_start", [0, north - 24, GALLERY + 24], &[("angle", "90")]);
    let neutral = [("auto", "1"), ("OnTrigger", "player,SetFaction,bystanders")];
    point(&mut map, "logic_relay", [64, north - 64, GALLERY + 24], &neutral);

    let mut taken = Vec::<IVec2>::new();
    for (class, side, angle) in [("npc_grunt", -1, "0"), ("npc_rebel", 1, "180")] {
        for soldier in 0..4 * SQUADS {
            let (squad, place) = (soldier / 4, soldier % 4);
            let (rank, file) = (squad % 3, squad / 3);
            let at = [
                side * (400 + 320 * rank + 48 * (place % 2)),
                -1400 + 320 * file + 96 * rank + 48 * (place / 2),
                24,
            ];
            let is_clear = |it: &IVec2| {
                obstacles
                    .iter()
                    .all(|[low, high]| it.cmplt(low - 20).any() || it.cmpgt(high + 20).any())
            };
            let mut behind = (0..).map(|step| IVec2::new(at[0] + side * 8 * step, at[1]));
            let is_free = |it: &IVec2| {
                is_clear(it) && taken.iter().all(|other| (other - it).abs().max_element() >= 32)
            };
            let at = behind.find(is_free).expect("the obstacles end");
            taken.push(at);
            point(
                &mut map,
                class,
                at.extend(24).into(),
                &[("angle", angle), ("squad", &format!("{}{squad}", &class[4..]))],
            );
        }
    }
    map.finish()
}
