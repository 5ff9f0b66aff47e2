//! Where a body can fly: a graph of points over the floors, off their ledges, and above their walls.

use std::collections::BTreeMap;

use glam::{IVec3, Vec3};
use pathfinding::prelude::{astar, bfs_reach};
use rayon::prelude::*;

use super::{NavMesh, Path};
use crate::Bounds;
use crate::physics::{BodySize, Probe, Scene, Solids};

/// How far over a floor it flies, in metres, unless it is given a goal in the air.
const HOVER: f32 = 0.9;
/// Metres between points along an edge of the mesh.
const SPACING: f32 = 3.0;
/// How far above that height it tries to get over a wall, in metres.
const CLIMBS: [f32; 4] = [0.0, 1.5, 3.5, 7.0];
/// The deepest shaft that it flies down, in metres.
const MAX_DESCENT: f32 = 64.0;
/// A point is joined to at most this many others, within this many metres.
const NEIGHBOURS: usize = 10;
const REACH: f32 = 5.0;
/// A way over the mesh that grazes something counts as this many times longer.
const GRAZE_COST: f32 = 5.0;
/// The room that a path leaves round a body where it can, in metres.
const MARGIN: f32 = 0.08;

/// The ways through the air for one size of body.
pub struct Airspace {
    body: BodySize,
    points: Vec<Vec3>,
    /// For each point, those that it leads to, with the cost in centimetres.
    edges: Vec<Vec<(usize, u32)>>,
    /// The points in each cube whose side is [`REACH`].
    cubes: BTreeMap<[i32; 3], Vec<usize>>,
    /// For each point, the lowest index of those that it is connected to.
    islands: Vec<usize>,
}

impl Airspace {
    /// The airspace over a mesh, among the brushes that that was made from.
    pub fn new(mesh: &NavMesh, solids: &Solids, body: BodySize) -> Self {
        let mut air = Self {
            body,
            points: Vec::new(),
            edges: Vec::new(),
            cubes: BTreeMap::new(),
            islands: Vec::new(),
        };
        let rims = air.cover_floors(mesh, solids);
        for (point, outward) in rims {
            air.leave_floor(point, outward, solids);
        }
        let find_ways = |point: usize| {
            let at = air.points[point];
            let others =
                air.near(at, 1).into_iter().filter(|other| *other != point).take(NEIGHBOURS);
            Vec::from_iter(others.filter(|other| !solids.stops_body(body, at, air.points[*other])))
        };
        let ways: Vec<_> = (0..air.points.len()).into_par_iter().map(find_ways).collect();
        for (point, others) in ways.into_iter().enumerate() {
            for other in others {
                air.join(point, other, 1.0);
            }
        }
        air.islands = vec![usize::MAX; air.points.len()];
        for first in 0..air.points.len() {
            if air.islands[first] == usize::MAX {
                for point in bfs_reach(first, |point| air.edges[*point].iter().map(|edge| edge.0)) {
                    air.islands[point] = first;
                }
            }
        }
        air
    }

    /// Puts points over each polygon's middle and edges. Returns those over the edges that have no neighbour, each with the
    /// way out.
    fn cover_floors(&mut self, mesh: &NavMesh, solids: &Solids) -> Vec<(usize, Vec3)> {
        let mut on_edges = BTreeMap::<[i32; 3], (usize, Option<Vec3>)>::new();
        for corners in mesh.polygons() {
            // The mesh only roughly follows the floor.
            let over = |ground: Vec3| {
                lifted(ground + Vec3::Y * 0.6, solids, HOVER + 0.6)
                    .unwrap_or(ground + Vec3::Y * HOVER)
            };
            let middle = self.add(over(corners.iter().sum::<Vec3>() / corners.len() as f32));
            let mut own = vec![middle];
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let count = (from.distance(*to) / SPACING).ceil();
                for step in 0..count as u32 {
                    // Written so that the polygon on the other side gets the very same numbers.
                    let share = step as f32 + 0.5;
                    let ground = (from * (count - share) + to * share) / count;
                    let known = on_edges.entry(ground.to_array().map(|part| part.to_bits() as i32));
                    let outward = (to - from).cross(Vec3::Y).normalize_or_zero();
                    let (point, _) = known
                        .and_modify(|shared| shared.1 = None)
                        .or_insert_with(|| (self.add(over(ground)), Some(outward)));
                    own.push(*point);
                }
            }
            for point in own.into_iter().skip(1) {
                let grazes = solids.stops_body(self.body, self.points[middle], self.points[point]);
                self.join(middle, point, if grazes { GRAZE_COST } else { 1.0 });
            }
        }
        on_edges.into_values().filter_map(|(point, outward)| Some((point, outward?))).collect()
    }

    /// Adds a way up from a point at the edge of a floor, out past whatever is there, and down to the next floor.
    fn leave_floor(&mut self, point: usize, outward: Vec3, solids: &Solids) {
        let start = self.points[point];
        let stride = outward * (1.0 + 2.0 * self.body.radius);
        let tops = CLIMBS.map(|climb| start + Vec3::Y * climb).into_iter();
        let mut tops = tops.take_while(|top| !solids.stops_body(self.body, start, *top));
        let Some(top) = tops.find(|top| !solids.stops_body(self.body, *top, top + stride)) else {
            return;
        };
        let below = lifted(top + stride, solids, MAX_DESCENT).filter(|below| below.y < top.y - 1.0);
        let below = below.filter(|below| !solids.stops_body(self.body, top + stride, *below));
        let mut last = point;
        for next in [(top != start).then_some(top), Some(top + stride), below].into_iter().flatten()
        {
            let next = self.add(next);
            self.join(last, next, 1.0);
            last = next;
        }
    }

    fn add(&mut self, point: Vec3) -> usize {
        self.cubes.entry(cube_of(point).to_array()).or_default().push(self.points.len());
        self.points.push(point);
        self.edges.push(Vec::new());
        self.points.len() - 1
    }

    fn join(&mut self, a: usize, b: usize, factor: f32) {
        if self.edges[a].iter().all(|(other, _)| *other != b) {
            let cost = centimetres(self.points[a].distance(self.points[b]) * factor);
            self.edges[a].push((b, cost));
            self.edges[b].push((a, cost));
        }
    }

    /// The points within so many cubes of a place, the nearest first.
    fn near(&self, place: Vec3, cubes: i32) -> Vec<usize> {
        let [low, high] = [-cubes, cubes].map(|step| cube_of(place) + step);
        let columns = (low.x..=high.x)
            .flat_map(|x| (low.y..=high.y).map(move |y| [x, y, low.z]..=[x, y, high.z]));
        let mut found = Vec::from_iter(
            columns
                .flat_map(|column| self.cubes.range(column))
                .flat_map(|(_, points)| points)
                .copied(),
        );
        found.sort_by_cached_key(|point| self.points[*point].distance_squared(place).to_bits());
        found
    }

    /// The way for a body's feet between two points, past the `closed` gates. A goal on or near a floor is raised to its
    /// usual height. `None` if either is shut in, or far from any floor.
    pub fn path(&self, from: Vec3, to: Vec3, solids: &Solids, closed: &[Bounds]) -> Option<Path> {
        let hovering = lifted(to + Vec3::Y * 0.3, solids, HOVER + 0.3);
        let to =
            hovering.filter(|raised| !solids.stops_body(self.body, *raised, *raised)).unwrap_or(to);
        let is_open = |from: Vec3, to: Vec3| {
            closed.iter().all(|gate| !gate.is_crossed(from, to) || gate.distance_to(from) == 0.0)
        };
        let is_clear = |margin: f32, from: Vec3, to: Vec3| {
            let size = BodySize {
                radius: self.body.radius + margin,
                height: self.body.height + 2.0 * margin,
            };
            is_open(from, to)
                && !solids.stops_body(size, from - Vec3::Y * margin, to - Vec3::Y * margin)
        };
        let path = |corners, reaches_goal| Path {
            corners,
            drops: Vec::new(),
            rides: Vec::new(),
            reaches_goal,
        };
        if is_clear(-0.02, from, to) {
            return Some(path(vec![from, to], true));
        }
        // A body that is against a corner sees no point but by a plain ray.
        let in_view = |place: Vec3| {
            [(1, -0.02), (4, -0.02), (1, -self.body.radius.min(self.body.height / 2.0))]
                .into_iter()
                .find_map(|(cubes, margin)| {
                    let near = self.near(place, cubes).into_iter().take(6 * NEIGHBOURS);
                    let seen = Vec::from_iter(
                        near.filter(|point| is_clear(margin, place, self.points[*point])).take(4),
                    );
                    (!seen.is_empty()).then_some(seen)
                })
        };
        let Some(points) = self.search([from, to], &in_view(from)?, &in_view(to)?, is_open) else {
            return Some(path(vec![from], false));
        };

        let mut corners = vec![from];
        let mut ahead = &points[..];
        while !ahead.is_empty() {
            let last = corners[corners.len() - 1];
            let skipped = ahead
                .iter()
                .take(12)
                .rposition(|point| is_clear(MARGIN, last, *point))
                .unwrap_or(0);
            corners.push(ahead[skipped]);
            ahead = &ahead[skipped + 1..];
        }
        Some(path(corners, true))
    }

    /// The points after `from`, up to and with `to`.
    fn search(
        &self,
        [from, to]: [Vec3; 2],
        firsts: &[usize],
        lasts: &[usize],
        is_open: impl Fn(Vec3, Vec3) -> bool,
    ) -> Option<Vec<Vec3>> {
        firsts
            .iter()
            .find(|first| lasts.iter().any(|last| self.islands[**first] == self.islands[*last]))?;
        let [start, goal] = [self.points.len(), self.points.len() + 1];
        let place = |point: usize| {
            self.points.get(point).copied().unwrap_or(if point == start { from } else { to })
        };
        let cost = |a: usize, b: usize| centimetres(place(a).distance(place(b)));
        let steps = |&here: &usize| {
            let Some(edges) = self.edges.get(here) else {
                return Vec::from_iter(firsts.iter().map(|first| (*first, cost(here, *first))));
            };
            let open = edges.iter().copied().filter(|(next, _)| is_open(place(here), place(*next)));
            open.chain(lasts.contains(&here).then(|| (goal, cost(here, goal)))).collect()
        };
        let (points, _) = astar(&start, steps, |here| cost(*here, goal), |here| *here == goal)?;
        Some(points.into_iter().skip(1).map(place).collect())
    }
}

/// The point at the usual height over the floor that is within `depth` metres under `point`.
fn lifted(point: Vec3, solids: &Solids, depth: f32) -> Option<Vec3> {
    let floor =
        Scene::new([(solids, Vec3::ZERO)]).ray(point, point - Vec3::Y * depth, Probe::Movement)?;
    (floor.distance > 0.0).then_some(floor.point + Vec3::Y * HOVER)
}

fn cube_of(point: Vec3) -> IVec3 {
    (point / REACH).floor().as_ivec3()
}

fn centimetres(metres: f32) -> u32 {
    (metres * 100.0) as u32
}
