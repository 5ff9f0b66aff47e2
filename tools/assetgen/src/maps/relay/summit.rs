//! The relay, where the last stand is made, and the way out.

use glam::IVec2;

use super::site::Site;
use crate::maps::arena::skyline::tower;

pub fn relay(site: &mut Site) {
    // A redoubt round the mast, open on each side.
    site.solid([704, 1616, 0], [1152, 2064, 16], "tiles").machine(
        [864, 1776],
        [128, 128, 192],
        "paint_orange",
    );
    for (x, y) in [(704, 1616), (1008, 1616), (704, 2048), (1008, 2048)] {
        site.barrier([x, y, 16], [144, 16]);
    }
    for (x, y) in [(704, 1632), (704, 1920), (1136, 1632), (1136, 1920)] {
        site.barrier([x, y, 16], [16, 128]);
    }
    site.cargo([448, 1280], [2, 1, 1])
        .cargo([1216, 1216], [1, 2, 2])
        .cargo([512, 2304], [1, 2, 2])
        .cargo([1216, 2368], [2, 1, 1])
        .barrier([800, 1376, 0], [128, 16])
        .barrier([960, 2288, 0], [128, 16])
        .barrier([480, 1536, 0], [16, 128])
        .barrier([480, 2016, 0], [16, 128])
        .barrier([1344, 1680, 0], [16, 128])
        .barrier([1344, 1936, 0], [16, 112])
        .deck([832, 2496], [1216, 2624], 96)
        .railing([832, 2496], [1216, 2496], 96)
        .stairs([640, 2528], IVec2::X, 96, 96)
        .deck([640, 1056], [1024, 1184], 96)
        .railing([1024, 1184], [640, 1184], 96)
        .stairs([1216, 1152], IVec2::NEG_X, 96, 96)
        .guide(&[[1568, 2112], [1440, 2112], [1440, 1840], [1152, 1840]], "paint_orange")
        .guide(&[[704, 1840], [288, 1840]], "paint_green")
        .dress(|dresser| {
            dresser.inlay([288, 1056], [416, 1600], 0, "gravel").inlay(
                [288, 2080],
                [384, 2560],
                0,
                "gravel",
            );
            for [from, to] in
                [[864, 1776], [864, 1904], [992, 1904], [992, 1776], [864, 1776]].array_windows()
            {
                dresser.wall(*from, *to).sign(8, 104, 28, "sign_yard");
            }
        });
    mast(site);
}

fn mast(site: &mut Site) {
    const LEVELS: [i32; 8] = [194, 352, 512, 672, 832, 992, 1152, 1312];
    site.dress(|dresser| {
        let legs = [[872, 1784], [976, 1784], [976, 1888], [872, 1888], [872, 1784]];
        for (&[low, high], paint) in
            LEVELS.array_windows().zip(["paint_white", "paint_orange"].into_iter().cycle())
        {
            dresser.block([864, 1776, high - 8], [992, 1904, high], "metal");
            for &[[ax, ay], [bx, by]] in legs.array_windows() {
                dresser
                    .block([ax, ay, low], [ax + 8, ay + 8, high - 8], paint)
                    .strut([ax + 1, ay + 1, low], [bx + 1, by + 1, high - 8], 6, paint)
                    .strut([bx + 1, by + 1, low], [ax + 1, ay + 1, high - 8], 6, paint);
            }
        }
        dresser
            .prop("dish", [928, 1840, 1312], 290, 5.0)
            .prop("dish", [928, 1752, 672], 260, 1.6)
            .prop("dish", [1016, 1840, 992], 350, 1.6);
    });
}

pub fn north_barracks(site: &mut Site) {
    barracks(site, 2656, [[1568, 2880], [288, 2880]]);
}

pub fn south_barracks(site: &mut Site) {
    barracks(site, 800, [[288, 800], [1568, 800]]);
}

/// The waves gather between two screens. Their charging bays line the `back` wall.
fn barracks(site: &mut Site, south: i32, [from, to]: [[i32; 2]; 2]) {
    site.dress(move |dresser| {
        let bays = (432..=848).step_by(104);
        let wall = bays.fold(dresser.wall(from, to), |wall, at| {
            wall.block([at - 32, 0, 0], [at + 32, 48, 1], "tread")
                .block([at - 32, 48, 0], [at + 32, 56, 1], "hazard")
                .block([at - 24, 0, 8], [at + 24, 4, 88], "vent")
                .block([at - 32, 0, 0], [at - 24, 8, 96], "metal")
                .block([at + 24, 0, 0], [at + 32, 8, 96], "metal")
                .block([at - 24, 0, 88], [at + 24, 8, 96], "lamp")
        });
        let wall = [40, 68, 96, 1184, 1212, 1240]
            .into_iter()
            .fold(wall, |wall, at| wall.furniture("rack", at));
        wall.furniture("console", 200).furniture("console", 1080);
    });
    site.machine([576, south + 64], [64, 96, 96], "paint_white").machine(
        [1216, south + 64],
        [64, 96, 96],
        "paint_white",
    );
}

/// The lift goes up the west wall to the pad, where the ship waits.
pub fn lift(site: &mut Site) {
    const PAD: i32 = 256;
    site.solid([-1024, 1456, -32], [-272, 2224, PAD - 8], "ribbed")
        .solid([-1024, 1456, PAD - 8], [-272, 2224, PAD], "floor")
        .guide(&[[256, 1840], [-128, 1840]], "paint_green")
        .cargo([64, 1600], [2, 1, 1])
        .cargo([0, 1600], [1, 1, 2])
        .tank([-152, 1992], 56, 144, "paint_white")
        .tank([-24, 1992], 56, 144, "paint_green")
        .machine([-128, 1616], [96, 64, 80], "paint_green");
    let rim =
        [[-256, 1904], [-256, 2224], [-1024, 2224], [-1024, 1456], [-256, 1456], [-256, 1776]];
    for &[from, to] in rim.array_windows() {
        site.railing(from, to, PAD);
    }
    site.dress(|dresser| {
        dresser.inlay([-896, 1600], [-416, 2080], PAD, "paint_yellow").inlay(
            [-880, 1616],
            [-432, 2064],
            PAD,
            "tread",
        );
        for y in [1760, 1904] {
            dresser.block([-256, y, 0], [-240, y + 16, PAD + 112], "hazard");
        }
        dresser
            .block([-256, 1760, PAD + 112], [-240, 1920, PAD + 128], "metal")
            .inlay([-128, 1760], [-112, 1920], 0, "hazard")
            .furniture("console", [-200, 1732, 0], 0)
            .furniture("case", [120, 2040, 0], 20)
            .furniture("case", [176, 2032, 0], 95);
        dresser.wall([-256, 1752], [-256, 1600]).sign(12, 88, 28, "sign_pad").lamp(68, 144);
    });
    site.ship([-672, 1840, PAD], "paint_blue");
}

pub fn skyline(site: &mut Site) {
    site.dress(|dresser| {
        tower(dresser, [1696, 3712], [448, 320], 6, "paint_teal");
        tower(dresser, [3200, 3712], [512, 288], 5, "paint_orange");
        tower(dresser, [4576, 640], [320, 416], 6, "paint_orange");
        tower(dresser, [1856, -672], [416, 320], 4, "paint_blue");
        dresser
            .prop("dish", [1920, 3872, 800], 250, 3.0)
            .prop("dish", [4736, 848, 800], 170, 3.5)
            .prop("cooler", [3400, 3752, 672], 270, 2.0)
            .prop("cooler", [900, 160, 160], 180, 1.5)
            .prop("dish", [1100, 360, 160], 200, 1.4);
    });
}
