//! The hangar and the field of dishes. The quiet way runs round the outside of both.

use glam::IVec2;

use crate::maps::mission::Site;

/// The height of the hangar's gallery, which goes on through the wall into the array.
pub const GALLERY: i32 = 128;
/// The height of the ground that the far dish stands on.
pub const TERRACE: i32 = 64;

/// Two ships in their bays, under a gallery that has the jammer. Its parapet hides one who crouches.
pub fn hangar(site: &mut Site) {
    for ([x, y], model) in [([3488, 3136], "ship_enemy"), ([4128, 3072], "ship_burnt")] {
        site.ship([x, y, 0], model).dress(move |dresser| {
            dresser.inlay([x - 240, y - 256], [x + 240, y + 256], 0, "paint_white");
            dresser.inlay([x - 232, y - 248], [x + 232, y + 248], 0, "asphalt");
        });
    }
    site.deck([2944, 3488], [4480, 3616], GALLERY)
        .barrier([3040, 3488, GALLERY], [848, 8])
        .railing([3888, 3488], [4384, 3488], GALLERY)
        .stairs([3040, 3232], IVec2::Y, 96, GALLERY)
        .stairs([4480, 3232], IVec2::Y, 96, GALLERY)
        .solid([3648, 3576, GALLERY], [3808, 3616, GALLERY + 96], "dark_panels")
        .cargo([3072, 2688], [1, 4, 2])
        .cargo([3072, 3008], [1, 5, 2])
        .cargo([3392, 2688], [3, 1, 1])
        .cargo([3776, 3328], [2, 1, 1])
        .cargo([4160, 2656], [2, 1, 2])
        .cargo([4032, 3552], [3, 1, 1])
        .machine([3328, 3552], [160, 64, 80], "paint_blue")
        .barrier([3744, 2816, 0], [112, 16])
        .barrier([3760, 3072, 0], [96, 16])
        .guide(&[[3944, 2656], [3944, 2768], [4432, 2768], [4432, 3232]], "paint_orange")
        .guide(&[[3008, 2656], [3008, 3232]], "paint_yellow");
    for x in (3264..4384).step_by(304) {
        site.pillar([x, 3504], GALLERY - 16);
    }
    site.dress(|dresser| {
        dresser.inlay([2944, 3540], [4432, 3548], GALLERY, "paint_orange");
        dresser
            .wall([3808, 3576], [3648, 3576])
            .on(GALLERY)
            .panel([8, 48], [32, 72], "vent")
            .panel([112, 152], [32, 72], "vent")
            .band([88, 96], 4, "hazard");
        dresser.prop("dish", [3728, 3584, GALLERY + 96], 270, 1.0);
        let north = dresser.wall([4480, 3616], [2944, 3616]);
        let north = [160, 560, 864, 1360].into_iter().fold(north, |wall, at| wall.lamp(at, 96));
        north.on(GALLERY).furniture("rack", 620).furniture("rack", 648).furniture("rack", 860);
        dresser
            .wall([2944, 2656], [4480, 2656])
            .furniture("case", 700)
            .furniture("case", 740)
            .furniture("console", 300)
            .furniture("cooler", 1440);
        dresser.wall([2944, 3616], [2944, 2656]).lamp(736, 104);
    });
    site.marks("mark_scorch", &[[4130, 2890, 110]])
        .marks("mark_oil", &[[3720, 2980, 60], [3300, 3380, 50], [3930, 3260, 56]])
        .smoke([4128, 2872, 130])
        .rubble([4040, 2880], 50, "dark_panels")
        .barrels(&[[3860, 3190], [3290, 2760], [4330, 2930]])
        .furniture("spool", [3660, 2700, 0], 20)
        .clutter([3900, 2760, 0], 60, &["cone", "cone", "bucket", "can"])
        .cables(&[[3728, 3584, 230], [3600, 3300, 400], [3488, 3136, 140]])
        .dust([3700, 3000, 200]);
}

/// Three dishes, in the snow of the north face. The far one stands on a terrace that overlooks the rest.
pub fn array(site: &mut Site) {
    site.deck([2656, 3488], [2912, 3616], GALLERY)
        .barrier([2664, 3488, GALLERY], [248, 16])
        .partition([2400, 3504], [2664, 3520], GALLERY + 48, "paint_teal")
        .stairs([2400, 3520], IVec2::X, 96, GALLERY)
        .deck([2624, 2656], [2912, 2752], 96)
        .partition([2432, 2752], [2624, 2768], 152, "paint_green")
        .solid([2624, 2752, 0], [2912, 2768, 96], "stone")
        .barrier([2624, 2752, 96], [288, 16])
        .stairs([2432, 2656], IVec2::X, 96, 96)
        .solid([1600, 3200, 0], [2112, 3616, TERRACE - 8], "stone")
        .solid([1600, 3200, TERRACE - 8], [2112, 3616, TERRACE], "snow")
        .stairs([2240, 3616], IVec2::NEG_X, 96, TERRACE)
        .stairs([1696, 3072], IVec2::Y, 96, TERRACE)
        .barrier([2088, 3216, TERRACE], [16, 160])
        .barrier([1712, 3208, TERRACE], [336, 16])
        .barrier([1888, 3488, TERRACE], [224, 16])
        .cargo([1728, 3072], [1, 2, 2])
        .cargo([2688, 3264], [1, 3, 1])
        .cargo([2240, 3328], [3, 1, 2])
        .cargo([1728, 2816], [1, 4, 1])
        .cargo([1792, 2752], [2, 1, 1])
        .cargo([2048, 2752], [5, 1, 1])
        .machine([2304, 2976], [64, 128, 80], "paint_white")
        .barrier([2640, 2960, 0], [16, 128])
        .barrier([2416, 3136, 0], [128, 16])
        .barrier([1920, 3072, 0], [112, 16])
        .guide(&[[2912, 3072], [2768, 3072], [2768, 3184], [2608, 3184]], "paint_orange")
        .guide(&[[2608, 3184], [2608, 3472], [2496, 3472], [2496, 3424]], "paint_orange")
        .guide(&[[2496, 3472], [2336, 3472], [2336, 3568]], "paint_orange")
        .guide(&[[1648, 3072], [1648, 2704], [2432, 2704]], "paint_orange")
        .guide(&[[2400, 3568], [2240, 3568]], "paint_orange")
        .dress(|dresser| {
            dresser.inlay([1644, 3564], [2112, 3572], TERRACE, "paint_orange");
            dresser.inlay([1644, 3200], [1652, 3564], TERRACE, "paint_orange");
            dresser.inlay([1652, 3404], [1776, 3412], TERRACE, "paint_orange");
            [200, 520, 840]
                .into_iter()
                .fold(dresser.wall([1600, 2656], [2912, 2656]), |wall, at| wall.lamp(at, 104));
            dresser.inlay([2656, 3564], [2912, 3572], GALLERY, "paint_orange");
            dresser.wall([2664, 3504], [2400, 3504]).sign(68, 104, 32, "sign_array").lamp(132, 88);
            dresser.wall([2432, 2768], [2624, 2768]).sign(32, 96, 32, "sign_pumps");
        });
    dish(site, [2496, 3376], 0);
    dish(site, [1824, 3408], TERRACE);
    dish(site, [2016, 2928], 0);
    site.tree("pine_snowy", [2840, 3330, 0])
        .tree("pine_snowy", [2280, 3180, 0])
        .tree("pine_snowy", [1880, 2890, 0])
        .tree("pine_snowy", [1960, 3330, TERRACE])
        .rock([2800, 2880, 0], 48, 52, "snow")
        .marks("mark_scorch", &[[2500, 3020, 70]])
        .entity(
            "prop_model",
            [2560, 2860, 10],
            &[("model", "models/dish.glb"), ("solid", "0"), ("angles", "-70 140 0")],
        )
        .cables(&[[2496, 3376, 130], [2336, 3040, 84], [2016, 2928, 130], [1824, 3408, 194]])
        .entity(
            "env_plume",
            [1900, 3560, 300],
            &[
                ("angle", "320"),
                ("drift", "500"),
                ("rise", "0"),
                ("radius", "90"),
                ("life", "6"),
                ("opacity", "0.25"),
            ],
        );
}

fn dish(site: &mut Site, [x, y]: [i32; 2], ground: i32) {
    let top = ground + 128;
    site.machine([x - 48, y - 48], [96, 96, top], "paint_teal").dress(move |dresser| {
        dresser.prop("dish", [x, y, top], 290, 2.6);
    });
}
