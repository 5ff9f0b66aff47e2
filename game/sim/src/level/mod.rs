//! Everything about a map that never changes: its geometry, collision, visibility and navigation meshes.

mod building;
mod haze;
mod light;
mod materials;
mod meshes;
mod modes;
mod names;
mod outliers;
mod references;
mod sorting;
mod source;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use engine_core::map::{Convex, Entity, Map};
use engine_core::material::Contents;
use engine_core::model::Model;
use engine_core::nav::NavMesh;
use engine_core::physics::{Probe, Solids};
use engine_core::visibility::Visibility;
use engine_core::{Bounds, Origin, Problem, files, text};

pub(crate) use meshes::{Meshes, Navigators};
pub(crate) use names::{Addressed, Directory};
pub(crate) use source::{Source, digest};

use crate::actor::HUMAN;
use crate::entities::{Class, Keys, TARGETNAME};
use crate::{Content, Difficulty, World};

/// Brushes that move together.
pub struct BrushModel {
    /// Where the map has them.
    pub brushes: Vec<(Convex, Contents)>,
    /// Their collision. The still world's holds the solid props too.
    pub solids: Solids,
}

/// An entity of the map, waiting to be spawned.
pub(crate) struct Placed {
    pub class: &'static Class,
    /// Its class's own name, after any alias.
    pub name: String,
    pub entity: Entity,
    /// The index of its brushes, if they move.
    pub model: Option<usize>,
    /// Its gate in the navigation meshes.
    pub gate: Option<usize>,
    /// Whether it is a door that NPCs walk on, while it is where the map has it.
    pub is_deck: bool,
    /// The number that it shares with the doors that it touches.
    pub doorway: Option<usize>,
    /// Its brushes, if they mark out a space.
    pub shapes: Vec<Convex>,
    /// Around its brushes.
    pub bounds: Bounds,
}

impl Placed {
    pub fn keys(&self) -> Keys<'_> {
        let Self { class, name, entity, model, gate, is_deck, doorway, shapes, bounds } = self;
        Keys {
            brushes: *model,
            gate: *gate,
            is_deck: *is_deck,
            doorway: *doorway,
            shapes,
            bounds: *bounds,
            ..Keys::of_point(class, name, entity)
        }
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
    pub(crate) scenery: Vec<(Convex, Contents)>,
    /// Which of its cells might see which. Detail, props and whatever moves do not count.
    pub visibility: Visibility,
    /// What it has that this game has no use for, as any other game's map will.
    pub(crate) omissions: Vec<Problem>,
    /// What was left out because it is broken.
    pub(crate) faults: Vec<Problem>,
    /// Each material that is drawn, with the line of the first brush that has it.
    pub(crate) materials: BTreeMap<String, u32>,
    missing_materials: Option<Problem>,
    pub(crate) meshes: Meshes,
    /// Each harmful liquid, with the health that it takes in a second.
    pub(crate) hazards: Vec<(Solids, f32)>,
    /// The box round each brush that can be climbed.
    pub(crate) ladders: Vec<Bounds>,
    /// The doorways that have a leaf which does not open for whoever comes near.
    pub(crate) guarded_doorways: BTreeSet<usize>,
    /// The collision of a barrel that stands at the origin.
    pub(crate) barrel: Solids,
    pub(crate) placed: Vec<Placed>,
    directory: Directory,
    /// Every `targetname` in the file, in play or not.
    pub(crate) names: BTreeSet<String>,
    /// The names that a working entity triggers, opens or unlocks.
    targeted: Addressed<()>,
    pub(crate) source: Source,
    /// If it came from a save, and the installed map was another: the digest that that had.
    installed_digest: Option<u64>,
}

impl Level {
    /// Reads a map, and the encounters and rules that it names, and builds the rest.
    pub fn load(
        path: &Path,
        content: Arc<Content>,
        difficulty: Difficulty,
    ) -> Result<Self, Problem> {
        let (source, map) = Source::parse(path, difficulty)?;
        building::build(&map, Origin::file(path), source, content)
    }

    pub(crate) fn build(source: Source, content: Arc<Content>) -> Result<Self, Problem> {
        let file = Origin::file(&source.file);
        let map = Map::parse(&source.map, &file)?;
        building::build(&map, file, source, content)
    }

    /// The level of a save or a replay. The one `in_play` is kept if it is the same, which makes a quick load quick.
    pub(crate) fn carried(
        source: Source,
        content: Arc<Content>,
        in_play: Option<&Arc<Self>>,
    ) -> Result<Arc<Self>, Problem> {
        let is_same =
            |it: &&Arc<Self>| it.source.is_same(&source) && it.content.files == content.files;
        if let Some(level) = in_play.filter(is_same) {
            return Ok(level.clone());
        }
        let installed_digest = Some(source.installed_digest()).filter(|it| *it != source.digest());
        Ok(Arc::new(Self { installed_digest, ..Self::build(source, content)? }))
    }

    /// The same map, for another difficulty or other data files.
    pub(crate) fn rebuilt(
        &self,
        difficulty: Difficulty,
        content: Arc<Content>,
    ) -> Result<Self, Problem> {
        let level = Self::build(Source { difficulty, ..self.source.clone() }, content)?;
        Ok(Self { installed_digest: self.installed_digest, ..level })
    }

    /// Whether it came from a save that is older than the installed map.
    pub(crate) fn is_outdated(&self) -> bool {
        self.installed_digest.is_some()
    }

    /// Whether its files on the disk have changed since it was loaded.
    pub(crate) fn is_edited(&self) -> Result<bool, Problem> {
        Ok(match self.installed_digest {
            Some(digest) => digest != self.source.installed_digest(),
            None => self.source.installed()? != self.source,
        })
    }

    /// What was left out, and why.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = &Problem> {
        self.omissions.iter().chain(&self.faults).chain(&self.missing_materials)
    }

    /// Reads each image and model that it would be drawn with, with the props of a `world`.
    pub(crate) fn check_art(&self, world: &World) -> Result<(), Problem> {
        let content = &self.content;
        let unread = self.materials.keys().flat_map(|it| content.materials.pictures(it).1).next();
        unread.map_or(Ok(()), Err)?;
        let bodies = content.npcs.archetypes().map(|it| it.definition.model_path.as_str());
        let props = world.props().filter_map(|it| it.look.as_ref()?.model());
        let models = bodies.chain(props).chain(content.weapons.values().flat_map(|it| it.models()));
        let paths = BTreeSet::from_iter(
            models.chain([&*content.grenade.model]).map(|it| self.model_path(it)),
        );
        paths.iter().filter(|it| files::exists(it)).try_for_each(|it| Model::read(it).map(drop))
    }

    /// Where a body of a player's size can walk.
    pub fn nav_mesh(&self) -> Option<Arc<NavMesh>> {
        self.meshes.get(HUMAN).ok().map(|it| it.mesh.clone())
    }

    /// Each `ai_zone`'s name and brushes.
    pub fn zones(&self) -> impl Iterator<Item = (&str, &[Convex])> {
        let zones = self.placed.iter().filter(|it| it.name == "ai_zone");
        zones.filter_map(|it| Some((it.entity.get("targetname")?.trim(), &it.shapes[..])))
    }

    /// Whether a body is in a harmful liquid.
    pub(crate) fn burns(&self, body: Bounds) -> bool {
        self.hazards.iter().any(|it| it.0.overlaps(body, Probe::Liquid))
    }

    /// Whether something in the map or its files triggers, opens or unlocks an entity, by its name.
    pub(crate) fn is_targeted(&self, keys: &Keys) -> bool {
        keys.word(TARGETNAME).is_some_and(|name| self.targeted.to(name).next().is_some())
    }

    /// The entities in play that have this name.
    pub(crate) fn named(&self, name: &str) -> impl Iterator<Item = &Placed> + use<'_> {
        self.directory.find(name).iter().map(|it| &self.placed[*it])
    }

    /// The class of the entities that a name or a class stands for, if none of them is running or could
    /// be: a lamp is only drawn, and a start is only a place.
    pub(crate) fn inert_class(&self, pattern: &str) -> Option<&str> {
        let is_meant = |placed: &&Placed| {
            let name = placed.keys().word(TARGETNAME);
            text::matches(pattern, &placed.name)
                || name.is_some_and(|it| text::matches(pattern, &it))
        };
        let is_inert = |placed: &Placed| {
            placed.class.restore.is_none() && self.content.archetype(&placed.name).is_none()
        };
        let mut meant = self.placed.iter().filter(is_meant);
        meant.clone().all(is_inert).then(|| meant.next())?.map(|placed| placed.name.as_str())
    }

    /// Whether an entity of this class is in play under this name.
    pub(crate) fn has(&self, class: &str, name: &str) -> bool {
        self.named(name).any(|it| it.name == class)
    }

    pub(crate) fn names_of(&self, class: &str) -> impl Iterator<Item = &str> {
        self.directory.names().filter(move |name| self.has(class, name))
    }
}
