//! From the landing to the cells. The quiet way runs along the south of it all.

use glam::IVec2;

use super::site::Site;

/// With a wall to jump and a pipe to duck under, each with something behind it.
pub fn landing(site: &mut Site) {
    site.guide(&[[128, 128], [448, 128], [448, 256], [768, 256]], "paint_orange")
        .solid([192, 384, 0], [208, 512, 24], "hazard")
        .solid([0, 368, 0], [208, 384, 24], "hazard")
        .cargo([320, 384], [1, 2, 1])
        .cargo([448, 384], [2, 1, 1])
        .solid([384, 384, 44], [448, 448, 64], "hazard")
        .cargo([576, 384], [1, 2, 2])
        .barrier([576, 96, 0], [16, 112])
        .dress(|dresser| {
            dresser.inlay([0, 384], [192, 512], 0, "gravel").inlay(
                [704, 192],
                [768, 320],
                0,
                "tread",
            );
            dresser
                .wall([0, 0], [768, 0])
                .furniture("case", 600)
                .furniture("case", 640)
                .furniture("cooler", 300);
        });
}

pub fn gate(site: &mut Site) {
    site.partition([960, 64], [1040, 224], 144, "paint_teal")
        .partition([960, 288], [1040, 448], 144, "paint_teal")
        .solid([960, 224, 96], [1040, 288, 144], "wall")
        .guide(&[[800, 256], [1312, 256]], "paint_orange")
        .dress(|dresser| {
            dresser
                .block([956, 216, 88], [1044, 296, 98], "hazard")
                .block([976, 248, 86], [1024, 264, 88], "lamp")
                .light([1000, 256, 72], 130, "210 235 255");
            dresser
                .wall([960, 448], [800, 448])
                .furniture("rack", 24)
                .furniture("rack", 52)
                .furniture("bench", 112);
            dresser.wall([960, 64], [960, 224]).panel([48, 112], [64, 96], "vent");
            dresser.wall([960, 288], [960, 448]).sign(16, 64, 32, "sign_gate");
            dresser
                .wall([1040, 64], [1312, 64])
                .furniture("console", 120)
                .furniture("console", 168);
            dresser.wall([1312, 64], [1312, 448]).furniture("console", 312);
        });
}

/// Three ways across: a catwalk, the open middle, and a lane behind the containers.
pub fn depot(site: &mut Site) {
    site.cargo([1472, -64], [1, 4, 1])
        .barrier([1488, 192, 0], [16, 160])
        .cargo([1472, -128], [5, 1, 1])
        .cargo([1920, -128], [4, 1, 2])
        .cargo([2304, -128], [4, 1, 1])
        .cargo([1728, -256], [1, 1, 1])
        .cargo([1856, 192], [3, 2, 1])
        .solid([1920, 192, 64], [2048, 256, 128], "crate")
        .cargo([1664, 448], [2, 1, 1])
        .cargo([2240, 448], [1, 2, 2])
        .cargo([2304, 64], [2, 1, 1])
        .barrier([1680, 96, 0], [16, 112])
        .barrier([2176, 240, 0], [16, 112])
        .barrier([2464, 384, 0], [16, 112])
        .barrier([1984, 496, 0], [112, 16])
        .stairs([1408, 672], IVec2::X, 96, 128)
        .deck([1664, 672], [2624, 768], 128)
        .railing([1664, 672], [2560, 672], 128)
        .guide(
            &[[1344, 256], [1424, 256], [1424, 400], [2400, 400], [2400, 320], [2624, 320]],
            "paint_orange",
        )
        .guide(&[[1344, 232], [1400, 232], [1400, -168], [2624, -168]], "paint_yellow");
    for x in [1920, 2176, 2432] {
        site.solid([x, 672, 0], [x + 16, 688, 120], "metal");
    }
    site.dress(|dresser| {
        [288, 672, 1056]
            .into_iter()
            .fold(dresser.wall([1344, -256], [2624, -256]), |wall, at| wall.lamp(at, 104));
    });
    crane(site);
}

fn crane(site: &mut Site) {
    for y in [-16, 592] {
        site.solid([2096, y, 0], [2128, y + 32, 384], "paint_yellow").dress(move |dresser| {
            dresser.block([2088, y - 8, 0], [2136, y + 40, 16], "hazard");
            let inward = if y < 0 { 96 } else { -96 };
            dresser.strut([2108, y + 12, 288], [2108, y + 12 + inward, 384], 8, "paint_yellow");
        });
    }
    site.dress(|dresser| {
        dresser
            .block([2088, -112, 384], [2136, 720, 424], "paint_yellow")
            .block([2080, 256, 360], [2144, 320, 384], "metal")
            .block([2110, 286, 256], [2114, 290, 360], "metal")
            .block([2048, 256, 192], [2176, 320, 256], "crate");
    });
}

pub fn stores(site: &mut Site) {
    site.deck([2656, 640], [3200, 768], 128)
        .railing([2688, 640], [3200, 640], 128)
        .stairs([3456, 768], IVec2::NEG_X, 128, 128)
        .cargo([2816, 128], [1, 2, 2])
        .cargo([2816, 448], [2, 1, 1])
        .cargo([3008, 192], [3, 1, 1])
        .cargo([3136, 384], [1, 2, 2])
        .cargo([3328, 64], [2, 2, 2])
        .cargo([3328, 512], [1, 1, 1])
        .barrier([2944, 288, 0], [16, 96])
        .barrier([3296, 288, 0], [16, 112])
        .guide(
            &[[2656, 320], [2752, 320], [2752, 584], [3472, 584], [3472, 448], [3552, 448]],
            "paint_orange",
        )
        .dress(|dresser| {
            dresser
                .wall([3200, 768], [2656, 768])
                .lamp(140, 96)
                .lamp(400, 96)
                .furniture("case", 60)
                .furniture("case", 96);
        });
    for x in [2848, 3104] {
        site.pillar([x, 656], 112);
    }
}

pub fn service(site: &mut Site) {
    site.machine([2816, -128], [96, 96, 80], "paint_yellow")
        .machine([3008, -256], [64, 112, 80], "paint_white")
        .machine([3232, -144], [128, 112, 80], "paint_yellow")
        .machine([3488, -256], [96, 112, 80], "paint_white")
        .guide(
            &[[2656, -168], [2960, -168], [2960, -88], [3152, -88], [3152, -200]],
            "paint_yellow",
        )
        .guide(&[[3160, -200], [3424, -200], [3424, -88], [3712, -88], [3712, -32]], "paint_yellow")
        .dress(|dresser| {
            dresser.wall([3808, -256], [3808, -32]).furniture("cooler", 80);
        });
}

/// Two glazed cells on the east, and a guard room on the north.
pub fn cells(site: &mut Site) {
    site.partition([3584, 304], [3888, 320], 160, "paint_teal")
        .machine([3712, 544], [64, 128, 80], "paint_white")
        .barrier([3856, 512, 0], [112, 16])
        .pillar([3840, 160], 160)
        .guide(&[[3584, 448], [3936, 448], [3936, 0]], "paint_orange")
        .guide(&[[3944, 448], [4008, 448], [4008, 640], [3920, 640], [3920, 768]], "paint_orange")
        .guide(&[[3712, 0], [3712, 72], [3928, 72]], "paint_yellow");
    for y in [64, 256, 448] {
        site.partition([4080, y], [4224, y + 16], 160, "paint_teal");
    }
    site.partition([4080, 0], [4096, 64], 160, "paint_teal")
        .solid([4080, 80, 96], [4096, 448, 160], "wall")
        .dress(|dresser| {
            dresser.block([4076, 64, 92], [4100, 464, 102], "hazard");
            dresser.wall([4080, 80], [4080, 448]).sign(120, 112, 32, "sign_cells");
            dresser
                .wall([4224, 80], [4224, 448])
                .furniture("bench", 88)
                .furniture("bench", 280)
                .lamp(88, 100)
                .lamp(280, 100);
            dresser.light([4112, 168, 80], 170, "220 240 255").light(
                [4112, 360, 80],
                170,
                "220 240 255",
            );
            dresser
                .wall([4224, 464], [4224, 768])
                .furniture("console", 120)
                .furniture("console", 168);
            dresser.wall([3888, 304], [3584, 304]).run_of("pipe", 0, 128).panel(
                [64, 240],
                [64, 96],
                "vent",
            );
            dresser
                .wall([3584, 320], [3888, 320])
                .furniture("rack", 160)
                .furniture("rack", 188)
                .furniture("rack", 216);
        });
}
