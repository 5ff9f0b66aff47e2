//! The yard under the sniper's tower, and the four close rooms beyond it.

use glam::IVec2;

use crate::maps::mission::Site;

/// An arcade along the south and west hides from the tower those who crouch behind its parapet.
pub fn yard(site: &mut Site) {
    site.solid([2944, 800, 136], [4096, 944, 152], "old_concrete").solid(
        [2944, 944, 136],
        [3088, 2624, 152],
        "old_concrete",
    );
    for (x, is_walled) in (3072..4096).step_by(208).zip([true, true, false, true, true]) {
        site.pillar([x, 928], 136);
        if is_walled {
            site.parapet([x + 16, 920], [176, 16]);
        } else {
            site.cargo([x / 64 * 64, 1024], [5, 1, 2]);
        }
    }
    for (y, bay) in (928..2560).step_by(208).zip(0..) {
        site.pillar([3072, y + 208], 136);
        if bay % 3 != 1 {
            site.parapet([3064, y + 16], [16, 176]);
        }
    }
    site.pillar([4096, 928], 136).dress(|dresser| {
        dresser.block([3088, 944, 128], [4112, 952, 160], "rust").block(
            [3088, 952, 128],
            [3096, 2624, 160],
            "rust",
        );
        let along_south = (3008..4096).step_by(208).map(|x| [x, 864]);
        for [x, y] in along_south.chain((1072..2624).step_by(208).map(|y| [3008, y])) {
            dresser
                .block([x - 16, y - 16, 132], [x + 16, y + 16, 136], "metal")
                .block([x - 12, y - 12, 130], [x + 12, y + 12, 132], "lamp")
                .light([x, y, 112], 200, "255 244 230");
        }
        dresser.inlay([2944, 800], [4096, 920], 0, "tiles").inlay(
            [2944, 920],
            [3064, 2624],
            0,
            "tiles",
        );
        dresser.inlay([3896, 952], [3992, 2624], 0, "asphalt");
        for y in (1032..2560).step_by(208) {
            dresser.prop("creeper", [3096, y, 164], 0, 0.7);
        }
    });

    // A blockhouse in the middle, with stairs from the south and the west.
    site.solid([3584, 1600, 0], [3904, 1856, 88], "brick")
        .deck([3584, 1600], [3904, 1856], 96)
        .stairs([3808, 1408], IVec2::Y, 96, 96)
        .stairs([3392, 1728], IVec2::X, 96, 96)
        .barrier([3600, 1832, 96], [128, 16])
        .barrier([3776, 1832, 96], [112, 16])
        .barrier([3880, 1632, 96], [16, 128])
        .dress(|dresser| {
            dresser.wall([3712, 1600], [3584, 1600]).plinth().sign(8, 40, 28, "sign_tower");
        })
        .tank([4320, 1248], 96, 288, "paint_teal")
        .tank([4320, 1504], 96, 288, "paint_teal")
        .tank([4320, 1760], 96, 224, "paint_teal")
        .tank([3360, 2464], 112, 320, "paint_white")
        .tank([3648, 2464], 112, 320, "paint_white")
        .cargo([3904, 1152], [2, 1, 1])
        .cargo([3328, 1216], [1, 1, 2])
        .cargo([3136, 1088], [1, 6, 2])
        .cargo([3136, 1728], [1, 5, 2])
        .cargo([4032, 1920], [1, 2, 1])
        .cargo([3264, 2048], [3, 1, 2])
        .barrier([3664, 1200, 0], [128, 16])
        .barrier([3456, 1456, 0], [128, 16])
        .barrier([3968, 1456, 0], [128, 16])
        .barrier([3648, 2096, 0], [160, 16])
        .barrier([3296, 1552, 0], [16, 128])
        .guide(&[[3888, 800], [3888, 888], [3024, 888], [3024, 2624]], "paint_yellow");
    site.tree("tree", [3520, 1190, 0])
        .tree("tree", [4110, 1730, 0])
        .tree("pine", [3250, 1480, 0])
        .tree("pine", [3560, 2030, 0])
        .tree("tree", [4300, 2020, 0])
        .weeds([3120, 970], [3880, 2300], 50)
        .weeds([4000, 970], [4420, 2560], 30)
        .marks("mark_scorch", &[[4190, 1560, 120]])
        .marks("mark_soil", &[[3720, 1340, 100], [3420, 1900, 120], [3800, 2230, 80]])
        .rubble([4190, 1600], 50, "rust")
        .smoke([4320, 1504, 300])
        .barrels(&[[4190, 1380], [3780, 2140], [3610, 1540]])
        .prop("scrap", [3840, 1120, 0], 40, 1.0)
        .ladder([4240, 2238], 320);
    tower(site);
}

fn tower(site: &mut Site) {
    const DECK: i32 = 320;
    for [x, y] in [[4128, 2272], [4352, 2272], [4128, 2496], [4352, 2496]] {
        site.pillar([x, y], DECK - 8).solid(
            [x - 8, y - 8, DECK],
            [x + 8, y + 8, DECK + 112],
            "metal",
        );
    }
    site.deck([4096, 2240], [4384, 2528], DECK).solid(
        [4080, 2224, DECK + 112],
        [4400, 2544, DECK + 128],
        "sheet_green",
    );
    for [from, to] in
        [[4272, 2240], [4384, 2240], [4384, 2528], [4096, 2528], [4096, 2240], [4208, 2240]]
            .array_windows()
    {
        site.railing(*from, *to, DECK);
    }
    site.dress(|dresser| {
        for (low, high) in [(24, 160), (160, DECK - 16)] {
            for [one, other] in [[[4128, 2270], [4352, 2270]], [[4126, 2272], [4126, 2496]]] {
                dresser.strut([one[0], one[1], low], [other[0], other[1], high], 6, "paint_white");
                dresser.strut([other[0], other[1], low], [one[0], one[1], high], 6, "paint_white");
            }
        }
        dresser.prop("dish", [4240, 2384, DECK + 128], 230, 1.2);
    });
}

/// Four turbines, and a fan that shows when they run.
pub fn power(site: &mut Site) {
    for (x, y) in [(2384, 1264), (2672, 1264), (2384, 1520), (2672, 1504)] {
        site.machine([x, y], [112, 128, 56], "paint_yellow")
            .solid([x + 32, y + 16, 56], [x + 80, y + 112, 104], "skip")
            .solid([x, y, 56], [x + 112, y + 128, 128], "clip")
            .prop("turbine", [x + 56, y + 64, 56], 90, 1.0)
            .entity(
                "env_plume",
                [x + 56, y + 28, 170],
                &[("targetname", "running"), ("start_disabled", "1")],
            );
    }
    site.barrier([2544, 1440, 0], [80, 16])
        .guide(
            &[[2592, 1824], [2592, 1728], [2848, 1728], [2848, 1136], [2752, 1136], [2752, 1056]],
            "paint_orange",
        )
        .guide(&[[2744, 1136], [2352, 1136], [2352, 1184], [2272, 1184]], "paint_orange")
        .dress(|dresser| {
            dresser
                .wall([2272, 1056], [2912, 1056])
                .furniture("console", 400)
                .furniture("rack", 120)
                .furniture("rack", 148);
        });
    site.light([2752, 1090, 96], 330, "255 200 130")
        .light([2592, 1790, 120], 330, "255 200 130")
        .trim([2740, 1056, 100], [2764, 1062, 108], "lit_window")
        .marks("mark_oil", &[[2580, 1330, 60], [2560, 1600, 48]])
        .barrels(&[[2320, 1420]])
        .furniture("spool", [2860, 1440, 0], 0)
        .clutter([2560, 1180, 0], 40, &["bucket", "can", "cone"])
        .cables(&[[2440, 1328, 170], [2728, 1328, 170], [2752, 1060, 130]])
        .cables(&[[2440, 1584, 170], [2728, 1568, 170]])
        .entity(
            "ambient_sound",
            [2592, 1440, 80],
            &[("targetname", "running"), ("start_disabled", "1"), ("sound", "motor")],
        )
        .dress(|dresser| {
            let keys = [("targetname", "fan"), ("speed", "200"), ("spawnflags", "8")];
            dresser
                .map
                .entity("func_rotating", &keys)
                .block([2532, 1060, 288], [2652, 1064, 304], "paint_yellow")
                .block([2584, 1060, 236], [2600, 1064, 356], "paint_yellow");
        });
    site.light([2580, 1450, 150], 330, "150 180 255");
}

/// A cistern, flooded and overgrown since its pumps stopped.
pub fn pumps(site: &mut Site) {
    site.tank([2464, 2048], 64, 192, "paint_green")
        .tank([2720, 2080], 64, 192, "paint_green")
        .tank([2480, 2320], 64, 192, "paint_green")
        .deck([2528, 2528], [2912, 2624], 96)
        .barrier([2528, 2528, 96], [384, 8])
        .partition([2336, 2544], [2536, 2560], 136, "stone")
        .cargo([2368, 2368], [1, 2, 1])
        .stairs([2336, 2560], IVec2::X, 64, 96)
        .barrier([2672, 2288, 0], [16, 112])
        .machine([2816, 1888], [96, 64, 64], "paint_green")
        .guide(
            &[[2336, 2592], [2304, 2592], [2304, 1920], [2592, 1920], [2592, 1856]],
            "paint_orange",
        )
        .dress(|dresser| {
            dresser.block([2456, 2040, 212], [2728, 2056, 228], "metal").block(
                [2472, 2056, 212],
                [2488, 2328, 228],
                "metal",
            );
            dresser.wall([2912, 2624], [2528, 2624]).lamp(190, 72);
            for [from, to] in [
                [[2272, 1856], [2912, 1856]],
                [[2912, 1856], [2912, 2496]],
                [[2272, 2496], [2272, 1856]],
            ] {
                [80, 230, 470, 580]
                    .into_iter()
                    .fold(dresser.wall(from, to), |wall, at| wall.prop("creeper", [at, 4, 210]));
            }
        });
    site.trim([2272, 1904, 1], [2912, 2496, 5], "flood")
        .weeds([2290, 1900], [2380, 2300], 7)
        .weeds([2780, 1980], [2900, 2500], 8)
        .prop("bush", [2610, 2420, 0], 0, 1.0)
        .rubble([2600, 2130], 40, "stone")
        .dust([2520, 2180, 30])
        .light([2590, 1900, 110], 260, "190 255 235")
        .light([2600, 2240, 120], 300, "190 255 235")
        .clutter([2600, 1980, 0], 40, &["bottle", "bucket"]);
}

/// Aisles of racks, which can all be come at from both ends.
pub fn data(site: &mut Site) {
    for (x, y) in [1744, 1904, 2064].into_iter().flat_map(|x| [(x, 1248), (x, 1520)]) {
        site.solid([x, y, 0], [x + 16, y + 160, 88], "dark_panels").dress(move |dresser| {
            dresser.block([x - 8, y - 2, 88], [x + 24, y + 162, 94], "metal");
            for (from, to) in [([x, y], [x, y + 160]), ([x + 16, y + 160], [x + 16, y])] {
                [24, 52, 80, 108, 136]
                    .into_iter()
                    .fold(dresser.wall(from, to), |wall, at| wall.furniture("rack", at));
            }
        });
    }
    site.guide(
        &[[2240, 1184], [1664, 1184], [1664, 1760], [1728, 1760], [1728, 1824]],
        "paint_orange",
    );
    for x in [1824, 1984] {
        site.trim([x - 1, 1248, 0], [x + 1, 1680, 1], "glow_blue")
            .cables(&[[x - 72, 1330, 140], [x + 88, 1300, 140]])
            .cables(&[[x - 72, 1560, 140], [x + 88, 1640, 140]]);
    }
    site.prop("scrap", [2150, 1400, 0], 0, 1.0)
        .marks("mark_scorch", &[[2140, 1410, 50]])
        .steam([1912, 1460, 4], "0")
        .clutter([2150, 1130, 0], 30, &["carton", "can"]);
}

/// The crew left in the middle of a meal.
pub fn control(site: &mut Site) {
    site.solid([1824, 2144, 0], [2080, 2400, 16], "planks")
        .machine([1920, 2224], [64, 96, 96], "dark_panels")
        .partition([1808, 1984], [2048, 2000], 104, "planks")
        .barrier([1744, 2224, 0], [16, 128])
        .barrier([1984, 2480, 0], [112, 16])
        .guide(
            &[[1728, 1856], [1728, 1952], [1672, 1952], [1672, 2560], [1760, 2560], [1760, 2624]],
            "paint_orange",
        )
        .guide(&[[1664, 2112], [1600, 2112]], "paint_orange")
        .dress(|dresser| {
            dresser
                .wall([1984, 2320], [1984, 2224])
                .on(16)
                .furniture("console", 24)
                .furniture("console", 72);
            dresser
                .wall([1808, 2000], [2048, 2000])
                .furniture("console", 72)
                .furniture("console", 120)
                .furniture("console", 168)
                .panel([40, 200], [64, 96], "chart");
            dresser.wall([2048, 1984], [1808, 1984]).furniture("locker", 190).panel(
                [24, 136],
                [56, 92],
                "chart",
            );
            dresser
                .wall([1600, 2624], [1600, 1856])
                .furniture("console", 350)
                .furniture("console", 398)
                .furniture("console", 640)
                .furniture("console", 688);
            dresser
                .wall([2240, 1856], [2240, 2624])
                .furniture("console", 200)
                .furniture("console", 300)
                .furniture("console", 348)
                .furniture("rack", 520)
                .furniture("rack", 548);
            dresser
                .wall([2240, 2624], [1600, 2624])
                .furniture("console", 400)
                .furniture("rack", 200)
                .furniture("rack", 228);
        });
    site.trim([1860, 2618, 72], [2140, 2624, 164], "chart")
        .trim([1854, 2620, 66], [2146, 2624, 170], "metal")
        .trim([1918, 2230, 48], [1920, 2314, 88], "chart")
        .trim([1804, 1980, 104], [2052, 2004, 110], "tarred_planks")
        .furniture("table", [2000, 1900, 0], 90)
        .clutter([2000, 1900, 26], 12, &["bottle", "can", "can"])
        .furniture("table", [1632, 2010, 0], 0)
        .clutter([1632, 2010, 26], 12, &["can", "carton"])
        .prop("chair", [1740, 2070, 0], 100, 1.0)
        .prop("chair", [1650, 2250, 0], 170, 1.0)
        .prop("scrap", [1770, 2130, 0], 40, 1.0)
        .marks("mark_scorch", &[[1770, 2120, 44]])
        .trim([1742, 2232, 14], [1744, 2344, 38], "chart")
        .trim([1860, 2140, 110], [2040, 2144, 170], "chart")
        .trim([1948, 2141, 170], [1952, 2143, 260], "metal")
        .prop("chair", [1950, 1930, 0], 310, 1.0)
        .prop("chair", [2036, 2250, 16], 170, 1.0)
        .prop("chair", [1900, 2050, 0], 250, 1.0)
        .prop("bush", [2200, 2330, 20], 0, 0.6)
        .prop("cask", [2200, 2330, 0], 0, 0.7)
        .clutter([1760, 2480, 0], 40, &["carton", "carton"]);
    for at in [[1852, 2172, 16], [1852, 2372, 16], [2052, 2372, 16]] {
        site.furniture("console", at, if at[1] > 2200 { 270 } else { 90 });
    }
}
