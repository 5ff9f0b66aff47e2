//! The polygons over each square of the ground. Asking those is far quicker than Detour's own search.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::Bounds;

/// The smallest side of a square, in metres.
const MIN_SIDE: f32 = 1.5;
/// A mesh that would need more squares than this gets larger ones.
const MAX_SQUARES: f32 = 250_000.0;
/// A polygon has no more edges than this.
const MAX_EDGES: usize = 6;

#[derive(Debug, Default)]
pub struct PolygonGrid {
    corner: Vec2,
    side: f32,
    count: IVec2,
    /// Row by row, where each square's part of `listed` begins.
    starts: Vec<u32>,
    /// The indices of the polygons that may touch each square, the likeliest first.
    listed: Vec<u32>,
    outlines: Vec<Outline>,
}

/// A convex polygon from above: for each edge, the direction into it and the origin's depth.
#[derive(Debug)]
struct Outline([Vec3; MAX_EDGES]);

impl PolygonGrid {
    pub fn new(polygons: &[Vec<Vec3>]) -> Self {
        let all = Bounds::around(polygons.iter().flatten().copied());
        let side = MIN_SIDE.max((all.size().xz().element_product() / MAX_SQUARES).sqrt());
        let outlines = polygons.iter().map(|corners| Outline::new(corners)).collect();
        let mut squares = Self { corner: all.min.xz(), side, outlines, ..Self::default() };
        squares.count = (squares.at(all.max) + 1).max(IVec2::ZERO);

        let mut lists = vec![Vec::new(); squares.count.element_product() as usize];
        for (corners, index) in polygons.iter().zip(0_u32..) {
            let Bounds { min, max } = Bounds::around(corners.iter().copied());
            let (low, high) = (squares.at(min), squares.at(max));
            for (x, z) in (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| (x, z))) {
                let middle = squares.corner + (IVec2::new(x, z).as_vec2() + 0.5) * side;
                let list = &mut lists[(z * squares.count.x + x) as usize];
                match squares.outlines[index as usize].depth(middle) {
                    0.0.. => list.insert(0, index),
                    depth if depth > -side * 0.71 => list.push(index),
                    _ => {}
                }
            }
        }
        for list in lists.into_iter().chain([Vec::new()]) {
            squares.starts.push(squares.listed.len() as u32);
            squares.listed.extend(list);
        }
        squares
    }

    /// The polygons that are straight over or under a point.
    pub fn polygons_at(&self, point: Vec3) -> impl Iterator<Item = u32> {
        self.listed_at(point)
            .iter()
            .copied()
            .filter(move |polygon| self.covers(*polygon as usize, point))
    }

    fn listed_at(&self, point: Vec3) -> &[u32] {
        let part = |square: usize| self.starts[square] as usize..self.starts[square + 1] as usize;
        self.index(point).map_or(&[], |square| &self.listed[part(square)])
    }

    fn index(&self, point: Vec3) -> Option<usize> {
        let at = self.at(point);
        let is_inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(self.count).all();
        is_inside.then(|| (at.y * self.count.x + at.x) as usize)
    }

    /// Whether a polygon is straight over or under a point.
    pub fn covers(&self, polygon: usize, point: Vec3) -> bool {
        point.is_finite() && self.outlines[polygon].depth(point.xz()) >= 0.0
    }

    fn at(&self, point: Vec3) -> IVec2 {
        ((point.xz() - self.corner) / self.side).as_ivec2()
    }
}

impl Outline {
    fn new(corners: &[Vec3]) -> Self {
        // A seam may have put more corners along an edge.
        let corner = |index: usize| corners[index % corners.len()];
        let turns = |index: &usize| {
            let [before, at, after] = [0, 1, 2].map(|step| corner(index + step).xz());
            corners.len() <= MAX_EDGES || (at - before).perp_dot(after - at) != 0.0
        };
        let corners =
            Vec::from_iter((0..corners.len()).filter(turns).map(|index| corner(index + 1)));
        let middle = corners.iter().sum::<Vec3>().xz() / corners.len() as f32;
        Self(std::array::from_fn(|edge| {
            let [from, to] = [edge, edge + 1].map(|corner| corners[corner % corners.len()].xz());
            let across = (to - from).perp().normalize_or_zero();
            let inward = across * across.dot(middle - from).signum();
            inward.extend(-inward.dot(from))
        }))
    }

    /// How far a point is inside its nearest edge.
    fn depth(&self, point: Vec2) -> f32 {
        self.0.iter().map(|edge| edge.dot(point.extend(1.0))).fold(f32::MAX, f32::min)
    }
}
