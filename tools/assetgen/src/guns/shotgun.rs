//! A pump-action shotgun with a vented heat shield and spare shells on its side.

use glam::vec3;

use super::Gun;
use super::builder::{BLUE, BRASS, GunBuilder, HOLLOW, LIGHT, METAL, POLYMER, Part, STEEL, WHITE};
use super::clips::Action;
use super::hand::{CUPPED, FIST, Hold};

const BORE: f32 = 92.0;
/// The height of the tube that holds the shells.
const TUBE: f32 = 61.0;
const ON_PUMP: Hold = Hold {
    knuckles: vec3(-22.0, 18.0, 346.0),
    along: vec3(-0.72, 0.2, 0.66),
    back: vec3(0.3, -1.0, 0.0),
    thumb: [vec3(46.0, 46.0, 328.0), vec3(38.0, 68.0, 382.0)],
    curl: FIST,
};

pub const GUN: Gun = Gun {
    name: "shotgun",
    shape,
    trim,
    muzzle: vec3(0.0, BORE, 566.0),
    foregrip: vec3(0.0, 36.0, 300.0),
    sight: vec3(0.0, 130.0, -10.0),
    port: vec3(-24.0, 88.0, 120.0),
    action: Action::Pump,
    stroke: 72.0,
    well: vec3(0.0, 61.0, 160.0),
    rake_degrees: 0.0,
    support: ON_PUMP,
    on_magazine: Hold {
        knuckles: vec3(-10.0, 34.0, 196.0),
        along: vec3(-0.5, 0.3, 0.8),
        back: vec3(0.4, -1.0, 0.1),
        thumb: [vec3(34.0, 40.0, 128.0), vec3(4.0, 56.0, 118.0)],
        curl: CUPPED,
    },
    on_bolt: ON_PUMP,
};

fn shape(gun: &mut GunBuilder) {
    gun.grip()
        .slab(WHITE, 46.0, 7.0, "-58,56 -58,92 -26,113 186,113 196,104 196,52 186,42 -36,42")
        .slab(METAL, 47.5, 1.5, "-48,58 -48,86 -26,101 22,101 40,84 40,66 24,50 -34,50")
        .inlay(BLUE, 46.5, "166,50 166,105 178,105 178,50")
        .slab(METAL, 38.0, 6.0, "190,78 190,112 452,112 474,100 474,78")
        .barrel(METAL, BORE, "470,12 520,12 522,16 562,16 566,13")
        .barrel(METAL, TUBE, "190,13 500,13")
        .barrel(BLUE, TUBE, "496,14.5 514,14.5 518,11")
        .slab(POLYMER, 36.0, 6.0, "-52,92 -52,52 -120,44 -236,-14 -262,-14 -262,84 -130,80")
        .slab(WHITE, 40.0, 4.0, "-140,66 -128,88 -246,92 -246,52 -180,52")
        .slab(POLYMER, 5.0, 1.0, "430,110 442,131 449,131 454,110");
    gun.row(9, [0.0, 0.0, 27.0], |gun| gun.inlay(HOLLOW, 38.4, "204,89 210,103 225,103 219,89"));
    gun.on(Part::Bolt).slab(
        POLYMER,
        54.0,
        9.0,
        "262,44 266,82 408,82 420,66 420,30 404,28 396,34 272,34",
    );
}

fn trim(gun: &mut GunBuilder) {
    gun.on(Part::Body)
        .rail([14.0, 182.0], 112.0)
        .safety(46.0)
        .slab(METAL, 24.0, 1.5, "-59,84 -59,93.5 -26.5,114.5 -20,114.5 -20,84")
        .inlay(LIGHT, 48.0, "-22,88 -19,91 16,91 19,88")
        .screw(47.5, [-36.0, 76.0])
        .screw(47.5, [26.0, 76.0])
        .block(HOLLOW, 24.0, [100.0, 180.0], [41.5, 44.0])
        .at([-22.0, 0.0, 0.0], |gun| gun.block(STEEL, 3.0, [84.0, 156.0], [78.0, 100.0]))
        .slab(POLYMER, 32.0, 2.5, "478,44 478,106 492,106 492,44")
        .bore(BORE, 566.0, 9.5)
        .barrel(LIGHT, 128.5, "436,1.9 446,1.9")
        .slab(POLYMER, 26.0, 2.0, "-24,110 -18,119 8,119 12,110")
        .ring(POLYMER, 129.0, [-10.0, -5.0], [7.5, 5.0])
        .block(POLYMER, 6.0, [-11.0, -4.0], [117.0, 123.0])
        .pair(12.0, |gun| gun.slab(METAL, 3.0, 0.8, "-20,114 -14,135 -4,135 8,114"));
    gun.row(9, [0.0, 0.0, 27.0], |gun| gun.block(HOLLOW, 12.0, [206.0, 222.0], [110.0, 112.2]));
    gun.row(3, [0.0, 0.0, 11.0], |gun| gun.block(HOLLOW, 32.2, [528.0, 533.0], [87.0, 97.0]));
    spare_shells(gun);
    gun.on(Part::Bolt).pair(15.5, |gun| gun.block(STEEL, 2.5, [180.0, 270.0], [66.0, 73.0])).slab(
        BLUE,
        55.0,
        1.0,
        "396,44 396,73 404,73 410,64 410,44",
    );
    gun.row(8, [0.0, 0.0, 15.0], |gun| {
        gun.bar(METAL, [276.0, 283.0], 0.9, "19,32.8 28.2,42 28.2,70 24,74")
    });
    gun.on(Part::Magazine).at([0.0, TUBE, 130.0], GunBuilder::shell);
}

fn spare_shells(gun: &mut GunBuilder) {
    gun.at([25.0, 0.0, 0.0], |gun| gun.block(POLYMER, 6.0, [50.0, 158.0], [54.0, 98.0]));
    gun.at([35.0, 0.0, 0.0], |gun| {
        gun.row(4, [0.0, 0.0, 25.0], |gun| {
            gun.post(BLUE, 66.0, "44,8 46,9.6 90,9.6")
                .post(BRASS, 66.0, "90,9.8 101,9.8 101.2,10.8 103,10.8")
                .post(STEEL, 66.0, "102,3 103.3,3")
                .post(POLYMER, 66.0, "60,10 61,11.4 78,11.4 79,10")
        });
        gun
    });
}
