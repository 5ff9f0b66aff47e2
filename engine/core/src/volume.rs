//! A space that brushes mark out.

use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

use crate::Bounds;
use crate::map::Convex;

/// The space inside one brush, as plain data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Volume {
    bounds: Bounds,
    /// The faces that cut corners off that box. Each is a normal, and the height of the origin above the plane.
    planes: Vec<Vec4>,
}

impl Volume {
    /// The space inside a brush.
    pub fn of(shape: &Convex) -> Self {
        let slanted = shape.planes().filter(|(_, normal)| normal.abs().max_element() < 1.0);
        let planes = slanted.map(|(point, normal)| normal.extend(-normal.dot(point)));
        Self { bounds: shape.bounds(), planes: planes.collect() }
    }

    /// Whether it is nothing but a box.
    pub fn is_box(&self) -> bool {
        self.planes.is_empty()
    }

    /// Whether a box touches it. Beside a slanted edge, a near miss may count.
    pub fn touches(&self, space: Bounds) -> bool {
        let is_behind = |plane: &Vec4| {
            plane.dot(space.centre().extend(1.0)) <= plane.truncate().abs().dot(space.size() / 2.0)
        };
        self.bounds.touches(space) && self.planes.iter().all(is_behind)
    }

    /// Whether the line between two points touches it.
    pub fn is_crossed(&self, mut from: Vec3, mut to: Vec3) -> bool {
        for plane in &self.planes {
            let [start, end] = [from, to].map(|point| plane.dot(point.extend(1.0)));
            let crossing = from.lerp(to, start / (start - end));
            match (start > 0.0, end > 0.0) {
                (true, true) => return false,
                (true, false) => from = crossing,
                (false, true) => to = crossing,
                (false, false) => {}
            }
        }
        self.bounds.is_crossed(from, to)
    }
}
