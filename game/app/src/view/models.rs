//! The glTF models in use, each loaded once.

use std::collections::BTreeMap;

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
    /// Where each node is when no clip plays.
    pub fn at_rest(&self, placement: Mat4) -> Vec<Mat4> {
        self.model.place(&self.model.rest_pose(), placement)
    }
}

/// By path under `assets/`; `None` if it could not be read.
#[derive(Default)]
pub struct Models(BTreeMap<String, Option<Loaded>>);

impl Models {
    /// Loads those that the world needs and that are not yet here. Returns any warnings. A model that
    /// cannot be read is an error once, and is left out after that.
    pub fn load_for(&mut self, world: &World, gpu: &Gpu) -> Result<Vec<Problem>, Problem> {
        let content = &world.level().content;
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
            if !self.0.contains_key(name) {
                let path = content.folder.asset(name);
                self.0.insert(name.to_owned(), None);
                let model = Model::read(&path)?;
                let missing = clips
                    .map(|clips| super::characters::missing_clips(&model, clips))
                    .filter(|it| !it.is_empty());
                warnings.extend(
                    missing.map(|it| Origin::file(&path).problem(format!("no clip named {it}"))),
                );
                let middle =
                    Bounds::around(model.triangles(Mat4::IDENTITY).into_flattened()).centre();
                let loaded = Loaded { mesh: gpu.model_mesh(&model), middle, model };
                self.0.insert(name.to_owned(), Some(loaded));
            }
        }
        Ok(warnings)
    }

    pub fn get(&self, name: &str) -> Option<&Loaded> {
        self.0.get(name)?.as_ref()
    }

    /// An NPC's body. Players have none.
    pub fn of_actor(&self, actor: &Actor) -> Option<&Loaded> {
        self.get(&actor.definition.as_ref()?.model_path)
    }
}
