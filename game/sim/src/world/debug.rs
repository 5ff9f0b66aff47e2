//! Explaining NPCs, in the game's names and the map's units.

use ai::{DebugShape, EntityId, Legend, Section};
use engine_core::physics::Probe;
use engine_core::units::to_map;
use glam::Vec3;

use super::host::LevelHost;
use super::{World, queries, reload};
use crate::actor::{Actor, HUMAN};

impl World {
    /// One line that says who an actor is, and where.
    pub fn introduce(&self, actor: &Actor) -> String {
        let dead = if actor.hp <= 0.0 { "dead " } else { "" };
        format!(
            "{} (#{}), {dead}{} at {}",
            actor.name,
            actor.id.0,
            actor.class,
            self.place(actor.feet)
        )
    }

    /// What an NPC is thinking, and why.
    pub fn explain(&self, npc: EntityId) -> Vec<Section> {
        self.ai.explain(npc, &host(self), &self.bodies(), self)
    }

    /// A mark at each place that `is_wanted` where a body of a player's size could take cover.
    pub fn debug_cover(&self, is_wanted: impl Fn(Vec3) -> bool) -> Vec<DebugShape> {
        let terrain = self.navigators.terrain(HUMAN, &self.level.models[0].solids);
        terrain.map(|terrain| terrain.debug_cover(&host(self), is_wanted)).unwrap_or_default()
    }

    /// Changes one number of a living NPC's definition.
    pub(crate) fn set_stat(&mut self, npc: EntityId, name: &str, value: f32) -> Result<(), String> {
        let mut definition = self.ai.status(npc).ok_or("it is dead")?.definition.clone();
        definition.set_number(name, value).map_err(|error| error.cause)?;
        reload::redefine(self, npc, definition)
    }
}

fn host(world: &World) -> LevelHost<'_> {
    LevelHost::new(&world.level, &world.state, &world.navigators)
}

impl Legend for World {
    fn name(&self, entity: EntityId) -> String {
        self.actor(entity).map_or_else(|| format!("#{}", entity.0), |actor| actor.name.clone())
    }

    fn place(&self, point: Vec3) -> String {
        let [x, y, z] = to_map(point).round().as_ivec3().to_array();
        format!("{x} {y} {z}")
    }

    fn obstacle(&self, from: Vec3, to: Vec3) -> String {
        let Some(hit) = self.scene().ray(from, to, Probe::Sight) else {
            return "something at head height".to_owned();
        };
        let what = match self.props().find(|prop| prop.part == Some(hit.part)) {
            Some(prop) => format!("the {} {}", prop.class, prop.name),
            None => queries::material_at(&self.level, &self.state, hit.point)
                .map_or("a prop".into(), |material| format!("a brush of {material}")),
        };
        format!("{} at {}", what.trim_end(), self.place(hit.point))
    }
}
