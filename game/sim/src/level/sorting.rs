//! Putting each entity of a map, and its brushes, where they belong.

use std::collections::BTreeMap;

use engine_core::map::{Convex, Entity};
use engine_core::material::{Contents, Filling, Materials};
use engine_core::nav::Gate;
use engine_core::physics::{Probe, Solids};
use engine_core::{Bounds, Origin, Problem, text};
use glam::Vec3;

use super::fog::SpawnPoints;
use super::models::PlacedModels;
use crate::content::{Content, Resolved};
use crate::entity::{BrushModel, Form, OBSTACLE_SIZE, Placed, TARGETNAME};

/// How far under its origin an obstacle may come to rest and still close the way, in metres.
const OBSTACLE_DROP: f32 = 1.0;

/// The class that stands in for a named point of an unknown class.
const DESTINATION: &str = "info_teleport_destination";

type Brushes = Vec<(Convex, Contents)>;

pub struct Sorter<'a> {
    content: &'a Content,
    materials: &'a Materials,
    file: &'a Origin,
    spawn_points: SpawnPoints,
    /// If not, brushes that would spin stay still.
    pub has_rotors: bool,

    /// The brushes that divide the visible set's cells, which `detail` does not.
    pub structure: Brushes,
    pub detail: Brushes,
    pub scenery: Brushes,
    pub placed_models: PlacedModels,
    /// The harmful liquids, by the bits of their damage.
    pub hazards: BTreeMap<u32, Brushes>,
    pub ladders: Vec<Bounds>,
    /// The brush models. The first is kept for the still world.
    pub movers: Vec<BrushModel>,
    pub placed: Vec<Placed>,
    /// The first entity of each class that is not known.
    pub unknown: BTreeMap<String, Problem>,
    pub omissions: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

impl<'a> Sorter<'a> {
    pub fn new(
        content: &'a Content,
        materials: &'a Materials,
        file: &'a Origin,
        spawn_points: SpawnPoints,
    ) -> Self {
        let movers = vec![BrushModel { solids: Solids::new(&[]), brushes: Vec::new() }];
        Self {
            content,
            materials,
            file,
            spawn_points,
            has_rotors: true,
            structure: Vec::new(),
            detail: Vec::new(),
            scenery: Vec::new(),
            placed_models: PlacedModels::default(),
            hazards: BTreeMap::new(),
            ladders: Vec::new(),
            movers,
            placed: Vec::new(),
            unknown: BTreeMap::new(),
            omissions: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn sort(&mut self, entity: &Entity) {
        let name = entity.class();
        let brushes = self.shapes(entity);
        let (class, own_name) = match self.content.resolve(&name) {
            _ if name.ends_with("_illusionary") => return self.scenery.extend(brushes),
            Resolved::Class(class, own_name) => (class, own_name),
            Resolved::Ignored => return,
            Resolved::Unknown => {
                self.skip(entity, &brushes);
                // A teleporter or a push may lead to any point that has a name.
                let is_named_point = brushes.is_empty() && entity.get(TARGETNAME.name).is_some();
                match self.content.class(DESTINATION) {
                    Some(class) if is_named_point => (class, DESTINATION.to_owned()),
                    _ => return,
                }
            }
        };
        let is_pivot = |(_, contents): &&(Convex, Contents)| {
            matches!(class.form, Form::Hinged | Form::Rotor) && *contents == Contents::Nothing
        };
        let pivot = brushes.iter().find(is_pivot).map(|(shape, _)| shape.bounds().centre());
        let own = brushes.iter().filter(|brush| !is_pivot(brush));
        let bounds = own.fold(Bounds::EMPTY, |all, (shape, _)| all.union(shape.bounds()));
        let entity = Entity {
            origin: entity.origin.clone(),
            properties: entity.properties.clone(),
            brushes: Vec::new(),
        };
        let mut placed = Placed {
            class: *class,
            name: own_name,
            entity,
            model: None,
            gate: None,
            is_deck: false,
            shapes: Vec::new(),
            bounds,
            pivot,
        };
        let is_named = placed.keys().written(TARGETNAME).is_some();
        match class.form {
            Form::Mover(_)
            | Form::Lift(_)
            | Form::Hinged
            | Form::Rotor
            | Form::Volume
            | Form::Hazard
            | Form::Ladder
                if bounds.is_empty() =>
            {
                let cause = format!("{name} has no brushes: skipped");
                return self.warnings.push(placed.entity.origin.problem(cause));
            }
            Form::Structure => self.structure.extend(brushes),
            Form::Detail if !is_named || brushes.is_empty() => self.detail.extend(brushes),
            Form::Rotor if !self.has_rotors => return self.detail.extend(brushes),
            Form::Mover(_) | Form::Lift(_) | Form::Hinged | Form::Rotor | Form::Detail => {
                placed.model = Some(self.movers.len());
                self.movers.push(BrushModel { solids: Solids::new(&brushes), brushes });
            }
            Form::Ladder => self.ladders.extend(brushes.iter().map(|(shape, _)| shape.bounds())),
            Form::Volume | Form::Hazard | Form::PointOrVolume => {
                placed.shapes.extend(brushes.into_iter().map(|(shape, _)| shape))
            }
            Form::Model => {
                if let Err(problem) = self.placed_models.add(&placed.keys(), self.content) {
                    return self.warnings.push(problem);
                }
            }
            Form::Point | Form::Marker | Form::Obstacle => {}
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
        if stays {
            self.detail.extend_from_slice(brushes);
        }
    }

    fn shapes(&mut self, entity: &Entity) -> Brushes {
        let materials = self.materials;
        let mut shapes = Vec::new();
        let is_world = ["worldspawn", "func_group"].contains(&entity.class().as_str());
        for brush in &entity.brushes {
            let Some(shape) = Convex::from_brush(brush) else {
                let cause = "this brush is open, flat or too far out: skipped";
                self.warnings.push(self.file.at(brush.line).problem(cause));
                continue;
            };
            let Filling { contents, damage, climbable, .. } = materials.filling(brush);
            if is_world
                && Probe::Movement.is_stopped_by(contents)
                && self.spawn_points.is_fog(brush, &shape, materials)
            {
                let cause = "this brush has a start or an NPC in it, and is of an unknown material: taken for fog";
                self.omissions.push(self.file.at(brush.line).problem(cause));
                continue;
            }
            if climbable {
                self.ladders.push(shape.bounds());
            }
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

/// Gives a gate to each entity that may close the way.
pub fn gates(all: &mut [Placed]) -> Vec<Gate> {
    let mut gates = Vec::new();
    // Hazards come last, so that the others have the numbers that saves of format 1 know them by.
    let (hazards, others): (Vec<_>, Vec<_>) =
        all.iter_mut().partition(|placed| matches!(placed.class.form, Form::Hazard));
    for placed in others.into_iter().chain(hazards) {
        let keys = placed.keys();
        let form = placed.class.form;
        let (closed, offset) = match form {
            // Bad keys are reported when it is spawned, and leave it where it is.
            Form::Mover(travel) | Form::Lift(travel) => {
                (keys.bounds, travel(&keys).ok().or(Some(Vec3::ZERO)))
            }
            Form::Detail if placed.model.is_some() => (keys.bounds, None),
            Form::Hinged | Form::Hazard => (keys.bounds, None),
            Form::Obstacle => {
                let Ok(feet) = keys.position() else { continue };
                (
                    OBSTACLE_SIZE.at(feet).union(OBSTACLE_SIZE.at(feet - Vec3::Y * OBSTACLE_DROP)),
                    None,
                )
            }
            _ => continue,
        };
        let open = offset.map_or(Bounds::EMPTY, |offset| closed.moved(offset));
        placed.gate = Some(gates.len());
        gates.push(if placed.is_deck {
            Gate { closed: closed.top(), open: Bounds::EMPTY, is_lift: false }
        } else {
            Gate { closed, open, is_lift: matches!(form, Form::Lift(_)) }
        });
    }
    gates
}
