//! Carrying a game over to data files that have been edited.

use std::sync::Arc;

use ai::{Archetype, EntityId, NpcDefinition};
use engine_core::physics::Probe;
use glam::Vec3;

use super::World;
use super::classes::npc::{arms_of, npc_size};
use crate::actor::Actor;
use crate::content::Content;
use crate::level::Level;

impl World {
    /// The same moment on the same map, with each NPC changed as its archetype has been.
    pub(crate) fn with_level(&self, level: Arc<Level>) -> Result<Self, String> {
        let frozen = postcard::to_stdvec(&self.snapshot()?).map_err(|it| it.to_string())?;
        let (mut world, _) = Self::restore(
            level,
            self.gameplay.clone(),
            postcard::from_bytes(&frozen).map_err(|it| it.to_string())?,
        )?;
        world.refit_npcs(&self.level.content)?;
        Ok(world)
    }

    /// Changes each NPC as its archetype has changed since the `old` data.
    pub(crate) fn refit_npcs(&mut self, old: &Content) -> Result<(), String> {
        let new = self.level.content.clone();
        if new.files == old.files {
            return Ok(());
        }
        for npc in Vec::from_iter(self.actors().cloned()) {
            if let Some((before, after)) = old.archetype(&npc.class).zip(new.archetype(&npc.class))
            {
                self.refit(&npc, before, after)?;
            }
        }
        Ok(())
    }

    /// What its map or the console gave it stays.
    fn refit(&mut self, npc: &Actor, before: &Archetype, after: &Archetype) -> Result<(), String> {
        let (own, mut definition) =
            (npc.definition.as_ref().ok_or("it is a player")?, after.definition.clone());
        for (stat, _) in
            own.numbers().zip(before.definition.numbers()).filter(|(own, usual)| own != usual)
        {
            definition.set_number(stat.name, stat.value).map_err(|it| it.cause)?;
        }
        let level = self.level.clone();
        self.prepare_mesh(npc_size(&definition), &level.file);
        self.redefine(npc.id, definition)?;
        let side =
            self.ai.factions.find(&after.faction).ok().filter(|_| before.faction != after.faction);
        if let Some(npc) = self.actor_mut(npc.id) {
            npc.faction = side.unwrap_or(npc.faction);
            if (&before.weapons, before.grenades) != (&after.weapons, after.grenades) {
                npc.inventory = arms_of(after, None, &level.content)?;
            }
        }
        Ok(())
    }

    /// Gives a living NPC other stats. Its health keeps its share of `max_hp`.
    pub(super) fn redefine(
        &mut self,
        npc: EntityId,
        definition: NpcDefinition,
    ) -> Result<(), String> {
        self.ai.set_definition(npc, definition.clone()).map_err(|it| it.cause)?;
        if let Some(actor) = self.actor_mut(npc) {
            actor.hp *= definition.max_hp / actor.max_hp;
            (actor.max_hp, actor.standing) = (definition.max_hp, npc_size(&definition));
            actor.definition = Some(definition.into());
        }
        Ok(())
    }

    /// Puts the first player where a player of another world is, with what that one has.
    pub(crate) fn stand_in_for(&mut self, other: &Actor) {
        let Some(id) = self.players().next().map(|it| it.id) else { return };
        let inside = other.bounds().grown(Vec3::splat(-0.02));
        let is_walled_in = !self.rules().noclip && self.scene().overlaps(inside, Probe::Movement);
        self.teleport(
            id,
            if is_walled_in { self.settle(other.standing, other.feet) } else { other.feet },
        );
        if other.hp > 0.0 {
            self.restore_traveller(id, other, "player");
        }
        if let Some(player) = self.actor_mut(id) {
            (player.view, player.facing, player.is_crouching) =
                (other.view, other.facing, other.is_crouching);
            player.inventory.keys.clone_from(&other.inventory.keys);
        }
    }
}
