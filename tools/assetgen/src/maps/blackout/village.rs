//! The village, from the orchard to the square.

use glam::IVec3;

use crate::maps::mission::Site;

const CANDLE: &str = "255 214 160";

impl Site {
    /// A cottage that cannot be entered, with its ridge along X.
    pub fn cottage(
        &mut self,
        [west, south]: [i32; 2],
        [east, north]: [i32; 2],
        height: i32,
        walls: &'static str,
    ) -> &mut Self {
        let (middle, ridge) = ((south + north) / 2, height + (north - south) / 2);
        let gable = vec![[west, south, height], [west, north, height], [west, middle, ridge]];
        self.solid([west, south, 0], [east, north, height], walls)
            .prism(gable, [east - west, 0, 0], walls)
            .dress(move |dresser| {
                for eaves in [south - 12, north + 12] {
                    let slope = [
                        [eaves, height - 12],
                        [middle, ridge],
                        [middle, ridge + 8],
                        [eaves, height - 4],
                    ];
                    dresser.prism(
                        &slope.map(|[y, z]| [west - 12, y, z]),
                        [east - west + 24, 0, 0],
                        "slate",
                    );
                }
                let door = (north - south) / 2;
                dresser
                    .wall([west, south], [west, north])
                    .plinth()
                    .panel([door - 18, door + 18], [4, 76], "planks")
                    .panel([door - 12, door + 12], [height, height + 24], "lit_window");
                for (from, to) in [([east, south], [west, south]), ([west, north], [east, north])] {
                    let windows = (32..east - west - 48)
                        .step_by(96)
                        .zip(["windows", "lit_window", "windows"].into_iter().cycle());
                    windows.fold(dresser.wall(from, to).plinth(), |wall, (at, pane)| {
                        wall.panel([at, at + 32], [32, height.min(128) - 32], pane)
                    });
                }
            })
    }
}

/// Old trees in rows, between dry walls. It is the darkest way.
pub fn orchard(site: &mut Site) {
    for [x, y] in [260, 520, 800, 1080, 1330]
        .into_iter()
        .flat_map(|x| [[x, 1420], [x + 40, 1700], [x - 30, 1980]])
    {
        site.tree("tree", [x, y, 0]);
    }
    site.barrier([320, 1540, 0], [320, 16])
        .barrier([880, 1540, 0], [320, 16])
        .barrier([620, 1840, 0], [360, 16])
        .barrier([1220, 1780, 0], [16, 128])
        .cottage([1120, 1168], [1360, 1296], 96, "tarred_planks")
        .weeds([80, 1200], [1480, 2100], 60)
        .furniture("cask", [1090, 1260, 0], 0)
        .clutter([1050, 1320, 0], 40, &["bucket", "carton", "bucket"])
        .lantern([1440, 1590])
        .lantern([690, 1500])
        .marks("mark_soil", &[[580, 1260, 90], [740, 1600, 100], [1400, 1664, 80]]);
}

/// Graves to hide behind, under the searchlight on the chapel's tower. A walled walk along the north is out of its beam.
pub fn churchyard(site: &mut Site) {
    site.cottage([2464, 1408], [2816, 1632], 160, "stone")
        .solid([2336, 1456, 0], [2464, 1584, 224], "stone")
        .solid([2328, 1448, 216], [2472, 1592, 224], "old_concrete");
    site.dress(|dresser| {
        dresser.wall([2336, 1456], [2336, 1584]).panel([40, 88], [4, 92], "planks").panel(
            [52, 76],
            [136, 188],
            "lit_window",
        );
    });
    site.hull(
        [
            [2400, 1456, 224],
            [2464, 1456, 224],
            [2464, 1584, 224],
            [2400, 1584, 224],
            [2432, 1520, 420],
        ]
        .map(IVec3::from)
        .into(),
        "slate",
        "slate",
    );
    for [x, y] in
        [1700, 1840, 1980, 2120].into_iter().flat_map(|x| [1300, 1450, 1760, 1900].map(|y| [x, y]))
    {
        let (height, lean) = (site.random.i32(40..52), site.random.i32(-4..5));
        let outline =
            [[-16, 0], [16, 0], [16, height - 8], [8, height], [-8, height], [-16, height - 8]];
        let corners = outline.into_iter().flat_map(|[along, up]| {
            [0, 8].map(|out| IVec3::new(x + out + lean * up / height, y + along, up))
        });
        site.hull(corners.collect(), "old_concrete", "old_concrete").tuft([x + 30, y, 0], "grass");
    }
    site.barrier([2260, 1860, 0], [256, 16])
        .barrier([2640, 1900, 0], [192, 16])
        .solid([1536, 2000, 0], [2976, 2016, 128], "stone")
        .tree("pine", [1620, 1940, 0])
        .tree("pine", [2880, 1280, 0])
        .tree("tree", [2560, 1780, 0])
        .weeds([1560, 1180], [2950, 1380], 16)
        .weeds([2200, 1700], [2950, 2100], 16)
        .lantern([2300, 1230])
        .lantern([1600, 1560])
        .lantern([2920, 1900])
        .dust([1800, 1600, 10])
        .dust([2050, 1880, 10]);
}

/// The generator, which lights the village and locks the foundry.
pub fn engine_house(site: &mut Site) {
    site.machine([3264, 1824], [192, 128, 48], "paint_green")
        .solid([3290, 1864, 48], [3430, 1912, 112], "skip")
        .solid([3264, 1824, 48], [3456, 1952, 128], "clip")
        .prop("turbine", [3360, 1888, 48], 0, 1.4)
        .tank([3630, 2096], 56, 144, "paint_yellow")
        .cargo([3136, 1664], [1, 2, 1])
        .barrier([3540, 1720, 0], [16, 112])
        .barrels(&[[3520, 2130], [3490, 2140]])
        .marks("mark_oil", &[[3380, 2010, 60], [3200, 1800, 44]])
        .cables(&[[3360, 1888, 200], [3360, 2170, 120]])
        .clutter([3180, 2100, 0], 40, &["can", "bucket", "can"])
        .light([3360, 2140, 90], 120, CANDLE)
        .entity("env_plume", [3310, 1888, 210], &[("targetname", "running")])
        .entity(
            "ambient_sound",
            [3360, 1888, 80],
            &[("targetname", "running"), ("sound", "motor"), ("radius", "1200")],
        );
}

/// The villagers are kept here, by firelight.
pub fn inn(site: &mut Site) {
    site.barrier([3840, 2064, 0], [256, 16])
        .solid([4240, 1824, 0], [4288, 1952, 128], "stone")
        .trim([4238, 1856, 0], [4240, 1920, 52], "dark_panels")
        .trim([4228, 1844, 52], [4240, 1932, 60], "tarred_planks")
        .rubble([4228, 1888], 8, "lava")
        .entity(
            "env_plume",
            [4228, 1888, 8],
            &[("rise", "36"), ("radius", "12"), ("whiteness", "0.5")],
        )
        .trim([3920, 1800, 0], [4120, 1980, 1], "carpet")
        .entity("light", [4210, 1888, 30], &[("light", "300"), ("style", "3"), ("_color", CANDLE)])
        .clutter([3960, 2072, 41], 4, &["bottle"])
        .clutter([3900, 2072, 41], 4, &["bottle"])
        .dress(|dresser| {
            dresser
                .wall([4288, 2176], [3744, 2176])
                .furniture("shelves", 320)
                .furniture("shelves", 220);
        });
    for [x, y] in
        [[3860, 1720], [4150, 1740], [4040, 1930], [3880, 1960], [3900, 1820], [4170, 2090]]
    {
        site.furniture("table", [x, y, 0], 90)
            .prop("chair", [x - 46, y, 0], 0, 1.0)
            .prop("chair", [x + 46, y + 6, 0], 190, 1.0)
            .clutter([x - 14, y, 26], 6, &["bottle", "can"])
            .prop("lantern", [x + 14, y, 31], 0, 0.6)
            .light([x + 14, y, 56], 200, CANDLE);
    }
    for x in [3780, 3808, 4230] {
        site.furniture("cask", [x, 2140, 0], 0);
    }
}

/// The quick way, and the brightest.
pub fn lane(site: &mut Site) {
    site.cottage([1696, 736], [1952, 896], 128, "plaster_blue")
        .cottage([2368, 720], [2624, 896], 144, "plaster")
        .barrier([1440, 740, 0], [16, 128])
        .barrier([2160, 620, 0], [16, 112])
        .barrier([2800, 880, 0], [16, 112])
        .furniture("lorry", [2160, 980, 0], 8)
        .furniture("cask", [1670, 760, 0], 0)
        .barrels(&[[2650, 920]])
        .marks("mark_puddle", &[[1560, 960, 60], [2260, 780, 70], [2760, 660, 56]])
        .clutter([2000, 660, 0], 50, &["bucket", "carton", "bottle"])
        .cables(&[[1500, 516, 170], [1560, 1116, 170]])
        .cables(&[[2760, 516, 170], [2700, 1116, 170]]);
    for place in [[1330, 930], [1820, 600], [2300, 1060], [2760, 600]] {
        site.lantern(place);
    }
}

/// The market, under a second searchlight, which has its own battery.
pub fn square(site: &mut Site) {
    site.solid([4128, 1312, 0], [4224, 1408, 208], "brick")
        .solid([4112, 1296, 208], [4240, 1424, 216], "old_concrete")
        .ladder([4176, 1296], 216);
    let ring = |radius: i32, z: i32| {
        Vec::from(
            [[5, 2], [2, 5], [-2, 5], [-5, 2], [-5, -2], [-2, -5], [2, -5], [5, -2]]
                .map(|[x, y]| [3648 + x * radius / 5, 1040 + y * radius / 5, z]),
        )
    };
    site.prism(ring(80, 0), [0, 0, 36], "stone")
        .prism(ring(70, 36), [0, 0, 1], "sea")
        .prism(ring(15, 36), [0, 0, 60], "stone")
        .prism(ring(40, 96), [0, 0, 10], "stone")
        .prism(ring(10, 106), [0, 0, 40], "stone");
    site.entity("env_plume", [3648, 1040, 146], &[("rise", "30"), ("life", "1")]).light(
        [3600, 1000, 70],
        180,
        "140 210 255",
    );
    for ([x, y], awning) in [
        ([3200, 1200], "paint_teal"),
        ([3328, 672], "paint_yellow"),
        ([3904, 704], "paint_blue"),
        ([3840, 1280], "paint_green"),
    ] {
        site.solid([x, y, 0], [x + 128, y + 48, 40], "planks")
            .clutter([x + 64, y + 24, 40], 16, &["carton", "bucket", "can"])
            .dress(move |dresser| {
                dresser.prism(
                    &[
                        [x - 8, y - 24, 84],
                        [x - 8, y + 56, 104],
                        [x - 8, y + 56, 107],
                        [x - 8, y - 24, 87],
                    ],
                    [144, 0, 0],
                    awning,
                );
                for x in [x, x + 124] {
                    dresser.block([x, y + 44, 40], [x + 4, y + 48, 102], "tarred_planks");
                }
            });
    }
    // An arcade, which is the dark way across.
    for [south, north] in [[512, 736], [896, 1568]] {
        site.solid([3120, south, 0], [3136, north, 112], "stone");
    }
    site.prism(
        vec![[3008, 512, 144], [3152, 512, 108], [3152, 512, 116], [3008, 512, 152]],
        [0, 1056, 0],
        "slate",
    )
    .cargo([3200, 768], [1, 2, 2]);
    site.barrier([3420, 900, 0], [16, 128])
        .barrier([4100, 900, 0], [16, 96])
        .cargo([3456, 1344], [1, 2, 1])
        .cargo([3520, 640], [1, 1, 2])
        .barrels(&[[4200, 860]])
        .marks("mark_puddle", &[[3860, 1040, 80], [3250, 980, 60]])
        .cables(&[[3012, 1100, 190], [3648, 1040, 240], [4284, 1140, 190]]);
    for place in [[3300, 980], [3560, 1500], [3780, 580], [4220, 1130]] {
        site.lantern(place);
    }
}
