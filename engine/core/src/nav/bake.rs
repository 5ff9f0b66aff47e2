//! From brushes to a mesh: the tiles, and then the drops, lifts and crossings that link its floors.

use glam::Vec3;

use super::crossings::Survey;
use super::polygons::TileMesh;
use super::tiles::{self, Tile};
use super::voxels::{CELL_HEIGHT, Voxels};
use super::{
    Baked, Crossing, Features, NavError, NavMesh, Navigator, Ride, crossings, drops, lifts, seams,
};
use crate::map::Convex;
use crate::material::Contents;
use crate::physics::{BodySize, STEP_HEIGHT, Scene, Solids};
use crate::{Bounds, Cache};

pub fn bake(
    brushes: &[(Convex, Contents)],
    features: &Features,
    body: BodySize,
    cache: &Cache,
) -> Result<Baked, NavError> {
    let Features { gates, hazards, .. } = *features;
    // A body is stopped by a door while its middle is still a radius away.
    let margin = Vec3::new(body.radius, STEP_HEIGHT / 2.0, body.radius);
    let jambs = gates.iter().map(|gate| gate.closed.intersection(gate.open));
    let jambs = jambs.filter(|jamb| !jamb.is_empty() && jamb.size().y > STEP_HEIGHT);
    let jambs = jambs.map(|jamb| jamb.moved(Vec3::NEG_Y * margin.y));
    // Lowered, to spare a bank that is level with the surface.
    let hazards = hazards.iter().map(|hazard| hazard.moved(Vec3::NEG_Y * CELL_HEIGHT));
    let forbidden: Vec<Bounds> = jambs.chain(hazards).collect();
    let spaces: Vec<Bounds> = gates.iter().map(|gate| gate.closed.grown(margin)).collect();

    let solids = Solids::new(brushes);
    let meshes = tiles::build(&tiles::cut(brushes, &forbidden, &spaces, body)?, |tile| {
        // So an edit to a map costs only the tiles that it touches.
        let ending =
            format!("{}x{}.{}.{}.tile", body.radius, body.height, tile.index.x, tile.index.y);
        cache.get_or_make(&ending, &(tile.likeness(), tile.bounds, body), || {
            let mut voxels = Voxels::of(tile)?;
            voxels.fill_brushes()?;
            voxels.polygons(body, Some(&solids))
        })
    })?;
    let first = meshes.first().ok_or(NavError::NoFloor)?;
    let corner = first.grid_corner();
    let pack = |drops: &[[Vec3; 2]], rides: &[Ride], crossings: &[Crossing]| {
        meshes.iter().map(|mesh| mesh.pack(body, drops, rides, crossings)).collect::<Result<_, _>>()
    };
    let unlinked = NavMesh::from(Baked {
        corner,
        tiles: pack(&[], &[], &[])?,
        polygons: seams::stitch(meshes.iter().flat_map(TileMesh::outlines).collect(), corner),
        gates: spaces,
        drops: Vec::new(),
        rides: Vec::new(),
        crossings: [].into(),
    });

    let navigator = Navigator::new(&unlinked)?;
    let scene = Scene::new([(&solids, Vec3::ZERO)]);
    let drops = drops::find(&unlinked, &navigator, &scene, body);
    let rides = lifts::find(gates, &navigator, &scene, body);
    let survey = Survey { mesh: &unlinked, navigator: &navigator, scene: &scene, body };
    let crossings = crossings::find(survey, features, &drops);
    Ok(Baked {
        tiles: pack(&drops, &rides, &crossings)?,
        drops,
        rides,
        crossings: crossings.into(),
        ..unlinked.baked
    })
}

pub fn run_recast(brushes: &[(Convex, Contents)], body: BodySize) -> Result<usize, NavError> {
    let count = |tile: &Tile| {
        Ok(Voxels::of(tile)?.polygons(body, None)?.map_or(0, |mesh| mesh.outlines().count()))
    };
    tiles::cut(brushes, &[], &[], body)?.iter().map(count).sum()
}
