//! A navigation mesh as a graph of its polygons.

use std::collections::BTreeMap;

use engine_core::Bounds;
use engine_core::nav::NavMesh;
use glam::{Vec3, Vec3Swizzles};
use pathfinding::prelude::bfs_reach;

/// Polygons are filed in squares this many metres wide.
const SQUARE: f32 = 4.0;
/// Feet are on a polygon within this many metres of it, across and up. The mesh keeps clear of walls, and is coarse.
const SLACK: Vec3 = Vec3::new(0.6, 1.0, 0.6);
/// One flat polygon may span a hill or a hollow.
const TERRAIN_SLACK: Vec3 = Vec3::new(0.01, 3.0, 0.01);

pub struct Ground<'a> {
    pub polygons: &'a [Vec<Vec3>],
    /// For each polygon, the polygons that an NPC can go to next.
    pub neighbours: Vec<Vec<usize>>,
    /// For each polygon, the edges that it shares with none.
    pub rims: Vec<Vec<[Vec3; 2]>>,
    squares: BTreeMap<[i32; 2], Vec<usize>>,
}

impl<'a> Ground<'a> {
    pub fn new(mesh: &'a NavMesh) -> Self {
        let polygons = mesh.polygons();
        let neighbours = vec![Vec::new(); polygons.len()];
        let rims = vec![Vec::new(); polygons.len()];
        let mut ground = Self { polygons, neighbours, rims, squares: BTreeMap::new() };
        let key = |ends: [Vec3; 2]| ends.map(|end| end.to_array().map(f32::to_bits));
        let all_edges = || {
            polygons
                .iter()
                .enumerate()
                .flat_map(|(index, corners)| edges(corners).map(move |edge| (index, edge)))
        };
        let owners: BTreeMap<_, _> = all_edges().map(|(index, ends)| (key(ends), index)).collect();
        for (index, [from, to]) in all_edges() {
            match owners.get(&key([to, from])) {
                Some(neighbour) => ground.neighbours[index].push(*neighbour),
                None => ground.rims[index].push([from, to]),
            }
        }
        for (index, corners) in polygons.iter().enumerate() {
            for square in squares(Bounds::around(corners.iter().copied())) {
                ground.squares.entry(square).or_default().push(index);
            }
        }
        let rides = mesh.rides().iter().flat_map(|ride| [ride.ends, [ride.ends[1], ride.ends[0]]]);
        for ends in mesh.drops().iter().copied().chain(rides) {
            if let [Some(from), Some(to)] = ends.map(|end| ground.under(end)) {
                ground.neighbours[from].push(to);
            }
        }
        ground
    }

    /// The polygon that these feet are on.
    pub fn under(&self, feet: Vec3) -> Option<usize> {
        let nearest = |slack: Vec3| {
            let near = self.within(Bounds::around([feet]).grown(slack)).into_iter();
            near.min_by(|a, b| a.1.distance(feet).total_cmp(&b.1.distance(feet)))
                .map(|(polygon, _)| polygon)
        };
        nearest(SLACK).or_else(|| nearest(TERRAIN_SLACK))
    }

    /// The polygons that reach into a space, each with its point nearest the middle of that.
    pub fn within(&self, space: Bounds) -> Vec<(usize, Vec3)> {
        let mut near = Vec::from_iter(
            squares(space).filter_map(|square| self.squares.get(&square)).flatten().copied(),
        );
        near.sort_unstable();
        near.dedup();
        let points =
            near.into_iter().map(|polygon| (polygon, self.nearest_on(polygon, space.centre())));
        points.filter(|(_, point)| space.distance_to(*point) == 0.0).collect()
    }

    /// The point of a polygon that is nearest to `point`, as seen from above.
    fn nearest_on(&self, polygon: usize, point: Vec3) -> Vec3 {
        let corners = &self.polygons[polygon];
        let normal: Vec3 =
            edges(corners).map(|[from, to]| (from - corners[0]).cross(to - corners[0])).sum();
        if normal.y != 0.0
            && edges(corners).all(|[from, to]| (to - from).cross(point - from).y * normal.y >= 0.0)
        {
            return point + Vec3::Y * (corners[0] - point).dot(normal) / normal.y;
        }
        let on_edge = |[from, to]: [Vec3; 2]| {
            let along = (to - from).xz();
            from.lerp(
                to,
                ((point - from).xz().dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0),
            )
        };
        let distance = |candidate: &Vec3| candidate.xz().distance(point.xz());
        edges(corners)
            .map(on_edge)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or(point)
    }

    pub fn middle(&self, polygon: usize) -> Vec3 {
        self.polygons[polygon].iter().sum::<Vec3>() / self.polygons[polygon].len() as f32
    }

    /// Whether each polygon can be got to from `start`, where `next` gives those that one leads to.
    pub fn flood(
        &self,
        start: Option<usize>,
        mut next: impl FnMut(usize) -> Vec<usize>,
    ) -> Vec<bool> {
        let mut reached = vec![false; self.polygons.len()];
        if let Some(start) = start {
            for polygon in bfs_reach(start, |polygon| next(*polygon)) {
                reached[polygon] = true;
            }
        }
        reached
    }
}

fn edges(corners: &[Vec3]) -> impl Iterator<Item = [Vec3; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| [*from, *to])
}

fn squares(space: Bounds) -> impl Iterator<Item = [i32; 2]> {
    let [low, high] =
        [space.min, space.max].map(|corner| (corner.xz() / SQUARE).floor().as_ivec2());
    (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |z| [x, z]))
}
