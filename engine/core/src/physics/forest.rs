//! Bounding volume hierarchies with four boxes to a node, so that one SIMD test tries them all.

use glam::{BVec4A, Vec3, Vec4};

use crate::Bounds;

/// Marks a child that is an item, and not another node.
const ITEM: u32 = 1 << 31;
/// A walk begins with two roots on its stack. Each level of a tree adds at most three nodes, and no
/// tree has more than seventeen levels.
const MAX_STACK: usize = 3 * 17 + 2;

#[derive(Default)]
pub struct Forest {
    nodes: Vec<Node>,
}

/// One tree of a [`Forest`], as the index of its root.
#[derive(Clone, Copy)]
pub struct Tree(u32);

/// A node fills exactly two cache lines.
#[derive(Default)]
#[repr(align(128))]
struct Node {
    /// Along each axis, the minimum and the maximum of each child.
    min: [Vec4; 3],
    max: [Vec4; 3],
    children: [u32; 4],
    /// A bit for each child that it has.
    present: u32,
}

impl Forest {
    /// Builds a tree. Each item is a box and its number.
    pub fn add_tree(&mut self, items: &mut [(Bounds, u32)]) -> Tree {
        let index = self.nodes.len();
        self.nodes.push(Node::default());
        for (slot, quarter) in halve(items).map(halve).into_iter().flatten().enumerate() {
            let bounds = quarter.iter().fold(Bounds::EMPTY, |all, &(bounds, _)| all.union(bounds));
            let child = match quarter {
                [] => continue,
                [(_, item)] => *item | ITEM,
                several => self.add_tree(several).0,
            };
            let node = &mut self.nodes[index];
            for axis in 0..3 {
                node.min[axis][slot] = bounds.min[axis];
                node.max[axis][slot] = bounds.max[axis];
            }
            node.children[slot] = child;
            node.present |= 1 << slot;
        }
        Tree(index as u32)
    }

    /// Calls `visit` with each item whose box touches `reach`.
    pub fn within(&self, trees: [Tree; 2], reach: Bounds, mut visit: impl FnMut(usize)) {
        let touches = |Node { min, max, .. }: &Node, _| {
            let along = |axis: usize| {
                min[axis].cmple(Vec4::splat(reach.max[axis]))
                    & max[axis].cmpge(Vec4::splat(reach.min[axis]))
            };
            along(0) & along(1) & along(2)
        };
        self.walk(
            trees,
            |_| None,
            0.0,
            touches,
            |item, limit| {
                visit(item);
                limit
            },
        );
    }

    /// Follows a ray, given by its start and the reciprocal of its direction, through the `first` trees, and then
    /// through each that `next` gives for what is left of `length`. `visit` is as for [`Grid::along`](super::grid::Grid::along).
    pub fn along(
        &self,
        first: [Tree; 2],
        next: impl FnMut(f32) -> Option<Tree>,
        ray: [Vec3; 2],
        length: f32,
        visit: impl FnMut(usize, f32) -> f32,
    ) {
        let [from, inverse] = ray.map(|vector| vector.to_array().map(Vec4::splat));
        let is_entered = |Node { min, max, .. }: &Node, length: f32| {
            let mut enters = Vec4::ZERO;
            let mut leaves = Vec4::splat(length);
            for axis in 0..3 {
                let low = (min[axis] - from[axis]) * inverse[axis];
                let high = (max[axis] - from[axis]) * inverse[axis];
                enters = enters.max(low.min(high));
                leaves = leaves.min(low.max(high));
            }
            enters.cmple(leaves)
        };
        self.walk(first, next, length, is_entered, visit);
    }

    fn walk(
        &self,
        first: [Tree; 2],
        mut next: impl FnMut(f32) -> Option<Tree>,
        mut limit: f32,
        test: impl Fn(&Node, f32) -> BVec4A,
        mut visit: impl FnMut(usize, f32) -> f32,
    ) {
        let (mut stack, mut depth) = ([0_u32; MAX_STACK], 2);
        stack[..depth].copy_from_slice(&first.map(|tree| tree.0));
        loop {
            let index = if depth > 0 {
                depth -= 1;
                stack[depth]
            } else if let Some(tree) = next(limit) {
                tree.0
            } else {
                return;
            };
            let node = &self.nodes[index as usize];
            let mut passed = test(node, limit).bitmask() & node.present;
            while passed != 0 {
                let child = node.children[passed.trailing_zeros() as usize % 4];
                passed &= passed - 1;
                if child & ITEM == 0 {
                    stack[depth] = child;
                    depth += 1;
                } else {
                    limit = visit((child & !ITEM) as usize, limit);
                    if limit < 0.0 {
                        return;
                    }
                }
            }
        }
    }
}

/// Splits items in two, across the axis along which their centres are most spread.
fn halve(items: &mut [(Bounds, u32)]) -> [&mut [(Bounds, u32)]; 2] {
    let axis =
        Bounds::around(items.iter().map(|(bounds, _)| bounds.centre())).size().max_position();
    items.sort_by(|a, b| a.0.centre()[axis].total_cmp(&b.0.centre()[axis]));
    items.split_at_mut(items.len() / 2).into()
}
