//! A compact submachine gun with an upright foregrip, a reflex sight and a wire stock.

use glam::vec3;

use super::Gun;
use super::builder::{BLUE, GunBuilder, HOLLOW, LIGHT, METAL, POLYMER, Part, STEEL, WHITE};
use super::clips::Action;
use super::hand::{FIST, Hold};

const BORE: f32 = 82.0;

pub const GUN: Gun = Gun {
    name: "smg",
    shape,
    trim,
    muzzle: vec3(0.0, BORE, 362.0),
    foregrip: vec3(0.0, 8.0, 236.0),
    sight: vec3(0.0, 143.0, 20.0),
    port: vec3(-24.0, 88.0, 110.0),
    action: Action::SelfLoading,
    stroke: 58.0,
    well: vec3(0.0, -20.0, 130.0),
    rake_degrees: -5.0,
    support: Hold {
        knuckles: vec3(29.0, 2.0, 252.0),
        along: vec3(-0.25, 0.2, 1.0),
        back: vec3(1.0, 0.0, 0.25),
        thumb: [vec3(40.0, 42.0, 212.0), vec3(35.0, 62.0, 266.0)],
        curl: FIST,
    },
    on_magazine: Hold {
        knuckles: vec3(27.0, -56.0, 164.0),
        along: vec3(-0.25, 0.25, 1.0),
        back: vec3(1.0, 0.0, 0.25),
        thumb: [vec3(34.0, -22.0, 116.0), vec3(22.0, 8.0, 138.0)],
        curl: FIST,
    },
    on_bolt: Hold {
        knuckles: vec3(70.0, 76.0, 164.0),
        along: vec3(-0.2, 0.4, 0.9),
        back: vec3(1.0, 0.1, 0.2),
        thumb: [vec3(62.0, 92.0, 112.0), vec3(46.0, 114.0, 146.0)],
        curl: FIST,
    },
};

fn shape(gun: &mut GunBuilder) {
    gun.grip()
        .slab(POLYMER, 38.0, 3.0, "-64,70 -54,48 -26,43 94,43 99,14 154,22 158,44 180,52 180,70")
        .slab(METAL, 42.0, 6.0, "-72,64 -72,96 -58,109 150,109 150,64")
        .slab(WHITE, 50.0, 7.0, "44,90 64,112 268,112 294,98 294,68 278,50 176,50 156,68 62,68")
        .inlay(BLUE, 50.5, "168,75 184,105 196,105 180,75")
        .barrel(METAL, BORE, "290,9 322,9 324,13 358,13 362,10")
        .post(POLYMER, 236.0, "-48,14 -42,17 -34,15 26,15 52,20")
        .pair(15.0, |gun| gun.barrel(METAL, 78.0, "-205,4.5 -70,4.5"))
        .slab(POLYMER, 40.0, 4.0, "-196,96 -196,62 -208,-6 -226,-6 -220,50 -224,96")
        .slab(POLYMER, 28.0, 3.0, "-2,110 -2,124 6,128 62,128 66,110")
        .pair(15.5, |gun| gun.slab(METAL, 3.6, 1.0, "14,120 18,132 40,155 58,155 62,120"))
        .bar(METAL, [40.0, 58.0], 0.8, "17.3,153 13,160");
    gun.row(4, [0.0, 0.0, 16.0], |gun| gun.inlay(HOLLOW, 50.4, "198,78 210,101 218,101 206,78"));
    gun.on(Part::Magazine)
        .slab(METAL, 24.0, 2.5, "106,52 146,52 150,-30 162,-96 123,-104 110,-34")
        .slab(BLUE, 28.0, 2.5, "119,-100 165,-91 169,-103 122,-113");
}

fn trim(gun: &mut GunBuilder) {
    gun.on(Part::Body)
        .rail([70.0, 262.0], 111.0)
        .rail([-52.0, -4.0], 108.0)
        .safety(38.0)
        .slab(WHITE, 45.0, 1.5, "-64,71 -64,92 -55,100 34,100 22,86 -6,86 -20,71")
        .inlay(HOLLOW, 42.6, "-10,72 -1,82 26,82 35,72")
        .screw(45.0, [-52.0, 82.0])
        .screw(50.0, [72.0, 82.0])
        .screw(50.0, [276.0, 72.0])
        .screw(38.0, [84.0, 54.0])
        .screw(38.0, [-42.0, 57.0])
        .inlay(HOLLOW, 50.4, "84,93 84,100 160,100 156,93")
        .inlay(LIGHT, 50.4, "90,78 91,80.5 150,80.5 149,78")
        .inlay(METAL, 50.4, "190,58 193,63 262,63 259,58")
        .slab(STEEL, 41.0, 1.0, "104,32 104,44 116,44 114,32")
        .slab(POLYMER, 22.0, 2.0, "-77,68 -77,92 -70,97 -70,66")
        .block(LIGHT, 12.0, [-77.3, -76.0], [86.0, 87.6])
        .pair(15.0, |gun| gun.barrel(BLUE, 78.0, "-84,5 -83,6.2 -70,6.2"))
        .slab(WHITE, 24.0, 0.8, "-72,97.5 -58.5,110 -54,110 -54,97.5")
        .barrel(BLUE, BORE, "312,10.5 321,10.5")
        .bore(BORE, 362.0, 6.0)
        .slab(POLYMER, 6.0, 1.0, "244,118 252,132 257,132 260,118");
    gun.row(4, [0.0, 0.0, 7.0], |gun| gun.inlay(LIGHT, 43.0, "0,74.5 3,79.5 6,79.5 3,74.5"));
    gun.row(3, [0.0, 0.0, 9.0], |gun| gun.block(HOLLOW, 26.2, [331.0, 335.0], [78.0, 86.0]));
    gun.row(4, [0.0, 14.0, 0.0], |gun| gun.post(METAL, 236.0, "-28,15.4 -25,15.4"));
    reflex_sight(gun);
    gun.on(Part::Bolt).at([30.0, 0.0, 0.0], |gun| {
        gun.slab(STEEL, 14.0, 1.0, "146,94 146,99 156,99 156,94").knob(
            POLYMER,
            [151.0, 96.5],
            "2,5 4,6.5 15,6.5 17,4.5",
        )
    });
    gun.on(Part::Magazine).at([0.0, 55.0, 111.0], GunBuilder::cartridge).inlay(
        HOLLOW,
        24.4,
        "124,6 132,6 134,-32 143,-84 135,-86 126,-34",
    );
    gun.row(5, [0.0, -10.0, 1.7], |gun| gun.block(LIGHT, 24.8, [128.6, 132.6], [-39.0, -33.0]));
}

fn reflex_sight(gun: &mut GunBuilder) {
    gun.block(LIGHT, 1.2, [49.0, 50.0], [142.4, 143.6])
        .block(METAL, 14.0, [2.0, 16.0], [126.0, 132.0])
        .block(LIGHT, 8.0, [-2.3, 0.0], [118.0, 119.6])
        .knob(STEEL, [44.0, 130.0], "17,5.5 20,5.5 21,4.5")
        .knob(BLUE, [44.0, 130.0], "20,3 21.4,3")
        .screw(28.0, [8.0, 117.0]);
}
