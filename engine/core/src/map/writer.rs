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
    /// How many layers and groups there are, and the key and number of the one that entities go in.
    holders: u32,
    holder: Option<(&'static str, String)>,
}

impl MapWriter {
    /// Begins the map's `worldspawn`.
    pub fn new(keys: &[(&str, &str)]) -> Self {
        let mut writer = Self {
            text: "// Game: Sightline\n// Format: Valve\n".to_owned(),
            holders: 0,
            holder: None,
        };
        writer.begin("worldspawn", &[&[("mapversion", "220")], keys].concat());
        writer
    }

    /// Ends the current entity and begins another.
    pub fn entity(&mut self, class: &str, keys: &[(&str, &str)]) -> &mut Self {
        self.text += "}\n";
        self.begin(class, keys);
        self
    }

    /// Begins one of TrenchBroom's layers. It holds all that follows, up to the next. Returns its number.
    pub fn layer(&mut self, name: &str) -> u32 {
        self.hold("_tb_layer", name, None);
        self.holders
    }

    /// The same for a group in a layer.
    pub fn group(&mut self, name: &str, layer: u32) -> &mut Self {
        self.hold("_tb_group", name, Some(("_tb_layer", layer.to_string())))
    }

    fn hold(
        &mut self,
        kind: &'static str,
        name: &str,
        parent: Option<(&'static str, String)>,
    ) -> &mut Self {
        (self.holders, self.holder) = (self.holders + 1, parent);
        let id = self.holders.to_string();
        self.entity("func_group", &[("_tb_type", kind), ("_tb_name", name), ("_tb_id", &id)]);
        self.holder = Some((kind, id));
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
        self.brush(box_faces(min.into(), max.into(), heights), material, None)
    }

    /// Adds a box with a picture of this many texels stretched over each side.
    pub fn picture(
        &mut self,
        min: [i32; 3],
        max: [i32; 3],
        material: &str,
        texels: [u32; 2],
    ) -> &mut Self {
        let fit = Fit {
            corners: [min, max].map(|it| IVec3::from(it).as_dvec3()),
            texels: texels.map(f64::from),
        };
        self.brush(box_faces(min.into(), max.into(), [max[2]; 2]), material, Some(fit))
    }

    /// Adds the solid that a flat, convex `outline` sweeps as it moves `along`.
    pub fn prism(&mut self, outline: &[[i32; 3]], along: [i32; 3], material: &str) -> &mut Self {
        let (mut corners, along): (Vec<IVec3>, IVec3) =
            (outline.iter().map(|&it| it.into()).collect(), along.into());
        let turn = (corners[1] - corners[0]).as_dvec3().cross((corners[2] - corners[0]).as_dvec3());
        if turn.dot(along.as_dvec3()) < 0.0 {
            corners.reverse();
        }
        let (a, b, c) = (corners[0], corners[1], corners[2]);
        let sides = corners
            .iter()
            .zip(corners.iter().cycle().skip(1))
            .map(|(&from, &to)| [from, from + along, to]);
        self.brush(sides.chain([[a, b, c], [a + along, c + along, b + along]]), material, None)
    }

    /// The finished text.
    pub fn finish(&self) -> String {
        format!("{}}}\n", self.text)
    }

    fn begin(&mut self, class: &str, keys: &[(&str, &str)]) {
        self.text += "{\n";
        let holder = self.holder.as_ref().map(|(key, id)| (*key, id.as_str()));
        for (key, value) in [("classname", class)].iter().chain(keys).chain(&holder) {
            let [key, value] = [key, value].map(|text| text.replace('"', "\\\""));
            self.text += &format!("\"{key}\" \"{value}\"\n");
        }
    }

    fn brush(
        &mut self,
        faces: impl IntoIterator<Item = [IVec3; 3]>,
        material: &str,
        fit: Option<Fit>,
    ) -> &mut Self {
        self.text += "{\n";
        faces.into_iter().for_each(|points| self.face(points, material, fit));
        self.text += "}\n";
        self
    }

    fn face(&mut self, points: [IVec3; 3], material: &str, fit: Option<Fit>) {
        for IVec3 { x, y, z } in points {
            self.text += &format!("( {x} {y} {z} ) ");
        }
        self.text += material;
        let normal =
            Plane::through(points.map(|it| it.as_dvec3())).map_or(DVec3::Z, |it| it.normal);
        let [across, down] = standard_axes(normal, 0.0);
        // Lettering must read from left to right on every side.
        let mirrored = across.cross(down).dot(normal) > 0.0;
        let mut scales = [TEXTURE_SCALE; 2];
        for (index, axis) in [if mirrored { -across } else { across }, down].into_iter().enumerate()
        {
            let mut offset = 0.0;
            if let Some(Fit { corners, texels }) = fit {
                let [a, b] = corners.map(|it| it.dot(axis));
                scales[index] = (b - a).abs() / texels[index];
                offset = (-a.min(b) / scales[index]).rem_euclid(texels[index]).abs();
            }
            let IVec3 { x, y, z } = axis.as_ivec3();
            self.text += &format!(" [ {x} {y} {z} {} ]", offset as f32);
        }
        self.text += &format!(" 0 {} {}\n", scales[0] as f32, scales[1] as f32);
    }
}

/// A picture's size, and the box that it is stretched over.
#[derive(Clone, Copy)]
struct Fit {
    corners: [DVec3; 2],
    texels: [f64; 2],
}

fn box_faces(min: IVec3, max: IVec3, heights: [i32; 2]) -> [[IVec3; 3]; 6] {
    let (x, y, z) = (IVec3::X, IVec3::Y, IVec3::Z);
    let (near, far) = (min.with_z(heights[0]), min.with_x(max.x).with_z(heights[1]));
    [
        [min, min + y, min + z],
        [min, min + z, min + x],
        [min, min + x, min + y],
        [max, max + z, max + y],
        [max, max + x, max + z],
        [near, near + y, far],
    ]
}
