//! The glTF models in use, each loaded once.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::{Arc, Weak};

use ai::{NpcAnimationConfig, NpcDefinition};
use engine_client::render::{Gpu, Mesh};
use engine_core::model::Model;
use engine_core::{Bounds, Origin, Problem};
use game_sim::{Actor, Character, Content, Level, World};
use glam::{Mat4, Vec3};

use super::characters::Anatomy;
use super::effects::{CHIP, SCRAP};
use crate::extensions::Drawing;

pub struct Loaded {
    pub model: Model,
    pub mesh: Mesh,
    /// The middle of the box around the model at rest.
    pub middle: Vec3,
    rest_bones: Vec<Mat4>,
}

/// What the NPCs of a class are drawn with.
pub struct Body {
    pub loaded: Loaded,
    pub clips: NpcAnimationConfig,
    pub anatomy: Anatomy,
    warnings: Vec<Problem>,
}

impl Body {
    fn new(character: Character, gpu: &Gpu) -> Self {
        let anatomy = Anatomy::fitted(&character);
        let Character { model, clips, warnings, .. } = character;
        Self { loaded: Loaded::new(model, gpu), clips, anatomy, warnings }
    }
}

impl Loaded {
    fn new(model: Model, gpu: &Gpu) -> Self {
        let middle = Bounds::around(model.triangles(Mat4::IDENTITY).into_flattened()).centre();
        let rest_bones = model.skin(&model.place(&model.rest_pose(), Mat4::IDENTITY));
        Self { mesh: gpu.model_mesh(&model), middle, model: model.untextured(), rest_bones }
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
    level: Weak<Level>,
    /// The models, by path under `assets/`.
    files: BTreeMap<String, Option<Loaded>>,
    /// The NPCs' bodies, by class. Classes that look alike share one, and so are drawn together.
    bodies: BTreeMap<String, Result<Rc<Body>, Problem>>,
    /// The classes that the world has had a use for, and whose faults have been told.
    used: BTreeSet<String>,
}

impl Models {
    /// Loads the models that the world needs and that are not yet here. Returns any warnings. A model that cannot
    /// be read is an error once, and is left out after that.
    pub fn load_for(
        &mut self,
        world: &World,
        drawing: &Drawing,
        debris: Option<[&str; 2]>,
        gpu: &Gpu,
    ) -> Result<Vec<Problem>, Problem> {
        let content = &world.level().content;
        let mut warnings = Vec::new();
        if !self.content.as_ref().is_some_and(|loaded| Arc::ptr_eq(loaded, content)) {
            *self = Self { content: Some(content.clone()), ..Self::default() };
            // A wave of any class may come in the middle of a fight.
            self.bodies = bodies(content, gpu);
        }
        if self.level.as_ptr() != Arc::as_ptr(world.level()) {
            self.level = Arc::downgrade(world.level());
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
        let things = (content.weapons.values().flat_map(|weapon| weapon.models()))
            .chain(drawing.models.iter().map(|(path, _)| path.as_str()))
            .chain([content.grenade.model.as_str()])
            .chain(world.props().filter_map(|prop| prop.look.as_ref()?.model()));
        let debris = [CHIP, SCRAP].into_iter().zip(debris.into_iter().flatten());
        for (name, path) in things.map(|path| (path, path)).chain(debris) {
            if !self.files.contains_key(name) {
                let place = self.files.entry(name.to_owned()).or_default();
                let file = Origin::file(world.level().model_path(path));
                let loaded = place.insert(Loaded::new(Model::read(&file.file)?, gpu));
                warnings.extend(loaded.model.warnings.iter().map(|warning| file.problem(warning)));
            }
        }
        Ok(warnings)
    }

    pub fn get(&self, name: &str) -> Option<&Loaded> {
        self.files.get(name)?.as_ref()
    }

    /// The body that an NPC is drawn with. Players have none.
    pub fn of_actor(&self, actor: &Actor) -> Option<&Body> {
        self.bodies.get(&actor.class)?.as_deref().ok()
    }
}

fn bodies(content: &Content, gpu: &Gpu) -> BTreeMap<String, Result<Rc<Body>, Problem>> {
    let look_alike = |a: &NpcDefinition, b: &NpcDefinition| {
        (&a.model_path, &a.animations, &a.rig, a.scale)
            == (&b.model_path, &b.animations, &b.rig, b.scale)
    };
    let mut bodies: Vec<(&NpcDefinition, String, Result<Rc<Body>, _>)> = Vec::new();
    for archetype in content.npcs.archetypes() {
        let class = format!("npc_{}", archetype.name);
        let shared = bodies
            .iter()
            .find(|(definition, ..)| look_alike(definition, &archetype.definition))
            .map(|(_, _, body)| body.clone());
        let body = shared.unwrap_or_else(|| Ok(Body::new(content.character(&class)?, gpu).into()));
        bodies.push((&archetype.definition, class, body));
    }
    bodies.into_iter().map(|(_, class, body)| (class, body)).collect()
}
