//! A striker-fired pistol with a white slide and a long suppressor.

use glam::vec3;

use super::Gun;
use super::builder::{BLUE, GunBuilder, HOLLOW, LIGHT, METAL, POLYMER, Part, STEEL, WHITE};
use super::clips::Action;
use super::hand::{FIST, Hold};

const BORE: f32 = 74.0;

pub const GUN: Gun = Gun {
    name: "pistol",
    shape,
    trim,
    muzzle: vec3(0.0, BORE, 292.0),
    foregrip: vec3(22.0, -14.0, 14.0),
    sight: vec3(0.0, 97.0, -32.0),
    port: vec3(-10.0, 88.0, 52.0),
    action: Action::SelfLoading,
    stroke: 34.0,
    well: vec3(0.0, -10.0, -5.0),
    rake_degrees: 16.0,
    support: Hold {
        knuckles: vec3(35.0, -32.0, 36.0),
        along: vec3(-0.12, 0.0, 1.0),
        back: vec3(1.0, 0.0, 0.1),
        thumb: [vec3(36.0, 12.0, -6.0), vec3(25.0, 30.0, 62.0)],
        curl: FIST,
    },
    on_magazine: Hold {
        knuckles: vec3(24.0, -100.0, 10.0),
        along: vec3(-0.35, 0.1, 0.93),
        back: vec3(0.85, -0.4, 0.35),
        thumb: [vec3(38.0, -62.0, -36.0), vec3(24.0, -34.0, -8.0)],
        curl: FIST,
    },
    on_bolt: Hold {
        knuckles: vec3(2.0, 114.0, -6.0),
        along: vec3(-1.0, 0.3, 0.35),
        back: vec3(0.25, 1.0, 0.0),
        thumb: [vec3(44.0, 86.0, -58.0), vec3(18.0, 76.0, -48.0)],
        curl: FIST,
    },
};

fn shape(gun: &mut GunBuilder) {
    gun.grip()
        .slab(POLYMER, 29.0, 3.0, "-50,49 -42,59 146,59 146,44 138,38 94,38 90,44 -24,40")
        .barrel(METAL, BORE, "150,10 160,11 165,17 286,17 292,13")
        .barrel(BLUE, BORE, "172,17.4 181,17.4");
    gun.on(Part::Bolt).slab(WHITE, 28.0, 5.0, "-41,55 -34,90 141,90 150,82 150,55").block(
        POLYMER,
        4.0,
        [133.0, 142.0],
        [89.0, 98.0],
    );
    gun.on(Part::Magazine).slab(BLUE, 32.0, 3.0, "-47,-61 9,-61 12,-70 7,-74 -46,-72");
}

fn trim(gun: &mut GunBuilder) {
    gun.on(Part::Body)
        .barrel(STEEL, BORE, "20,7.5 156,7.5")
        .block(METAL, 20.0, [-34.0, 140.0], [56.0, 66.0])
        .barrel(POLYMER, BORE, "262,17 263,17.8 283,17.8 284,17")
        .bore(BORE, 292.0, 5.5)
        .slab(METAL, 32.4, 1.0, "-16,14 14,14 -3,-50 -34,-50")
        .slab(STEEL, 33.0, 0.8, "14,51 16,56 44,56 46,53 26,51")
        .knob(STEEL, [27.0, 26.0], "-17,3 -16,4 16,4 17,3")
        .screw(29.0, [-26.0, 51.0])
        .screw(29.0, [72.0, 51.0])
        .slab(METAL, 27.0, 3.0, "97,40 147,40 147,24 140,18 104,18 97,24")
        .inlay(LIGHT, 27.5, "108,28 108,31 136,31 134,28");
    gun.row(6, [0.0, 0.0, 12.0], |gun| gun.barrel(POLYMER, BORE, "190,17.25 193,17.25"));
    slide(gun.on(Part::Bolt));
    gun.on(Part::Magazine)
        .slab(METAL, 22.0, 2.0, "-7,40 26,40 0,-62 -37,-62")
        .at([0.0, 43.0, -5.0], GunBuilder::cartridge);
    gun.row(4, [0.0, -18.0, -5.0], |gun| gun.knob(HOLLOW, [4.0, 20.0], "-11.2,2 11.2,2"));
}

fn slide(gun: &mut GunBuilder) {
    gun.row(6, [0.0, 0.0, 6.0], |gun| gun.inlay(METAL, 28.3, "-28,62 -24,84 -21.5,84 -25.5,62"));
    gun.row(3, [0.0, 0.0, 10.0], |gun| gun.inlay(HOLLOW, 28.3, "106,70 109,83 114,83 111,70"));
    gun.inlay(BLUE, 28.3, "14,62 15,66 96,66 95,62")
        .inlay(LIGHT, 28.4, "18,78 18.5,80.5 40,80.5 39.5,78")
        .block(METAL, 11.0, [-22.0, 134.0], [88.0, 90.4])
        .at([-4.0, 0.0, 0.0], |gun| gun.block(STEEL, 21.0, [36.0, 70.0], [76.0, 90.9]))
        .slab(POLYMER, 16.0, 1.0, "-40.8,61 -36.2,84 -30,84 -30,61")
        .barrel(STEEL, 73.0, "-40,2 -39.4,3 -36,3")
        .bar(POLYMER, [-33.0, -22.0], 0.0, "10,88 10,92 6,92.5")
        .pair(5.8, |gun| {
            gun.slab(POLYMER, 6.4, 0.8, "-33,90 -32,98 -28,98 -20,90").barrel(
                LIGHT,
                95.0,
                "-32.9,1.3 -30,1.3",
            )
        })
        .barrel(LIGHT, 95.6, "132.6,1.5 135,1.5");
}
