//! The world's methods for debuggers.

use super::ai_world::AiWorld;
use crate::api::{Body, EntityId};
use crate::debug::{DebugShape, Inspector, Legend, Section};
use crate::host::Host;
use crate::perception::BodyGrid;

impl AiWorld {
    /// An NPC's state, sight, beliefs, squad, movement, tree and sleep; and, from the
    /// [`journal`](Self::journal), its latest changes and choices, which are all that is left of
    /// one that is gone. `bodies` holds every living actor, sleepers too. It reads the truth, so it
    /// is for debuggers and not for controllers.
    pub fn explain(
        &self,
        npc: EntityId,
        host: &dyn Host,
        bodies: &[Body],
        legend: &dyn Legend,
    ) -> Vec<Section> {
        let grid = BodyGrid::new(bodies.iter());
        let around =
            self.scene.surroundings(host, &grid, &self.factions, self.settings, &self.catalog);
        self.inspector().explain(npc, &around, legend)
    }

    /// An NPC's senses, beliefs, squad, path, steering, last choice, state and tree. Empty if it
    /// has no mind or no body.
    pub fn debug_shapes(&self, entity: EntityId, bodies: &[Body]) -> Vec<DebugShape> {
        self.inspector().debug_shapes(entity, bodies)
    }

    /// Less, for one of a crowd: the way that it looks, its best threat, its path, and its state on
    /// one line.
    pub fn debug_outline(&self, body: &Body) -> Vec<DebugShape> {
        self.inspector().debug_outline(body)
    }

    /// The latest noises in the [`journal`](Self::journal).
    pub fn debug_noises(&self) -> Vec<DebugShape> {
        self.inspector().debug_noises()
    }

    fn inspector(&self) -> Inspector<'_> {
        Inspector { roster: &self.roster, journal: self.journal.as_ref() }
    }
}
