//! The arena, as it is played. Its looks are in `looks` and `skyline`.

mod looks;
mod skyline;

use engine_core::map::MapWriter;

use super::{SUN, point};

/// A guard room opens on a yard, with a terrace to the north, a colonnade to the south and a hall beyond.
pub fn map() -> String {
    with(garrison)
}

/// The same place, with waves in place of its garrison.
pub fn survival() -> String {
    with(|map| {
        point(map, "info_player_start", [0, -160, 24], &[]);
        point(map, "game_survival", [0, -100, 8], &[]);
        for at in
            [[-832, 100, 24], [-832, -100, 24], [1200, 60, 24], [1200, -300, 24], [980, 190, 24]]
        {
            point(map, "encounter_spawn", at, &[("tag", "survival")]);
        }
        point(map, "item_shield", [0, -160, 8], &[]);
    })
}

fn with(population: fn(&mut MapWriter)) -> String {
    let mut map = MapWriter::new(&[("message", "Relay yard"), ("stealth_light", "1")]);
    map.block([-912, -656, -32], [1296, 656, 0], "floor");
    guard_room(&mut map);
    yard(&mut map);
    terrace(&mut map);
    colonnade(&mut map);
    hall(&mut map);
    let lamps = [
        (-800, 0, 144),
        (-608, 0, 144),
        (912, -320, 208),
        (912, 128, 208),
        (1168, -320, 208),
        (1168, 128, 208),
    ];
    for (x, y, ceiling) in lamps {
        map.block([x - 20, y - 36, ceiling - 4], [x + 20, y + 36, ceiling], "metal").block(
            [x - 16, y - 32, ceiling - 6],
            [x + 16, y + 32, ceiling - 4],
            "lamp",
        );
    }

    for (x, y, ceiling) in lamps {
        point(
            &mut map,
            "light",
            [x, y, ceiling - 20],
            &[("light", if x < 0 { "310" } else { "340" }), ("_color", "255 243 226")],
        );
    }
    map.entity("light_environment", &SUN);
    double_door(&mut map, -508, 0);
    double_door(&mut map, 772, -320);
    population(&mut map);
    supplies(&mut map);
    looks::add(&mut map);
    map.finish()
}

fn garrison(map: &mut MapWriter) {
    point(map, "info_player_start", [-832, 0, 24], &[]);
    point(map, "npc_companion", [-720, 88, 24], &[("targetname", "ally"), ("angle", "200")]);
    for (squad, origin, angle) in [
        ("yard", [224, -40, 24], "170"),
        ("yard", [352, -300, 24], "120"),
        ("yard", [420, 170, 24], "200"),
        ("yard", [240, 450, 120], "230"),
        ("hall", [1120, -200, 24], "180"),
        ("hall", [1200, 60, 24], "180"),
        ("hall", [980, 190, 24], "270"),
    ] {
        point(map, "npc_grunt", origin, &[("squad", squad), ("angle", angle)]);
    }
    point(map, "npc_brawler", [1240, -60, 24], &[("squad", "hall"), ("wander_home_radius", "4")]);
}

fn supplies(map: &mut MapWriter) {
    for origin in [[-560, -150, 8], [690, 590, 104], [-420, -580, 8], [1230, -400, 8]] {
        point(map, "item_health", origin, &[]);
    }
    for origin in [[-620, -150, 8], [-40, 590, 104], [680, -580, 56], [1230, 210, 8]] {
        point(map, "item_ammo", origin, &[]);
    }
}

/// A wall 16 thick that runs north from `y[0]` to `y[1]`, with a framed doorway at each of `doorways`.
fn wall_with_doorways(
    map: &mut MapWriter,
    x: i32,
    y: [i32; 2],
    height: i32,
    doorways: &[i32],
    paint: &str,
) {
    let edges: Vec<i32> = [y[0]]
        .into_iter()
        .chain(doorways.iter().flat_map(|at| [at - 56, at + 56]))
        .chain([y[1]])
        .collect();
    for [from, to] in edges.as_chunks().0 {
        map.block([x, *from, 0], [x + 16, *to, 128], paint);
    }
    map.block([x, y[0], 128], [x + 16, y[1], height], "wall");
    for at in doorways {
        map.block([x - 4, at - 56, 0], [x + 20, at - 48, 96], "metal")
            .block([x - 4, at + 48, 0], [x + 20, at + 56, 96], "metal")
            .block([x - 4, at - 56, 96], [x + 20, at + 56, 108], "hazard")
            .block([x, at - 56, 108], [x + 16, at + 56, 128], paint);
    }
}

fn double_door(map: &mut MapWriter, x: i32, y: i32) {
    for (from, angle) in [(y, "90"), (y - 48, "270")] {
        map.entity("func_door", &[("angle", angle), ("speed", "120"), ("lip", "2")]).block(
            [x, from, 0],
            [x + 8, from + 48, 96],
            "door",
        );
    }
}

fn cargo(map: &mut MapWriter, places: &[[i32; 3]]) {
    for &[x, y, z] in places {
        map.block([x, y, z], [x + 64, y + 64, z + 64], "crate");
    }
}

/// Waist-high cover.
fn barrier(map: &mut MapWriter, [x, y, z]: [i32; 3], [width, depth]: [i32; 2]) {
    map.block([x - 2, y - 2, z], [x + width + 2, y + depth + 2, z + 6], "metal")
        .block([x, y, z + 6], [x + width, y + depth, z + 30], "wall")
        .block([x, y, z + 30], [x + width, y + depth, z + 38], "hazard");
}

fn guard_room(map: &mut MapWriter) {
    map.block([-912, -208, 0], [-896, 208, 144], "paint_teal")
        .block([-896, -208, 0], [-512, -192, 144], "paint_white")
        .block([-896, 192, 0], [-512, 208, 144], "paint_white")
        .block([-912, -208, 144], [-512, 208, 160], "wall")
        .block([-712, -192, 128], [-696, 192, 144], "metal")
        .block([-712, -192, 0], [-696, -184, 128], "metal")
        .block([-712, 184, 0], [-696, 192, 128], "metal");
    cargo(map, &[[-896, 128, 0], [-896, -192, 0], [-576, 128, 0]]);
    wall_with_doorways(map, -512, [-656, 656], 224, &[0], "paint_teal");
}

fn yard(map: &mut MapWriter) {
    map.block([-496, -656, 0], [768, -640, 224], "wall")
        .block([-496, 640, 0], [768, 656, 224], "wall")
        .block([-516, -660, 224], [-492, 660, 232], "metal")
        .block([-492, -660, 224], [768, -636, 232], "metal")
        .block([-492, 636, 224], [768, 660, 232], "metal");
    // The relay mast.
    map.block([48, 48, 0], [176, 176, 12], "metal")
        .block([64, 64, 12], [160, 160, 128], "paint_orange")
        .block([56, 56, 128], [168, 168, 140], "metal");
    for (x, y) in [(80, 80), (80, 138), (138, 80), (138, 138)] {
        map.block([x, y, 140], [x + 6, y + 6, 520], "metal");
    }
    for z in [220, 320, 420, 520] {
        map.block([76, 76, z], [148, 148, z + 6], "metal");
    }
    map.block([108, 108, 526], [116, 116, 600], "paint_orange");

    for (corner, size) in [
        ([-320, -150, 0], [20, 112]),
        ([-270, 90, 0], [20, 112]),
        ([-40, -230, 0], [20, 128]),
        ([290, 60, 0], [20, 112]),
        ([170, -150, 0], [112, 20]),
        ([520, -140, 0], [20, 128]),
    ] {
        barrier(map, corner, size);
    }
    cargo(
        map,
        &[
            [-192, -384, 0],
            [-128, -384, 0],
            [-128, -384, 64],
            [-128, 192, 0],
            [384, -256, 0],
            [576, 256, 0],
            [640, 256, 0],
            [640, 256, 64],
            [-448, 320, 0],
        ],
    );
}

fn terrace(map: &mut MapWriter) {
    map.block([-96, 384, 0], [768, 640, 88], "paint_orange").block(
        [-96, 380, 88],
        [768, 640, 96],
        "floor",
    );
    for step in 0..8 {
        let x = -288 + step * 24;
        map.block([x, 480, 0], [x + 24, 640, 12 * (step + 1)], "floor");
        // A second flight, down into the yard.
        let y = 188 + step * 24;
        map.block([464, y, 0], [560, y + 24, 12 * (step + 1)], "floor");
    }
    for x in [-80, 120, 320, 600] {
        barrier(map, [x, 388, 96], [120, 14]);
    }
}

fn colonnade(map: &mut MapWriter) {
    map.block([-496, -640, 160], [768, -464, 172], "wall").block(
        [-496, -464, 152],
        [768, -456, 176],
        "paint_teal",
    );
    for x in (-368..768).step_by(208) {
        map.block([x, -492, 0], [x + 28, -464, 160], "ribbed").block(
            [x - 3, -495, 0],
            [x + 31, -461, 10],
            "metal",
        );
    }
    map.ramp([400, -640, -8], [560, -500, 48], [0, 48], "tread").block(
        [560, -640, 0],
        [768, -500, 48],
        "tread",
    );
}

fn hall(map: &mut MapWriter) {
    wall_with_doorways(map, 768, [-656, 656], 288, &[-320, 96], "paint_orange");
    map.block([764, -660, 288], [788, 660, 296], "metal")
        .block([784, -464, 0], [1280, -448, 208], "wall")
        .block([784, 256, 0], [1280, 272, 208], "wall")
        .block([1280, -464, 0], [1296, 272, 208], "paint_yellow");
    // The roof, with a slot that lets the sun in.
    map.block([784, -464, 208], [1296, -200, 224], "wall").block(
        [784, -40, 208],
        [1296, 272, 224],
        "wall",
    );
    for x in (848..1280).step_by(96) {
        map.block([x, -200, 208], [x + 12, -40, 220], "metal");
    }
    for (x, y) in [(1024, -232), (1024, -40)] {
        map.block([x, y, 0], [x + 32, y + 32, 208], "ribbed").block(
            [x - 2, y - 2, 0],
            [x + 34, y + 34, 24],
            "hazard",
        );
    }
    map.block([900, -180, 0], [908, -60, 32], "metal").block(
        [903, -176, 32],
        [905, -64, 104],
        "glass",
    );
    cargo(map, &[[1088, -384, 0], [1216, -128, 0], [1216, -128, 64], [1088, 128, 0]]);
}
