//! The yard under the sniper's tower, and the four close rooms beyond it.

use glam::IVec2;

use super::site::Site;

/// An arcade along the south and west hides from the tower those who crouch behind its parapet.
pub fn yard(site: &mut Site) {
    site.solid([2944, 800, 136], [4096, 944, 152], "wall").solid(
        [2944, 944, 136],
        [3088, 2624, 152],
        "wall",
    );
    for (x, is_walled) in (3072..4096).step_by(208).zip([true, true, false, true, true]) {
        site.pillar([x, 928], 136);
        if is_walled {
            site.parapet([x + 16, 920], [176, 16]);
        } else {
            site.cargo([x / 64 * 64, 1024], [4, 1, 1]);
        }
    }
    for (y, bay) in (928..2560).step_by(208).zip(0..) {
        site.pillar([3072, y + 208], 136);
        if bay % 3 != 1 {
            site.parapet([3064, y + 16], [16, 176]);
        }
    }
    site.pillar([4096, 928], 136).dress(|dresser| {
        dresser.block([3088, 944, 128], [4112, 952, 160], "paint_orange").block(
            [3088, 952, 128],
            [3096, 2624, 160],
            "paint_orange",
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
        dresser.inlay([4160, 1088], [4480, 1920], 0, "gravel").inlay(
            [3200, 2304],
            [3840, 2624],
            0,
            "gravel",
        );
    });

    // A blockhouse in the middle, with stairs from the south and the west.
    site.solid([3584, 1600, 0], [3904, 1856, 88], "paint_orange")
        .deck([3584, 1600], [3904, 1856], 96)
        .stairs([3808, 1408], IVec2::Y, 96, 96)
        .stairs([3392, 1728], IVec2::X, 96, 96)
        .barrier([3600, 1832, 96], [128, 16])
        .barrier([3776, 1832, 96], [112, 16])
        .barrier([3880, 1632, 96], [16, 128])
        .dress(|dresser| {
            dresser.wall([3712, 1600], [3584, 1600]).plinth().sign(8, 40, 28, "sign_tower");
        })
        .tank([4320, 1248], 96, 288, "paint_orange")
        .tank([4320, 1504], 96, 288, "paint_orange")
        .tank([4320, 1760], 96, 224, "paint_teal")
        .tank([3360, 2464], 112, 320, "paint_orange")
        .tank([3648, 2464], 112, 320, "paint_orange")
        .cargo([3904, 1152], [2, 1, 1])
        .cargo([3328, 1216], [1, 1, 2])
        .cargo([3136, 1088], [1, 5, 1])
        .cargo([3136, 1728], [1, 4, 1])
        .cargo([4032, 1920], [1, 2, 1])
        .cargo([3264, 2048], [3, 1, 2])
        .barrier([3664, 1200, 0], [128, 16])
        .barrier([3456, 1456, 0], [128, 16])
        .barrier([3968, 1456, 0], [128, 16])
        .barrier([3648, 2096, 0], [160, 16])
        .barrier([3296, 1552, 0], [16, 128])
        .guide(
            &[
                [3920, 800],
                [3920, 872],
                [4160, 872],
                [4160, 1056],
                [3856, 1056],
                [3856, 1344],
                [3944, 1344],
                [3944, 2624],
            ],
            "paint_orange",
        )
        .guide(&[[3888, 800], [3888, 888], [3024, 888], [3024, 2624]], "paint_yellow");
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
        "paint_orange",
    );
    for [from, to] in
        [[4096, 2240], [4384, 2240], [4384, 2528], [4096, 2528], [4096, 2240]].array_windows()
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

pub fn power(site: &mut Site) {
    for (x, y) in [(2384, 1264), (2672, 1264), (2384, 1520), (2672, 1504)] {
        site.machine([x, y], [112, 128, 104], "paint_yellow").dress(move |dresser| {
            for along in [24, 56, 88] {
                dresser.block(
                    [x + along - 4, y + 60, 106],
                    [x + along + 4, y + 68, 192],
                    "paint_white",
                );
            }
        });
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
}

pub fn pumps(site: &mut Site) {
    site.tank([2464, 2048], 64, 192, "paint_green")
        .tank([2720, 2080], 64, 192, "paint_green")
        .tank([2480, 2320], 64, 192, "paint_green")
        .deck([2528, 2528], [2912, 2624], 96)
        .barrier([2528, 2528, 96], [384, 8])
        .partition([2336, 2544], [2536, 2560], 136, "paint_green")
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
        });
}

/// Aisles of racks, which can all be come at from both ends.
pub fn data(site: &mut Site) {
    for (x, y) in [1744, 1904, 2064].into_iter().flat_map(|x| [(x, 1248), (x, 1520)]) {
        site.solid([x, y, 0], [x + 16, y + 160, 88], "paint_blue").dress(move |dresser| {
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
}

pub fn control(site: &mut Site) {
    site.solid([1824, 2144, 0], [2080, 2400, 16], "tread")
        .machine([1920, 2224], [64, 96, 96], "paint_teal")
        .partition([1808, 1984], [2048, 2000], 104, "paint_teal")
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
                .furniture("console", 168);
            dresser
                .wall([2240, 2624], [1600, 2624])
                .furniture("console", 400)
                .furniture("rack", 200)
                .furniture("rack", 228);
        });
}
