//! The arena's trim, paint and props. The gate is teal, the yard orange and the hall yellow.

use engine_core::map::MapWriter;

use crate::maps::dressing::Dresser;

pub fn add(map: &mut MapWriter) {
    let mut dresser = Dresser::new(map);
    for part in [
        guard_room,
        paving,
        yard_walls,
        facade,
        mast,
        pipe_bridge,
        colonnade,
        hall,
        super::skyline::add,
    ] {
        part(&mut dresser);
    }
    dresser.finish();
}

fn guard_room(dresser: &mut Dresser) {
    dresser.inlay([-896, -192], [-512, 192], 0, "tiles").inlay([-576, -64], [-496, 64], 0, "tread");
    for y in [-68, 64] {
        dresser.inlay([-896, y], [-512, y + 4], 0, "paint_teal");
    }
    for x in [-864, -760, -656, -560] {
        dresser.block([x, -192, 134], [x + 8, 192, 144], "paint_white");
    }
    dresser
        .wall([-896, -192], [-512, -192])
        .plinth()
        .paint([0, 384], [10, 40], "paint_teal")
        .run_of("pipe", 0, 116)
        .panel([224, 288], [64, 96], "vent")
        .lamp(124, 88)
        .furniture("console", 100)
        .furniture("console", 148);
    dresser
        .wall([-512, 192], [-896, 192])
        .plinth()
        .paint([0, 384], [10, 40], "paint_teal")
        .run_of("pipe", 0, 116)
        .sign(68, 72, 28, "sign_gate")
        .lamp(260, 92)
        .furniture("rack", 232)
        .furniture("rack", 260)
        .furniture("rack", 288);
    dresser.wall([-896, 192], [-896, -192]).plinth().sign(112, 64, 40, "sign_gate");
    dresser.wall([-512, -192], [-512, -56]).plinth().panel([32, 96], [64, 96], "vent");
    dresser.wall([-512, 56], [-512, 192]).plinth();
    dresser.wall([-512, -56], [-512, 56]).sign(16, 110, 20, "sign_yard");
}

fn paving(dresser: &mut Dresser) {
    dresser
        .inlay([0, 0], [224, 224], 0, "paint_white")
        .inlay([6, 6], [218, 218], 0, "gravel")
        .inlay([-496, 400], [-304, 640], 0, "gravel")
        .inlay([576, 192], [768, 384], 0, "gravel")
        .inlay([-496, -640], [768, -456], 0, "tiles")
        .inlay([-496, -456], [768, -440], 0, "tread")
        .inlay([704, -384], [848, -256], 0, "tread")
        .inlay([704, 32], [848, 160], 0, "tread");
    // A line from the gate to each door of the hall.
    dresser
        .inlay([-496, -32], [-388, -26], 0, "paint_orange")
        .inlay([-394, -294], [-388, -32], 0, "paint_orange")
        .inlay([-388, -294], [704, -288], 0, "paint_orange")
        .inlay([-496, -20], [640, -14], 0, "paint_yellow")
        .inlay([634, -14], [640, 100], 0, "paint_yellow")
        .inlay([640, 94], [704, 100], 0, "paint_yellow");
    for step in 0..8 {
        let x = -288 + step * 24;
        let y = 188 + step * 24;
        let top = 12 * (step + 1);
        dresser.inlay([x, 480], [x + 4, 640], top, "metal").inlay(
            [464, y],
            [560, y + 4],
            top,
            "metal",
        );
    }
}

fn yard_walls(dresser: &mut Dresser) {
    let west = dresser
        .wall([-496, 640], [-496, -456])
        .band([124, 130], 3, "metal")
        .run_of("railing", -8, 232);
    [128, 320, 512, 768, 960]
        .into_iter()
        .fold(west, |wall, at| wall.buttress(at, 224))
        .sign(544, 152, 48, "sign_gate")
        .panel([160, 288], [160, 192], "vent")
        .panel([352, 480], [152, 200], "windows")
        .panel([800, 928], [152, 200], "windows")
        .lamp(560, 100)
        .lamp(720, 100)
        .block([0, 0, 0], [584, 2, 10], "metal")
        .block([696, 0, 0], [1096, 2, 10], "metal");
    dresser
        .wall([768, 640], [-96, 640])
        .on(96)
        .plinth()
        .buttresses(288, 128)
        .paint([0, 864], [10, 34], "paint_orange")
        .sign(320, 66, 56, "sign_yard")
        .panel([80, 208], [64, 96], "vent")
        .panel([656, 784], [64, 96], "vent");
    dresser.wall([-96, 640], [-496, 640]).paint([0, 400], [0, 224], "ribbed");
    dresser.wall([768, 640], [-496, 640]).run_of("railing", -8, 232);
    dresser.wall([464, 384], [-96, 384]).plinth().panel([64, 192], [32, 64], "vent").panel(
        [368, 496],
        [32, 64],
        "vent",
    );
    dresser.wall([-96, 384], [-96, 480]).plinth();
}

/// The hall's front.
fn facade(dresser: &mut Dresser) {
    dresser
        .wall([768, -456], [768, 380])
        .band([124, 130], 3, "metal")
        .paint([0, 836], [232, 288], "ribbed")
        .band([228, 234], 6, "metal")
        .sign(232, 150, 56, "sign_hall")
        .panel([24, 184], [152, 208], "windows")
        .panel([504, 792], [152, 208], "windows")
        .buttress(208, 288)
        .buttress(480, 288)
        .buttress(816, 288)
        .block([0, 0, 0], [80, 2, 10], "metal")
        .block([192, 0, 0], [496, 2, 10], "metal")
        .block([608, 0, 0], [836, 2, 10], "metal")
        .block([72, 0, 112], [200, 28, 116], "metal")
        .block([488, 0, 112], [616, 28, 116], "metal")
        .furniture("cooler", 344)
        .run_of("railing", -8, 296);
}

fn mast(dresser: &mut Dresser) {
    let legs = [[81, 81], [139, 81], [139, 139], [81, 139], [81, 81]];
    for [low, high] in [140, 220, 320, 420, 520].array_windows() {
        for [[ax, ay], [bx, by]] in legs.array_windows() {
            dresser.strut([*ax, *ay, *low], [*bx, *by, *high], 3, "paint_white");
            dresser.strut([*bx, *by, *low], [*ax, *ay, *high], 3, "paint_white");
        }
    }
    for [from, to] in [[64, 64], [64, 160], [160, 160], [160, 64], [64, 64]].array_windows() {
        dresser.wall(*from, *to).panel([16, 80], [32, 64], "vent").sign(8, 92, 20, "sign_yard");
    }
    dresser.prop("dish", [72, 100, 326], 200, 0.75).prop("dish", [120, 72, 426], 290, 0.55).block(
        [106, 106, 600],
        [118, 118, 608],
        "lamp",
    );
}

/// High over the yard, for the shadow that it throws across it.
fn pipe_bridge(dresser: &mut Dresser) {
    for x in [400, 436] {
        dresser.block([x, -656, 264], [x + 4, 656, 270], "metal").block(
            [x, -656, 304],
            [x + 4, 656, 308],
            "metal",
        );
        for y in (-656..656).step_by(82) {
            dresser.strut([x, y, 270], [x, y + 39, 304], 3, "paint_orange");
            dresser.strut([x, y + 79, 270], [x, y + 40, 304], 3, "paint_orange");
        }
    }
    for y in [-660, 636] {
        dresser.block([392, y, 232], [448, y + 24, 264], "wall");
    }
    dresser.wall([430, -640], [430, 640]).run_of("pipe", 0, 280);
}

fn colonnade(dresser: &mut Dresser) {
    for x in (-368..768).step_by(208) {
        dresser.block([x + 4, -640, 146], [x + 24, -492, 160], "wall");
    }
    let back =
        dresser.wall([-496, -640], [768, -640]).plinth().paint([0, 1264], [10, 48], "paint_orange");
    [246, 662, 1078].into_iter().fold(back.run_of("pipe", 0, 130), |wall, at| wall.lamp(at, 104));
    dresser
        .wall([-496, -640], [768, -640])
        .panel([390, 518], [64, 96], "vent")
        .furniture("case", 20)
        .furniture("case", 56);
    dresser.wall([-496, -464], [768, -464]).run_of("railing", -4, 172);
    dresser.prop("cooler", [-200, -600, 172], 90, 1.3).prop("cooler", [230, -600, 172], 90, 1.3);
}

fn hall(dresser: &mut Dresser) {
    dresser.inlay([848, -448], [1280, 256], 0, "tiles").inlay([784, -256], [848, 32], 0, "tiles");
    dresser.inlay([784, -448], [848, -384], 0, "tiles").inlay([784, 160], [848, 256], 0, "tiles");
    for y in [-208, -40] {
        dresser.block([784, y, 184], [1280, y + 8, 208], "metal");
    }
    for x in [832, 1036, 1240] {
        dresser.block([x, -448, 194], [x + 10, -208, 208], "wall").block(
            [x, -32, 194],
            [x + 10, 256, 208],
            "wall",
        );
    }
    for (from, to) in [([784, -448], [1280, -448]), ([1280, 256], [784, 256])] {
        dresser
            .wall(from, to)
            .plinth()
            .paint([0, 496], [10, 48], "paint_yellow")
            .run_of("pipe", 0, 164)
            .panel([64, 192], [112, 144], "vent")
            .panel([304, 432], [112, 144], "vent");
    }
    let south = dresser.wall([784, -448], [1280, -448]);
    [140, 168, 196, 224].into_iter().fold(south, |wall, at| wall.furniture("rack", at));
    dresser.wall([1280, 256], [784, 256]).furniture("console", 340).furniture("console", 388);
    dresser
        .wall([1280, -448], [1280, 256])
        .plinth()
        .sign(432, 104, 56, "sign_hall")
        .panel([48, 272], [104, 160], "windows")
        .furniture("console", 160)
        .furniture("console", 208);
    dresser
        .wall([784, 256], [784, -448])
        .paint([0, 104], [0, 128], "paint_white")
        .paint([216, 520], [0, 128], "paint_white")
        .paint([632, 704], [0, 128], "paint_white")
        .sign(288, 64, 40, "sign_yard");
}
