//! The waterside, from the shore to the slipway.

use glam::IVec2;

use crate::maps::mission::Site;

const WATER: i32 = -40;
/// The height of the foundry's gallery.
pub const GALLERY: i32 = 128;
const FURNACE: &str = "255 170 90";

pub fn sea(site: &mut Site) {
    site.trim([-400, -1300, WATER - 8], [6200, 340, WATER], "sea")
        .prop("boat", [1700, -130, WATER], 175, 1.0)
        .prop("boat", [2560, -170, WATER], 20, 0.9)
        .crag([420, -700, WATER - 8], 220, 150, "grass")
        .crag([-160, -200, WATER - 8], 260, 300, "grass")
        .crag([5900, -700, WATER - 8], 260, 170, "grass")
        .prop("lighthouse", [5900, -700, 60], 20, 1.0)
        .light([5760, -560, 200], 700, "255 230 190");
}

pub fn shore(site: &mut Site) {
    site.ship([340, 560, 0], "ship")
        .rock([820, 400, 0], 64, 64, "grass")
        .rock([760, 900, 0], 56, 56, "grass")
        .rock([560, 110, 0], 44, 40, "rock")
        .tree("pine", [200, 980, 0])
        .tree("pine", [980, 1040, 0])
        .barrier([960, 560, 0], [16, 128])
        .weeds([80, 820], [1100, 1090], 16)
        .marks("mark_puddle", &[[760, 180, 80]])
        .clutter([900, 140, 0], 50, &["bottle", "bucket"])
        .furniture("dinghy", [760, 70, 0], 80)
        .furniture("dinghy", [1040, 60, 0], 115)
        .furniture("creels", [640, 250, 0], 20)
        .furniture("creels", [900, 1000, 0], 100)
        .prop("fish_rack", [860, 250, 0], 40, 1.0)
        .prop("fish_rack", [700, 1040, 0], 90, 1.0)
        .prop("lifebuoy", [640, 12, 0], 90, 1.0)
        .prop("boat", [700, -260, WATER], 160, 1.0)
        .prop("lantern", [800, 200, 8], 0, 0.8)
        .light([800, 190, 50], 240, "255 196 120")
        .marks("mark_moss", &[[880, 620, 60], [700, 520, 70], [1000, 300, 80]])
        .weeds([620, 300], [940, 700], 10)
        .rubble([820, 600], 70, "rock")
        .lantern([1110, 720]);
}

/// Stacks of fish boxes, with the sea on one side.
pub fn quay(site: &mut Site) {
    site.cargo([1408, 192], [1, 2, 1])
        .cargo([1728, 64], [2, 1, 2])
        .cargo([1856, 320], [1, 1, 1])
        .cargo([2240, 192], [2, 1, 1])
        .cargo([2560, 64], [1, 2, 2])
        .cargo([2688, 320], [2, 1, 1])
        .trim([2020, 20, 0], [2036, 36, 220], "tarred_planks")
        .trim([2022, -120, 200], [2034, 60, 212], "tarred_planks")
        .trim([2027, -112, 90], [2029, -110, 200], "metal")
        .furniture("cask", [1500, 440, 0], 0)
        .furniture("cask", [1528, 446, 0], 0)
        .furniture("spool", [2420, 420, 0], 70)
        .prop("pallet", [2100, 160, 0], 20, 1.0)
        .prop("fish_tray", [2100, 160, 5], 20, 1.0)
        .furniture("creels", [1330, 440, 0], 90)
        .clutter([1640, 260, 0], 60, &["bucket", "carton", "bottle"])
        .lantern([1600, 30])
        .lantern([2400, 30])
        .lantern([2920, 330]);
    for x in (1280..2976).step_by(224) {
        site.prop("bollard", [x, 16, 0], 0, 1.0);
    }
}

/// Two lines, where villagers work through the night, and a glazed office.
pub fn cannery(site: &mut Site) {
    for y in [-120, 130] {
        site.solid([3264, y, 0], [3776, y + 48, 38], "dark_panels")
            .trim([3262, y - 2, 32], [3776, y + 4, 42], "paint_yellow")
            .trim([3262, y + 44, 32], [3776, y + 50, 42], "paint_yellow")
            .solid([3264, y + 4, 38], [3776, y + 44, 40], "tread")
            .machine([3776, y - 16], [96, 80, 104], "paint_teal")
            .steam([3824, y + 24, 106], "180");
        for x in (3300..3760).step_by(64) {
            site.clutter([x, y + 24, 40], 8, &["can"])
                .prop("fish_tray", [x + 30, y + 24, 40], x % 20, 1.3)
                .trim([x - 38, y - 2, 0], [x - 33, y + 50, 32], "paint_white")
                .trim([x, y + 22, 110], [x + 4, y + 26, 192], "metal")
                .prop("bucket", [x + 2, y + 24, 92], 0, 2.0);
        }
    }
    site.partition([4032, -320], [4048, -96], 40, "paint_teal")
        .pane([4038, -320, 48], [4042, -96, 128])
        .partition([4032, -96], [4176, -80], 144, "paint_teal")
        .furniture("table", [4170, -290, 0], 90)
        .prop("lantern", [4150, -290, 31], 0, 0.6)
        .light([4150, -270, 60], 200, "255 170 80")
        .cargo([3072, -256], [1, 2, 2])
        .cargo([3968, 256], [2, 1, 1])
        .cargo([3392, 384], [2, 1, 1])
        .furniture("cask", [3100, -60, 0], 0)
        .furniture("cask", [3128, -76, 0], 0)
        .prop("pallet", [3900, -200, 0], 10, 1.0)
        .prop("pallet", [3260, 300, 0], 80, 1.0)
        .prop("fish_tray", [3260, 300, 5], 70, 1.3)
        .prop("fish_rack", [3200, 60, 0], 0, 1.0)
        .prop("fish_rack", [3560, 300, 0], 20, 1.0)
        .prop("fish_tray", [3170, 190, 0], 10, 1.3)
        .prop("fish_tray", [3170, 190, 7], 35, 1.3)
        .marks("mark_puddle", &[[3500, 30, 56], [3940, 60, 60]])
        .light([3200, 440, 120], 180, "120 255 190")
        .dress(|dresser| {
            dresser
                .wall([3008, -320], [4032, -320])
                .furniture("shelves", 420)
                .furniture("shelves", 530)
                .furniture("locker", 860);
        });
}

/// Where the robots are cast. The foreman stands under a ladle, whose lever is on the gallery.
pub fn foundry(site: &mut Site) {
    site.deck([4320, 1440], [5200, 1568], GALLERY)
        .barrier([4416, 1440, GALLERY], [784, 8])
        .stairs([4416, 1184], IVec2::Y, 96, GALLERY)
        .cargo([4480, 832], [1, 5, 2])
        .cargo([4480, 512], [1, 3, 1])
        .cargo([4736, 1216], [2, 1, 1])
        .cargo([4800, 576], [2, 1, 1])
        .barrier([4720, 860, 0], [16, 128])
        .barrier([5120, 1200, 0], [128, 16])
        .barrier([5120, 640, 0], [128, 16])
        .pillar([4700, 1456], GALLERY - 16)
        .pillar([5000, 1456], GALLERY - 16)
        .barrels(&[[4900, 1190], [4960, 600]])
        .marks("mark_scorch", &[[5040, 944, 110], [4660, 720, 60]])
        .trim([4320, 936, 300], [5472, 952, 316], "paint_yellow")
        .light([4400, 1500, 220], 220, "120 200 255")
        .light([4760, 1520, 220], 220, "120 200 255")
        .light([4660, 900, 200], 480, "170 205 255")
        .light([4900, 560, 220], 420, "170 205 255")
        .light([4900, 1260, 220], 420, "170 205 255")
        .light([4896, 400, 150], 260, "120 200 255");
    for y in [760, 1128] {
        site.tank([5370, y], 88, 300, "rust")
            .trim([5278, y - 22, 24], [5282, y + 22, 72], "lava")
            .trim([5272, y - 30, 72], [5284, y + 30, 84], "metal")
            .trim([5274, y - 10, 8], [5278, y - 6, 72], "metal")
            .trim([5274, y + 6, 8], [5278, y + 10, 72], "metal")
            .solid([5040, y - 12, 0], [5282, y + 12, 6], "old_concrete")
            .trim([5044, y - 7, 6], [5282, y + 7, 7], "lava")
            .light([5220, y, 70], 400, FURNACE)
            .steam([5060, y, 8], "180");
    }
    for (x, y) in [4780, 4860, 4940].into_iter().flat_map(|x| [(x, 760), (x, 1100)]) {
        // Moulds that are sunk in the floor, and the hoists above them.
        site.trim([x - 26, y - 20, 0], [x + 26, y + 20, 3], "hazard")
            .trim([x - 20, y - 14, 3], [x + 20, y + 14, 4], if x == 4860 { "rust" } else { "lava" })
            .trim([x - 1, y - 1, 150], [x + 1, y + 1, 330], "metal")
            .prop("scrap", [x, y, 140], x, 1.0);
    }
    site.rubble([4700, 640], 60, "rust").rubble([5000, 1300], 60, "rust");
    for x in [4620, 4760, 5040] {
        site.prop("scrap", [x, 420, 0], x, 1.0);
    }
}

pub fn slipway(site: &mut Site) {
    site.prop("boat", [5140, -410, WATER], 0, 1.2)
        .prop("boat", [4660, 60, 36], 200, 1.0)
        .solid([4560, 10, 0], [4590, 60, 32], "tarred_planks")
        .solid([4730, 60, 0], [4760, 110, 32], "tarred_planks")
        .trim([5290, -250, 0], [5310, -230, 240], "paint_yellow")
        .trim([5294, -460, 220], [5306, -180, 236], "paint_yellow")
        .trim([5299, -450, 100], [5301, -448, 220], "metal")
        .cargo([5184, -128], [1, 1, 1])
        .cargo([4736, -256], [2, 1, 1])
        .furniture("cask", [4990, -180, 0], 0)
        .furniture("cask", [5016, -196, 0], 0)
        .furniture("spool", [5240, -200, 0], 60)
        .prop("pallet", [5020, 20, 0], 25, 1.0)
        .cables(&[[4330, 280, 170], [4800, -300, 110], [5300, -240, 230]])
        .light([4900, 200, 130], 300, "255 214 160")
        .prop("lamp", [4896, 288, 140], 270, 1.0)
        .cargo([5248, 128], [1, 2, 2])
        .marks("mark_moss", &[[4700, -230, 80], [5300, -160, 90]])
        .clutter([4780, 0, 0], 50, &["bucket", "cone"])
        .furniture("dinghy", [5100, 170, 0], 100)
        .furniture("creels", [4900, -270, 0], 80)
        .furniture("creels", [5120, -30, 0], 30)
        .prop("fish_rack", [4830, -110, 0], 110, 1.0)
        .prop("fish_tray", [5020, 20, 5], 25, 1.3)
        .prop("lifebuoy", [5180, -300, 0], 90, 1.0)
        .marks("mark_puddle", &[[4960, 90, 50]])
        .prop("bollard", [4960, -300, 0], 0, 1.0)
        .prop("bollard", [5300, -300, 0], 0, 1.0)
        .trim([5080, -360, 1], [5144, -260, 10], "tread")
        .prop("lantern", [5040, -290, 8], 0, 1.0)
        .light([5050, -270, 50], 320, "255 196 120");
}
