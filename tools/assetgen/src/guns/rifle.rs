//! A marksman's rifle with a straight-pull bolt, a scope and a skeleton stock.

use glam::vec3;

use super::Gun;
use super::builder::{BLUE, GunBuilder, HOLLOW, LIGHT, METAL, POLYMER, Part, STEEL, WHITE};
use super::clips::Action;
use super::hand::{FIST, Hold};
use crate::mesh::Finish;

const BORE: f32 = 84.0;
const SCOPE: f32 = 142.0;
const LENS: Finish =
    Finish { roughness: 0.08, metallic: 0.8, ..Finish::paint("lens", [0.02, 0.1, 0.22]) };

pub const GUN: Gun = Gun {
    name: "rifle",
    shape,
    trim,
    muzzle: vec3(0.0, BORE, 742.0),
    foregrip: vec3(0.0, 48.0, 290.0),
    sight: vec3(0.0, SCOPE, -36.0),
    port: vec3(-22.0, 90.0, 120.0),
    action: Action::StraightPull,
    stroke: 78.0,
    well: vec3(0.0, 15.0, 145.0),
    rake_degrees: 0.0,
    support: Hold {
        knuckles: vec3(-18.0, 33.0, 322.0),
        along: vec3(-0.72, 0.2, 0.66),
        back: vec3(0.3, -1.0, 0.0),
        thumb: [vec3(42.0, 62.0, 306.0), vec3(33.0, 84.0, 360.0)],
        curl: FIST,
    },
    on_magazine: Hold {
        knuckles: vec3(29.0, -22.0, 182.0),
        along: vec3(-0.2, 0.2, 1.0),
        back: vec3(1.0, -0.2, 0.2),
        thumb: [vec3(36.0, 8.0, 136.0), vec3(26.0, 26.0, 170.0)],
        curl: FIST,
    },
    on_bolt: Hold {
        knuckles: vec3(76.0, 68.0, 164.0),
        along: vec3(-0.2, 0.4, 0.9),
        back: vec3(1.0, 0.1, 0.2),
        thumb: [vec3(68.0, 84.0, 112.0), vec3(52.0, 106.0, 146.0)],
        curl: FIST,
    },
};

fn shape(gun: &mut GunBuilder) {
    gun.grip()
        .slab(METAL, 38.0, 6.0, "-70,60 -70,92 -52,106 220,106 220,60")
        .slab(WHITE, 44.0, 3.0, "-62,74 -54,48 -26,43 94,43 100,24 188,30 196,46 214,50 214,74")
        .slab(WHITE, 46.0, 8.0, "196,78 216,108 470,108 500,92 500,70 480,56 330,48 206,48")
        .inlay(BLUE, 46.5, "222,58 240,99 254,99 236,58")
        .barrel(METAL, BORE, "496,11 690,9")
        .slab(POLYMER, 32.0, 4.0, "684,74 690,97 736,97 742,90 742,76 736,71 690,71")
        .slab(POLYMER, 28.0, 4.0, "-66,92 -66,60 -230,-4 -240,14 -130,60 -250,62 -250,92")
        .slab(POLYMER, 38.0, 4.0, "-240,98 -232,-22 -262,-22 -258,40 -264,98")
        .slab(WHITE, 38.0, 4.0, "-116,80 -128,106 -226,106 -230,80")
        .barrel(POLYMER, SCOPE, "-36,20 8,20 26,14 136,14 176,24 222,24")
        .block(METAL, 20.0, [30.0, 132.0], [104.0, 130.0]);
    gun.row(5, [0.0, 0.0, 38.0], |gun| gun.inlay(HOLLOW, 46.4, "268,72 273,84 301,84 296,72"));
    gun.on(Part::Magazine).slab(METAL, 28.0, 2.5, "106,56 182,56 184,-14 108,-26").slab(
        BLUE,
        32.0,
        2.5,
        "104,-22 187,-9 189,-20 106,-34",
    );
}

fn trim(gun: &mut GunBuilder) {
    gun.on(Part::Body)
        .rail([226.0, 466.0], 107.0)
        .rail([-46.0, 26.0], 104.0)
        .safety(44.0)
        .inlay(HOLLOW, 38.4, "40,84 40,93 168,93 164,84")
        .inlay(LIGHT, 38.4, "-48,86 -46,88.5 22,88.5 20,86")
        .inlay(METAL, 44.4, "110,40 112,62 178,62 176,44")
        .screw(44.0, [-42.0, 60.0])
        .screw(44.0, [80.0, 58.0])
        .screw(44.0, [196.0, 62.0])
        .screw(46.0, [480.0, 80.0])
        .inlay(LIGHT, 46.4, "272,92 273,94.5 452,94.5 451,92")
        .barrel(STEEL, BORE, "500,13 516,13 519,11")
        .barrel(BLUE, BORE, "670,10.6 684,10.6")
        .bore(BORE, 742.0, 5.5);
    gun.row(3, [0.0, 0.0, 14.0], |gun| gun.block(HOLLOW, 32.4, [697.0, 705.0], [77.0, 91.0]));
    gun.row(5, [0.0, 0.0, 11.0], |gun| gun.block(LIGHT, 44.8, [119.0, 125.0], [53.0, 56.0]));
    scope(gun);
    gun.on(Part::Bolt)
        .block(STEEL, 38.9, [110.0, 162.0], [85.5, 91.5])
        .knob(STEEL, [150.0, 88.5], "18,3.6 38,3.6")
        .knob(POLYMER, [150.0, 88.5], "34,4.5 38,8 50,9 54,6");
    gun.on(Part::Magazine).at([0.0, 59.0, 140.0], GunBuilder::cartridge);
    gun.row(3, [0.0, 0.0, 20.0], |gun| gun.inlay(POLYMER, 29.0, "121,20 129,20 130,-12 122,-13"));
}

fn scope(gun: &mut GunBuilder) {
    gun.ring(POLYMER, SCOPE, [-44.0, -30.0], [21.5, 18.0])
        .ring(LIGHT, SCOPE, [-37.0, -35.0], [16.6, 16.0])
        .barrel(LENS, SCOPE, "-39,1 -38.4,8 -36.2,16")
        .barrel(METAL, SCOPE, "-12,20.2 -11,21.4 5,21.4 6,20.2")
        .barrel(BLUE, SCOPE, "178,24.4 186,24.4")
        .barrel(WHITE, SCOPE, "190,24 191,25.4 226,25.4 228,24")
        .barrel(LENS, SCOPE, "227,22 230,1")
        .barrel(METAL, SCOPE, "62,14 66,18.5 96,18.5 100,14")
        .post(METAL, 81.0, "156,10 165,10 166,13 176,13 178,11")
        .post(BLUE, 81.0, "162,11.2 165,11.2")
        .knob(METAL, [81.0, SCOPE], "-30,11 -28,12 24,10 25,13 34,13 36,11")
        .knob(WHITE, [81.0, SCOPE], "35,8 36.5,8");
    gun.row(2, [0.0, 0.0, 78.0], |gun| {
        gun.barrel(WHITE, SCOPE, "34,14 35,17.5 49,17.5 50,14")
            .slab(WHITE, 24.0, 2.0, "30,106 35,132 49,132 54,106")
            .screw(24.0, [42.0, 115.0])
    });
}
