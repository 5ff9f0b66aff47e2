//! Paths and steps. They take and give positions only, so no polygon reference reaches a save.

use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec3;
use recastnavigation_sys::*;

use super::detour::Detour;
use super::{CROSSING, Crossing, NavError, NavMesh, OPEN, Ride, Way};

/// A corner this near to the end of a ride, in metres, is that end.
const AT_LANDING: f32 = 0.3;

/// A teleporter is taken only if it saves this many metres.
const TELEPORT_COST: f32 = 15.0;

/// A route over the mesh.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// The corners, beginning at the point on the mesh nearest the start.
    pub corners: Vec<Vec3>,
    /// The indices of the corners that are reached by stepping off a ledge.
    pub drops: Vec<usize>,
    /// The indices of the corners that are reached by a lift or a [`Crossing`].
    pub rides: Vec<usize>,
    /// Whether it reaches the goal. If not, it ends as near as it can.
    pub reaches_goal: bool,
}

impl Path {
    /// Its length, in metres.
    pub fn length(&self) -> f32 {
        self.corners.array_windows().map(|[from, to]| from.distance(*to)).sum()
    }
}

/// One world's view of a [`NavMesh`], with its own open and closed gates.
pub struct Navigator {
    /// A query object has scratch space, so threads take turns.
    detour: Mutex<Detour>,
    /// The polygons of each gate, and whether it is open.
    gates: Vec<(Vec<dtPolyRef>, bool)>,
    rides: Vec<Ride>,
    crossings: Arc<[Crossing]>,
    teleports: Vec<[Vec3; 2]>,
}

impl Navigator {
    /// A navigator with every gate open.
    pub fn new(mesh: &NavMesh) -> Result<Self, NavError> {
        let detour = Detour::new(mesh)?;
        let gates =
            mesh.baked.gates.iter().map(|&gate| (detour.gate_polygons(gate), true)).collect();
        let crossings = mesh.baked.crossings.clone();
        let teleports = crossings
            .iter()
            .filter(|crossing| crossing.way == Way::Teleport)
            .map(Crossing::ends)
            .collect();
        Ok(Self {
            detour: Mutex::new(detour),
            gates,
            rides: mesh.rides().to_vec(),
            crossings,
            teleports,
        })
    }

    /// Opens or closes a gate, by its place in the list given to [`NavMesh::bake`].
    pub fn set_gate(&mut self, gate: usize, open: bool) {
        match self.gates.get_mut(gate) {
            Some((_, is_open)) if *is_open != open => *is_open = open,
            _ => return,
        }
        let detour = self.detour.get_mut().unwrap_or_else(PoisonError::into_inner);
        for polygon in &self.gates[gate].0 {
            // Two leaves of a door share polygons.
            let closed =
                self.gates.iter().any(|(polygons, open)| !open && polygons.contains(polygon));
            // SAFETY: the mesh is live, and Detour checks the reference.
            unsafe { (*detour.mesh.get()).setPolyFlags(*polygon, if closed { 0 } else { OPEN }) };
            if closed {
                detour.closed.insert(*polygon);
            } else {
                detour.closed.remove(polygon);
            }
        }
    }

    /// The nearest walkable point, if there is one within about two metres.
    pub fn nearest(&self, point: Vec3) -> Option<Vec3> {
        self.with(|detour| detour.locate(point)).map(|place| place.point)
    }

    /// The shortest route between two points; `None` if either is far from the mesh.
    pub fn path(&self, from: Vec3, to: Vec3) -> Option<Path> {
        self.path_over(from, to, OPEN)
    }

    /// Like [`path`](Self::path), for one who can make [`Crossing`]s. It goes through one teleporter at most.
    pub fn agile_path(&self, from: Vec3, to: Vec3) -> Option<Path> {
        let mut best = self.path_over(from, to, OPEN | CROSSING)?;
        let mut shortest = if best.reaches_goal { best.length() } else { f32::MAX };
        let whole =
            |from, to| self.path_over(from, to, OPEN | CROSSING).filter(|path| path.reaches_goal);
        for &[entrance, exit] in &self.teleports {
            if from.distance(entrance) + exit.distance(to) + TELEPORT_COST < shortest
                && let Some(after) = whole(exit, to)
                && let Some(mut path) = whole(from, entrance)
                && let length = path.length() + after.length() + TELEPORT_COST
                && length < shortest
            {
                let count = path.corners.len();
                path.drops.extend(after.drops.iter().map(|index| index + count));
                path.rides.extend([0].iter().chain(&after.rides).map(|index| index + count));
                path.corners.extend(after.corners);
                best = path;
                shortest = length;
            }
        }
        Some(best)
    }

    fn path_over(&self, from: Vec3, to: Vec3, flags: u16) -> Option<Path> {
        let mut path =
            self.with(|detour| Some(detour.path(detour.locate(from)?, detour.locate(to)?, flags)))?;
        let is_ride = |end: &usize| {
            let [from, to] = [path.corners[end - 1], path.corners[*end]];
            self.ride(from, to).is_some()
                || flags & CROSSING != 0
                    && path.drops.contains(end)
                    && self.crossing(from, to).is_some()
        };
        path.rides = (1..path.corners.len()).filter(is_ride).collect();
        path.drops.retain(|end| !path.rides.contains(end));
        Some(path)
    }

    /// The crossing between two corners of a path, if there is one.
    pub fn crossing(&self, from: Vec3, to: Vec3) -> Option<&Crossing> {
        self.crossings.iter().find(|crossing| {
            let [start, end] = crossing.ends();
            start.distance(from) < AT_LANDING && end.distance(to) < AT_LANDING
        })
    }

    /// The ride between two corners of a path, if there is one.
    pub fn ride(&self, from: Vec3, to: Vec3) -> Option<Ride> {
        let [low, high] = if from.y < to.y { [from, to] } else { [to, from] };
        let joins =
            |ride: &Ride| ride.ends[0].distance(low).max(ride.ends[1].distance(high)) < AT_LANDING;
        self.rides.iter().copied().find(joins)
    }

    /// Where a short straight walk ends, sliding along the mesh's edges.
    pub fn slide(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        self.step(from, to).map(|[_, end]| end)
    }

    /// The [nearest](Self::nearest) point to `from`, and where a [`slide`](Self::slide) from there ends.
    pub fn step(&self, from: Vec3, to: Vec3) -> Option<[Vec3; 2]> {
        self.with(|detour| {
            let start = detour.locate(from)?;
            // A polygon is convex, so a step that ends on it never left it.
            let within = detour.height_of(start.polygon, to).map(|height| to.with_y(height));
            Some([start.point, within.or_else(|| detour.slide(start, to))?])
        })
    }

    fn with<T>(&self, ask: impl FnOnce(&Detour) -> T) -> T {
        ask(&self.detour.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
