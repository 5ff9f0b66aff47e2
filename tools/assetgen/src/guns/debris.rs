//! The small things that a fight leaves on the floor. Each is centred, and lies along z.

use super::builder::{BLUE, BRASS, Detail, GunBuilder, METAL, POLYMER, STEEL};
use crate::glb::{self, Joint};
use crate::mesh::Finish;

const CONCRETE: Finish = Finish { roughness: 0.9, ..Finish::paint("concrete", [0.42, 0.39, 0.35]) };

type Cut = fn(&mut GunBuilder) -> &mut GunBuilder;

pub fn models() -> impl Iterator<Item = (String, Vec<u8>)> {
    // Casings are larger than life, so that they can be seen.
    let cuts: [(&str, Cut); 5] = [
        ("casing_short", |gun| {
            gun.barrel(BRASS, 0.0, "-13,6 -11,6 -10.5,5 -9,6.2 13,6").barrel(
                POLYMER,
                0.0,
                "12,5 13.2,5",
            )
        }),
        ("casing_long", |gun| {
            gun.barrel(BRASS, 0.0, "-30,7 -28,7 -27.5,6 -26,7.2 16,6.8 21,4.8 30,4.8").barrel(
                POLYMER,
                0.0,
                "29,4 30.2,4",
            )
        }),
        ("casing_shell", |gun| {
            gun.barrel(BRASS, 0.0, "-33,12 -31,12 -30.8,11 -18,11")
                .barrel(BLUE, 0.0, "-18,10.8 33,10.8")
                .barrel(POLYMER, 0.0, "32,9.5 33.2,9.5")
        }),
        ("debris_chip", |gun| gun.slab(CONCRETE, 16.0, 5.0, "-17,-6 -9,10 7,12 18,-1 3,-11")),
        ("debris_scrap", |gun| {
            gun.inlay(METAL, 18.0, "-20,-3 -18,1 2,2 16,10 19,7 4,-2").post(STEEL, -8.0, "-7,4 5,4")
        }),
    ];
    cuts.into_iter().map(|(name, cut)| {
        let root = Joint { name: "root", parent: None, at: glam::Vec3::ZERO };
        (name.to_owned(), glb::write(&cut(&mut GunBuilder::new(Detail::Far)).mesh, &[root], &[]))
    })
}
