//! The glTF models in use, each loaded once.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use engine_client::render::{Gpu, Mesh};
use engine_core::model::Model;
use engine_core::{Bounds, Origin, Problem};
use game_sim::{Actor, Look, World};
use glam::{Mat4, Vec3};

pub struct Loaded {
    pub model: Model,
    pub mesh: Mesh,
    /// Of the box around it at rest.
    pub middle: Vec3,
}

impl Loaded {
    fn read(path: &Path, gpu: &Gpu) -> Result<Self, Problem> {
        let model = Model::read(path)?;
        let middle = Bounds::around(model.triangles(Mat4::IDENTITY).into_flattened()).centre();
        Ok(Self { mesh: gpu.model_mesh(&model), middle, model })
    }

    /// Where each node is when no clip plays.
    pub fn at_rest(&self, placement: Mat4) -> Vec<Mat4> {
        self.model.place(&self.model.rest_pose(), placement)
    }
}

#[derive(Default)]
pub struct Models {
    /// By path under `assets/`.
    files: BTreeMap<String, Result<Loaded, Problem>>,
    /// Those that the world has had a use for, and whose faults have been told.
    used: BTreeSet<String>,
}

impl Models {
    /// Loads those that the world needs and that are not yet here. Returns any warnings. A model that
    /// cannot be read is an error once, and is left out after that.
    pub fn load_for(&mut self, world: &World, gpu: &Gpu) -> Result<Vec<Problem>, Problem> {
        let content = &world.level().content;
        let read = |name: &str| Loaded::read(&content.folder.asset(name), gpu);
        // A wave of any class may come in the middle of a fight.
        for name in content.npcs.archetypes().map(|it| &it.definition.model_path) {
            if !self.files.contains_key(name) {
                self.files.insert(name.clone(), read(name));
            }
        }

        let definitions =
            world.actors().chain(world.corpses()).filter_map(|actor| actor.definition.as_ref());
        let bodies = definitions.map(|it| (it.model_path.as_str(), Some(&it.animations)));
        let things = content
            .weapons
            .values()
            .map(|it| it.model.as_str())
            .chain(super::first_person::models(content))
            .chain(super::effects::MODELS.iter().copied())
            .chain([content.grenade.model.as_str()])
            .chain(world.props().filter_map(|it| match &it.look {
                Some(Look::Pickup(path) | Look::Model(path, _)) => Some(path.as_str()),
                _ => None,
            }));

        let mut warnings = Vec::new();
        for (name, clips) in bodies.chain(things.map(|name| (name, None))) {
            if !self.used.contains(name) {
                self.used.insert(name.to_owned());
                let loaded = self.files.entry(name.to_owned()).or_insert_with(|| read(name));
                let model = &loaded.as_ref().map_err(Problem::clone)?.model;
                let missing = clips
                    .map(|clips| super::characters::missing_clips(model, clips))
                    .filter(|it| !it.is_empty());
                let file = Origin::file(content.folder.asset(name));
                warnings.extend(missing.map(|it| file.problem(format!("no clip named {it}"))));
            }
        }
        Ok(warnings)
    }

    pub fn get(&self, name: &str) -> Option<&Loaded> {
        self.files.get(name)?.as_ref().ok()
    }

    /// An NPC's body. Players have none.
    pub fn of_actor(&self, actor: &Actor) -> Option<&Loaded> {
        self.get(&actor.definition.as_ref()?.model_path)
    }
}
