//! The dropship, of which both sides have some.

use glam::IVec3;

use super::site::Site;

impl Site {
    /// `at` is the ground under its middle. Its nose is to the west and its ramp to the east.
    pub fn ship(&mut self, at: [i32; 3], paint: &'static str) -> &mut Self {
        let place = move |offset: [i32; 3]| (IVec3::from(at) + IVec3::from(offset)).to_array();
        let side = move |y: i32, outline: &[[i32; 2]]| {
            Vec::from_iter(outline.iter().map(|&[x, up]| place([x, y, up])))
        };
        let nose = [[-208, 40], [-160, 16], [-96, 16], [-96, 112], [-128, 112], [-208, 64]];
        let cabin = [[-96, 16], [80, 16], [112, 112], [-96, 112]];
        let roof = [[-136, 112], [176, 112], [176, 120], [64, 136], [-104, 136]];
        self.prism(side(-56, &nose), [0, 112, 0], "paint_white")
            .prism(side(-56, &cabin), [0, 8, 0], "paint_white")
            .prism(side(48, &cabin), [0, 8, 0], "paint_white")
            .prism(side(-48, &[[-96, 0], [144, 0], [80, 24], [-96, 24]]), [0, 96, 0], "tread")
            .prism(side(-64, &roof), [0, 128, 0], paint)
            .dress(move |dresser| {
                let windscreen = [[-202, 68], [-134, 108], [-136, 112], [-204, 72]];
                dresser
                    .prism(&side(-48, &windscreen), [0, 96, 0], "windows")
                    .block(place([-64, -192, 104]), place([32, 192, 112]), "paint_white")
                    .light(place([-8, 0, 96]), 150, "200 230 255");
                let engine = [[-112, 88], [-88, 72], [72, 80], [72, 128], [-88, 136], [-112, 120]];
                for y in [-240, 184] {
                    dresser.prism(&side(y, &engine), [0, 56, 0], paint);
                    dresser.block(place([72, y + 8, 88]), place([76, y + 48, 120]), "lamp");
                }
                let fin = [[80, 128], [168, 120], [208, 200], [176, 200]];
                for y in [-64, 56] {
                    dresser.prism(&side(y, &fin), [0, 8, 0], "paint_white");
                    dresser.block(place([-144, y, 0]), place([64, y + 8, 16]), "metal");
                }
            })
    }
}
