//! An entity: a coin to pick up.

use game_sim::prelude::*;
use serde::{Deserialize, Serialize};

/// How many coins an actor has.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Purse(pub u32);

/// The editor, the console's help and the map checker all read this.
pub const COIN: Class = Class {
    name: "item_coin",
    help: "Goes into the purse of a player who walks over it.",
    // A keycard, until you have a model of a coin.
    model: "models/key.glb",
    keys: &[ORIGIN, TARGETNAME],
    outputs: &[Port::new("OnPickup", "!activator has taken it")],
    // How a save brings it back.
    restore: restore::<Coin>(),
    spawn: |world, keys| {
        world.add_prop(keys, Coin)?.look = Some(Look::Pickup(COIN.model.to_owned()));
        Ok(())
    },
    ..Class::PLAIN
};

#[derive(Serialize, Deserialize)]
struct Coin;

impl Logic for Coin {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        let reach = prop.bounds.grown(Vec3::splat(0.4));
        let Some(id) = world.toucher(world.players(), reach) else { return };
        let Some(player) = world.actor_mut(id) else { return };
        player.component_mut::<Purse>().0 += 1;
        // Removes the coin.
        prop.is_spent = true;
        // Fires the map output, with the player as its `!activator`.
        world.fire(prop, "OnPickup", Some(id));
    }
}
