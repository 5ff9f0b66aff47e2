//! A grid of boxes over the ground, so that a ray costs the same in a level of any size.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::forest::{Forest, Tree};
use crate::Bounds;

/// A square has about this many boxes to itself.
const BOXES_PER_SQUARE: f32 = 4.0;
/// A box that stands on more squares than this is in none, and every ray tries it.
const MAX_SQUARES: i32 = 16;
/// A box that is within this many metres of a square is in it, so that rounding loses none.
const MARGIN: f32 = 0.02;

pub struct Grid {
    forest: Forest,
    /// Each box is in one of these two trees, by whether it is over [`MAX_SQUARES`].
    large: Tree,
    small: Tree,
    /// The small boxes again, by square, row by row.
    squares: Vec<Tree>,
    layout: Layout,
}

/// How the ground is cut into squares. The outermost reach out for ever.
#[derive(Clone, Copy)]
struct Layout {
    corner: Vec2,
    /// The side of a square, in metres.
    side: f32,
    count: IVec2,
}

impl Grid {
    pub fn new(boxes: &[Bounds]) -> Self {
        let layout = Layout::under(boxes);
        let (mut large, mut small) = (Vec::new(), Vec::new());
        let mut squares = vec![Vec::new(); layout.count.element_product() as usize];
        for item in boxes.iter().copied().zip(0..) {
            let [low, high] =
                [item.0.min - MARGIN, item.0.max + MARGIN].map(|corner| layout.square(corner));
            if (high - low + 1).element_product() > MAX_SQUARES {
                large.push(item);
                continue;
            }
            small.push(item);
            for z in low.y..=high.y {
                for x in low.x..=high.x {
                    squares[layout.index(IVec2::new(x, z))].push(item);
                }
            }
        }
        let mut forest = Forest::default();
        let [large, small] = [large, small].map(|mut items| forest.add_tree(&mut items));
        let squares = squares.iter_mut().map(|items| forest.add_tree(items)).collect();
        Self { forest, large, small, squares, layout }
    }

    /// Calls `visit` once with each item whose box touches `reach`.
    pub fn within(&self, reach: Bounds, visit: impl FnMut(usize)) {
        self.forest.within([self.large, self.small], reach, visit);
    }

    /// Calls `visit`, perhaps more than once, with each item whose box a ray enters within `length`, and with that
    /// length. It returns how far the ray is still to be followed, or less than 0 to stop.
    pub fn along(
        &self,
        from: Vec3,
        direction: Vec3,
        length: f32,
        visit: impl FnMut(usize, f32) -> f32,
    ) {
        // A ray that lies in a box's side would multiply 0 by infinity.
        let inverse = direction.recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30));
        let Self { layout, squares, .. } = self;
        let mut at = layout.square(from);
        let step = inverse.xz().signum().as_ivec2();
        let ahead = step.max(IVec2::ZERO);
        let first = [self.large, squares[layout.index(at)]];
        let next = |length: f32| {
            let edge = layout.corner + (at + ahead).as_vec2() * layout.side;
            let is_last = at.cmpeq((layout.count - 1) * ahead);
            let leaves = Vec2::select(is_last, Vec2::INFINITY, (edge - from.xz()) * inverse.xz());
            let (axis, distance) =
                if leaves.x < leaves.y { (IVec2::X, leaves.x) } else { (IVec2::Y, leaves.y) };
            (distance < length).then(|| {
                at += step * axis;
                squares[layout.index(at)]
            })
        };
        self.forest.along(first, next, [from, inverse], length, visit);
    }
}

impl Layout {
    fn under(boxes: &[Bounds]) -> Self {
        let whole = boxes.iter().fold(Bounds::EMPTY, |all, bounds| all.union(*bounds));
        let size = whole.size().xz().max(Vec2::ONE);
        let wanted = 1.0 + boxes.len() as f32 / BOXES_PER_SQUARE;
        // A long, thin level is one row.
        let side = (size.element_product() / wanted).sqrt().max(size.max_element() / wanted);
        Self {
            corner: whole.min.xz(),
            side,
            count: (size / side).round().as_ivec2().max(IVec2::ONE),
        }
    }

    fn square(self, point: Vec3) -> IVec2 {
        ((point.xz() - self.corner) / self.side).as_ivec2().clamp(IVec2::ZERO, self.count - 1)
    }

    fn index(self, square: IVec2) -> usize {
        (square.y * self.count.x + square.x) as usize
    }
}
