//! One navigation mesh for each size of body in use.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ai::Terrain;
use engine_core::map::Convex;
use engine_core::material::Contents;
use engine_core::nav::{Airspace, Crossing, Features, Gate, NavError, NavMesh, Navigator};
use engine_core::physics::{BodySize, Probe, Scene, Solids};
use engine_core::{Bounds, Cache};
use glam::Vec3;

use crate::actor::{CROUCH_SHARE, HUMAN};

/// Bodies share a mesh if their radii and their heights round to the same steps, in metres.
const RADIUS_STEP: f32 = 0.125;
const HEIGHT_STEP: f32 = 0.25;

/// How many steps a body is from a person's size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SizeClass(i16, i16);

impl SizeClass {
    fn of(body: BodySize) -> Self {
        let wider = (body.radius - HUMAN.radius) / RADIUS_STEP;
        let taller = (body.height - HUMAN.height) / HEIGHT_STEP;
        Self((wider.round() as i16).max(-2), ((taller - 0.01).ceil() as i16).max(-5))
    }

    fn size(self) -> BodySize {
        let radius = f32::from(self.0) * RADIUS_STEP;
        let height = f32::from(self.1) * HEIGHT_STEP;
        BodySize { radius: HUMAN.radius + radius, height: HUMAN.height + height }
    }
}

/// The floor is looked for this many metres above and below the mesh, which only roughly follows it.
const FLOOR_SLACK: f32 = 0.8;

/// A mesh, and what tactics make of it.
pub struct BakedMesh {
    pub mesh: Arc<NavMesh>,
    terrain: OnceLock<Terrain>,
}

impl BakedMesh {
    /// The AI's terrain, made on first use from the mesh and the `still` world's floors.
    pub fn terrain(&self, still: &Solids) -> &Terrain {
        let Self { mesh, terrain } = self;
        terrain.get_or_init(|| {
            let scene = Scene::new([(still, Vec3::ZERO)]);
            let slack = Vec3::Y * FLOOR_SLACK;
            let floor = |at: Vec3| {
                scene.ray(at + slack, at - slack, Probe::Movement).filter(|hit| hit.distance > 0.0)
            };
            let rides =
                mesh.rides().iter().flat_map(|ride| [ride.ends, [ride.ends[1], ride.ends[0]]]);
            let links: Vec<_> = mesh
                .drops()
                .iter()
                .copied()
                .chain(rides)
                .chain(mesh.crossings().iter().map(Crossing::ends))
                .collect();
            Terrain::new(mesh.polygons(), &links, |at| floor(at).map_or(at, |hit| hit.point))
        })
    }
}

/// A level's meshes. Each is baked on first use, and depends only on the level.
pub struct Meshes {
    ground: Vec<(Convex, Contents)>,
    gates: Vec<Gate>,
    hazards: Vec<Bounds>,
    ladders: Vec<Bounds>,
    teleporters: Vec<(Bounds, Vec3)>,
    cache: Cache,
    baked: Mutex<BTreeMap<SizeClass, Result<Arc<BakedMesh>, NavError>>>,
    airspaces: Mutex<BTreeMap<SizeClass, Arc<Airspace>>>,
}

impl Meshes {
    pub fn new(
        ground: Vec<(Convex, Contents)>,
        gates: Vec<Gate>,
        hazards: Vec<Bounds>,
        ladders: Vec<Bounds>,
        teleporters: Vec<(Bounds, Vec3)>,
        cache: Cache,
    ) -> Self {
        Self {
            ground,
            gates,
            hazards,
            ladders,
            teleporters,
            cache,
            baked: Mutex::default(),
            airspaces: Mutex::default(),
        }
    }

    /// Where a body can fly among the `still` brushes. It lies over a person's mesh.
    pub fn airspace(&self, body: BodySize, still: &Solids) -> Option<Arc<Airspace>> {
        let mesh = &self.get(HUMAN).ok()?.mesh;
        let size_class = SizeClass::of(body);
        let mut made = self.airspaces.lock().unwrap_or_else(PoisonError::into_inner);
        Some(
            made.entry(size_class)
                .or_insert_with(|| Airspace::new(mesh, still, size_class.size()).into())
                .clone(),
        )
    }

    /// Makes the terrain of each mesh that has been baked.
    pub fn find_cover(&self, still: &Solids) {
        let baked = self.baked.lock().unwrap_or_else(PoisonError::into_inner).clone();
        for mesh in baked.values().flatten() {
            mesh.terrain(still);
        }
    }

    pub fn get(&self, body: BodySize) -> Result<Arc<BakedMesh>, NavError> {
        let size_class = SizeClass::of(body);
        let mut baked = self.baked.lock().unwrap_or_else(PoisonError::into_inner);
        let bake = || {
            let Self { gates, hazards, ladders, teleporters, .. } = self;
            let features =
                Features { gates, hazards, ladders, teleporters, crouch_share: CROUCH_SHARE };
            let mesh =
                NavMesh::bake(&self.ground, &features, size_class.size(), &self.cache)?.into();
            Ok(Arc::new(BakedMesh { mesh, terrain: OnceLock::new() }))
        };
        baked.entry(size_class).or_insert_with(bake).clone()
    }
}

/// One world's view of the meshes that it uses.
#[derive(Default)]
pub struct Navigators(BTreeMap<SizeClass, Option<(Navigator, Arc<BakedMesh>)>>);

impl Navigators {
    /// Makes the navigator for `body`, if there is none. A mesh that cannot be made is reported
    /// only the first time.
    pub fn prepare(
        &mut self,
        body: BodySize,
        meshes: &Meshes,
        closed: &BTreeSet<usize>,
    ) -> Result<(), String> {
        if self.0.contains_key(&SizeClass::of(body)) {
            return Ok(());
        }
        let place = self.0.entry(SizeClass::of(body)).or_default();
        let made = meshes.get(body).and_then(|baked| Ok((Navigator::new(&baked.mesh)?, baked)));
        let (navigator, _) = place
            .insert(made.map_err(|error| format!("a body of this size cannot walk: {error}"))?);
        for gate in closed {
            navigator.set_gate(*gate, false);
        }
        Ok(())
    }

    pub fn get(&self, body: BodySize) -> Option<&Navigator> {
        self.fitting(body).map(|(navigator, _)| navigator)
    }

    pub fn terrain(&self, body: BodySize, still: &Solids) -> Option<&Terrain> {
        Some(self.fitting(body)?.1.terrain(still))
    }

    fn fitting(&self, body: BodySize) -> Option<&(Navigator, Arc<BakedMesh>)> {
        self.0.get(&SizeClass::of(body)).or(self.0.get(&SizeClass::of(HUMAN)))?.as_ref()
    }

    pub fn set_gate(&mut self, gate: usize, open: bool) {
        for (navigator, _) in self.0.values_mut().flatten() {
            navigator.set_gate(gate, open);
        }
    }
}
