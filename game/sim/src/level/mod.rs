//! Everything about a map that never changes: its geometry, collision, visibility and navigation meshes.

mod building;
mod fog;
mod light;
mod materials;
mod meshes;
pub(crate) mod models;
mod modes;
mod outliers;
mod preparing;
mod references;
mod sorting;
mod source;
pub(crate) mod wads;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex};

use ai::Difficulty;
use engine_core::map::{Convex, Map};
use engine_core::material::{Contents, Materials};
use engine_core::model::Model;
use engine_core::nav::NavMesh;
use engine_core::physics::{Probe, Solids};
use engine_core::visibility::Visibility;
use engine_core::{Bounds, Origin, Problem, files, text};
use glam::Vec3;

use crate::actor::HUMAN;
use crate::content::Content;
use crate::entity::{
    Addressed, BrushModel, Connection, Directory, Keys, Kind, Placed, Prop, TARGETNAME,
};

pub(crate) use meshes::{Meshes, Navigators};
pub(crate) use source::{Source, digest};

/// A ladder is held from this many metres to its side.
pub(crate) const LADDER_REACH: Vec3 = Vec3::new(0.15, 0.0, 0.15);

/// A loaded map. Any number of worlds may share it.
pub struct Level {
    /// The data files that it plays by.
    pub content: Arc<Content>,
    /// If it came from a save, and the installed map was another: the digest that that had.
    installed_digest: Option<u64>,
    structure: Arc<Structure>,
}

impl std::ops::Deref for Level {
    type Target = Structure;

    fn deref(&self) -> &Structure {
        &self.structure
    }
}

/// The part of a [`Level`] that is slow to build, and that outlasts an edit to a weapon or an NPC.
pub struct Structure {
    /// The map's file.
    pub file: Origin,
    /// The still world first, then each door, lift and button.
    pub models: Vec<BrushModel>,
    /// Brushes that are drawn but stop nothing.
    pub(crate) scenery: Vec<(Convex, Contents)>,
    /// Which of its cells might see which. Detail, props and whatever moves do not count.
    pub visibility: Visibility,
    /// What it has that this game has no use for, as any other game's map will.
    pub omissions: Vec<Problem>,
    /// What was left out because it is broken.
    pub faults: Vec<Problem>,
    /// The game's materials, and those of the map's WAD files.
    pub materials: Materials,
    /// Each material that is drawn, with the line of the first brush that has it.
    pub drawn_materials: BTreeMap<String, u32>,
    missing_materials: Option<Problem>,
    pub(crate) meshes: Meshes,
    /// Each harmful liquid, with the health that it takes in a second.
    pub hazards: Vec<(Solids, f32)>,
    /// The box round each brush that can be climbed.
    pub ladders: Vec<Bounds>,
    /// The collision of an obstacle that stands at the origin.
    pub(crate) obstacle: Solids,
    /// Its entities as the map has them, in the map's order.
    pub placed: Vec<Placed>,
    directory: Directory,
    /// Every `targetname` in the file, in play or not.
    pub(crate) names: BTreeSet<String>,
    /// The names that a working entity triggers, opens or unlocks.
    targeted: Addressed<()>,
    pub(crate) source: Source,
    /// The [stamp](files::stamp) of the models and WAD files beside the map.
    stamp: u64,
    preparing: Mutex<preparing::Preparing>,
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
        let mut map = Map::parse(&source.map, &file)?;
        if source.is_of_first_release() {
            map.keep_default_layer()?;
        }
        building::build(&map, file, source, content)
    }

    /// The level of a save or a replay. The level `in_play` is reused if it is the same, which
    /// makes a quick load quick.
    pub(crate) fn carried(
        source: Source,
        content: Arc<Content>,
        in_play: Option<&Arc<Self>>,
    ) -> Result<Arc<Self>, Problem> {
        let is_same = |level: &&Arc<Self>| {
            level.source.is_same(&source) && level.content.files == content.files
        };
        if let Some(level) = in_play.filter(is_same) {
            return Ok(level.clone());
        }
        let installed_digest =
            Some(source.installed_digest()).filter(|digest| *digest != source.digest());
        Ok(Arc::new(Self { installed_digest, ..Self::build(source, content)? }))
    }

    /// This map, built again for another difficulty or other data files.
    pub(crate) fn rebuilt(
        &self,
        difficulty: Difficulty,
        content: Arc<Content>,
    ) -> Result<Self, Problem> {
        let level = Self::build(Source { difficulty, ..self.source.clone() }, content)?;
        Ok(Self { installed_digest: self.installed_digest, ..level })
    }

    /// This level with other data files, if nothing that it is built from has changed.
    pub(crate) fn with_content(&self, content: &Arc<Content>) -> Option<Self> {
        let is_same = content.builds_as(&self.content) && self.stamp == self.stamp_now();
        is_same.then(|| Self {
            content: content.clone(),
            installed_digest: self.installed_digest,
            structure: self.structure.clone(),
        })
    }

    fn stamp_now(&self) -> u64 {
        let is_art = |path: &std::path::PathBuf| {
            !files::has_extension(path, "map") && !files::has_extension(path, "ron")
        };
        files::stamp(BTreeSet::from_iter(self.files()).into_iter().filter(is_art))
    }

    /// Whether two levels look alike, because one was made from the other.
    pub fn shares_structure(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.structure, &other.structure)
    }

    /// Whether it came from a save that is older than the installed map.
    pub(crate) fn is_outdated(&self) -> bool {
        self.installed_digest.is_some()
    }

    /// Whether its files on the disk have changed since it was loaded.
    pub(crate) fn is_edited(&self) -> Result<bool, Problem> {
        Ok(match self.installed_digest {
            Some(digest) => digest != self.source.installed_digest(),
            // That way round, a map that has not changed is not parsed.
            None => {
                self.source.installed_digest() != self.source.digest()
                    && self.source.installed()?.digest() != self.source.digest()
            }
        })
    }

    /// What was left out, and why.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = &Problem> {
        self.omissions.iter().chain(&self.faults).chain(&self.missing_materials)
    }

    /// Where a body of a player's size can walk.
    pub fn nav_mesh(&self) -> Option<Arc<NavMesh>> {
        self.meshes.get(HUMAN).ok().map(|baked| baked.mesh.clone())
    }

    /// Each `ai_zone`'s name and brushes.
    pub fn zones(&self) -> impl Iterator<Item = (&str, &[Convex])> {
        let zones = self.placed.iter().filter(|placed| placed.name == "ai_zone");
        zones.filter_map(|zone| Some((zone.entity.get("targetname")?.trim(), &zone.shapes[..])))
    }

    /// Reads each image and model that it would be drawn with, with these props.
    pub(crate) fn check_art<'a>(
        &self,
        props: impl Iterator<Item = &'a Prop>,
    ) -> Result<(), Problem> {
        let content = &self.content;
        let unread = self
            .drawn_materials
            .keys()
            .flat_map(|material| self.materials.pictures(material).1)
            .next();
        if let Some(problem) = unread {
            return Err(problem);
        }
        let bodies =
            content.npcs.archetypes().map(|archetype| archetype.definition.model_path.as_str());
        let props = props.filter_map(|prop| prop.look.as_ref()?.model());
        let models = bodies.chain(props).chain(content.item_models());
        let paths = BTreeSet::from_iter(models.map(|name| self.model_path(name)));
        for path in paths.iter().filter(|path| files::exists(path)) {
            Model::read(path)?;
        }
        Ok(())
    }

    /// The box round a ladder that a body can hold.
    pub fn ladder_at(&self, body: Bounds) -> Option<Bounds> {
        self.ladders.iter().copied().find(|ladder| ladder.touches(body.grown(LADDER_REACH)))
    }

    /// Every line of its entities that a player may read.
    pub fn lines(&self) -> Vec<String> {
        let lines_of = |placed: &Placed| {
            let shown = placed.class.keys.iter().filter(|key| key.kind == Kind::Line);
            Vec::from_iter(shown.filter_map(|key| placed.keys().text(*key)))
        };
        self.placed.iter().flat_map(lines_of).collect()
    }

    /// The text of its map.
    pub fn text(&self) -> &str {
        &self.source.map
    }

    /// The connections that its encounters and rules give their NPCs.
    pub fn side_connections(&self) -> impl Iterator<Item = Connection> {
        self.source.side_connections(&self.content)
    }

    /// Whether a body is in a harmful liquid.
    pub fn burns(&self, body: Bounds) -> bool {
        self.hazards.iter().any(|(liquid, _)| liquid.overlaps(body, Probe::Liquid))
    }

    /// Whether something in the map or its files triggers, opens or unlocks an entity, by its name.
    pub fn is_targeted(&self, keys: &Keys) -> bool {
        self.targeted.reaches(keys)
    }

    /// The entities in play that have this name.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Placed> + use<'_> {
        self.directory.find(name).iter().map(|index| &self.placed[*index])
    }

    /// The class of the entities that a name or a class stands for, if none of them is running or could
    /// be: a start is only a place.
    pub(crate) fn inert_class(&self, pattern: &str) -> Option<&str> {
        let is_meant = |placed: &&Placed| {
            let name = placed.keys().word(TARGETNAME);
            text::matches(pattern, &placed.name)
                || name.is_some_and(|name| text::matches(pattern, &name))
        };
        let is_inert = |placed: &Placed| {
            !placed.class.adds_prop && self.content.archetype(&placed.name).is_none()
        };
        let mut meant = self.placed.iter().filter(is_meant);
        if !meant.clone().all(is_inert) {
            return None;
        }
        meant.next().map(|placed| placed.name.as_str())
    }

    /// Whether an entity of this class is in play under this name.
    pub fn has(&self, class: &str, name: &str) -> bool {
        self.named(name).any(|placed| placed.name == class)
    }

    /// The names of the entities of a class.
    pub fn names_of(&self, class: &str) -> impl Iterator<Item = &str> {
        self.directory.names().filter(move |name| self.has(class, name))
    }
}
