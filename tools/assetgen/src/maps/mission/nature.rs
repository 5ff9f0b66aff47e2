//! Rocks and plants.

use std::f32::consts::TAU;

use glam::{IVec3, Vec2};

use super::Site;

impl Site {
    /// Its ledges are of the `top` material.
    pub fn rock(
        &mut self,
        foot: [i32; 3],
        radius: i32,
        height: i32,
        top: &'static str,
    ) -> &mut Self {
        let points = self.lump(foot, radius, height);
        self.hull(points, "rock", top)
    }

    /// A rock that is out of reach, and stops nothing.
    pub fn crag(
        &mut self,
        foot: [i32; 3],
        radius: i32,
        height: i32,
        top: &'static str,
    ) -> &mut Self {
        let points = self.lump(foot, radius, height);
        self.dress(move |dresser| {
            dresser.hull(&points, "rock", top, false);
        })
    }

    /// Rings of points on a grid of 4, which narrow toward the top.
    fn lump(&mut self, foot: [i32; 3], radius: i32, height: i32) -> Vec<IVec3> {
        let mut points = Vec::new();
        for (count, width, rise) in [(6_u8, 1.0, 0.0), (5, 0.9, 0.68), (3, 0.45, 1.0)] {
            let turn = self.random.f32() * TAU;
            for index in 0..count {
                let way = Vec2::from_angle(
                    turn + TAU * (f32::from(index) + 0.4 * self.random.f32()) / f32::from(count),
                );
                let up = height as f32 * rise * (1.0 - 0.2 * self.random.f32()) - 8.0;
                let offset = (way * radius as f32 * width).extend(up);
                points.push(IVec3::from(foot) + (offset / 4.0).round().as_ivec3() * 4);
            }
        }
        points
    }

    /// A tree whose trunk is solid.
    pub fn tree(&mut self, model: &'static str, [x, y, z]: [i32; 3]) -> &mut Self {
        let (angle, scale) = (self.random.i32(0..360), 1.0 + 0.1 * f32::from(self.random.u8(..4)));
        self.prop(model, [x, y, z], angle, scale).brush_entity(
            "func_detail",
            &[],
            [[x - 4, y - 4, z], [x + 4, y + 4, z + 96]],
            "tarred_planks",
        )
    }

    /// Whatever grows on this ground.
    pub fn tuft(&mut self, at: [i32; 3], ground: &str) -> &mut Self {
        let (angle, lot) = (self.random.i32(0..360), self.random.u8(..4));
        match (ground, lot) {
            ("snow", _) => self,
            (_, 0) => self.prop("bush", at, angle, 0.8),
            _ => self.prop("grass", at, angle, 0.8 + 0.2 * f32::from(lot)),
        }
    }

    /// Grass, here and there between two corners.
    pub fn weeds(
        &mut self,
        [west, south]: [i32; 2],
        [east, north]: [i32; 2],
        count: usize,
    ) -> &mut Self {
        for _ in 0..count {
            let at = [self.random.i32(west..=east), self.random.i32(south..=north), 0];
            let scale = 0.8 + 0.1 * f32::from(self.random.u8(..7));
            self.prop("grass", at, at[0] % 360, scale);
        }
        self
    }
}
