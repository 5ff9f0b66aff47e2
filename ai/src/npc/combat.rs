//! Using the weapon.

use glam::Vec3;

use crate::{EntityId, Npc, PerceptionEntry, WeaponStatus, gunner};

/// Something to fire at. A [`PerceptionEntry`], an [`EntityId`] or a point all convert to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// Wherever the NPC believes this hostile to be.
    Entity(EntityId),
    /// A fixed place.
    Point(Vec3),
}

impl From<EntityId> for Target {
    fn from(entity: EntityId) -> Self {
        Self::Entity(entity)
    }
}

impl From<PerceptionEntry> for Target {
    fn from(threat: PerceptionEntry) -> Self {
        Self::Entity(threat.entity)
    }
}

impl From<Vec3> for Target {
    fn from(point: Vec3) -> Self {
        Self::Point(point)
    }
}

impl Npc<'_> {
    /// Turns to `target` for this tick, and fires in bursts once it has reacted and
    /// [has a shot](Self::has_shot).
    pub fn fire_at(&mut self, target: impl Into<Target>) {
        self.mind.gunner.mark = self.mark(target.into());
    }

    /// Whether `target` is within `attack_range`, no friend is in the way, and a bullet would land
    /// within two metres of it.
    pub fn has_shot(&self, target: impl Into<Target>) -> bool {
        self.mark(target.into())
            .is_some_and(|mark| gunner::has_shot(self.body, mark, self.definition(), self.around))
    }

    /// The weapon in its hands.
    pub fn current_weapon(&self) -> Option<WeaponStatus> {
        self.body.weapon
    }

    /// Reloads now. An empty weapon is reloaded without being asked.
    pub fn reload(&mut self) {
        self.mind.gunner.wants_reload = true;
    }

    fn mark(&self, target: Target) -> Option<Vec3> {
        match target {
            Target::Entity(entity) => {
                self.mind.memory.threat(entity).map(PerceptionEntry::aim_point)
            }
            Target::Point(point) => Some(point),
        }
    }
}
