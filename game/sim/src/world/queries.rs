//! What can be asked of a world.

use std::sync::Arc;

use ai::{AiWorld, Body, EntityId};
use engine_core::animation::Transform;
use engine_core::light::Lighting;
use engine_core::material::Substance;
use engine_core::nav::Navigator;
use engine_core::physics::Scene;
use engine_core::units::Angles;
use glam::Vec3;

use super::{LiveCloud, LiveGrenade, State, Variable, World, scene};
use crate::actor::{Actor, HUMAN};
use crate::components::Component;
use crate::entity::Prop;
use crate::event::Event;
use crate::level::Level;

impl World {
    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.state.tick
    }

    /// The seed of every random choice.
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// What has happened so far in the tick that is running.
    pub fn events(&self) -> &[Event] {
        self.events.get(self.events_before_tick..).unwrap_or_default()
    }

    /// The value of a [`world_component`](crate::Registry::world_component). Panics if there is no such one.
    #[track_caller]
    pub fn component<C: Component>(&self) -> &C {
        self.state.components.get()
    }

    /// The value of one of the game's own [cvars](crate::Registry::cvar).
    pub fn cvar(&self, variable: Variable) -> f32 {
        self.state.rules.variables.get(variable.name).copied().unwrap_or(variable.default)
    }

    /// Whether the bus has last said that a combat started.
    pub fn is_in_combat(&self) -> bool {
        self.state.is_in_combat
    }

    /// The NPCs that are asleep, in order of id.
    pub fn sleepers(&self) -> impl Iterator<Item = &Actor> {
        self.state.sleepers.values()
    }

    /// The level, which holds everything that never changes.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// The lamps and the sun.
    pub fn lighting(&self) -> &Lighting {
        &self.state.lighting
    }

    /// The place and the view of the map's `info_title_camera`.
    pub fn title_camera(&self) -> Option<(Vec3, Angles)> {
        self.state.title_camera
    }

    /// The AI, which holds what each NPC knows and intends.
    pub fn ai(&self) -> &AiWorld {
        &self.ai
    }

    /// The living actors, sleepers too, in order of id.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        let mut awake = self.awake().peekable();
        let mut asleep = self.state.sleepers.values().peekable();
        std::iter::from_fn(move || {
            let next_asleep = asleep.peek().map(|sleeper| sleeper.id);
            awake
                .next_if(|actor| next_asleep.is_none_or(|id| actor.id < id))
                .or_else(|| asleep.next())
        })
    }

    /// The players, and the NPCs that no tick has yet found asleep.
    pub fn awake(&self) -> impl DoubleEndedIterator<Item = &Actor> {
        self.state.actors.values()
    }

    /// The living players.
    pub fn players(&self) -> impl Iterator<Item = &Actor> {
        self.player_ids.iter().filter_map(|id| self.state.actors.get(id))
    }

    /// The living players' ids, for a loop that changes the world.
    pub fn player_ids(&self) -> Vec<EntityId> {
        self.player_ids.iter().copied().collect()
    }

    /// Whether an actor is to be drawn for someone whose eye is here. A sleeper is only if it might
    /// be seen, and is not [hidden](ai::NpcStatus::is_hidden).
    pub fn is_drawn(&self, actor: &Actor, eye: Vec3) -> bool {
        let Some(status) = self.ai.status(actor.id).filter(|status| status.is_asleep) else {
            return true;
        };
        !status.is_hidden && self.level.visibility.might_glimpse(eye, actor.bounds())
    }

    /// The name of the level's music that should be playing, going by the bus.
    pub fn music(&self) -> Option<&str> {
        let ai::Music { calm, combat, .. } = &self.state.music;
        if self.state.is_in_combat { combat } else { calm }.as_deref()
    }

    /// The dead actors, as they fell: the players, and the latest 128 NPCs.
    pub fn corpses(&self) -> impl Iterator<Item = &Actor> {
        self.state.corpses.values()
    }

    /// An actor, living or dead.
    pub fn actor(&self, id: EntityId) -> Option<&Actor> {
        let State { actors, sleepers, corpses, .. } = &self.state;
        actors.get(&id).or_else(|| sleepers.get(&id)).or_else(|| corpses.get(&id))
    }

    /// A living actor. The NPCs are told of a sleeper's changes in the next tick.
    pub fn actor_mut(&mut self, id: EntityId) -> Option<&mut Actor> {
        let State { actors, sleepers, changed_sleepers, .. } = &mut self.state;
        if sleepers.contains_key(&id) {
            changed_sleepers.insert(id);
        }
        actors.get_mut(&id).or(sleepers.get_mut(&id))
    }

    /// Whether there is such an actor, and it is a player.
    pub fn is_player(&self, id: Option<EntityId>) -> bool {
        id.and_then(|id| self.actor(id)).is_some_and(Actor::is_player)
    }

    /// The first actor with this name, the living before the dead.
    pub fn named(&self, name: &str) -> Option<&Actor> {
        let name = name.to_lowercase();
        self.actors().chain(self.corpses()).find(|actor| actor.name == name)
    }

    /// Like [`named`](Self::named), but with an error that suggests the nearest name.
    pub fn find(&self, name: &str) -> Result<&Actor, String> {
        let unknown = || ai::unknown("actor", name, self.actors().map(|actor| actor.name.as_str()));
        self.named(name).ok_or_else(unknown)
    }

    /// The living actors, as the `ai` crate sees them.
    pub fn bodies(&self) -> Vec<Body> {
        self.actors().map(|actor| actor.body(&self.level.content)).collect()
    }

    /// The smoke, fires and decoys that grenades and projectiles have left.
    pub fn clouds(&self) -> &[LiveCloud] {
        &self.state.clouds
    }

    /// The grenades and projectiles that have yet to go off.
    pub fn grenades(&self) -> &[LiveGrenade] {
        &self.state.grenades
    }

    /// The entities that are not actors, in order of id. A prop is left out while its own logic
    /// runs.
    pub fn props(&self) -> impl Iterator<Item = &Prop> {
        self.state.props.iter().map(|entity| &entity.prop).filter(|prop| !prop.is_spent)
    }

    /// The place of each objective that is under way and marked, in the map's order.
    pub fn goals(&self) -> impl Iterator<Item = Vec3> {
        self.props().filter(|prop| prop.is_marked && prop.look.is_some()).map(Prop::base)
    }

    /// How far each part of the [scene](Self::scene) is from where the map has it, once any [turn](Self::placement) is done.
    pub fn offsets(&self) -> &[Vec3] {
        &self.state.offsets
    }

    /// What the brush at `point` is made of. `None` if no brush's face is within 5 cm, as on a prop.
    pub fn substance_at(&self, point: Vec3) -> Option<Substance> {
        Some(self.level.materials.get(material_at(&self.level, &self.state, point)?).substance)
    }

    /// Everything solid, where it now is. Its parts are [`Level::models`], and then the obstacles.
    pub fn scene(&self) -> Scene<'_> {
        self.scene_with(&self.state.offsets)
    }

    /// The scene as it would be with its parts at other offsets.
    pub fn scene_with(&self, offsets: &[Vec3]) -> Scene<'_> {
        scene(&self.level, &self.state, offsets)
    }

    /// What takes a part of the scene from where the map has it to where it is now.
    pub fn placement(&self, part: usize) -> Transform {
        placement(&self.state, part)
    }

    /// Paths over the level as its doors now stand, for a body of a player's size.
    pub fn navigator(&self) -> Option<&Navigator> {
        self.navigators.get(HUMAN)
    }
}

pub(super) fn material_at<'a>(level: &'a Level, state: &State, point: Vec3) -> Option<&'a str> {
    level.models.iter().enumerate().find_map(|(part, model)| {
        let local = placement(state, part).local_point(point);
        model.brushes.iter().rev().find_map(|(shape, _)| shape.material_at(local, 0.05))
    })
}

fn placement(state: &State, part: usize) -> Transform {
    Transform::new(state.offsets[part], state.rotations.get(&part).copied().unwrap_or_default())
}
