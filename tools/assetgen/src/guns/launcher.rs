//! A rocket launcher: a wide tube over the rifle's receiver, fed from a box.

use glam::vec3;

use super::builder::{BLUE, GunBuilder, HOLLOW, LIGHT, METAL, POLYMER, Part, STEEL, WHITE};
use super::{Gun, rifle};

const BORE: f32 = 118.0;
const SIGHTS: f32 = 186.0;

pub const GUN: Gun = Gun {
    name: "launcher",
    shape,
    trim,
    muzzle: vec3(0.0, BORE, 580.0),
    sight: vec3(0.0, SIGHTS, 10.0),
    ..rifle::GUN
};

fn shape(gun: &mut GunBuilder) {
    gun.grip()
        .slab(METAL, 40.0, 6.0, "-54,48 -62,100 420,100 420,60 400,48")
        .barrel(WHITE, BORE, "-150,34 -130,42 180,42 190,38")
        .barrel(METAL, BORE, "186,37 500,37")
        .barrel(BLUE, BORE, "440,37 442,42 470,42 472,37")
        .barrel(POLYMER, BORE, "496,38 510,47 572,47 580,42")
        .barrel(POLYMER, BORE, "-230,44 -210,44 -146,32")
        .slab(POLYMER, 46.0, 8.0, "216,50 216,84 400,84 400,50")
        .slab(POLYMER, 5.0, 1.0, "520,160 530,187 537,187 545,160");
    gun.on(Part::Magazine).slab(METAL, 30.0, 2.5, "104,56 186,56 186,-24 104,-24").slab(
        BLUE,
        34.0,
        2.5,
        "101,-20 189,-20 189,-32 101,-32",
    );
}

fn trim(gun: &mut GunBuilder) {
    gun.on(Part::Body)
        .safety(40.0)
        .bore(BORE, 580.0, 34.0)
        .rail([-20.0, 150.0], 158.0)
        .ring(POLYMER, SIGHTS, [10.0, 16.0], [12.0, 9.0])
        .block(POLYMER, 8.0, [8.0, 18.0], [162.0, 176.0])
        .barrel(LIGHT, SIGHTS, "524,2.2 534,2.2")
        .barrel(BLUE, BORE, "-100,42.4 -84,42.4")
        .inlay(LIGHT, 84.6, "20,116 20,120 120,120 120,116");
    gun.row(6, [0.0, 0.0, 36.0], |gun| gun.inlay(HOLLOW, 74.4, "214,112 214,124 236,124 236,112"));
    gun.on(Part::Bolt).knob(STEEL, [150.0, 84.0], "18,3.6 40,3.6").knob(
        POLYMER,
        [150.0, 84.0],
        "36,4.5 40,8 52,9 56,6",
    );
}
