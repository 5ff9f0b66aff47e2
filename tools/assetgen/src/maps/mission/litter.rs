//! The signs of what has happened in a place: marks, rubble, wires, smoke and loose things.

use glam::IVec3;

use super::Site;

impl Site {
    /// One of the `mark_` materials, on the floor at each place, with its radius.
    pub fn marks(&mut self, material: &'static str, places: &'static [[i32; 3]]) -> &mut Self {
        self.dress(move |dresser| {
            for [x, y, radius] in places {
                dresser.mark([x - radius, y - radius, 0], [x + radius, y + radius, 1], material);
            }
        })
    }

    /// One of each model, scattered within `spread` of a place.
    pub fn clutter(&mut self, [x, y, z]: [i32; 3], spread: i32, models: &[&str]) -> &mut Self {
        for model in models {
            let [east, north] = [(); 2].map(|()| self.random.i32(-spread..=spread));
            let keys = [
                ("model", &*format!("models/{model}.glb")),
                ("angle", &self.random.i32(0..360).to_string()),
            ];
            self.entity("prop_clutter", [x + east, y + north, z], &keys);
        }
        self
    }

    /// Broken pieces that are low enough to walk through.
    pub fn rubble(&mut self, [x, y]: [i32; 2], spread: i32, material: &'static str) -> &mut Self {
        for _ in 0..6 {
            let middle = IVec3::new(
                x + self.random.i32(-spread..=spread),
                y + self.random.i32(-spread..=spread),
                0,
            );
            let size = self.random.i32(5..16);
            let corners = [[-2, -1, 0], [1, -2, 0], [2, 1, 0], [-1, 2, 0], [-1, 0, 1], [1, 1, 1]];
            let points = corners.map(|corner| {
                middle
                    + IVec3::from(corner)
                        * IVec3::new(size, self.random.i32(size / 2..=size), size + 2)
                        / 2
            });
            self.dress(move |dresser| {
                dresser.hull(&points, material, material, false);
            });
        }
        self
    }

    /// Wires that hang from each point to the next.
    pub fn cables(&mut self, points: &[[i32; 3]]) -> &mut Self {
        for &[from, to] in points.array_windows() {
            let line = (IVec3::from(to) - IVec3::from(from)).as_vec3();
            let angles = format!(
                "{:.1} {:.1} 0",
                -(line.z / line.length()).asin().to_degrees(),
                line.truncate().to_angle().to_degrees()
            );
            let scale = format!("{:.2}", line.length() / 256.0);
            self.entity(
                "prop_model",
                from,
                &[
                    ("model", "models/cable.glb"),
                    ("solid", "0"),
                    ("angles", &angles),
                    ("scale", &scale),
                ],
            );
        }
        self
    }

    pub fn steam(&mut self, at: [i32; 3], angle: &str) -> &mut Self {
        self.entity(
            "env_plume",
            at,
            &[("angle", angle), ("drift", "56"), ("rise", "28"), ("radius", "22"), ("life", "1.6")],
        )
    }

    pub fn smoke(&mut self, at: [i32; 3]) -> &mut Self {
        self.entity(
            "env_plume",
            at,
            &[
                ("angle", "30"),
                ("drift", "96"),
                ("rise", "340"),
                ("radius", "64"),
                ("life", "7"),
                ("whiteness", "0.1"),
                ("opacity", "0.8"),
            ],
        )
    }

    pub fn dust(&mut self, at: [i32; 3]) -> &mut Self {
        self.entity(
            "env_plume",
            at,
            &[
                ("drift", "120"),
                ("rise", "16"),
                ("radius", "72"),
                ("life", "14"),
                ("opacity", "0.09"),
            ],
        )
    }

    pub fn barrels(&mut self, places: &[[i32; 2]]) -> &mut Self {
        for &[x, y] in places {
            self.entity("prop_barrel", [x, y, 8], &[]);
        }
        self
    }

    /// A pane that can be shot out.
    pub fn pane(&mut self, min: [i32; 3], max: [i32; 3]) -> &mut Self {
        self.brush_entity("func_breakable", &[("health", "8")], [min, max], "glass")
    }

    /// A ladder that runs along X, and is climbed from the south.
    pub fn ladder(&mut self, [x, y]: [i32; 2], height: i32) -> &mut Self {
        for up in (8..height).step_by(12) {
            self.trim([x - 12, y - 4, up], [x + 12, y - 2, up + 2], "metal");
        }
        self.trim([x - 14, y - 5, 0], [x - 12, y - 1, height + 24], "paint_yellow")
            .trim([x + 12, y - 5, 0], [x + 14, y - 1, height + 24], "paint_yellow")
            .brush_entity(
                "func_ladder",
                &[],
                [[x - 16, y - 12, 0], [x + 16, y, height + 8]],
                "trigger",
            )
    }

    /// A street lamp that is called `mains`.
    pub fn lantern(&mut self, [x, y]: [i32; 2]) -> &mut Self {
        let keys = [
            ("targetname", "mains"),
            ("fitting", "models/lantern.glb"),
            ("light", "330"),
            ("_color", "255 196 120"),
        ];
        self.trim([x - 4, y - 4, 0], [x + 4, y + 4, 20], "metal")
            .trim([x - 1, y - 1, 20], [x + 1, y + 1, 104], "metal")
            .entity("light", [x, y, 112], &keys)
    }
}
