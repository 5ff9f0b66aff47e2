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
    container_count: u32,
    container: Option<(&'static str, String)>,
}

impl MapWriter {
    /// Begins the map's `worldspawn`.
    pub fn new(keys: &[(&str, &str)]) -> Self {
        let mut writer = Self {
            text: "// Game: Sightline\n// Format: Valve\n".to_owned(),
            container_count: 0,
            container: None,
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
        self.begin_container("_tb_layer", name, None);
        self.container_count
    }

    /// Begins one of TrenchBroom's groups, in a layer. It holds all that follows, up to the next.
    pub fn group(&mut self, name: &str, layer: u32) -> &mut Self {
        self.begin_container("_tb_group", name, Some(("_tb_layer", layer.to_string())))
    }

    fn begin_container(
        &mut self,
        kind: &'static str,
        name: &str,
        parent: Option<(&'static str, String)>,
    ) -> &mut Self {
        self.container_count += 1;
        self.container = parent;
        let id = self.container_count.to_string();
        self.entity("func_group", &[("_tb_type", kind), ("_tb_name", name), ("_tb_id", &id)]);
        self.container = Some((kind, id));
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

    /// Adds a box with a picture of this many texels stretched over each side. A side that is one unit wide is not drawn.
    pub fn picture(
        &mut self,
        min: [i32; 3],
        max: [i32; 3],
        material: &str,
        texels: [u32; 2],
    ) -> &mut Self {
        let fit = Fit {
            corners: [min, max].map(|corner| IVec3::from(corner).as_dvec3()),
            texels: texels.map(f64::from),
        };
        self.brush(box_faces(min.into(), max.into(), [max[2]; 2]), material, Some(fit))
    }

    /// Adds the solid that a flat, convex `outline` sweeps as it moves `along`.
    pub fn prism(&mut self, outline: &[[i32; 3]], along: [i32; 3], material: &str) -> &mut Self {
        let (mut corners, along): (Vec<IVec3>, IVec3) =
            (outline.iter().map(|&corner| corner.into()).collect(), along.into());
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

    /// Adds the smallest convex solid that holds `points`. Each face's material is chosen by its normal.
    pub fn hull<'a>(&mut self, points: &[IVec3], material: impl Fn(DVec3) -> &'a str) -> &mut Self {
        self.text += "{\n";
        let mut normals: Vec<DVec3> = Vec::new();
        let pairs = points.iter().flat_map(|a| points.iter().map(move |b| (*a, *b)));
        for face in pairs.flat_map(|(a, b)| points.iter().map(move |c| [a, b, *c])) {
            let Some(Plane { normal, .. }) = Plane::through(face.map(|point| point.as_dvec3()))
            else {
                continue;
            };
            let is_outside =
                points.iter().all(|point| (point - face[0]).as_dvec3().dot(normal) < 1e-6);
            if is_outside && normals.iter().all(|other| other.distance(normal) > 1e-9) {
                normals.push(normal);
                self.face(face, material(normal), None);
            }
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
        let container = self.container.as_ref().map(|(key, id)| (*key, id.as_str()));
        for (key, value) in [("classname", class)].iter().chain(keys).chain(&container) {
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
        for points in faces {
            let normal =
                (points[1] - points[0]).as_dvec3().cross((points[2] - points[0]).as_dvec3());
            let is_edge = fit.is_some_and(|Fit { corners: [min, max], .. }| {
                ((max - min).cmpeq(DVec3::ONE) & normal.cmpeq(DVec3::ZERO)).any()
            });
            self.face(points, if is_edge { "skip" } else { material }, fit);
        }
        self.text += "}\n";
        self
    }

    fn face(&mut self, points: [IVec3; 3], material: &str, fit: Option<Fit>) {
        for IVec3 { x, y, z } in points {
            self.text += &format!("( {x} {y} {z} ) ");
        }
        self.text += material;
        let normal = Plane::through(points.map(|point| point.as_dvec3()))
            .map_or(DVec3::Z, |plane| plane.normal);
        let [across, down] = standard_axes(normal, 0.0);
        // Lettering must read from left to right on every side.
        let mirrored = across.cross(down).dot(normal) > 0.0;
        let mut scales = [TEXTURE_SCALE; 2];
        for (index, axis) in [if mirrored { -across } else { across }, down].into_iter().enumerate()
        {
            let mut offset = 0.0;
            if let Some(Fit { corners, texels }) = fit {
                let [a, b] = corners.map(|corner| corner.dot(axis));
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
    let near = min.with_z(heights[0]);
    let far = min.with_x(max.x).with_z(heights[1]);
    [
        [min, min + y, min + z],
        [min, min + z, min + x],
        [min, min + x, min + y],
        [max, max + z, max + y],
        [max, max + x, max + z],
        [near, near + y, far],
    ]
}
