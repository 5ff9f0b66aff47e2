//! The gauntlet's map: a walled bay for each trial that needs particular ground.

use engine_core::map::MapWriter;

use super::{SUN, point};

pub fn map() -> String {
    let mut map = MapWriter::new(&[("message", "The gauntlet")]);
    // A lane longer than anyone sees.
    bay(&mut map, [0, -256], [4224, -64], 128);
    // Two rooms and a doorway.
    bay(&mut map, [0, 0], [768, 384], 128).block([376, 0, 0], [392, 160, 128], "paint_teal").block(
        [376, 224, 0],
        [392, 384, 128],
        "paint_teal",
    );
    // A room, and a corridor from it to a dead end.
    bay(&mut map, [0, 448], [1280, 960], 128)
        .block([512, 448, 0], [1280, 680, 128], "paint_teal")
        .block([512, 728, 0], [1280, 960, 128], "paint_teal");
    // Two rooms with no way between.
    bay(&mut map, [0, 1024], [1024, 1536], 256).block(
        [504, 1024, 0],
        [520, 1536, 256],
        "paint_teal",
    );
    tour(&mut map);
    cellar(&mut map);
    // A sealed closet, a perch, a screen to hide from the perch behind, and one to spawn behind.
    bay(&mut map, [0, 3200], [1024, 3712], 128)
        .block([880, 3200, 0], [896, 3328, 128], "paint_teal")
        .block([880, 3328, 0], [1024, 3344, 128], "paint_teal")
        .block([640, 3424, 0], [704, 3488, 256], "paint_orange")
        .block([96, 3360, 0], [112, 3560, 256], "paint_teal")
        .block([800, 3560, 0], [816, 3712, 128], "paint_teal");

    map.entity("func_door", &[("angle", "-1")]).block([640, 1696, 96], [648, 1760, 192], "door");
    map.entity("func_plat", &[]).block([1280, 1856, 0], [1392, 1968, 192], "metal");
    for (tag, origin) in [
        ("closet", [960, 3264, 8]),
        ("void", [1400, 3400, 8]),
        ("perch", [656, 3456, 264]),
        ("floor.open", [500, 3264, 8]),
        ("floor.hidden", [880, 3670, 8]),
    ] {
        point(&mut map, "encounter_spawn", origin, &[("tag", tag), ("angle", "180")]);
    }
    point(map.entity("light_environment", &SUN), "info_player_start", [64, -160, 24], &[]);
    map.finish()
}

fn bay(
    map: &mut MapWriter,
    [west, south]: [i32; 2],
    [east, north]: [i32; 2],
    height: i32,
) -> &mut MapWriter {
    map.block([west - 16, south - 16, -32], [east + 16, north + 16, 0], "floor")
        .block([west - 16, south - 16, 0], [west, north + 16, height], "wall")
        .block([east, south - 16, 0], [east + 16, north + 16, height], "wall")
        .block([west, south - 16, 0], [east, south, height], "wall")
        .block([west, north, 0], [east, north + 16, height], "wall")
}

/// Stairs to a walkway with a door and a drop, and then a lift to a gallery.
fn tour(map: &mut MapWriter) {
    bay(map, [0, 1664], [1536, 2176], 384);
    for step in 0..8 {
        map.block([256 + 24 * step, 1664, 0], [280 + 24 * step, 1792, 12 * (step + 1)], "floor");
    }
    map.block([448, 1664, 0], [896, 1792, 96], "paint_orange")
        .block([448, 1792, 0], [896, 1808, 256], "paint_teal")
        .block([636, 1664, 96], [652, 1696, 256], "paint_teal")
        .block([636, 1760, 96], [652, 1792, 256], "paint_teal")
        .block([1392, 1824, 0], [1536, 2176, 192], "paint_orange")
        .block([768, 2048, 0], [1392, 2176, 192], "paint_orange");
}

/// Walls and beams under a low ceiling, for grenades to bounce off.
fn cellar(map: &mut MapWriter) {
    bay(map, [0, 2304], [1152, 3072], 128).block([-16, 2288, 128], [1168, 3088, 144], "wall");
    for (column, row) in (0..4).flat_map(|column| (0..3).map(move |row| (column, row))) {
        let x = 160 + 256 * column;
        let y = 2400 + 224 * row + 48 * (column % 2);
        let (size, height) = [([16, 112], 128), ([96, 16], 40), ([48, 48], 128), ([16, 96], 40)]
            [(column + row) as usize % 4];
        map.block([x, y, 0], [x + size[0], y + size[1], height], "paint_teal");
    }
    for x in [320, 800] {
        map.block([x, 2304, 96], [x + 24, 3072, 128], "metal");
    }
}
