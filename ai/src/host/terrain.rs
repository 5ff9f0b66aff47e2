//! The walkable ground, as a graph of places a stride or two apart.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

/// Metres between places along a wall.
const WALL_SPACING: f32 = 1.0;
/// Metres between places in the open.
const OPEN_SPACING: f32 = 2.0;
/// Two places of one polygon are joined if they are within this many metres.
const MAX_EDGE_LENGTH: f32 = 3.0;
/// A drop, a climb or a lift counts as its length, up to the first of these, and the second more, in metres.
const MAX_LINK_LENGTH: f32 = 12.0;
const LINK_DELAY: f32 = 3.0;
/// Two places are not joined if going by a third is no more than this many times as far.
const DETOUR: f32 = 1.05;
/// A place along a wall is this many metres inside its polygon.
const INSET: f32 = 0.05;
/// The side of one square of the index of polygons, in metres.
const SQUARE: f32 = 4.0;
/// A point this many metres above or below a polygon is on it.
const HEIGHT_SLACK: f32 = 0.9;
/// A straight walk is checked every so many metres, which is less than any body's width.
const PACE: f32 = 0.2;

/// Where one size of body can walk, for [`Host::terrain`](crate::Host::terrain). Make it once for a
/// level. It knows nothing of doors: [`Host::find_path`](crate::Host::find_path) has the last word.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    pub(super) places: Vec<Place>,
    polygons: Vec<Polygon>,
    /// The polygons that may be over each square, with their extents, so that most are ruled out
    /// unread.
    squares: FxHashMap<[i32; 2], Vec<(usize, [Vec2; 2])>>,
}

/// A node of the graph.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub position: Vec3,
    /// On the edge of the ground, the level direction off it.
    pub wall: Option<Vec3>,
    /// The places that it is a straight walk from.
    pub edges: Vec<Edge>,
    /// Those that a drop or a lift leads to.
    pub links: Vec<Edge>,
}

/// A walk to another place.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub to: u32,
    /// In metres.
    pub length: f32,
}

#[derive(Clone, Debug)]
struct Polygon {
    corners: Vec<Vec3>,
    middle: Vec3,
    /// The least and the greatest corner of its plan, with a little to spare.
    extent: [Vec2; 2],
    places: Vec<u32>,
}

impl Terrain {
    /// `polygons` are convex, wound either way, and already a body's radius from the walls. Two are
    /// neighbours if they have both ends of an edge in common. Each of `links` is a one-way route
    /// such as a drop. `ground` moves a point of a polygon onto the real floor, if those differ.
    pub fn new(polygons: &[Vec<Vec3>], links: &[[Vec3; 2]], ground: impl Fn(Vec3) -> Vec3) -> Self {
        let is_usable = |corners: &&Vec<Vec3>| {
            corners.len() >= 3 && corners.iter().all(|corner| corner.is_finite())
        };
        let mut terrain = Self::default();
        for corners in polygons.iter().filter(is_usable) {
            terrain.add_polygon(corners);
        }
        terrain.place_along_edges();
        for polygon in 0..terrain.polygons.len() {
            terrain.place_inside(polygon);
            terrain.join_within(polygon);
        }
        for ends in links {
            if let [Some(from), Some(to)] =
                ends.map(|end| terrain.places_near(end).first().copied())
            {
                terrain.places[from as usize].links.push(Edge { to, length: 0.0 });
            }
        }
        for place in &mut terrain.places {
            place.position = ground(place.position);
        }
        let positions = Vec::from_iter(terrain.places.iter().map(|place| place.position));
        for Place { position, edges, links, .. } in &mut terrain.places {
            for edge in edges {
                edge.length = position.distance(positions[edge.to as usize]);
            }
            for link in links {
                link.length = position.distance(positions[link.to as usize]).min(MAX_LINK_LENGTH)
                    + LINK_DELAY;
            }
        }
        terrain.drop_needless_edges();
        terrain
    }

    /// Along a wall most ways only skip a place, and each costs every flood its time.
    fn drop_needless_edges(&mut self) {
        for place in 0..self.places.len() {
            let edges = &self.places[place].edges;
            let is_needed = |direct: &&Edge| {
                !edges.iter().filter(|first| first.length < direct.length).any(|first| {
                    let second = self.places[first.to as usize]
                        .edges
                        .iter()
                        .find(|edge| edge.to == direct.to);
                    second.is_some_and(|second| {
                        second.length < direct.length
                            && first.length + second.length < direct.length * DETOUR
                    })
                })
            };
            self.places[place].edges = edges.iter().filter(is_needed).copied().collect();
        }
    }

    pub(super) fn edge_to(&self, from: Vec3, to: u32) -> Edge {
        Edge { to, length: from.distance(self.places[to as usize].position) }
    }

    /// Each place on the edge of the ground, with the level direction off it.
    pub(crate) fn wall_places(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.places.iter().filter_map(|place| Some((place.position, place.wall?)))
    }

    /// As far along a straight line as can be walked. `None` if it does not start on the ground.
    pub(crate) fn walk_toward(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let steps = ((to - from).xz().length() / PACE).ceil().clamp(1.0, 200.0) as u8;
        let start = self.polygon_at(from).map(|(_, ground)| ground);
        // A body may stand just off the edge of the ground.
        let mut reached = start;
        for step in 1..=steps {
            let point = from.lerp(to, f32::from(step) / f32::from(steps));
            let Some((_, on)) = self.polygon_at(point.with_y(reached.unwrap_or(from).y)) else {
                break;
            };
            reached = Some(on);
        }
        reached
    }

    /// A few places that are a straight walk from `point`, the nearest first.
    pub(super) fn places_near(&self, point: Vec3) -> Vec<u32> {
        let around = [0.0, 0.3, 0.7].into_iter().flat_map(|reach| {
            [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|side| point + side * reach)
        });
        let found = around.into_iter().find_map(|near| self.polygon_at(near));
        let mut places = found.map(|(polygon, _)| polygon.places.clone()).unwrap_or_default();
        let distance = |place: &u32| self.places[*place as usize].position.distance(point);
        places.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        places.truncate(6);
        places
    }

    fn polygon_at(&self, point: Vec3) -> Option<(&Polygon, Vec3)> {
        let near = self.squares.get(&square(point.xz()))?.iter();
        let near = near
            .filter(|(_, [low, high])| low.cmple(point.xz()).all() && high.cmpge(point.xz()).all())
            .map(|(index, _)| &self.polygons[*index]);
        let under = near.filter_map(|polygon| Some((polygon, polygon.surface_at(point.xz())?)));
        let gap = |(_, ground): &(&Polygon, Vec3)| (ground.y - point.y).abs();
        under.filter(|found| gap(found) < HEIGHT_SLACK).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    fn add_polygon(&mut self, corners: &[Vec3]) {
        let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
        let plan = || corners.iter().map(|corner| corner.xz());
        let extent =
            [plan().fold(Vec2::MAX, Vec2::min) - 0.01, plan().fold(Vec2::MIN, Vec2::max) + 0.01];
        let polygon = Polygon { corners: corners.to_vec(), middle, extent, places: Vec::new() };
        let [low, high] = extent.map(square);
        for at in (low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).map(move |z| [x, z])) {
            self.squares.entry(at).or_default().push((self.polygons.len(), extent));
        }
        self.polygons.push(polygon);
    }

    fn place_along_edges(&mut self) {
        let mut edges = BTreeMap::<_, ([Vec3; 2], Vec<usize>)>::new();
        for (index, polygon) in self.polygons.iter().enumerate() {
            for ends in polygon.edges() {
                let mut key = ends.map(|end| (end * 100.0).round().as_ivec3().to_array());
                key.sort();
                edges.entry(key).or_insert((ends, Vec::new())).1.push(index);
            }
        }
        for ([from, to], owners) in edges.into_values() {
            let across = (to - from).cross(Vec3::Y).normalize_or_zero();
            let outward = across * across.dot(from - self.polygons[owners[0]].middle).signum();
            let wall = (owners.len() == 1).then_some(outward);
            let spacing = if wall.is_some() { WALL_SPACING } else { OPEN_SPACING };
            let count = (from.distance(to) / spacing).ceil().max(1.0);
            for step in 0..count as u32 {
                let position =
                    from.lerp(to, (step as f32 + 0.5) / count) - wall.unwrap_or_default() * INSET;
                self.add_place(Place { position, wall, ..Place::default() }, &owners);
            }
        }
    }

    fn place_inside(&mut self, polygon: usize) {
        let [low, high] =
            self.polygons[polygon].extent.map(|corner| (corner / OPEN_SPACING).ceil().as_ivec2());
        for at in (low.x..high.x)
            .flat_map(|x| (low.y..high.y).map(move |z| Vec2::new(x as f32, z as f32)))
        {
            let owner = &self.polygons[polygon];
            let is_clear_of_edges = |inside: &Vec3| {
                owner.edges().all(|[from, to]| {
                    (to - from).xz().normalize_or_zero().perp_dot((*inside - from).xz()).abs()
                        > OPEN_SPACING / 4.0
                })
            };
            if let Some(position) = owner.surface_at(at * OPEN_SPACING).filter(is_clear_of_edges) {
                self.add_place(Place { position, ..Place::default() }, &[polygon]);
            }
        }
    }

    fn add_place(&mut self, place: Place, owners: &[usize]) {
        for &owner in owners {
            self.polygons[owner].places.push(self.places.len() as u32);
        }
        self.places.push(place);
    }

    fn join_within(&mut self, polygon: usize) {
        let mut members = self.polygons[polygon].places.clone();
        let position = |places: &[Place], index: u32| places[index as usize].position;
        members
            .sort_by(|a, b| position(&self.places, *a).x.total_cmp(&position(&self.places, *b).x));
        for (rank, &one) in members.iter().enumerate() {
            for &other in &members[rank + 1..] {
                let line = position(&self.places, other) - position(&self.places, one);
                if line.x > MAX_EDGE_LENGTH {
                    break;
                } else if line.length() <= MAX_EDGE_LENGTH {
                    self.places[one as usize].edges.push(Edge { to: other, length: 0.0 });
                    self.places[other as usize].edges.push(Edge { to: one, length: 0.0 });
                }
            }
        }
    }
}

impl Polygon {
    fn edges(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(next).map(|(from, to)| [*from, *to])
    }

    /// Its point over `plan`, on a fan of triangles about its middle.
    fn surface_at(&self, plan: Vec2) -> Option<Vec3> {
        self.edges().find_map(|ends| {
            let [a, b] = ends.map(|end| end - self.middle);
            let point = plan - self.middle.xz();
            let area = a.xz().perp_dot(b.xz());
            let u = point.perp_dot(b.xz()) / area;
            let v = a.xz().perp_dot(point) / area;
            (u >= -1e-3 && v >= -1e-3 && u + v <= 1.0 + 1e-3).then(|| self.middle + a * u + b * v)
        })
    }
}

fn square(plan: Vec2) -> [i32; 2] {
    (plan / SQUARE).floor().as_ivec2().to_array()
}
