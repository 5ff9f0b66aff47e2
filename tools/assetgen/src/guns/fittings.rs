//! Parts that more than one gun has.

use super::builder::{BLUE, BRASS, GunBuilder, HOLLOW, LIGHT, METAL, POLYMER, STEEL};

impl GunBuilder {
    /// With its trigger and guard. They all have the same, so one pose of the right hand fits.
    pub fn grip(&mut self) -> &mut Self {
        self.slab(POLYMER, 31.0, 8.0, "-26,50 38,50 34,28 25,4 7,-62 -47,-62 -30,0 -17,28")
            .slab(POLYMER, 12.0, 1.2, "22,10 32,6 80,6 90,15 93,46 87,46 85,18 78,11 26,15")
            .slab(BLUE, 7.0, 0.8, "51,46 60,46 57,33 62,17 57,18 51,31")
    }

    /// A toothed rail that stands 8 mm above `y`.
    pub fn rail(&mut self, [from, to]: [f32; 2], y: f32) -> &mut Self {
        self.at([0.0, y, from], |gun| {
            gun.bar(METAL, [0.0, to - from], 0.0, "7,-2 7,2 10,4 9,5.5");
            gun.row(((to - from + 4.0) / 11.0) as u8, [0.0, 0.0, 11.0], |gun| {
                gun.bar(METAL, [0.0, 6.0], 0.0, "10.4,4 8,8")
            });
            gun
        })
    }

    /// The lever above the right thumb, on a receiver that is `width` across.
    pub fn safety(&mut self, width: f32) -> &mut Self {
        self.at([width / 2.0, 58.0, 4.0], |gun| {
            gun.knob(STEEL, [0.0, 0.0], "0,5.5 1.6,5.5 2.4,4.5")
                .slab(STEEL, 5.0, 0.8, "0,3 17,-1 18,-5 0,-3")
                .block(LIGHT, 0.8, [10.0, 13.0], [4.5, 6.5])
        })
    }

    /// The dark mouth of a barrel that ends at `z`.
    pub fn bore(&mut self, y: f32, z: f32, radius: f32) -> &mut Self {
        self.barrel(HOLLOW, y, &format!("{},{radius} {},{radius}", z - 2.0, z + 0.3))
    }

    /// A round that points ahead from the origin, as at the top of a magazine.
    pub fn cartridge(&mut self) -> &mut Self {
        self.barrel(BRASS, 0.0, "0,5 19,5").barrel(STEEL, 0.0, "19,4.5 25,3.6 29,1.2")
    }

    /// A shotgun's, which points ahead from the origin.
    pub fn shell(&mut self) -> &mut Self {
        self.barrel(BRASS, 0.0, "0,11 2,11 2.2,10.2 14,10.2")
            .barrel(BLUE, 0.0, "14,10 58,10 60,8.5")
            .barrel(STEEL, 0.0, "-0.3,3 1,3")
    }
}
