//! Things that a player picks up by walking over them.

use engine_core::Problem;
use engine_core::physics::BodySize;
use serde::{Deserialize, Serialize};

use super::{Class, Form, Key, Keys, Logic, ORIGIN, Prop, TARGET, restore};
use crate::{Actor, Content, Cue, Event, World};

const SIZE: BodySize = BodySize { radius: 0.3, height: 0.5 };

const POINTS: Key = Key { name: "amount", default: "25", help: "health that it gives back" };
const ROUNDS: Key = Key { name: "amount", default: "60", help: "rounds that it holds" };

pub const HEALTH: Class = Class {
    name: "item_health",
    help: "Heals a player who is hurt.",
    form: Form::Point,
    restore: restore::<Item>(),
    keys: &[ORIGIN, POINTS, TARGET],
    spawn: |world, keys| {
        spawn(world, keys, "models/health.glb", Item::Health(keys.positive(POINTS)?))
    },
};

pub const AMMO: Class = Class {
    name: "item_ammo",
    help: "Rounds for the weapon in hand, for a player who has room.",
    form: Form::Point,
    restore: restore::<Item>(),
    keys: &[ORIGIN, ROUNDS, TARGET],
    spawn: |world, keys| {
        spawn(world, keys, "models/ammo.glb", Item::Ammo(keys.positive(ROUNDS)? as u32))
    },
};

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Item {
    Health(f32),
    Ammo(u32),
}

fn spawn(world: &mut World, keys: &Keys, model: &str, item: Item) -> Result<(), Problem> {
    let bounds = SIZE.at(world.settle(SIZE, keys.position()?));
    let prop = world.add_prop(keys, item);
    (prop.bounds, prop.model) = (bounds, Some(model.to_owned()));
    Ok(())
}

impl Item {
    /// False if the player has no use for it.
    fn give(self, player: &mut Actor, content: &Content) -> bool {
        match (self, player.inventory.current_mut()) {
            (Self::Health(points), _) if player.hp < player.max_hp => {
                player.hp = (player.hp + points).min(player.max_hp);
                true
            }
            (Self::Ammo(rounds), Some(held)) => {
                let before = held.reserve;
                held.reserve = before
                    .map(|had| had.saturating_add(rounds).min(content.weapons[&held.name].reserve));
                held.reserve != before
            }
            _ => false,
        }
    }
}

impl Logic for Item {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        let actors = world.state.actors.values_mut();
        let mut takers = actors.filter(|it| it.is_player() && it.bounds().touches(prop.bounds));
        if let Some(who) =
            takers.find_map(|player| self.give(player, &world.level.content).then_some(player.id))
        {
            prop.is_spent = true;
            world.events.push(Event::Cue { who, cue: Cue::Pickup, at: prop.base() });
            world.fire_target(prop);
        }
    }
}
