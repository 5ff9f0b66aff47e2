//! From the landing to the cells. The quiet way runs along the south of it all.

use glam::IVec2;

use crate::maps::mission::Site;

/// A meadow, where the player's ship has come down hard. It has a wall to jump and a log to duck under, each with
/// something behind it.
pub fn landing(site: &mut Site) {
    site.ship([-160, 560, 0], "ship_burnt")
        .smoke([-160, 360, 130])
        .marks("mark_scorch", &[[-150, 380, 150], [-400, 620, 100]])
        .marks(
            "mark_soil",
            &[[130, 530, 110], [260, 150, 90], [430, 220, 80], [580, 250, 70], [704, 256, 56]],
        )
        .rubble([-380, 380], 60, "dark_panels")
        .solid([448, 608, 0], [464, 768, 24], "stone")
        .solid([464, 608, 0], [768, 624, 24], "stone")
        .cargo([576, 384], [1, 1, 1])
        .cargo([704, 384], [1, 2, 2])
        .cargo([576, 448], [1, 2, 1])
        .solid([640, 384, 44], [704, 448, 60], "tarred_planks")
        .barrier([624, 96, 0], [16, 96])
        .rock([-420, 150, 0], 72, 80, "grass")
        .rock([330, 660, 0], 48, 44, "grass")
        .tree("pine", [-280, 150, 0])
        .tree("pine", [-460, 300, 0])
        .tree("tree", [560, 700, 0])
        .weeds([-480, 60], [560, 360], 26)
        .weeds([60, 380], [560, 750], 16)
        .furniture("case", [100, 680, 0], 250)
        .furniture("case", [60, 420, 0], 20)
        .clutter([150, 420, 0], 40, &["carton", "bucket", "can", "carton"]);
}

/// A checkpoint, where the crew made their first stand.
pub fn gate(site: &mut Site) {
    site.partition([960, 64], [1040, 224], 144, "glazed_tiles")
        .partition([960, 288], [1040, 448], 144, "glazed_tiles")
        .solid([960, 224, 96], [1040, 288, 144], "plaster_blue")
        .dress(|dresser| {
            dresser
                .block([956, 216, 88], [1044, 296, 98], "hazard")
                .block([976, 248, 86], [1024, 264, 88], "lamp")
                .light([1000, 256, 72], 130, "210 235 255");
            dresser.wall([960, 448], [800, 448]).furniture("locker", 32).furniture("bench", 112);
            dresser.wall([960, 64], [960, 224]).mark([90, 92], 40, "mark_shots");
            dresser.wall([960, 288], [960, 448]).sign(16, 64, 32, "sign_gate");
            dresser
                .wall([1040, 64], [1312, 64])
                .furniture("console", 120)
                .furniture("console", 168);
            dresser.wall([1312, 64], [1312, 448]).furniture("cooler", 312).mark(
                [70, 90],
                36,
                "mark_shots",
            );
        });
    site.barrier([1072, 176, 0], [96, 16])
        .pane([1168, 182, 40], [1264, 186, 104])
        .solid([1168, 176, 0], [1264, 192, 40], "glazed_tiles")
        .furniture("table", [880, 96, 0], 90)
        .furniture("table", [1130, 420, 0], 90)
        .clutter([1130, 420, 26], 12, &["bottle", "can", "bottle", "can"])
        .clutter([880, 150, 0], 30, &["carton", "cone"])
        .furniture("console", [960, 120, 0], 180)
        .furniture("console", [960, 170, 0], 180)
        .trim([956, 96, 66], [960, 196, 110], "chart")
        .trim([940, 290, 0], [952, 302, 44], "paint_yellow")
        .trim([944, 294, 44], [948, 298, 130], "hazard")
        .trim([900, 228, 0], [916, 284, 1], "hazard")
        .prop("chair", [910, 140, 0], 200, 1.0)
        .prop("scrap", [860, 350, 0], 0, 1.0)
        .marks("mark_scorch", &[[870, 340, 52]])
        .entity("ambient_sound", [1290, 376, 40], &[("sound", "motor"), ("radius", "400")]);
}

/// Three ways across: a catwalk, the open middle, and a lane behind the containers.
pub fn depot(site: &mut Site) {
    site.cargo([1472, -64], [1, 4, 1])
        .barrier([1488, 192, 0], [16, 160])
        .cargo([1472, -128], [7, 1, 1])
        .cargo([1920, -128], [4, 1, 2])
        .cargo([2304, -128], [4, 1, 1])
        .cargo([1856, 192], [3, 2, 1])
        .solid([1920, 192, 64], [2048, 256, 128], "sheet_ochre")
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
    site.ladder([1984, 192], 128)
        .furniture("lorry", [1540, 540, 0], 100)
        .furniture("spool", [2540, 480, 0], 30)
        .prop("pallet", [1600, 300, 0], 15, 1.0)
        .prop("pallet", [2250, 350, 0], 70, 1.0)
        .barrels(&[[2200, 600], [2520, 150], [1830, 480]])
        .marks("mark_puddle", &[[1620, 200, 70], [2060, 440, 60], [2440, 230, 80]])
        .marks("mark_oil", &[[1560, 430, 44], [1900, 90, 50]])
        .clutter([1560, 360, 0], 70, &["cone", "cone", "cone", "carton"])
        .clutter([2440, 520, 0], 50, &["cone", "bucket", "can"])
        .weeds([1360, 740], [2600, 756], 10)
        .weeds([1380, -240], [2600, -200], 10)
        .cables(&[[1344, 500, 240], [1728, 560, 300], [2096, 608, 360], [2624, 500, 240]]);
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
            .block([2048, 256, 192], [2176, 320, 256], "sheet_green");
    });
}

/// A timber shed that has been ransacked. Part of its roof has come down.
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
    site.rubble([3060, 470], 50, "planks")
        .dust([2900, 300, 90])
        .dust([3250, 480, 120])
        .prop("pallet", [2760, 220, 0], 10, 1.0)
        .prop("pallet", [3230, 160, 0], 50, 1.0)
        .furniture("cask", [2690, 40, 0], 0)
        .furniture("cask", [2718, 36, 0], 0)
        .furniture("cask", [3520, 640, 0], 0)
        .clutter([2760, 400, 0], 60, &["carton", "carton", "can", "carton", "can"])
        .clutter([3240, 440, 0], 50, &["carton", "carton", "bottle"])
        .dress(|dresser| {
            [160, 270, 560, 670]
                .into_iter()
                .fold(dresser.wall([2656, 0], [3552, 0]), |wall, at| wall.furniture("shelves", at));
            dresser
                .wall([2656, 768], [2656, 0])
                .furniture("shelves", 230)
                .furniture("shelves", 630);
            dresser.wall([3552, 0], [3552, 768]).furniture("shelves", 300);
        });
}

/// A tunnel through the rock, whose pipes have burst.
pub fn service(site: &mut Site) {
    site.machine([2816, -128], [96, 96, 80], "paint_yellow")
        .machine([3008, -256], [64, 112, 80], "rust")
        .machine([3232, -144], [128, 112, 80], "paint_yellow")
        .machine([3488, -256], [96, 112, 80], "rust")
        .guide(
            &[[2656, -168], [2960, -168], [2960, -88], [3152, -88], [3152, -200]],
            "paint_yellow",
        )
        .guide(&[[3160, -200], [3424, -200], [3424, -88], [3712, -88], [3712, -32]], "paint_yellow")
        .dress(|dresser| {
            dresser.wall([3808, -256], [3808, -32]).furniture("cooler", 80);
        });
    site.steam([2960, -40, 84], "270")
        .steam([3420, -250, 84], "90")
        .steam([3620, -40, 84], "270")
        .marks("mark_puddle", &[[2760, -170, 50], [3170, -130, 44], [3660, -140, 60]])
        .rubble([3640, -220], 30, "rock")
        .rubble([2720, -70], 24, "rock")
        .clutter([2740, -90, 0], 24, &["bucket", "bottle"])
        .cables(&[
            [2660, -200, 136],
            [2940, -200, 136],
            [3220, -200, 136],
            [3500, -200, 136],
            [3800, -200, 136],
        ]);
}

/// Two glazed cells on the east, and a guard room on the north.
pub fn cells(site: &mut Site) {
    site.partition([3584, 304], [3888, 320], 160, "paint_green")
        .machine([3712, 544], [64, 128, 80], "sheet_grey")
        .barrier([3856, 512, 0], [112, 16])
        .pillar([3840, 160], 160)
        .guide(&[[3584, 448], [3936, 448], [3936, 0]], "paint_orange")
        .guide(&[[3944, 448], [4008, 448], [4008, 640], [3920, 640], [3920, 768]], "paint_orange")
        .guide(&[[3712, 0], [3712, 72], [3928, 72]], "paint_yellow");
    for y in [64, 256, 448] {
        site.partition([4080, y], [4224, y + 16], 160, "paint_green");
    }
    site.partition([4080, 0], [4096, 64], 160, "paint_green")
        .solid([4080, 80, 96], [4096, 448, 160], "glazed_tiles")
        .dress(|dresser| {
            dresser.block([4076, 64, 92], [4100, 464, 102], "hazard");
            dresser.wall([4080, 80], [4080, 448]).sign(120, 112, 32, "sign_cells");
            dresser
                .wall([4224, 80], [4224, 448])
                .furniture("bunk", 88)
                .furniture("bunk", 280)
                .mark([140, 84], 22, "mark_tally")
                .mark([230, 84], 22, "mark_tally")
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
                .furniture("locker", 160)
                .furniture("locker", 212);
        });
    site.furniture("table", [4130, 720, 0], 90)
        .prop("chair", [4090, 690, 0], 60, 1.0)
        .clutter([4130, 720, 26], 10, &["can", "bottle"])
        .clutter([3760, 220, 0], 40, &["bucket", "can"])
        .marks("mark_oil", &[[3990, 280, 40], [3700, 160, 50]])
        .entity(
            "light",
            [3760, 130, 130],
            &[("light", "220"), ("style", "10"), ("_color", "205 255 215")],
        );
}
