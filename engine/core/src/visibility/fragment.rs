//! The part of a brush that is left in one region of the partition. All in map units.

use glam::DVec3;

use crate::map::{Convex, Plane, TOLERANCE, area};

#[derive(Clone)]
struct Side {
    plane: Plane,
    corners: Vec<DVec3>,
    /// Whether it lies on the region's boundary, and so divides nothing.
    is_on_boundary: bool,
}

#[derive(Clone)]
pub struct Fragment(Vec<Side>);

impl Fragment {
    pub fn new(brush: &Convex) -> Self {
        let side =
            |(plane, at): (_, &[_])| Side { plane, corners: at.to_vec(), is_on_boundary: false };
        Self(brush.faces().map(side).collect())
    }

    pub fn fills_region(&self) -> bool {
        self.0.iter().all(|side| side.is_on_boundary)
    }

    /// The planes that could divide the region, each with the area of its face.
    pub fn dividers(&self) -> impl Iterator<Item = (Plane, f64)> {
        self.0
            .iter()
            .filter(|side| !side.is_on_boundary)
            .map(|side| (side.plane, area(&side.corners)))
    }

    /// The parts behind `plane` and in front of it.
    pub fn split(mut self, plane: Plane) -> [Option<Self>; 2] {
        let (mut lowest, mut highest) = (0.0_f64, 0.0_f64);
        for side in &mut self.0 {
            let heights = side.corners.iter().map(|corner| plane.height_of(*corner));
            let (low, high) =
                heights.fold((0.0, 0.0), |(a, b), height| (height.min(a), height.max(b)));
            side.is_on_boundary |= low >= -TOLERANCE && high <= TOLERANCE;
            lowest = lowest.min(low);
            highest = highest.max(high);
        }
        match (lowest < -TOLERANCE, highest > TOLERANCE) {
            (true, true) => {}
            (true, false) => return [Some(self), None],
            (false, true) => return [None, Some(self)],
            (false, false) => return [None, None],
        }
        let cap =
            self.0.iter().fold(plane.huge_square(), |polygon, side| side.plane.split(&polygon).0);
        let mut halves = [plane, plane.flipped()]
            .map(|plane| vec![Side { plane, corners: cap.clone(), is_on_boundary: true }]);
        for side in self.0 {
            let parts = <[_; 2]>::from(plane.split(&side.corners));
            for (half, corners) in
                halves.iter_mut().zip(parts).filter(|(_, corners)| corners.len() >= 3)
            {
                half.push(Side { corners, ..side });
            }
        }
        // A sliver that rounding has left open must not be taken to fill its region.
        halves.map(|sides| (sides.len() >= 4).then_some(Self(sides)))
    }
}
