//! A hall whose lamps can be put out, a store behind a door, and a yard under the moon.

use engine_core::map::MapWriter;

const HEIGHT: i32 = 144;

pub fn map() -> String {
    let mut map =
        MapWriter::new(&[("message", "After dark"), ("stealth_light", "1"), ("_ambient", "3")]);
    map.block([-528, -336, -16], [912, 720, 0], "floor");
    map.block([-528, -336, HEIGHT], [528, 336, HEIGHT + 16], "wall");
    map.block([528, -176, HEIGHT], [912, 176, HEIGHT + 16], "wall");
    for [x0, y0, x1, y1, bottom] in [
        [-528, -336, 528, -320, 0],
        [-528, 320, 528, 336, 0],
        [-528, -320, -512, 320, 0],
        [512, -320, 528, -40, 0],
        [512, 40, 528, 320, 0],
        [512, -40, 528, 40, 96],
        [528, -176, 912, -160, 0],
        [896, -160, 912, 720, 0],
        [528, 160, 720, 176, 0],
        [800, 160, 896, 176, 0],
        [720, 160, 800, 176, 96],
        [512, 336, 528, 720, 0],
        [528, 704, 896, 720, 0],
        [-176, 112, -144, 144, 0],
        [144, 112, 176, 144, 0],
        [-176, -144, -144, -112, 0],
        [144, -144, 176, -112, 0],
    ] {
        map.block([x0, y0, bottom], [x1, y1, HEIGHT], "wall");
    }
    for [x, y, size] in [
        [-440, -300, 64],
        [-376, -300, 44],
        [-30, 200, 64],
        [260, -280, 64],
        [380, 220, 44],
        [820, 560, 64],
    ] {
        map.block([x, y, 0], [x + size, y + size, size], "crate");
    }
    map.entity("func_door", &[("angle", "-1"), ("targetname", "door"), ("wait", "-1")]).block(
        [516, -40, 0],
        [524, 40, 96],
        "door",
    );
    let button = [("angle", "90"), ("target", "circuit"), ("use", "1"), ("targetname", "switch")];
    map.entity("func_button", &button).block([292, 312, 40], [308, 320, 56], "button");
    map.entity(
        "logic_relay",
        &[("origin", "300 280 48"), ("targetname", "circuit"), ("OnTrigger", "hall,Toggle")],
    );
    for x in [-320, 0, 320] {
        let origin = format!("{x} 0 {}", HEIGHT - 24);
        let keys = [
            ("origin", &*origin),
            ("targetname", "hall"),
            ("light", "340"),
            ("_color", "255 232 196"),
            ("fitting", "models/pendant.glb"),
        ];
        map.entity("light", &keys);
    }
    map.entity(
        "light",
        &[
            ("origin", "700 0 120"),
            ("light", "300"),
            ("style", "10"),
            ("fitting", "models/pendant.glb"),
        ],
    );
    map.entity(
        "light_spot",
        &[("origin", "620 600 136"), ("light", "500"), ("targetname", "spot"), ("cone", "30")],
    );
    map.entity(
        "light_environment",
        &[("light", "18"), ("_color", "190 205 255"), ("pitch", "35"), ("angle", "250")],
    );
    map.entity("info_player_start", &[("origin", "-320 0 24")]).finish()
}
