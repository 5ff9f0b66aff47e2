//! The part of a game's registry that a world runs by.

use super::{Class, GameMode, World};
use crate::actor::ButtonInfo;
use crate::components::ComponentType;

/// A point in the tick at which [systems](crate::Registry::system) run. All but `Start` come in
/// every tick, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Once, when a map's entities and its player have been spawned. Loading a save does not repeat it.
    Start,
    /// The players' commands are known. The map's entities have yet to run, and the NPCs to think.
    BeforeThinking,
    /// Every actor has its [command](World::command_mut), which can still be changed.
    BeforeMovement,
    /// Everyone has moved, and nobody has fired.
    AfterMovement,
    /// Shots and blasts have done their damage, and [`World::events`] holds all of it.
    AfterDamage,
}

type System = fn(&mut World);

/// What a game has registered for its worlds to run.
#[derive(Clone, Default)]
pub(crate) struct Gameplay {
    pub classes: Vec<Class>,
    pub systems: Vec<(Phase, System)>,
    pub mode: GameMode,
    pub actor_components: Vec<ComponentType>,
    pub world_components: Vec<ComponentType>,
    pub buttons: Vec<ButtonInfo>,
}

impl Gameplay {
    pub fn class(&self, name: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.name == name)
    }
}

pub(super) fn run_systems(world: &mut World, phase: Phase) {
    let gameplay = world.gameplay.clone();
    for (_, system) in gameplay.systems.iter().filter(|(when, _)| *when == phase) {
        system(world);
    }
}
