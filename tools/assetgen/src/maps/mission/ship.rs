//! The dropship, of which both sides have some.

use glam::IVec3;

use super::Site;

impl Site {
    /// `at` is the ground under its middle. Its nose is to the west and its ramp to the east. The model is only a skin.
    pub fn ship(&mut self, at: [i32; 3], model: &'static str) -> &mut Self {
        let place = move |offset: [i32; 3]| (IVec3::from(at) + IVec3::from(offset)).to_array();
        let side = move |y: i32, outline: &[[i32; 2]]| {
            Vec::from_iter(outline.iter().map(|&[x, up]| place([x, y, up])))
        };
        let nose = [[-200, 32], [-144, 24], [-92, 24], [-92, 112], [-136, 104], [-200, 68]];
        let cabin = [[-96, 20], [76, 20], [100, 112], [-96, 112]];
        self.prism(side(-36, &nose), [0, 72, 0], "dark_panels")
            .solid(place([-96, -56, 20]), place([-92, 56, 112]), "dark_panels")
            .prism(side(-56, &cabin), [0, 8, 0], "paint_white")
            .prism(side(48, &cabin), [0, 8, 0], "paint_white")
            .prism(side(-48, &[[-96, 0], [144, 0], [80, 24], [-96, 24]]), [0, 96, 0], "tread")
            .solid(place([-96, -56, 108]), place([100, 56, 120]), "dark_panels")
            .solid(place([-236, -64, 0]), place([-96, 64, 112]), "clip")
            .prop(model, at, 180, 1.0)
            .prop("seats", place([-12, -48, 24]), 90, 1.0)
            .prop("seats", place([-12, 48, 24]), 270, 1.0);
        if model == "ship" {
            self.trim(place([-92, -24, 64]), place([-90, 24, 96]), "chart")
                .trim(place([-64, -4, 106]), place([64, 4, 108]), "lamp")
                .light(place([-8, 0, 88]), 190, "255 226 184");
        }
        self
    }
}
