//! The handle that a controller acts through. Each file beside this one fronts one faculty.

mod beliefs;
mod combat;
mod movement;
mod social;

use glam::Vec3;

pub use combat::Target;
pub use movement::Spot;
pub(crate) use social::WORTH_TELLING;

use crate::mind::{Mind, Surroundings};
use crate::{Body, EntityId, Event, NpcDefinition, Random, Squad};

/// One NPC, as its controller sees it. It gives the truth about itself, its friends and the
/// level; about hostiles it gives only what the NPC has seen, heard, felt or been told.
pub struct Npc<'a> {
    pub(crate) mind: &'a mut Mind,
    pub(crate) body: &'a Body,
    pub(crate) around: &'a Surroundings<'a>,
    pub(crate) squad: Option<&'a mut Squad>,
    pub(crate) events: &'a mut Vec<(EntityId, Event)>,
    pub(crate) reports: &'a mut Vec<Report>,
}

/// A hostile's position, on its way from one member of a squad to the others.
pub(crate) struct Report {
    pub from: EntityId,
    pub about: EntityId,
    pub position: Vec3,
}

impl Npc<'_> {
    /// Its own body.
    pub fn body(&self) -> &Body {
        self.body
    }

    /// Where its feet are.
    pub fn position(&self) -> Vec3 {
        self.body.position
    }

    /// Its stats.
    pub fn definition(&self) -> &NpcDefinition {
        &self.mind.definition
    }

    /// Seconds that the NPCs have been running; the clock stands still while they are disabled.
    pub fn now(&self) -> f64 {
        self.around.now
    }

    /// The name of its state.
    pub fn current_state(&self) -> &str {
        &self.mind.state
    }

    /// Seconds since its state began.
    pub fn time_in_state(&self) -> f32 {
        (self.now() - self.mind.state_began) as f32
    }

    /// Whether its state is marked [`combat`](crate::State::combat).
    pub fn is_in_combat(&self) -> bool {
        self.mind.is_in_combat
    }

    /// Its own random numbers. Any other source would make the world unrepeatable.
    pub fn random(&mut self) -> &mut Random {
        &mut self.mind.random
    }

    pub(crate) fn emit(&mut self, event: Event) {
        self.events.push((self.body.entity, event));
    }
}
