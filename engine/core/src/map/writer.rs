//! Writes Valve 220 maps, for generators and tests.

use glam::{DVec3, IVec3};

use super::Plane;
use super::parser::standard_axes;

/// Map units that one texel covers.
const TEXTURE_SCALE: f64 = 0.25;

/// Builds a map's text, in whole map units. Brushes go to the entity that was begun last.
#[derive(Clone, Debug)]
pub struct MapWriter {
    text: String,
}

impl MapWriter {
    /// Begins the map's `worldspawn`.
    pub fn new(keys: &[(&str, &str)]) -> Self {
        let mut writer = Self { text: "// Game: Sightline\n// Format: Valve\n".to_owned() };
        writer.begin("worldspawn", &[&[("mapversion", "220")], keys].concat());
        writer
    }

    /// Ends the current entity and begins another.
    pub fn entity(&mut self, class: &str, keys: &[(&str, &str)]) -> &mut Self {
        self.text += "}\n";
        self.begin(class, keys);
        self
    }

    /// Adds a box between two corners.
    pub fn block(&mut self, min: [i32; 3], max: [i32; 3], material: &str) -> &mut Self {
        self.ramp(min, max, [max[2]; 2], material)
    }

    /// Adds a box whose top slopes along X, from the first of `heights` to the second.
    pub fn ramp(
        &mut self,
        min: [i32; 3],
        max: [i32; 3],
        heights: [i32; 2],
        material: &str,
    ) -> &mut Self {
        let (min, max) = (IVec3::from(min), IVec3::from(max));
        let (x, y, z) = (IVec3::X, IVec3::Y, IVec3::Z);
        let (near, far) = (min.with_z(heights[0]), min.with_x(max.x).with_z(heights[1]));
        self.text += "{\n";
        for points in [
            [min, min + y, min + z],
            [min, min + z, min + x],
            [min, min + x, min + y],
            [max, max + z, max + y],
            [max, max + x, max + z],
            [near, near + y, far],
        ] {
            self.face(points, material);
        }
        self.text += "}\n";
        self
    }

    /// The finished text.
    pub fn finish(&self) -> String {
        format!("{}}}\n", self.text)
    }

    fn begin(&mut self, class: &str, keys: &[(&str, &str)]) {
        self.text += "{\n";
        for (key, value) in [("classname", class)].iter().chain(keys) {
            let [key, value] = [key, value].map(|text| text.replace('"', "\\\""));
            self.text += &format!("\"{key}\" \"{value}\"\n");
        }
    }

    fn face(&mut self, points: [IVec3; 3], material: &str) {
        for IVec3 { x, y, z } in points {
            self.text += &format!("( {x} {y} {z} ) ");
        }
        self.text += material;
        let normal =
            Plane::through(points.map(|it| it.as_dvec3())).map_or(DVec3::Z, |it| it.normal);
        let [across, down] = standard_axes(normal, 0.0);
        // Lettering must read from left to right on every side.
        let mirrored = across.cross(down).dot(normal) > 0.0;
        for axis in [if mirrored { -across } else { across }, down] {
            let IVec3 { x, y, z } = axis.as_ivec3();
            self.text += &format!(" [ {x} {y} {z} 0 ]");
        }
        self.text += &format!(" 0 {TEXTURE_SCALE} {TEXTURE_SCALE}\n");
    }
}
