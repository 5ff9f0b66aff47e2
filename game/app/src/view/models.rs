//! The glTF models in use, each loaded once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ai::{NpcAnimationConfig, NpcDefinition};
use engine_client::render::{Gpu, Item, Mesh};
use engine_core::model::Model;
use engine_core::{Bounds, Origin, Problem};
use game_sim::{Actor, Character, Content, Level, Look, World, look_alike};
use glam::{Mat4, Vec3};

use super::characters::Anatomy;
use super::effects::{CHIP, SCRAP};
use crate::extensions::Drawing;

/// The side of the box that is drawn for a model that cannot be read, in metres: a prop, and a
/// thing that may be held before the eye.
const PROP_STAND_IN: f32 = 0.5;
const SMALL_STAND_IN: f32 = 0.08;

pub struct Loaded {
    pub model: Model,
    pub mesh: Mesh,
    /// The middle of the box around the model at rest.
    pub middle: Vec3,
    rest_bones: Vec<Mat4>,
    /// The clips that a prop loops unless it names one: each that moves nothing that an earlier one does.
    looped: Vec<usize>,
}

/// What the NPCs of a class are drawn with.
pub struct Body {
    pub loaded: Loaded,
    pub clips: NpcAnimationConfig,
    pub anatomy: Anatomy,
    warnings: Vec<Problem>,
}

impl Body {
    fn new(character: Character, stats: &NpcDefinition, gpu: &Gpu) -> Self {
        let anatomy = Anatomy::new(&character, stats);
        let Character { model, clips, warnings, .. } = character;
        Self { loaded: Loaded::new(model, gpu), clips, anatomy, warnings }
    }
}

impl Loaded {
    fn new(model: Model, gpu: &Gpu) -> Self {
        let rest = model.rest_pose();
        let middle =
            Bounds::around(model.points(&rest).into_iter().map(|(_, point)| point)).centre();
        let rest_bones = model.skin(&model.place(&rest, Mat4::IDENTITY));
        let mut looped = Vec::<usize>::new();
        for (index, clip) in model.clips.iter().enumerate() {
            let is_free = || looped.iter().all(|other| !model.clips[*other].overlaps(clip));
            if clip.duration() > 0.0 && is_free() {
                looped.push(index);
            }
        }
        Self { mesh: gpu.model_mesh(&model), middle, model: model.untextured(), rest_bones, looped }
    }

    /// It as it is after looping for some `seconds`, either the clip of one name or all that it can.
    pub fn looping(&self, clip: Option<&str>, seconds: f32, placement: Mat4) -> Item<'_> {
        let Self { model, mesh, .. } = self;
        let lit_at = placement.transform_point3(self.middle);
        let clips = match clip {
            Some(name) => Vec::from_iter(model.clip(name)),
            None => self.looped.iter().map(|index| &model.clips[*index]).collect(),
        };
        if clips.is_empty() {
            return Item::new(mesh, self.bones_at(placement), lit_at);
        }
        let mut pose = model.rest_pose();
        for clip in clips {
            pose.blend(clip, seconds.rem_euclid(clip.duration().max(f32::EPSILON)), 1.0);
        }
        let bones = model.skin(&model.place(&pose, placement));
        Item { morphs: pose.morphs().to_vec(), ..Item::new(mesh, bones, lit_at) }
    }

    /// Its bones when no clip plays.
    pub fn bones_at(&self, placement: Mat4) -> Vec<Mat4> {
        self.rest_bones.iter().map(|bone| placement * *bone).collect()
    }

    /// Where each node is when no clip plays.
    pub fn at_rest(&self, placement: Mat4) -> Vec<Mat4> {
        self.model.place(&self.model.rest_pose(), placement)
    }
}

#[derive(Default)]
pub struct Models {
    /// The content that the models were read for.
    content: Option<Arc<Content>>,
    level: Option<Arc<Level>>,
    /// The models, by path under `assets/`.
    files: BTreeMap<String, Loaded>,
    /// The NPCs' bodies, by class. Classes that look alike share one, and so are drawn together.
    bodies: BTreeMap<String, Result<Arc<Body>, Problem>>,
    /// The classes that the world has had a use for, and whose faults have been told.
    used: BTreeSet<String>,
    /// The clips that props ask for and their models lack, which have been told.
    lacking: BTreeSet<String>,
}

impl Models {
    /// Loads the models that the world needs and that are not yet here. Returns any warnings. An archetype
    /// that does not fit its model is an error once, and is left out after that.
    pub fn load_for(
        &mut self,
        world: &World,
        drawing: &Drawing,
        debris: Option<[&str; 2]>,
        gpu: &Gpu,
    ) -> Result<Vec<Problem>, Problem> {
        let content = &world.level().content;
        let mut warnings = Vec::new();
        let is_kept =
            |loaded: &Arc<Content>| Arc::ptr_eq(loaded, content) || content.has_bodies_of(loaded);
        if !self.content.as_ref().is_some_and(is_kept) {
            *self = Self::default();
            // A wave of any class may come in the middle of a fight.
            self.bodies = bodies(content, gpu);
        }
        self.content = Some(content.clone());
        if !self
            .level
            .replace(world.level().clone())
            .is_some_and(|last| last.shares_structure(world.level()))
        {
            self.files.clear();
        }
        for class in world.actors().chain(world.corpses()).map(|actor| &actor.class) {
            if !self.used.contains(class)
                && let Some(body) = self.bodies.get(class)
            {
                self.used.insert(class.clone());
                warnings.extend(body.clone()?.warnings.iter().cloned());
            }
        }
        let things =
            content.item_models().chain(drawing.models.iter().map(|(path, _)| path.as_str()));
        let debris = [CHIP, SCRAP].into_iter().zip(debris.into_iter().flatten());
        for (name, path) in things.map(|path| (path, path)).chain(debris) {
            warnings.extend(self.load(name, path, SMALL_STAND_IN, world.level(), gpu));
        }
        for look in world.props().filter_map(|prop| prop.look.as_ref()) {
            let Some(path) = look.model() else { continue };
            warnings.extend(self.load(path, path, PROP_STAND_IN, world.level(), gpu));
            if let Look::ModelPlaying(.., clip) = look
                && let model = &self.files[path].model
                && !clip.is_empty()
                && model.clip(clip).is_none()
                && self.lacking.insert(clip.clone())
            {
                let cause = ai::unknown("clip", clip, model.clips.iter().map(|clip| clip.name()));
                warnings.push(Origin::file(world.level().model_path(path)).problem(cause));
            }
        }
        Ok(warnings)
    }

    /// Loads a model under a name, unless it is here already. Returns the warnings that the level has not given.
    fn load(
        &mut self,
        name: &str,
        path: &str,
        stand_in: f32,
        level: &Level,
        gpu: &Gpu,
    ) -> Vec<Problem> {
        if self.files.contains_key(name) {
            return Vec::new();
        }
        let file = level.model_path(path);
        let (model, mut warnings) = Model::read_or_stand_in(&file, Vec3::splat(stand_in));
        self.files.insert(name.to_owned(), Loaded::new(model, gpu));
        let told =
            level.omissions.iter().filter(|told| told.origin.file.file_name() == file.file_name());
        warnings.retain(|warning| told.clone().all(|told| told.cause != warning.cause));
        warnings
    }

    pub fn get(&self, name: &str) -> Option<&Loaded> {
        self.files.get(name)
    }

    /// The body that an actor is drawn with.
    pub fn of_actor(&self, actor: &Actor) -> Option<&Body> {
        self.bodies.get(&actor.class)?.as_deref().ok()
    }
}

fn bodies(content: &Content, gpu: &Gpu) -> BTreeMap<String, Result<Arc<Body>, Problem>> {
    let mut bodies: Vec<(&NpcDefinition, String, Result<Arc<Body>, _>)> = Vec::new();
    for archetype in content.npcs.archetypes() {
        let class = format!("npc_{}", archetype.name);
        let shared = bodies
            .iter()
            .find(|(definition, ..)| look_alike(definition, &archetype.definition))
            .map(|(_, _, body)| body.clone());
        let body = shared.unwrap_or_else(|| {
            Ok(Body::new(content.character(&class)?, &archetype.definition, gpu).into())
        });
        bodies.push((&archetype.definition, class, body));
    }
    let mut bodies = BTreeMap::from_iter(bodies.into_iter().map(|(_, class, body)| (class, body)));
    let players = content.player.body.as_ref().and_then(|class| bodies.get(class)).cloned();
    bodies.extend(players.map(|body| ("player".to_owned(), body)));
    bodies
}
