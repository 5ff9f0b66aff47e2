//! What the NPC thinks is out there.

use glam::Vec3;

use crate::{EntityId, Npc, PerceptionEntry};

impl Npc<'_> {
    /// Every hostile that it remembers, the most pressing first.
    pub fn threats(&self) -> &[PerceptionEntry] {
        &self.mind.memory.threats
    }

    /// The most pressing hostile: a visible one if there is any. It does not flicker between equals.
    pub fn best_threat(&self) -> Option<PerceptionEntry> {
        self.threats().first().copied()
    }

    /// Where it believes its best threat to be.
    pub fn last_known_target_position(&self) -> Option<Vec3> {
        self.best_threat().map(|threat| threat.last_known_position)
    }

    /// Whether it had this hostile in sight when it last looked.
    pub fn can_see(&self, entity: EntityId) -> bool {
        self.mind.memory.threat(entity).is_some_and(|threat| threat.is_currently_visible)
    }

    /// Whether it has heard a noise that no known threat explains. That lasts until the noise is
    /// [taken](Self::take_heard) or `investigate_duration` passes.
    pub fn heard_something(&self) -> bool {
        self.mind.memory.heard.is_some()
    }

    /// Where that noise was.
    pub fn heard_position(&self) -> Option<Vec3> {
        self.mind.memory.heard.map(|(position, _)| position)
    }

    /// Returns where that noise was, and forgets it.
    pub fn take_heard(&mut self) -> Option<Vec3> {
        self.mind.memory.heard.take().map(|(position, _)| position)
    }

    /// Whether it would have a clear view of `point` if it stood at `feet`. Only walls count.
    pub fn has_view(&self, feet: Vec3, point: Vec3) -> bool {
        self.around.host.is_sight_clear(feet + Vec3::Y * self.body.eye_height, point)
    }
}
