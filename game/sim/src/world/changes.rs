//! Small changes that a game's entities and systems make to a world.

use std::collections::BTreeSet;

use ai::{AiWorld, EntityId, Script};
use engine_core::Problem;

use super::World;
use crate::actor::{Actor, Role};
use crate::components::Component;
use crate::event::Event;

impl World {
    /// The AI, for giving NPCs orders or publishing on their bus.
    pub fn ai_mut(&mut self) -> &mut AiWorld {
        &mut self.ai
    }

    /// Adds to what has happened in this tick: a notice or a sound, say.
    pub fn emit(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Reports a mistake in an entity that is spawned all the same.
    pub fn warn(&mut self, problem: Problem) {
        self.warnings.push(problem);
    }

    /// The mutable form of [`component`](Self::component).
    #[track_caller]
    pub fn component_mut<C: Component>(&mut self) -> &mut C {
        self.state.components.get_mut()
    }

    /// The names of the flags that are set. A change of level carries them along.
    pub fn flags_mut(&mut self) -> &mut BTreeSet<String> {
        &mut self.state.flags
    }

    /// A dead actor, for changing it.
    pub fn corpse_mut(&mut self, id: EntityId) -> Option<&mut Actor> {
        self.state.corpses.get_mut(&id)
    }

    /// Has an NPC play a script, and a clip of its model once it is in place. The prop `sequence` then fires `OnBegin`, and
    /// `OnEnd` or `OnCancel`.
    pub fn play_script(
        &mut self,
        npc: EntityId,
        script: Script,
        clip: Option<String>,
        sequence: EntityId,
    ) {
        self.ai.run_script(npc, script);
        if let Some(actor) = self.actor_mut(npc) {
            actor.role = Some(Role { sequence, clip, began: None, ends: None });
        }
    }

    /// Notes in the [score](Self::score) that the players have reached the end.
    pub fn finish(&mut self) {
        self.state.score.finished.get_or_insert(self.state.tick);
    }
}
