//! Carrying a game over to data files that have been edited.

use std::sync::Arc;

use ai::{Archetype, EntityId, NpcDefinition};
use engine_core::physics::BodySize;
use glam::Vec3;

use super::classes::npc::{default_inventory, npc_size};
use super::{World, spawn, travel};
use crate::actor::Actor;
use crate::content::Content;
use crate::level::Level;

impl World {
    /// A copy of this world on `level`, which is the same map, with each NPC changed as its
    /// archetype has been.
    pub(crate) fn with_level(&self, level: Arc<Level>) -> Result<Self, String> {
        let mut world = self.copier(level)?()?;
        world.update_npcs(&self.level.content)?;
        Ok(world)
    }

    /// What makes a copy of this world as it is now, on any thread.
    pub(crate) fn copier(
        &self,
        level: Arc<Level>,
    ) -> Result<impl FnOnce() -> Result<Self, String> + Send + use<>, String> {
        let bytes = postcard::to_stdvec(&self.snapshot()?).map_err(|error| error.to_string())?;
        let gameplay = self.gameplay.clone();
        Ok(move || {
            let snapshot = postcard::from_bytes(&bytes).map_err(|error| error.to_string())?;
            Ok(Self::restore(level, gameplay, snapshot)?.0)
        })
    }

    /// Changes each NPC as its archetype has changed since the `old` data.
    pub(crate) fn update_npcs(&mut self, old: &Content) -> Result<(), String> {
        let new = self.level.content.clone();
        if new.files == old.files {
            return Ok(());
        }
        for npc in Vec::from_iter(self.actors().cloned()) {
            if let Some((before, after)) = old.archetype(&npc.class).zip(new.archetype(&npc.class))
            {
                update_npc(self, &npc, before, after)?;
            }
        }
        Ok(())
    }

    /// Puts the first player where a player of another world is, with what that one has.
    pub(crate) fn copy_player(&mut self, other: &Actor) {
        let Some(id) = self.players().next().map(|player| player.id) else { return };
        let slim =
            BodySize { radius: other.standing.radius - 0.02, height: other.size().height - 0.04 };
        let is_walled_in =
            !self.rules().noclip && !self.scene().fits(slim, other.feet + Vec3::Y * 0.02);
        let feet = if is_walled_in { self.settle(other.standing, other.feet) } else { other.feet };
        self.teleport(id, feet);
        if other.hp > 0.0 {
            travel::restore_traveller(self, id, other, "player");
        }
        if let Some(player) = self.actor_mut(id) {
            player.view = other.view;
            player.facing = other.facing;
            player.is_crouching = other.is_crouching;
            player.inventory.keys.clone_from(&other.inventory.keys);
        }
    }
}

/// Moves an NPC from one version of its archetype to another. What its map or the console gave it
/// stays.
fn update_npc(
    world: &mut World,
    npc: &Actor,
    before: &Archetype,
    after: &Archetype,
) -> Result<(), String> {
    let own = npc.definition.as_ref().ok_or("it is a player")?;
    let mut definition = after.definition.clone();
    for (stat, _) in
        own.numbers().zip(before.definition.numbers()).filter(|(own, usual)| own != usual)
    {
        definition.set_number(stat.name, stat.value).map_err(|error| error.cause)?;
    }
    let level = world.level.clone();
    spawn::prepare_paths(world, &definition, &level.file);
    redefine(world, npc.id, definition)?;
    let side = if before.faction == after.faction {
        None
    } else {
        world.ai.factions.find(&after.faction).ok()
    };
    if let Some(npc) = world.actor_mut(npc.id) {
        npc.faction = side.unwrap_or(npc.faction);
        if (&before.weapons, before.grenades, &before.grenade)
            != (&after.weapons, after.grenades, &after.grenade)
        {
            npc.inventory = default_inventory(after, None, &level.content)?;
        }
    }
    Ok(())
}

/// Gives a living NPC other stats. Its health keeps its share of `max_hp`.
pub(super) fn redefine(
    world: &mut World,
    npc: EntityId,
    definition: NpcDefinition,
) -> Result<(), String> {
    world.ai.set_definition(npc, definition.clone()).map_err(|error| error.cause)?;
    if let Some(actor) = world.actor_mut(npc) {
        actor.hp *= definition.max_hp / actor.max_hp;
        actor.max_hp = definition.max_hp;
        actor.standing = npc_size(&definition);
        actor.definition = Some(definition.into());
    }
    Ok(())
}
