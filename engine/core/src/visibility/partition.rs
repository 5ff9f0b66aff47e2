//! A binary partition of a level: first along a grid, then along the walls. All in map units.

use std::collections::BTreeMap;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::map::Plane;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Node {
    /// A plane, with the nodes behind it and in front.
    Split(Plane, [u32; 2]),
    Solid,
    /// Open space, with the cell that it belongs to.
    Open(u32),
}

/// A convex gap in the boundary of a cell, or across it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Opening {
    /// Facing out of the cell.
    pub plane: Plane,
    pub corners: Vec<DVec3>,
}

impl Opening {
    pub fn middle(&self) -> DVec3 {
        self.corners.iter().sum::<DVec3>() / self.corners.len() as f64
    }
}

/// The minimum and the maximum corner of a box.
pub type Space = [DVec3; 2];

#[derive(Default, Serialize, Deserialize)]
pub struct Partition {
    /// The root is last.
    pub nodes: Vec<Node>,
    pub space: Space,
    /// For each cell, the openings into each of its neighbours.
    pub exits: Vec<BTreeMap<u32, Vec<Opening>>>,
    /// For each cell, the gaps in it and around it that are hemmed in by walls: windows and slits.
    pub slits: Vec<Vec<Opening>>,
}

impl Partition {
    /// Whether a box has any part in a cell that `is_wanted`, or outside them all.
    pub fn touches(&self, [min, max]: Space, is_wanted: impl Fn(u32) -> bool) -> bool {
        if self.nodes.is_empty() || min.cmple(self.space[0]).any() || max.cmpge(self.space[1]).any()
        {
            return true;
        }
        let middle = min.midpoint(max);
        let half = (max - min) / 2.0;
        let mut stack = vec![self.nodes.len() as u32 - 1];
        while let Some(node) = stack.pop() {
            match self.nodes[node as usize] {
                Node::Split(plane, [behind, in_front]) => {
                    let height = plane.height_of(middle);
                    let reach = plane.normal.abs().dot(half);
                    if height < reach {
                        stack.push(behind);
                    }
                    if height > -reach {
                        stack.push(in_front);
                    }
                }
                Node::Open(cell) if is_wanted(cell) => return true,
                _ => {}
            }
        }
        false
    }

    pub fn cell(&self, point: DVec3) -> Option<u32> {
        let is_inside = point.cmpgt(self.space[0]).all() && point.cmplt(self.space[1]).all();
        let mut node = *self.nodes.last().filter(|_| is_inside)?;
        loop {
            match node {
                Node::Split(plane, sides) => {
                    node = self.nodes[sides[usize::from(plane.height_of(point) > 0.0)] as usize];
                }
                Node::Solid => return None,
                Node::Open(cell) => return Some(cell),
            }
        }
    }

    /// Visits each cell that a ray passes through before it meets a wall or leaves the level.
    pub fn trace(&self, from: DVec3, direction: DVec3, visit: &mut impl FnMut(u32)) {
        let [near, far] = self.space.map(|corner| (corner - from) / direction);
        let end = from + direction * near.max(far).min_element();
        self.follow(self.nodes.len() - 1, from, end, visit);
    }

    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        self.follow(self.nodes.len() - 1, from, to, &mut |_| {})
    }

    /// False once it has met a wall.
    fn follow(&self, node: usize, from: DVec3, to: DVec3, visit: &mut impl FnMut(u32)) -> bool {
        match self.nodes[node] {
            Node::Solid => false,
            Node::Open(cell) => {
                visit(cell);
                true
            }
            Node::Split(plane, sides) => {
                let start = plane.height_of(from);
                let end = plane.height_of(to);
                let [first, last] =
                    [start, end].map(|height| sides[usize::from(height > 0.0)] as usize);
                if first == last {
                    return self.follow(first, from, to, visit);
                }
                let crossing = from.lerp(to, start / (start - end));
                self.follow(first, from, crossing, visit) && self.follow(last, crossing, to, visit)
            }
        }
    }
}
