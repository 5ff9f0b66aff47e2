//! The navigation mesh: baked by Recast, queried through Detour. All of the project's `unsafe`
//! is in this folder, behind types that own and free what they make.

#![allow(unsafe_code)]

mod airspace;
mod bake;
mod crawls;
mod crossings;
mod crowd;
mod detour;
mod drops;
mod lifts;
mod navigator;
mod owned;
mod paths;
mod polygons;
mod seams;
mod squares;
mod tiles;
mod voxels;

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use airspace::Airspace;
pub use crossings::{Crossing, Way};
pub use crowd::DetourCrowd;
pub use navigator::{Navigator, Path};

use crate::map::Convex;
use crate::material::Contents;
use crate::physics::BodySize;
use crate::{Bounds, Cache};

/// Why a mesh could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NavError {
    /// The level has no floor that the body fits on.
    #[error("there is nowhere to stand")]
    NoFloor,
    /// Its brushes span more height than Recast can store.
    #[error("the level is over 16,000 units from its lowest brush to its highest")]
    TooTall,
    /// Detour has 22 bits in which to number the tiles and the polygons of each.
    #[error("the floor is too large and too intricate for a navigation mesh")]
    TooIntricate,
    /// Recast or Detour gave up at this stage.
    #[error("the navigation mesh could not be built ({0} failed)")]
    Failed(&'static str),
}

/// A place where the way may be closed, such as a door.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Gate {
    /// The space that it fills when it is closed.
    pub closed: Bounds,
    /// The space that it fills when it is open. What is in both is never walked through.
    pub open: Bounds,
    /// Whether it carries riders between the two. `closed` is then the top of its travel.
    pub is_lift: bool,
}

/// A way from one floor to another, and back, on a lift.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ride {
    /// The lift's place in the list of gates.
    pub gate: usize,
    /// Where a body waits for it: at the bottom, and at the top.
    pub ends: [Vec3; 2],
}

/// What a level has, beside its brushes, that opens or closes a way.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Features<'a> {
    /// Each gets polygons of its own, which a navigator can close.
    pub gates: &'a [Gate],
    /// No floor inside one is walked on.
    pub hazards: &'a [Bounds],
    /// The spaces in which a body can climb.
    pub ladders: &'a [Bounds],
    /// The space of each teleporter, and where it leads.
    pub teleporters: &'a [(Bounds, Vec3)],
    /// A crouching body's height, as a share of a standing one's. At 0 nothing is crawled through.
    pub crouch_share: f32,
}

/// Where one size of body can walk. It never changes; each world queries it through its own
/// [`Navigator`].
#[derive(Clone, Debug)]
pub struct NavMesh {
    baked: Baked,
    squares: Arc<squares::PolygonGrid>,
}

/// What is slow to make of a mesh, and so is cached.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Baked {
    /// The least corner of the grid of tiles.
    corner: Vec3,
    /// Each as `dtCreateNavMeshData` made it.
    tiles: Vec<Vec<u8>>,
    /// Those of the first tile, then those of the second, and so on.
    polygons: Vec<Vec<Vec3>>,
    gates: Vec<Bounds>,
    drops: Vec<[Vec3; 2]>,
    rides: Vec<Ride>,
    crossings: Arc<[Crossing]>,
}

impl From<Baked> for NavMesh {
    fn from(baked: Baked) -> Self {
        Self { squares: squares::PolygonGrid::new(&baked.polygons).into(), baked }
    }
}

impl NavMesh {
    /// Bakes the mesh for `body`.
    pub fn bake(
        brushes: &[(Convex, Contents)],
        features: &Features,
        body: BodySize,
        cache: &Cache,
    ) -> Result<Self, NavError> {
        let shapes = brushes
            .iter()
            .map(|(shape, contents)| (Vec::from_iter(shape.planes()), *contents as u8));
        let inputs = (Vec::from_iter(shapes), features, body);
        let ending = format!("{}x{}.nav", body.radius, body.height);
        cache
            .get_or_make(&ending, &inputs, || bake::bake(brushes, features, body, cache))
            .map(Self::from)
    }

    /// Runs only Recast's own stages of a bake, for a benchmark to compare with. Returns how many polygons they made.
    pub fn run_recast(brushes: &[(Convex, Contents)], body: BodySize) -> Result<usize, NavError> {
        bake::run_recast(brushes, body)
    }

    /// The corners of each convex polygon. Neighbours have both ends of an edge in common.
    pub fn polygons(&self) -> &[Vec<Vec3>] {
        &self.baked.polygons
    }

    /// The space in which a gate stops a body's middle.
    pub fn gate(&self, index: usize) -> Option<Bounds> {
        self.baked.gates.get(index).copied()
    }

    /// The top and the bottom of each place where a body can step off a ledge.
    pub fn drops(&self) -> &[[Vec3; 2]] {
        &self.baked.drops
    }

    /// Each way that takes more than walking, dropping or a lift.
    pub fn crossings(&self) -> &[Crossing] {
        &self.baked.crossings
    }

    /// Each way between two floors by a lift.
    pub fn rides(&self) -> &[Ride] {
        &self.baked.rides
    }
}

/// The Recast area of polygons inside a gate.
const GATE_AREA: u8 = 1;
/// The area of the links that go off ledges.
const DROP_AREA: u8 = 2;
/// The area of the links that ride lifts.
const RIDE_AREA: u8 = 3;
/// The Detour flag of a polygon that can be walked on now.
const OPEN: u16 = 1;
/// The area of the links that are [`Crossing`]s, and their flag, which only some searches accept.
const CROSSING_AREA: u8 = 4;
const CROSSING: u16 = 2;
