//! The weapons of the dead. Each stays in its corpse's record until a player takes it.

use engine_core::physics::Probe;
use game_sim::Cue;
use game_sim::prelude::*;

/// How near to a corpse's feet a player must come, in metres. The gun is drawn wherever it fell, which is about
/// this near.
const REACH: f32 = 1.6;

/// Gives each player the weapons of nearby corpses. A new weapon is not drawn, since a player who is sneaking
/// would not want a loud one.
pub fn pick_up_weapons(world: &mut World) {
    for id in world.player_ids() {
        for (corpse, weapon) in weapons_in_reach(world, id) {
            let content = world.level().content.clone();
            let Some(player) = world.actor_mut(id) else { continue };
            let count_before = player.inventory.weapons.len();
            if !player.inventory.take_weapon(&weapon, &content) {
                continue;
            }
            let at = player.feet;
            if player.inventory.weapons.len() > count_before {
                world.emit(Event::NoticeAbout {
                    text: "You have the {name}".to_owned(),
                    name: weapon,
                });
            }
            world.emit(Event::Cue { who: id, cue: Cue::Pickup, at });
            if let Some(corpse) = world.corpse_mut(corpse) {
                corpse.inventory.weapons.clear();
            }
        }
    }
}

/// Each corpse near a player that has a weapon, with that weapon's name.
fn weapons_in_reach(world: &World, player: EntityId) -> Vec<(EntityId, String)> {
    let Some(player) = world.actor(player) else { return Vec::new() };
    let is_near = |corpse: &&Actor| {
        !corpse.is_player()
            && corpse.feet.distance(player.feet) < REACH
            && world.scene().is_clear(player.chest(), corpse.chest(), Probe::Movement)
    };
    let near = world.corpses().filter(is_near);
    near.filter_map(|corpse| Some((corpse.id, corpse.inventory.current()?.name.clone()))).collect()
}
