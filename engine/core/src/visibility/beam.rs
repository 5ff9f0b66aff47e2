//! Whether any point of a line can be seen. Rays would miss a sliver of it, and this does not.

use glam::DVec3;

use super::partition::{Node, Partition};

/// A gap narrower than this share of the line is rounding.
const SLIVER: f64 = 1e-6;

/// The triangle from an eye to a line.
struct Beam {
    eye: DVec3,
    ends: [DVec3; 2],
    /// The stretches of the line, from 0 to 1, that no wall has been found to hide.
    visible: Vec<[f64; 2]>,
}

impl Partition {
    pub fn sees_any_of(&self, eye: DVec3, ends: [DVec3; 2]) -> bool {
        let mut beam = Beam { eye, ends, visible: vec![[0.0, 1.0]] };
        self.cast_beam(self.nodes.len() - 1, &[eye, ends[0], ends[1]], &mut beam);
        !beam.visible.is_empty()
    }

    fn cast_beam(&self, node: usize, piece: &[DVec3], beam: &mut Beam) {
        match self.nodes[node] {
            _ if piece.len() < 3 || beam.visible.is_empty() => {}
            Node::Open(_) => {}
            Node::Solid => beam.hide_behind(piece),
            Node::Split(plane, sides) => {
                // The near side first, where one wall usually settles it.
                let halves = <[_; 2]>::from(plane.split(piece));
                let near = usize::from(plane.height_of(beam.eye) > 0.0);
                for side in [near, 1 - near] {
                    self.cast_beam(sides[side] as usize, &halves[side], beam);
                }
            }
        }
    }
}

impl Beam {
    fn hide_behind(&mut self, wall: &[DVec3]) {
        let place = |corner: &DVec3| {
            let [first, second] =
                self.ends.map(|end| (end - self.eye).cross(*corner - self.eye).length());
            first / (first + second)
        };
        let (from, to) = wall
            .iter()
            .map(place)
            .fold((1.0_f64, 0.0_f64), |all, share| (all.0.min(share), all.1.max(share)));
        let rests = self
            .visible
            .iter()
            .flat_map(|&[start, end]| [[start, end.min(from)], [start.max(to), end]]);
        self.visible = rests.filter(|[start, end]| end - start > SLIVER).collect();
    }
}
