//! Everything about a map that never changes: its geometry, collision and navigation mesh.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use engine_core::map::{Convex, Entity, Map};
use engine_core::material::{Appearance, Contents};
use engine_core::nav::{Gate, NavMesh, Navigator};
use engine_core::physics::Solids;
use engine_core::{Bounds, Origin, Problem, text};

use crate::Content;
use crate::actor::HUMAN;
use crate::content::Resolved;
use crate::entities::{Class, Form, Keys, TARGET};

/// Quake's flag for an entity that is left out on normal difficulty.
const NOT_ON_NORMAL: u32 = 512;

/// Brushes that move together.
pub struct BrushModel {
    /// Where the map has them.
    pub brushes: Vec<(Convex, Contents)>,
    /// Their collision.
    pub solids: Solids,
}

impl BrushModel {
    fn new(brushes: Vec<(Convex, Contents)>) -> Self {
        Self { solids: Solids::new(&brushes), brushes }
    }
}

/// An entity of the map, waiting to be spawned.
pub(crate) struct Placed {
    pub class: &'static Class,
    /// Its class's own name, after any alias.
    pub name: String,
    pub entity: Entity,
    /// The index of its brushes, if they move.
    pub model: Option<usize>,
    /// Around its brushes.
    pub bounds: Bounds,
}

impl Placed {
    pub fn keys(&self) -> Keys<'_> {
        let Self { class, name, entity, model, bounds } = self;
        Keys { class, name, entity, brushes: *model, bounds: *bounds }
    }

    fn gate(&self) -> Option<Gate> {
        let Form::Mover(travel) = self.class.form else { return None };
        // Bad keys are reported when it is spawned, and leave it where it is.
        let offset = travel(&self.keys()).unwrap_or_default();
        Some(Gate { closed: self.bounds, open: self.bounds.moved(offset) })
    }
}

/// A loaded map. Any number of worlds may share it.
pub struct Level {
    /// The map's file.
    pub file: Origin,
    /// The data files that it was loaded with.
    pub content: Arc<Content>,
    /// The still world first, then each door, lift and button.
    pub models: Vec<BrushModel>,
    /// Brushes that are drawn but stop nothing.
    pub scenery: Vec<(Convex, Contents)>,
    /// Where NPCs can walk. Its gates are the moving models, in order.
    pub nav_mesh: Option<NavMesh>,
    /// What was left out, and why.
    pub warnings: Vec<Problem>,
    pub(crate) placed: Vec<Placed>,
    /// The map's text, which a save carries.
    pub(crate) source: String,
}

impl Level {
    /// Reads a map and builds its collision and navigation mesh.
    pub fn load(path: &Path, content: Arc<Content>) -> Result<Self, Problem> {
        Self::parse(text::read(path)?, Origin::file(path), content)
    }

    pub(crate) fn parse(
        source: String,
        file: Origin,
        content: Arc<Content>,
    ) -> Result<Self, Problem> {
        let map = Map::parse(&source, &file)?;
        let mut level = Self {
            file,
            source,
            content,
            models: vec![BrushModel::new(Vec::new())],
            scenery: Vec::new(),
            nav_mesh: None,
            warnings: map.warnings.clone(),
            placed: Vec::new(),
        };
        let (mut still, mut unknown) = (Vec::new(), BTreeSet::new());
        for entity in map.exported().filter(|entity| !is_left_out(entity)) {
            level.sort(entity, &mut still, &mut unknown);
        }
        if still.is_empty() {
            return Err(map.entities[0].origin.problem("the map has no solid brushes"));
        }
        level.report_missing_materials(&map);

        let gates: Vec<Gate> = level.placed.iter().filter_map(Placed::gate).collect();
        match NavMesh::bake(&still, &gates, HUMAN) {
            Ok(mesh) => level.nav_mesh = Some(mesh),
            Err(error) => {
                level.warnings.push(level.file.problem(format!("NPCs cannot walk: {error}")))
            }
        }
        level.models[0] = BrushModel::new(still);
        Ok(level)
    }

    /// A world's own view of the navigation mesh, with every gate open.
    pub(crate) fn navigator(&self) -> Option<Navigator> {
        Navigator::new(self.nav_mesh.as_ref()?).ok()
    }

    /// Whether a working entity of the map has `name` as its `target`.
    pub(crate) fn is_targeted(&self, name: &str) -> bool {
        self.placed
            .iter()
            .filter(|it| it.class.keys.iter().any(|key| key.name == TARGET.name))
            .filter_map(|it| it.entity.get(TARGET.name))
            .any(|it| it.eq_ignore_ascii_case(name))
    }

    /// Puts an entity and its brushes where they belong.
    fn sort(
        &mut self,
        entity: &Entity,
        still: &mut Vec<(Convex, Contents)>,
        unknown: &mut BTreeSet<String>,
    ) {
        let (name, brushes) = (entity.class(), self.shapes(entity));
        let (class, own_name) = match self.content.resolve(&name) {
            _ if name.ends_with("_illusionary") => return self.scenery.extend(brushes),
            Resolved::Class(class, own_name) => (class, own_name),
            Resolved::Ignored => return,
            Resolved::Unknown => {
                let stays = name.starts_with("func_");
                if unknown.insert(name.clone()) {
                    let outcome = if stays { "its brushes stay still" } else { "skipped" };
                    self.warnings.push(
                        entity
                            .origin
                            .problem(format!("unknown class {}: {outcome}", text::quote(&name))),
                    );
                }
                return still.extend(brushes.into_iter().filter(|_| stays));
            }
        };
        let bounds =
            brushes.iter().fold(Bounds::EMPTY, |all, (shape, _)| all.union(shape.bounds()));
        let mut model = None;
        match class.form {
            Form::Mover(_) | Form::Volume if brushes.is_empty() => {
                return self
                    .warnings
                    .push(entity.origin.problem(format!("{name} has no brushes: skipped")));
            }
            Form::Mover(_) => {
                model = Some(self.models.len());
                self.models.push(BrushModel::new(brushes));
            }
            Form::Still => still.extend(brushes),
            Form::Point | Form::Volume => {}
        }
        let entity = Entity {
            origin: entity.origin.clone(),
            properties: entity.properties.clone(),
            brushes: Vec::new(),
        };
        self.placed.push(Placed { class, name: own_name, entity, model, bounds });
    }

    fn shapes(&mut self, entity: &Entity) -> Vec<(Convex, Contents)> {
        let mut shapes = Vec::new();
        for brush in &entity.brushes {
            match Convex::from_brush(brush) {
                Some(shape) => shapes.push((shape, self.content.materials.contents(brush))),
                None => self.warnings.push(
                    self.file
                        .at(brush.line)
                        .problem("this brush is open, flat or too far out: skipped"),
                ),
            }
        }
        shapes
    }

    fn report_missing_materials(&mut self, map: &Map) {
        const NAMED: usize = 5;
        let materials = &self.content.materials;
        let (mut missing, mut first_line) = (BTreeSet::new(), None);
        for brush in map.exported().flat_map(|entity| &entity.brushes) {
            for name in brush.faces.iter().map(|face| face.material.as_str()) {
                if materials.texture(name).is_none()
                    && materials.appearance(name) == Appearance::Textured
                {
                    first_line.get_or_insert(brush.line);
                    missing.insert(name);
                }
            }
        }
        if let Some(line) = first_line {
            let mut names: Vec<String> =
                missing.iter().take(NAMED).map(|name| text::quote(name)).collect();
            names
                .extend((missing.len() > NAMED).then(|| format!("{} more", missing.len() - NAMED)));
            let cause = format!("no texture for {}: drawn with a stand-in", names.join(", "));
            self.warnings.push(self.file.at(line).problem(cause));
        }
    }
}

fn is_left_out(entity: &Entity) -> bool {
    let flags = entity.get("spawnflags").and_then(|flags| text::number(flags).ok());
    entity.class() != "worldspawn" && flags.is_some_and(|flags| flags as u32 & NOT_ON_NORMAL != 0)
}
