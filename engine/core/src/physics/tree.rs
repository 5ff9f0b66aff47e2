//! A tree of boxes, four to a node, so that one SIMD test tries them all.

use branches::prefetch_read_data;
use glam::{BVec4A, Vec3, Vec4};

use crate::Bounds;

/// Marks a child that is an item, and not another node.
const ITEM: u32 = 1 << 31;
/// Each level leaves three children waiting, and halving twice a level fits any count in seventeen.
const STACK: usize = 3 * 17 + 1;

pub struct Tree {
    nodes: Vec<Node>,
}

/// It is exactly two lines of the cache.
#[derive(Default)]
#[repr(align(128))]
struct Node {
    /// Along each axis, the least and the greatest of each child.
    min: [Vec4; 3],
    max: [Vec4; 3],
    children: [u32; 4],
    /// A bit for each child that it has.
    present: u32,
}

impl Tree {
    pub fn new(boxes: &[Bounds]) -> Self {
        let mut tree = Self { nodes: Vec::new() };
        tree.add(&mut Vec::from_iter(boxes.iter().copied().zip(0..)));
        tree
    }

    /// Calls `visit` with each item whose box touches `reach`.
    pub fn within(&self, reach: Bounds, mut visit: impl FnMut(usize)) {
        let touches = |Node { min, max, .. }: &Node, _| {
            let along = |axis: usize| {
                min[axis].cmple(Vec4::splat(reach.max[axis]))
                    & max[axis].cmpge(Vec4::splat(reach.min[axis]))
            };
            along(0) & along(1) & along(2)
        };
        self.walk(0.0, touches, |item, limit| {
            visit(item);
            limit
        });
    }

    /// Calls `visit` with each item whose box a ray enters within `length`, and with that length. It returns
    /// how far the ray is still to be followed, or less than 0 to stop.
    pub fn along(
        &self,
        from: Vec3,
        direction: Vec3,
        length: f32,
        visit: impl FnMut(usize, f32) -> f32,
    ) {
        // A ray that lies in a box's side would multiply 0 by infinity.
        let rate = direction.recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30));
        let [from, rate] = [from, rate].map(|it| it.to_array().map(Vec4::splat));
        let is_entered = |Node { min, max, .. }: &Node, length: f32| {
            let (mut enters, mut leaves) = (Vec4::ZERO, Vec4::splat(length));
            for axis in 0..3 {
                let (low, high) =
                    ((min[axis] - from[axis]) * rate[axis], (max[axis] - from[axis]) * rate[axis]);
                (enters, leaves) = (enters.max(low.min(high)), leaves.min(low.max(high)));
            }
            enters.cmple(leaves)
        };
        self.walk(length, is_entered, visit);
    }

    fn walk(
        &self,
        mut limit: f32,
        test: impl Fn(&Node, f32) -> BVec4A,
        mut visit: impl FnMut(usize, f32) -> f32,
    ) {
        let (mut stack, mut depth) = ([0_u32; STACK], 1);
        while depth > 0 {
            depth -= 1;
            let node = &self.nodes[stack[depth] as usize];
            let mut passed = test(node, limit).bitmask() & node.present;
            while passed != 0 {
                let child = node.children[passed.trailing_zeros() as usize % 4];
                passed &= passed - 1;
                if child & ITEM == 0 {
                    let waiting = self.nodes.as_ptr().wrapping_add(child as usize);
                    prefetch_read_data::<_, 0>(waiting);
                    prefetch_read_data::<_, 0>(waiting.wrapping_byte_add(size_of::<Node>() / 2));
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

    /// Returns the new node's index.
    fn add(&mut self, items: &mut [(Bounds, u32)]) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node::default());
        let quarters = if index == 0 { set_apart_the_vast(items) } else { halve(items).map(halve) };
        for (slot, quarter) in quarters.into_iter().flatten().enumerate() {
            let bounds = quarter.iter().fold(Bounds::EMPTY, |all, it| all.union(it.0));
            let child = match quarter {
                [] => continue,
                [(_, item)] => *item | ITEM,
                several => self.add(several),
            };
            let node = &mut self.nodes[index];
            for axis in 0..3 {
                (node.min[axis][slot], node.max[axis][slot]) = (bounds.min[axis], bounds.max[axis]);
            }
            (node.children[slot], node.present) = (child, node.present | 1 << slot);
        }
        index as u32
    }
}

/// A floor or an outer wall would stretch every box above it across the level, so such have a branch of their own.
fn set_apart_the_vast(items: &mut [(Bounds, u32)]) -> [[&mut [(Bounds, u32)]; 2]; 2] {
    let whole = items.iter().fold(Bounds::EMPTY, |all, it| all.union(it.0)).size().max_element();
    let is_vast = |it: &(Bounds, u32)| it.0.size().max_element() > whole / 3.0;
    items.sort_by_key(is_vast);
    let (usual, vast) = items.split_at_mut(items.partition_point(|it| !is_vast(it)));
    [halve(usual), halve(vast)]
}

/// Across the axis along which their middles are most spread.
fn halve(items: &mut [(Bounds, u32)]) -> [&mut [(Bounds, u32)]; 2] {
    let axis = Bounds::around(items.iter().map(|it| it.0.centre())).size().max_position();
    items.sort_by(|a, b| a.0.centre()[axis].total_cmp(&b.0.centre()[axis]));
    items.split_at_mut(items.len() / 2).into()
}
