//! Clips a brush's planes against each other to find its polygons. All in `f64` map units.

use glam::{DVec3, Vec3};

use super::{Brush, Face, Projection};
use crate::Bounds;
use crate::units::{MAP_LIMIT, UNITS_PER_METRE, from_map, to_map};

/// Points this close, in map units, are the same point.
pub(crate) const TOLERANCE: f64 = 0.01;

/// The points where `normal · point == distance`, in map units.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Plane {
    /// A unit vector.
    pub normal: DVec3,
    /// From the origin, along the normal.
    pub distance: f64,
}

impl Plane {
    /// The plane that sees the points clockwise from its front; `None` if they lie in a line.
    pub(crate) fn through([a, b, c]: [DVec3; 3]) -> Option<Self> {
        let normal = (c - a).cross(b - a).try_normalize()?;
        Some(Self { normal, distance: normal.dot(a) })
    }

    /// How far `point` is in front.
    pub(crate) fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }

    pub(crate) fn flipped(self) -> Self {
        Self { normal: -self.normal, distance: -self.distance }
    }

    pub(crate) fn coincides_with(&self, other: &Self) -> bool {
        self.normal.abs_diff_eq(other.normal, 1e-6)
            && (self.distance - other.distance).abs() < TOLERANCE
    }

    /// Cuts a convex polygon into the part behind and the part in front. Either may be empty; a
    /// polygon that lies in the plane is behind it.
    pub(crate) fn split(&self, polygon: &[DVec3]) -> (Vec<DVec3>, Vec<DVec3>) {
        if polygon.iter().all(|&point| self.height_of(point) <= TOLERANCE) {
            return (polygon.to_vec(), Vec::new());
        }
        if polygon.iter().all(|&point| self.height_of(point) >= -TOLERANCE) {
            return (Vec::new(), polygon.to_vec());
        }
        let (mut behind, mut in_front) = (Vec::new(), Vec::new());
        for (from, to) in edges(polygon) {
            let start = self.height_of(from);
            let end = self.height_of(to);
            if start <= TOLERANCE {
                behind.push(from);
            }
            if start >= -TOLERANCE {
                in_front.push(from);
            }
            if start.min(end) < -TOLERANCE && start.max(end) > TOLERANCE {
                let crossing = from.lerp(to, start / (start - end));
                behind.push(crossing);
                in_front.push(crossing);
            }
        }
        (behind, in_front)
    }

    /// A square larger than any map, anticlockwise from the front.
    pub(crate) fn huge_square(&self) -> Vec<DVec3> {
        let across = self.normal.any_orthonormal_vector() * f64::from(MAP_LIMIT) * 4.0;
        let up = self.normal.cross(across);
        let corners = [-across - up, across - up, across + up, up - across];
        corners.map(|corner| self.normal * self.distance + corner).to_vec()
    }
}

/// Each edge of a polygon, the closing one included.
pub(crate) fn edges(polygon: &[DVec3]) -> impl Iterator<Item = (DVec3, DVec3)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// A polygon's area, in square map units.
pub(crate) fn area(polygon: &[DVec3]) -> f64 {
    let fan = edges(polygon).map(|(from, to)| (from - polygon[0]).cross(to - polygon[0]));
    fan.sum::<DVec3>().length() / 2.0
}

/// The shape of a brush.
#[derive(Clone, Debug)]
pub struct Convex {
    /// Each face that has an area, with its corners anticlockwise from outside, in map units.
    pub(crate) sides: Vec<(Face, Vec<DVec3>)>,
    bounds: Bounds,
}

impl Convex {
    /// `None` if the brush is open, flat, inside out or beyond [`MAP_LIMIT`].
    pub fn from_brush(brush: &Brush) -> Option<Self> {
        let mut faces: Vec<&Face> = Vec::new();
        for face in &brush.faces {
            if !faces.iter().any(|earlier| earlier.plane.coincides_with(&face.plane)) {
                faces.push(face);
            }
        }
        let sides: Vec<_> = faces
            .iter()
            .filter_map(|&face| {
                let others = faces.iter().filter(|other| !std::ptr::eq(**other, face));
                let mut corners = face.plane.huge_square();
                for Face { plane, .. } in others {
                    if corners.iter().any(|corner| plane.height_of(*corner) > TOLERANCE) {
                        corners = plane.split(&corners).0;
                    }
                }
                (corners.len() >= 3).then(|| (face.clone(), corners))
            })
            .collect();
        let corners = || sides.iter().flat_map(|(_, corners)| corners);
        let closed =
            corners().all(|corner| corner.abs().cmple(DVec3::splat(MAP_LIMIT.into())).all());
        let bounds = Bounds::around(corners().map(|corner| from_map(corner.as_vec3())));
        (sides.len() >= 4 && closed).then_some(Self { sides, bounds })
    }

    /// The space behind all of `planes`, for a solid that is not drawn as a brush.
    pub(crate) fn from_planes(planes: impl IntoIterator<Item = Plane>) -> Option<Self> {
        let projection = Projection::default();
        let face = |plane| Face { plane, material: String::new(), projection, content_flags: 0 };
        Self::from_brush(&Brush { line: 0, faces: planes.into_iter().map(face).collect() })
    }

    /// A box, given in metres.
    pub fn cuboid(bounds: Bounds) -> Option<Self> {
        let [min, max] = [bounds.min, bounds.max].map(|corner| to_map(corner).as_dvec3());
        let plane = |normal: DVec3, point: DVec3| Plane { normal, distance: normal.dot(point) };
        Self::from_planes(
            DVec3::AXES.into_iter().flat_map(|axis| [plane(-axis, min), plane(axis, max)]),
        )
    }

    /// Each face's plane and corners, in map units.
    pub(crate) fn faces(&self) -> impl Iterator<Item = (Plane, &[DVec3])> {
        self.sides.iter().map(|(face, corners)| (face.plane, &corners[..]))
    }

    /// A point on each face, in metres, with the unit vector out of it.
    pub fn planes(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        let in_metres = |point: DVec3| from_map(point.as_vec3());
        self.faces().map(move |(plane, at)| (in_metres(at[0]), in_metres(plane.normal).normalize()))
    }

    /// The same solid in pieces of about `longest` metres at most, or in 1,024 if that is fewer.
    pub(crate) fn pieces(&self, longest: f32) -> Vec<Self> {
        self.clone().halved(longest, 10)
    }

    fn halved(self, longest: f32, times: u8) -> Vec<Self> {
        if times == 0 || self.bounds.size().max_element() <= longest {
            return vec![self];
        }
        let axis = DVec3::AXES[to_map(self.bounds.size()).max_position()];
        let middle = to_map(self.bounds.centre()).as_dvec3();
        let half = |normal: DVec3| {
            let mut faces: Vec<Face> = self.sides.iter().map(|(face, _)| face.clone()).collect();
            let plane = Plane { normal, distance: normal.dot(middle) };
            faces.push(Face { plane, ..faces[0].clone() });
            Self::from_brush(&Brush { line: 0, faces })
        };
        [axis, -axis]
            .into_iter()
            .filter_map(half)
            .flat_map(|piece| piece.halved(longest, times - 1))
            .collect()
    }

    /// The material of the face that `point` is on, give or take `slack` metres.
    pub fn material_at(&self, point: Vec3, slack: f32) -> Option<&str> {
        if self.bounds.distance_to(point) > slack {
            return None;
        }
        let point = to_map(point).as_dvec3();
        let heights = self.sides.iter().map(|(face, _)| (face.plane.height_of(point), face));
        let (height, face) = heights.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (height.abs() <= f64::from(slack * UNITS_PER_METRE)).then_some(&face.material)
    }

    /// Whether a point, in metres, is inside.
    pub fn holds(&self, point: Vec3) -> bool {
        let in_units = || to_map(point).as_dvec3();
        self.bounds.distance_to(point) == 0.0
            && self.faces().all(|(plane, _)| plane.height_of(in_units()) < -TOLERANCE)
    }

    /// The box around it, in metres.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Its polygons, anticlockwise from outside, in metres.
    pub fn polygons(&self) -> impl Iterator<Item = Vec<Vec3>> {
        let in_metres = |corner: &DVec3| from_map(corner.as_vec3());
        self.sides.iter().map(move |(_, corners)| corners.iter().map(in_metres).collect())
    }

    /// The lowest and highest point of the solid on the vertical line through `x` and `z`, in metres.
    pub(crate) fn column(&self, x: f32, z: f32) -> Option<(f32, f32)> {
        let foot = to_map(Vec3::new(x, 0.0, z)).as_dvec3();
        let (mut low, mut high) = (f64::MIN, f64::MAX);
        for (Face { plane, .. }, _) in &self.sides {
            let crossing = -plane.height_of(foot) / plane.normal.z;
            match plane.normal.z {
                lean if lean > 1e-6 => high = high.min(crossing),
                lean if lean < -1e-6 => low = low.max(crossing),
                _ if plane.height_of(foot) > 0.0 => return None,
                _ => {}
            }
        }
        let metres = |height: f64| height as f32 / UNITS_PER_METRE;
        (low < high).then(|| (metres(low), metres(high)))
    }
}
