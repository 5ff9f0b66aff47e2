//! The steps from a map to a level.

use std::sync::Arc;

use engine_core::map::{Convex, Entity, Map};
use engine_core::material::Contents;
use engine_core::physics::{Probe, Solids};
use engine_core::units::UNITS_PER_METRE;
use engine_core::visibility::Visibility;
use engine_core::{Bounds, Cache, Origin, Problem, limits};
use glam::Vec3;

use super::fog::SpawnPoints;
use super::materials::{drawn_materials, missing_materials};
use super::modes::is_left_out;
use super::outliers::space_in_play;
use super::sorting::{Sorter, gates};
use super::{Level, Meshes, Source, Structure, wads};
use crate::actor::HUMAN;
use crate::content::{Content, Resolved};
use crate::entity::{
    BrushModel, Connection, Directory, Keys, Layout, OBSTACLE_SIZE, OPENING_INPUTS, TARGETNAME,
};

/// A map of fewer brushes than this is built too quickly to be worth files in the cache.
const MIN_CACHED_BRUSHES: usize = 400;
/// Names the build of the code that works out what is cached. The game's own code does not change
/// it.
const ENGINE_BUILD: &str = env!("SIGHTLINE_ENGINE_BUILD");

pub fn build(
    map: &Map,
    file: Origin,
    source: Source,
    content: Arc<Content>,
) -> Result<Level, Problem> {
    let in_play = || map.exported().filter(|entity| !is_left_out(entity, source.difficulty));
    let world = map
        .entities
        .iter()
        .find(|entity| entity.class() == "worldspawn")
        .unwrap_or(&map.entities[0]);
    let (materials, unread_wads) = wads::materials_for(world, &content);
    let drawn_materials = drawn_materials(map, &materials);
    let missing_materials = missing_materials(&drawn_materials, &materials, &file);
    let mut sorter =
        Sorter::new(&content, &materials, &file, SpawnPoints::among(in_play(), &content));
    sorter.has_rotors = !source.is_of_first_release();
    for entity in in_play() {
        sorter.sort(entity);
        if let Some(cause) = sorter.placed_models.limit_error() {
            return Err(entity.origin.problem(cause));
        }
    }
    let Sorter {
        structure,
        detail,
        scenery,
        placed_models,
        hazards,
        ladders,
        mut movers,
        mut placed,
        mut warnings,
        unknown,
        mut omissions,
        ..
    } = sorter;

    let props =
        Vec::from_iter(placed_models.solids.into_iter().map(|shape| (shape, Contents::Solid)));
    let bounds = [&structure, &detail, &props]
        .into_iter()
        .flatten()
        .fold(Bounds::EMPTY, |all, (shape, _)| all.union(shape.bounds()));
    let extent = bounds.size().max_element() * UNITS_PER_METRE;
    if extent > limits::EXTENT {
        let cause =
            format!("the level is {extent:.0} units across, over the limit of {}", limits::EXTENT);
        return Err(map.entities[0].origin.problem(cause));
    }

    let cache = match &content.cache {
        Some(folder) if structure.len() + detail.len() >= MIN_CACHED_BRUSHES => {
            Cache::new(source.place_in(folder), ENGINE_BUILD)
        }
        _ => Cache::default(),
    };
    let walls = structure.iter().filter(|(_, contents)| Probe::Sight.is_stopped_by(*contents));
    let visibility = Visibility::new(walls.clone().map(|(shape, _)| shape), &cache);
    if visibility.is_empty() && walls.count() > 0 {
        omissions.push(file.problem(
            "the walls are too intricate for a visible set: make the small ones func_detail",
        ));
    }
    let brushes = [structure, detail].concat();
    if brushes.is_empty() {
        return Err(map.entities[0].origin.problem("the map has no solid brushes"));
    }
    let mut ground = Vec::from_iter(brushes.iter().cloned().chain(props));
    movers[0] = BrushModel { solids: Solids::new(&ground), brushes };
    let connections = in_play()
        .flat_map(|entity| connections_of(entity, &content))
        .chain(source.side_connections(&content));
    let opens = |connection: &Connection| OPENING_INPUTS.contains(&connection.input.as_str());
    let targeted = connections.filter(opens).map(|connection| (connection.name, ())).collect();
    let mut layout = Layout {
        placed: &mut placed,
        models: &movers,
        hazards: hazards.values().flatten().map(|(shape, _)| shape.bounds()).collect(),
        teleporters: Vec::new(),
        warnings: Vec::new(),
        targeted: &targeted,
    };
    for pass in &content.definitions.map_passes {
        pass(&mut layout);
    }
    let Layout { hazards: avoided, teleporters, warnings: ignored, .. } = layout;
    let gates = gates(&mut placed);
    for model in placed.iter().filter(|entity| entity.is_deck).filter_map(|deck| deck.model) {
        ground.extend(movers[model].brushes.iter().cloned());
    }
    let played =
        space_in_play(&Vec::from_iter(ground.iter().map(|(shape, _)| shape.bounds())), &placed);
    ground.retain(|(shape, _)| shape.bounds().touches(played));
    let directory = Directory::of(&placed);
    let meshes = Meshes::new(ground, gates, avoided, ladders.clone(), teleporters, cache);
    if let Err(error) = meshes.get(HUMAN) {
        warnings.push(file.problem(format!("NPCs cannot walk: {error}")));
    }

    let names = map.entities.iter().filter_map(|entity| entity.get(TARGETNAME.name));
    let obstacle =
        Convex::cuboid(OBSTACLE_SIZE.at(Vec3::ZERO)).map(|shape| (shape, Contents::Solid));
    if missing_materials.is_some() {
        omissions.extend(wads::missing_wads(world, &content.folder));
    }
    let mut omissions = [
        map.warnings.clone(),
        unread_wads,
        Vec::from_iter(unknown.into_values()),
        ignored,
        omissions,
        placed_models.warnings,
    ]
    .concat();
    omissions.sort_by_key(|problem| problem.origin.line);
    let structure = Structure {
        missing_materials,
        drawn_materials,
        materials,
        omissions,
        faults: warnings,
        models: movers,
        hazards: hazards
            .iter()
            .map(|(bits, brushes)| (Solids::new(brushes), f32::from_bits(*bits)))
            .collect(),
        ladders,
        obstacle: Solids::new(obstacle.as_slice()),
        names: names.map(|name| name.trim().to_lowercase()).collect(),
        targeted,
        file,
        scenery,
        visibility,
        meshes,
        placed,
        directory,
        source,
        stamp: 0,
        preparing: Default::default(),
    };
    let mut level = Level { content, installed_digest: None, structure: structure.into() };
    let stamp = level.stamp_now();
    Arc::get_mut(&mut level.structure).expect("it was just made").stamp = stamp;
    Ok(level)
}

/// An entity's connections. Any that cannot be read are reported when the entity is spawned.
fn connections_of(entity: &Entity, content: &Content) -> Vec<Connection> {
    match content.resolve(&entity.class()) {
        Resolved::Class(class, name) => {
            content.connections_of(&Keys::of_point(class, &name, entity)).0
        }
        _ => Vec::new(),
    }
}
