//! The relay, where the last stand is made, and the way out.

use glam::IVec2;

use crate::maps::mission::Site;

pub fn relay(site: &mut Site) {
    // A redoubt round the mast, open on each side.
    site.solid([704, 1616, 0], [1152, 2064, 16], "floor").machine(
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
            for [from, to] in
                [[864, 1776], [864, 1904], [992, 1904], [992, 1776], [864, 1776]].array_windows()
            {
                dresser.wall(*from, *to).sign(8, 104, 28, "sign_yard");
            }
        });
    site.marks(
        "mark_scorch",
        &[[600, 1440, 90], [1260, 2160, 110], [640, 2230, 70], [1270, 1500, 80]],
    )
    .marks("mark_moss", &[[420, 1720, 70], [1440, 2380, 70], [1080, 1300, 60]])
    .marks("mark_puddle", &[[1400, 1540, 50], [560, 1840, 56]])
    .furniture("lorry", [1150, 1440, 0], 170)
    .furniture("spool", [720, 2360, 0], 40)
    .prop("scrap", [610, 1450, 0], 0, 1.0)
    .prop("scrap", [1250, 2150, 0], 90, 1.0)
    .prop("scrap", [1280, 1490, 0], 200, 1.0)
    .rubble([1290, 2200], 50, "wall")
    .barrels(&[[560, 1180], [1330, 2500], [380, 2440], [1470, 1250]])
    .weeds([300, 1200], [340, 2500], 12)
    .weeds([1520, 1600], [1556, 2040], 6)
    .clutter([790, 1720, 16], 36, &["carton", "can", "bucket", "can"])
    .cables(&[[872, 1784, 660], [290, 1200, 210]])
    .cables(&[[984, 1896, 660], [1566, 2480, 210]]);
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

/// Where the crew slept.
pub fn south_barracks(site: &mut Site) {
    // The waves gather between these.
    for x in [576, 1216] {
        site.partition([x, 864], [x + 64, 960], 128, "planks");
    }
    site.furniture("table", [930, 990, 0], 90)
        .clutter([930, 990, 26], 12, &["bottle", "can", "bottle"])
        .clutter([800, 900, 0], 50, &["carton", "bucket", "carton"])
        .prop("chair", [880, 980, 0], 20, 1.0)
        .dress(|dresser| {
            let wall = [60, 430, 520, 610, 700, 790, 1220]
                .into_iter()
                .fold(dresser.wall([288, 800], [1568, 800]), |wall, at| wall.furniture("bunk", at));
            wall.furniture("locker", 200).furniture("locker", 1080);
            dresser
                .wall([1568, 1024], [288, 1024])
                .furniture("locker", 480)
                .furniture("locker", 800)
                .mark([560, 70], 30, "mark_shots");
        });
}

/// Where the robots charge.
pub fn north_barracks(site: &mut Site) {
    for x in [576, 1216] {
        site.machine([x, 2720], [64, 96, 40], "dark_panels").solid(
            [x + 8, 2720, 40],
            [x + 56, 2816, 128],
            "skip",
        );
        for y in [2744, 2792] {
            site.prop("charger", [x + 32, y, 42], 180, 1.0);
        }
    }
    for x in (720..=1136).step_by(104) {
        site.prop("charger", [x, 2676, 0], 90, 1.0);
    }
    site.cables(&[[660, 2800, 140], [930, 2780, 140], [1200, 2800, 140]])
        .prop("scrap", [930, 2700, 0], 0, 1.0)
        .dress(|dresser| {
            let bays = (432..=848).step_by(104);
            let wall = bays.fold(dresser.wall([1568, 2880], [288, 2880]), |wall, at| {
                wall.block([at - 32, 0, 0], [at + 32, 48, 1], "tread")
                    .block([at - 32, 48, 0], [at + 32, 56, 1], "hazard")
                    .block([at - 24, 0, 8], [at + 24, 4, 88], "vent")
                    .block([at - 32, 0, 0], [at - 24, 8, 96], "metal")
                    .block([at + 24, 0, 0], [at + 32, 8, 96], "metal")
                    .block([at - 24, 0, 88], [at + 24, 8, 96], "glow_violet")
            });
            let wall = [40, 68, 96, 1184, 1212, 1240]
                .into_iter()
                .fold(wall, |wall, at| wall.furniture("rack", at));
            wall.furniture("console", 200).furniture("console", 1080);
        });
}

/// The lift goes up the west wall to the pad, where the ship waits.
pub fn lift(site: &mut Site) {
    const PAD: i32 = 256;
    site.solid([-1024, 1456, -32], [-272, 2224, PAD - 8], "stone")
        .solid([-1024, 1456, PAD - 8], [-272, 2224, PAD], "asphalt")
        .guide(&[[256, 1840], [-128, 1840]], "paint_green")
        .cargo([64, 1600], [2, 1, 1])
        .cargo([0, 1600], [1, 1, 2])
        .tank([-152, 1976], 56, 144, "paint_green")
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
    site.ship([-672, 1840, PAD], "ship").weeds([-200, 1700], [230, 1780], 8).clutter(
        [100, 1900, 0],
        40,
        &["cone", "cone"],
    );
    for [x, y] in
        [[-904, 1592], [-904, 2080], [-416, 1592], [-416, 2080], [-660, 1592], [-660, 2080]]
    {
        site.trim([x, y, PAD], [x + 8, y + 8, PAD + 6], "glow_blue");
    }
}

/// The ground that falls away between the landing and the pad, and what stands on the roofs.
pub fn surroundings(site: &mut Site) {
    let crags = [
        [-380, 960, -300, 260, 270],
        [40, 1060, -260, 300, 250],
        [-220, 1330, -260, 280, 290],
        [-640, 1400, -320, 240, 470],
        [-980, 1500, -360, 240, 500],
        [-1120, 1860, -360, 260, 540],
        [-1000, 2260, -360, 260, 520],
        [-560, 2340, -300, 280, 500],
        [-680, 560, -420, 240, 360],
        [-700, 140, -400, 260, 400],
        [160, 1400, -200, 220, 260],
    ];
    for [x, y, foot, radius, height] in crags {
        site.crag([x, y, foot], radius, height, "grass");
    }
    for at in [
        [-370, 980, -80],
        [90, 1130, -50],
        [-200, 1330, 30],
        [-690, 520, -100],
        [-700, 170, -40],
        [170, 1400, 20],
    ] {
        site.prop("pine", at, at[1], 0.9);
    }
    site.prop("cooler", [900, 160, 160], 180, 1.5).prop("dish", [1100, 360, 160], 200, 1.4);
}
