//! Trim, paint and props for any map. Trim stops nothing, and paint lies flush, so neither changes a fight.

use engine_core::map::MapWriter;
use glam::{IVec2, IVec3};

use super::point;
use crate::textures::DECAL_SIDE;

type Brush = Box<dyn Fn(&mut MapWriter)>;

/// Keeps the trim and the paint until the end, so that each is one entity.
pub struct Dresser<'a> {
    pub map: &'a mut MapWriter,
    paint: Vec<Brush>,
    trim: Vec<Brush>,
}

impl<'a> Dresser<'a> {
    pub fn new(map: &'a mut MapWriter) -> Self {
        Self { map, paint: Vec::new(), trim: Vec::new() }
    }

    pub fn finish(self) {
        for (class, brushes) in
            [("func_detail", self.paint), ("func_detail_illusionary", self.trim)]
        {
            if !brushes.is_empty() {
                self.map.entity(class, &[]);
                for brush in brushes.iter() {
                    brush(self.map);
                }
            }
        }
    }

    pub fn block(&mut self, min: [i32; 3], max: [i32; 3], material: &'static str) -> &mut Self {
        self.trim.push(Box::new(move |map| {
            map.block(min, max, material);
        }));
        self
    }

    pub fn prism(
        &mut self,
        outline: &[[i32; 3]],
        along: [i32; 3],
        material: &'static str,
    ) -> &mut Self {
        let outline = outline.to_vec();
        self.trim.push(Box::new(move |map| {
            map.prism(&outline, along, material);
        }));
        self
    }

    /// A brush that wraps these points. Its faces that look up are of the `top` material.
    pub fn hull(
        &mut self,
        points: &[IVec3],
        material: &'static str,
        top: &'static str,
        is_solid: bool,
    ) -> &mut Self {
        let points = points.to_vec();
        let brushes = if is_solid { &mut self.paint } else { &mut self.trim };
        brushes.push(Box::new(move |map| {
            map.hull(&points, |normal| if normal.z > 0.72 { top } else { material });
        }));
        self
    }

    /// One of the `mark_` materials, on a box that is one unit thick.
    pub fn mark(&mut self, min: [i32; 3], max: [i32; 3], material: &'static str) -> &mut Self {
        self.trim.push(Box::new(move |map| {
            map.picture(min, max, material, [DECAL_SIDE; 2]);
        }));
        self
    }

    /// A strut of square section that climbs from one point to another.
    pub fn strut(
        &mut self,
        from: [i32; 3],
        to: [i32; 3],
        side: i32,
        material: &'static str,
    ) -> &mut Self {
        let [x, y, z] = from;
        let foot = [[x, y, z], [x + side, y, z], [x + side, y + side, z], [x, y + side, z]];
        self.prism(&foot, (IVec3::from(to) - IVec3::from(from)).into(), material)
    }

    /// Covers part of a floor whose top is at `height`.
    pub fn inlay(
        &mut self,
        [x, y]: [i32; 2],
        max: [i32; 2],
        height: i32,
        material: &'static str,
    ) -> &mut Self {
        self.paint.push(Box::new(move |map| {
            map.block([x, y, height - 4], [max[0], max[1], height], material);
        }));
        self
    }

    /// A model of `assets/models` that stops nothing.
    pub fn prop(&mut self, name: &str, at: [i32; 3], angle: i32, scale: f32) -> &mut Self {
        self.model(name, at, angle, &[("solid", "0"), ("scale", &scale.to_string())])
    }

    pub fn furniture(&mut self, name: &str, at: [i32; 3], angle: i32) -> &mut Self {
        self.model(name, at, angle, &[])
    }

    pub fn light(&mut self, at: [i32; 3], brightness: i32, colour: &str) -> &mut Self {
        point(self.map, "light", at, &[("light", &brightness.to_string()), ("_color", colour)]);
        self
    }

    /// The face of a wall that runs along X or Y, with the open air on its left.
    pub fn wall(&mut self, from: [i32; 2], to: [i32; 2]) -> Wall<'_, 'a> {
        let start = IVec2::from(from);
        let run = IVec2::from(to) - IVec2::from(from);
        Wall { dresser: self, start, along: run.signum(), length: run.abs().max_element(), base: 0 }
    }

    fn model(&mut self, name: &str, at: [i32; 3], angle: i32, keys: &[(&str, &str)]) -> &mut Self {
        let model = format!("models/{name}.glb");
        let angle = angle.to_string();
        point(
            self.map,
            "prop_model",
            at,
            &[&[("model", &*model), ("angle", &angle)], keys].concat(),
        );
        self
    }
}

/// Places on it are given along it, out from it, and up.
pub struct Wall<'a, 'map> {
    dresser: &'a mut Dresser<'map>,
    start: IVec2,
    along: IVec2,
    length: i32,
    base: i32,
}

impl Wall<'_, '_> {
    /// It stands on a floor at this height.
    pub fn on(self, base: i32) -> Self {
        Self { base, ..self }
    }

    pub fn plinth(self) -> Self {
        self.band([0, 10], 2, "metal")
    }

    pub fn coping(self, top: i32) -> Self {
        let length = self.length;
        self.block([0, -20, top], [length, 4, top + 6], "metal")
    }

    /// Along its whole length, between two heights.
    pub fn band(self, [low, high]: [i32; 2], depth: i32, material: &'static str) -> Self {
        let length = self.length;
        self.block([0, 0, low], [length, depth, high], material)
    }

    pub fn block(self, from: [i32; 3], to: [i32; 3], material: &'static str) -> Self {
        let (min, max) = self.corners(from, to);
        self.dresser.block(min, max, material);
        self
    }

    pub fn paint(
        self,
        [from, to]: [i32; 2],
        [low, high]: [i32; 2],
        material: &'static str,
    ) -> Self {
        let (min, max) = self.corners([from, -4, low], [to, 0, high]);
        self.dresser.paint.push(Box::new(move |map| {
            map.block(min, max, material);
        }));
        self
    }

    pub fn mark(self, [along, up]: [i32; 2], radius: i32, material: &'static str) -> Self {
        let (min, max) =
            self.corners([along - radius, 0, up - radius], [along + radius, 1, up + radius]);
        self.dresser.mark(min, max, material);
        self
    }

    /// A slab whose outline is given along the wall and up it, between two depths out from it.
    pub fn slab(
        self,
        outline: &[[i32; 2]],
        [back, front]: [i32; 2],
        material: &'static str,
    ) -> Self {
        let outline =
            Vec::from_iter(outline.iter().map(|&[along, up]| self.place([along, back, up]).into()));
        self.dresser.prism(
            &outline,
            (self.along.perp() * (front - back)).extend(0).into(),
            material,
        );
        self
    }

    /// Glass or louvres in a frame.
    pub fn panel(
        self,
        [from, to]: [i32; 2],
        [low, high]: [i32; 2],
        material: &'static str,
    ) -> Self {
        self.paint([from, to], [low, high], material)
            .block([from - 3, 0, low - 4], [to + 3, 5, low], "metal")
            .block([from - 3, 0, high], [to + 3, 8, high + 3], "metal")
            .block([from - 3, 0, low], [from, 3, high], "metal")
            .block([to, 0, low], [to + 3, 3, high], "metal")
    }

    /// One at each `spacing`, its ends aside.
    pub fn buttresses(self, spacing: i32, top: i32) -> Self {
        (spacing..self.length - 16)
            .step_by(spacing as usize)
            .fold(self, |wall, at| wall.buttress(at, top))
    }

    /// Shallow as high as a head, and leaning out above.
    pub fn buttress(self, at: i32, top: i32) -> Self {
        let knee = (top - 56).max(72);
        let head = [[0, knee], [6, knee], [18, top - 14], [18, top], [0, top]];
        let outline = head.map(|[out, up]| self.place([at - 10, out, up]).into());
        self.dresser.prism(&outline, (self.along * 20).extend(0).into(), "wall");
        self.block([at - 10, 0, 0], [at + 10, 6, knee], "wall").block(
            [at - 12, 0, 0],
            [at + 12, 8, 12],
            "metal",
        )
    }

    /// It is four times as long as it is high.
    pub fn sign(self, from: i32, low: i32, height: i32, material: &'static str) -> Self {
        let to = from + 4 * height;
        let (min, max) = self.corners([from, -4, low], [to, 0, low + height]);
        self.dresser.paint.push(Box::new(move |map| {
            map.picture(min, max, material, [1024, 256]);
        }));
        self
    }

    pub fn prop(self, name: &str, at: [i32; 3]) -> Self {
        self.dresser.prop(name, self.place(at).into(), self.facing(), 1.0);
        self
    }

    pub fn furniture(self, name: &str, at: i32) -> Self {
        self.dresser.furniture(name, self.place([at, 0, 0]).into(), self.facing());
        self
    }

    /// Lengths of a prop that is 4 m long, end to end, as far as they fit.
    pub fn run_of(self, name: &str, out: i32, up: i32) -> Self {
        let first = 64 + self.length % 128 / 2;
        (first..=self.length - 64)
            .step_by(128)
            .fold(self, |wall, at| wall.prop(name, [at, out, up]))
    }

    pub fn lamp(self, at: i32, up: i32) -> Self {
        self.dresser.light(self.place([at, 12, up - 10]).into(), 170, "255 226 184");
        self.prop("lamp", [at, 0, up])
    }

    fn facing(&self) -> i32 {
        self.along.perp().as_vec2().to_angle().to_degrees().round() as i32
    }

    fn place(&self, [along, out, up]: [i32; 3]) -> IVec3 {
        (self.start + self.along * along + self.along.perp() * out).extend(self.base + up)
    }

    fn corners(&self, from: [i32; 3], to: [i32; 3]) -> ([i32; 3], [i32; 3]) {
        let (a, b) = (self.place(from), self.place(to));
        (a.min(b).into(), a.max(b).into())
    }
}
