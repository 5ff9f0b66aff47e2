//! Putting each entity of a map, and its brushes, where they belong.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use engine_core::map::{Convex, Entity, Map};
use engine_core::material::{Contents, Filling};
use engine_core::nav::Gate;
use engine_core::physics::{Probe, STEP_HEIGHT, Solids};
use engine_core::units::UNITS_PER_METRE;
use engine_core::visibility::Visibility;
use engine_core::{Bounds, Cache, Origin, Problem, limits, text};
use glam::Vec3;

use super::materials::{drawn_materials, missing_materials};
use super::outliers::space_in_play;
use super::{BrushModel, Difficulty, Level, MOST_NPCS, Meshes, Placed, Source};
use crate::Content;
use crate::actor::HUMAN;
use crate::content::Resolved;
use crate::entities::{
    BARREL_SIZE, DESTINATION, DOOR, Form, Keys, LADDER, TARGETNAME, adapt, crushing_track,
    guarded_doorways, join_leaves,
};
use crate::world::Wire;

/// Quake's flag for an entity that is left out on easy. The next two are for normal and hard.
const NOT_ON_EASY: u32 = 256;
/// How far under its origin a barrel may come to rest and still close the way, in metres.
const BARREL_DROP: f32 = 1.0;
/// In metres.
const NARROWEST_DECK: f32 = 1.5;

/// A map of fewer brushes than this is built too quickly to be worth files in the cache.
const WORTH_CACHING: usize = 400;

type Brushes = Vec<(Convex, Contents)>;

struct Sorter<'a> {
    content: &'a Content,
    file: &'a Origin,

    /// Those that part cells, those that do not, and the solid props.
    structure: Brushes,
    detail: Brushes,
    props: Brushes,
    scenery: Brushes,
    /// By the bits of their damage.
    hazards: BTreeMap<u32, Brushes>,
    ladders: Vec<Bounds>,
    /// The first is kept for the still world.
    movers: Vec<BrushModel>,
    placed: Vec<Placed>,
    /// The first entity of each class that is not known.
    unknown: BTreeMap<String, Problem>,
    warnings: Vec<Problem>,
}

pub fn build(
    map: &Map,
    file: Origin,
    source: Source,
    content: Arc<Content>,
) -> Result<Level, Problem> {
    let in_play = || map.exported().filter(|entity| !is_left_out(entity, source.difficulty));
    let is_npc = |it: &&Entity| matches!(content.resolve(&it.class()), Resolved::Class(_, name) if content.archetype(&name).is_some());
    if let Some(excess) = in_play().filter(is_npc).nth(MOST_NPCS) {
        return Err(excess
            .origin
            .problem(format!("this is over the limit of {MOST_NPCS} NPCs in a map")));
    }
    let mut sorter = Sorter::new(&content, &file);
    in_play().for_each(|entity| sorter.sort(entity));
    let ignored = adapt(&mut sorter.placed, &sorter.movers);
    let mut gates = sorter.gates();
    let Sorter {
        structure,
        detail,
        props,
        scenery,
        hazards,
        ladders,
        mut movers,
        mut placed,
        mut warnings,
        unknown,
        ..
    } = sorter;

    let bounds = [&structure, &detail, &props]
        .into_iter()
        .flatten()
        .fold(Bounds::EMPTY, |all, it| all.union(it.0.bounds()));
    let extent = bounds.size().max_element() * UNITS_PER_METRE;
    if extent > limits::EXTENT {
        let cause =
            format!("the level is {extent:.0} units across, over the limit of {}", limits::EXTENT);
        return Err(map.entities[0].origin.problem(cause));
    }

    let cache = content.cache.as_ref().filter(|_| structure.len() + detail.len() >= WORTH_CACHING);
    let cache = cache.map(|it| Cache::new(source.place_in(it), crate::BUILD)).unwrap_or_default();
    let walls = structure.iter().filter(|(_, contents)| Probe::Sight.is_stopped_by(*contents));
    let visibility = Visibility::new(walls.map(|(shape, _)| shape), &cache);
    let brushes = [structure, detail].concat();
    if brushes.is_empty() {
        return Err(map.entities[0].origin.problem("the map has no solid brushes"));
    }
    let mut ground = [brushes.clone(), props].concat();
    movers[0] = BrushModel { solids: Solids::new(&ground), brushes };
    let pools = hazards.values().flatten().map(|(shape, _)| shape.bounds());
    for door in placed.iter_mut().filter(|it| is_deck(it, &movers[0].solids, pools.clone())) {
        let Some((model, gate)) = door.model.zip(door.gate) else { continue };
        ground.extend(movers[model].brushes.iter().cloned());
        (gates[gate], door.is_deck) =
            (Gate { closed: door.bounds.top(), open: Bounds::EMPTY, is_lift: false }, true);
    }
    join_leaves(&mut placed);
    let played = space_in_play(&Vec::from_iter(ground.iter().map(|it| it.0.bounds())), &placed);
    ground.retain(|it| it.0.bounds().touches(played));
    let tracks = placed.iter().flat_map(|it| crushing_track(it, &placed));
    let meshes = Meshes::new(ground, gates, pools.chain(tracks).collect(), cache);
    warnings
        .extend(meshes.get(HUMAN).err().map(|it| file.problem(format!("NPCs cannot walk: {it}"))));

    let wires = in_play().flat_map(|entity| wires_of(entity, &content)).chain(source.side_wires());
    let opens =
        |wire: &Wire| ["Trigger", "Open", "Toggle", "Unlock"].contains(&wire.input.as_str());
    let targeted = wires.filter(opens).map(|wire| wire.name).collect();
    let names = map.entities.iter().filter_map(|it| it.get(TARGETNAME.name));
    let barrel = Convex::cuboid(BARREL_SIZE.at(Vec3::ZERO)).map(|it| (it, Contents::Solid));
    let mut omissions =
        [map.warnings.clone(), Vec::from_iter(unknown.into_values()), ignored].concat();
    omissions.sort_by_key(|it| it.origin.line);
    let materials = drawn_materials(map, &content.materials);
    let mut level = Level {
        missing_materials: missing_materials(&materials, &content.materials, &file),
        materials,
        omissions,
        faults: warnings,
        models: movers,
        hazards: hazards
            .iter()
            .map(|(bits, it)| (Solids::new(it), f32::from_bits(*bits)))
            .collect(),
        ladders,
        guarded_doorways: BTreeSet::new(),
        barrel: Solids::new(barrel.as_slice()),
        names: names.map(|name| name.trim().to_lowercase()).collect(),
        targeted,
        file,
        content,
        scenery,
        visibility,
        meshes,
        placed,
        source,
    };
    level.guarded_doorways = guarded_doorways(&level);
    Ok(level)
}

/// Whether it is a door that serves as a floor: a bridge, a trapdoor or a sinking tile, and not a block in the way.
fn is_deck(placed: &Placed, still: &Solids, mut pools: impl Iterator<Item = Bounds>) -> bool {
    let (size, middle) = (placed.bounds.size(), placed.bounds.centre());
    let [top, bottom] = [placed.bounds.max.y - STEP_HEIGHT, placed.bounds.min.y - STEP_HEIGHT]
        .map(|it| middle.with_y(it));
    let mut covers_floor =
        || still.stops(top, bottom, Probe::Movement) && !pools.any(|it| it.is_crossed(top, bottom));
    placed.name == DOOR.name && size.x.min(size.z) >= size.y.max(NARROWEST_DECK) && !covers_floor()
}

/// Those that cannot be read are reported when the entity is spawned.
fn wires_of(entity: &Entity, content: &Content) -> Vec<Wire> {
    match content.resolve(&entity.class()) {
        Resolved::Class(class, name) => Wire::read_all(&Keys::of_point(class, &name, entity)).0,
        _ => Vec::new(),
    }
}

impl<'a> Sorter<'a> {
    fn new(content: &'a Content, file: &'a Origin) -> Self {
        let [structure, detail, props, scenery] = Default::default();
        let (hazards, ladders, placed, unknown, warnings) = Default::default();
        let movers = vec![BrushModel { solids: Solids::new(&[]), brushes: Vec::new() }];
        Self {
            content,
            file,
            structure,
            detail,
            props,
            scenery,
            hazards,
            ladders,
            movers,
            placed,
            unknown,
            warnings,
        }
    }

    fn sort(&mut self, entity: &Entity) {
        let (name, brushes) = (entity.class(), self.shapes(entity));
        let (class, own_name) = match self.content.resolve(&name) {
            _ if name.ends_with("_illusionary") => return self.scenery.extend(brushes),
            Resolved::Class(class, own_name) => (class, own_name),
            Resolved::Ignored => return,
            Resolved::Unknown => {
                self.skip(entity, &brushes);
                // A teleporter or a push may lead to any point that has a name.
                if !brushes.is_empty() || entity.get(TARGETNAME.name).is_none() {
                    return;
                }
                (&DESTINATION, DESTINATION.name.to_owned())
            }
        };
        let bounds =
            brushes.iter().fold(Bounds::EMPTY, |all, (shape, _)| all.union(shape.bounds()));
        let entity = Entity {
            origin: entity.origin.clone(),
            properties: entity.properties.clone(),
            brushes: Vec::new(),
        };
        let mut placed = Placed {
            class,
            name: own_name,
            entity,
            model: None,
            gate: None,
            is_deck: false,
            doorway: None,
            shapes: Vec::new(),
            bounds,
        };
        let is_named = placed.keys().written(TARGETNAME).is_some();
        match class.form {
            Form::Mover(_) | Form::Lift(_) | Form::Volume if brushes.is_empty() => {
                let cause = format!("{name} has no brushes: skipped");
                return self.warnings.push(placed.entity.origin.problem(cause));
            }
            Form::Structure => self.structure.extend(brushes),
            Form::Detail if !is_named || brushes.is_empty() => self.detail.extend(brushes),
            Form::Mover(_) | Form::Lift(_) | Form::Detail => {
                placed.model = Some(self.movers.len());
                self.movers.push(BrushModel { solids: Solids::new(&brushes), brushes });
            }
            Form::Volume if class.name == LADDER.name => {
                self.ladders.extend(brushes.iter().map(|it| it.0.bounds()))
            }
            Form::Volume | Form::PointOrVolume => {
                placed.shapes.extend(brushes.into_iter().map(|it| it.0))
            }
            Form::Model(solids) => match solids(&placed.keys(), self.content) {
                Ok(shapes) => self.props.extend(shapes.into_iter().map(|it| (it, Contents::Solid))),
                Err(problem) => return self.warnings.push(problem),
            },
            Form::Point | Form::Barrel => {}
        }
        self.placed.push(placed);
    }

    fn skip(&mut self, entity: &Entity, brushes: &Brushes) {
        let name = entity.class();
        let stays = name.starts_with("func_");
        let outcome = if stays { "its brushes stay still" } else { "skipped" };
        let warning =
            entity.origin.problem(format!("unknown class {}: {outcome}", text::quote(&name)));
        self.unknown.entry(name).or_insert(warning);
        self.detail.extend(brushes.iter().filter(|_| stays).cloned());
    }

    /// Gives a gate to each entity that may close the way.
    fn gates(&mut self) -> Vec<Gate> {
        let mut gates = Vec::new();
        for placed in &mut self.placed {
            let (keys, form) = (placed.keys(), placed.class.form);
            let (closed, offset) = match form {
                // Bad keys are reported when it is spawned, and leave it where it is.
                Form::Mover(travel) | Form::Lift(travel) => {
                    (keys.bounds, travel(&keys).ok().or(Some(Vec3::ZERO)))
                }
                Form::Detail if placed.model.is_some() => (keys.bounds, None),
                Form::Barrel => {
                    let Ok(feet) = keys.position() else { continue };
                    (BARREL_SIZE.at(feet).union(BARREL_SIZE.at(feet - Vec3::Y * BARREL_DROP)), None)
                }
                _ => continue,
            };
            let open = offset.map_or(Bounds::EMPTY, |it| closed.moved(it));
            placed.gate = Some(gates.len());
            gates.push(Gate { closed, open, is_lift: matches!(form, Form::Lift(_)) });
        }
        gates
    }

    fn shapes(&mut self, entity: &Entity) -> Brushes {
        let (materials, mut shapes) = (&self.content.materials, Vec::new());
        for brush in &entity.brushes {
            let Some(shape) = Convex::from_brush(brush) else {
                let cause = "this brush is open, flat or too far out: skipped";
                self.warnings.push(self.file.at(brush.line).problem(cause));
                continue;
            };
            let Filling { contents, damage, climbable, .. } = materials.filling(brush);
            self.ladders.extend(climbable.then(|| shape.bounds()));
            if contents == Contents::Liquid
                && damage > 0.0
                && !entity.class().starts_with("trigger_")
            {
                self.hazards.entry(damage.to_bits()).or_default().push((shape.clone(), contents));
            }
            shapes.push((shape, contents));
        }
        shapes
    }
}

fn is_left_out(entity: &Entity, difficulty: Difficulty) -> bool {
    let flags = entity.get("spawnflags").and_then(|flags| text::number(flags).ok());
    let flag = NOT_ON_EASY << difficulty as u32;
    entity.class() != "worldspawn" && flags.is_some_and(|flags| flags as u32 & flag != 0)
}
