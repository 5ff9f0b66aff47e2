//! Things that a player picks up by walking over them.

use engine_core::Bounds;
use engine_core::physics::{BodySize, Probe};
use game_sim::prelude::*;
use game_sim::{Content, Cue, GONE, Shield, WEAPON_PREFIX};
use serde::{Deserialize, Serialize};

const SIZE: BodySize = BodySize { radius: 0.3, height: 0.5 };
/// In metres.
const LONGEST_FALL: f32 = 100.0;
/// A player carries no more grenades than this many times what they start with.
const GRENADE_ROOM: u32 = 2;

const POINTS: Key =
    Key { name: "amount", kind: Kind::Number, default: "25", help: "health that it gives back" };
const ROUNDS: Key =
    Key { name: "amount", kind: Kind::Number, default: "60", help: "rounds that it holds" };
const COUNT: Key =
    Key { name: "amount", kind: Kind::Number, default: "2", help: "grenades that it holds" };
const NAME: Key = Key {
    name: "key",
    kind: Kind::Text,
    default: "silver",
    help: "the name that doors ask for it by",
};

pub const HEALTH: Class = Class {
    name: "item_health",
    model: "models/health.glb",
    help: "Heals a player who is hurt.",
    keys: &[ORIGIN, POINTS, TARGETNAME, TARGET, KILLTARGET, DELAY],
    outputs: &[Port::new("OnPickup", "!activator has taken it")],
    restore: restore::<Item>(),
    spawn: |world, keys| spawn(world, keys, keys.class.model, Item::Health(keys.positive(POINTS)?)),
    ..Class::PLAIN
};

pub const SHIELD: Class = Class {
    name: "item_shield",
    model: "models/shield.glb",
    help: "A shield that recharges, for a player who has none.",
    keys: &[ORIGIN, TARGETNAME, TARGET, KILLTARGET, DELAY],
    spawn: |world, keys| spawn(world, keys, keys.class.model, Item::Shield),
    ..HEALTH
};

pub const AMMO: Class = Class {
    name: "item_ammo",
    model: "models/ammo.glb",
    help: "Rounds for the weapon in hand, for a player who has room.",
    keys: &[ORIGIN, ROUNDS, TARGETNAME, TARGET, KILLTARGET, DELAY],
    spawn: |world, keys| {
        spawn(world, keys, keys.class.model, Item::Ammo(keys.positive(ROUNDS)? as u32))
    },
    ..HEALTH
};

pub const GRENADES: Class = Class {
    name: "item_grenades",
    model: "models/grenade.glb",
    help: "Grenades, for a player who has room.",
    keys: &[ORIGIN, COUNT, TARGETNAME, TARGET, KILLTARGET, DELAY],
    spawn: |world, keys| {
        let model = world.level().content.grenade.model.clone();
        spawn(world, keys, &model, Item::Grenades(keys.positive(COUNT)? as u32))
    },
    ..HEALTH
};

pub const KEY: Class = Class {
    name: "item_key",
    model: "models/key.glb",
    help: "Opens the doors that ask for it.",
    keys: &[ORIGIN, NAME, TARGETNAME, TARGET, KILLTARGET, DELAY],
    spawn: |world, keys| {
        spawn(world, keys, keys.class.model, Item::Key(key_given_by(keys).unwrap_or_default()))
    },
    ..HEALTH
};

/// What the class of every file in `assets/weapons/` shares.
pub const WEAPON: Class = Class {
    name: "weapon_*",
    help: "A weapon; or its rounds, for a player who has one.",
    keys: &[ORIGIN, TARGETNAME, TARGET, KILLTARGET, DELAY],
    spawn: |world, keys| {
        let name = keys.name.strip_prefix(WEAPON_PREFIX).unwrap_or_default();
        let model = world
            .level()
            .content
            .weapon(name)
            .map_err(|it| keys.entity.origin.problem(it))?
            .model
            .clone();
        spawn(world, keys, &model, Item::Weapon(name.to_owned()))
    },
    ..HEALTH
};

/// The name of the key that an entity is, if it is one.
pub fn key_given_by(keys: &Keys) -> Option<String> {
    keys.word(NAME).filter(|_| keys.class.name == KEY.name)
}

#[derive(Serialize, Deserialize)]
enum Item {
    Health(f32),
    Shield,
    Ammo(u32),
    Grenades(u32),
    Key(String),
    Weapon(String),
}

fn spawn(world: &mut World, keys: &Keys, model: &str, item: Item) -> Result<(), Problem> {
    let bounds = SIZE.at(world.settle(SIZE, keys.position()?));
    let carrier = carrier_under(bounds, world);
    let prop = world.add_prop(keys, item)?;
    (prop.bounds, prop.carrier) = (bounds, carrier);
    prop.look = Some(Look::Pickup(model.to_owned()));
    Ok(())
}

fn carrier_under(bounds: Bounds, world: &World) -> Option<(usize, Vec3)> {
    let feet = bounds.centre().with_y(bounds.min.y);
    let part = world.scene().move_body(SIZE, feet, Vec3::ZERO, false, TICK).ground?;
    (part != 0).then(|| (part, world.offsets()[part]))
}

/// It goes along with what it lies on, and drops if that goes where it cannot follow.
fn ride(prop: &mut Prop, world: &World) {
    let Some((now, then)) = prop.carrier.and_then(|it| Some((*world.offsets().get(it.0)?, it.1)))
    else {
        return;
    };
    if now == then {
        return;
    }
    let (scene, moved) = (world.scene(), prop.bounds.moved(now - then));
    let is_carried = now != GONE && !scene.overlaps(moved, Probe::Movement);
    if is_carried {
        prop.bounds = moved;
    }
    if let Some(floor) = scene.floor_below(SIZE, prop.base(), LONGEST_FALL) {
        prop.bounds = SIZE.at(floor);
    }
    prop.carrier = carrier_under(prop.bounds, world);
}

impl Item {
    /// False if the player has no use for it.
    fn give(&self, player: &mut Actor, content: &Content) -> bool {
        let hands = &mut player.inventory;
        match self {
            Self::Health(_) if player.hp >= player.max_hp => return false,
            Self::Health(points) => player.hp = (player.hp + points).min(player.max_hp),
            Self::Shield if hands.shield.is_some() => return false,
            Self::Shield => hands.shield = Some(Shield::full(&content.player)),
            Self::Ammo(rounds) => {
                return hands
                    .current_mut()
                    .is_some_and(|held| held.restock(&content.weapons[&held.name], *rounds));
            }
            Self::Grenades(count) => {
                let room = content
                    .grenade
                    .carried
                    .max(1)
                    .saturating_mul(GRENADE_ROOM)
                    .saturating_sub(hands.grenades);
                hands.grenades += room.min(*count);
                return room > 0;
            }
            Self::Key(name) => drop(hands.keys.insert(name.clone())),
            Self::Weapon(name) => {
                let had = hands.weapons.len();
                let is_taken = player.inventory.take_weapon(name, content);
                if player.inventory.weapons.len() > had {
                    player.inventory.draw(had, &content.weapons[name]);
                }
                return is_taken;
            }
        }
        true
    }
}

impl Logic for Item {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        ride(prop, world);
        let takers: Vec<_> =
            world.players().filter(|it| it.bounds().touches(prop.bounds)).map(|it| it.id).collect();
        // Another game's armour may stand here as health, and must spring its trap even for a player who is unhurt.
        let is_bait = prop.connections.iter().any(|it| it.is_quakes);
        let takes = |id: &EntityId| {
            let content = world.level().content.clone();
            world.actor_mut(*id).is_some_and(|player| self.give(player, &content) || is_bait)
        };
        if let Some(who) = takers.into_iter().find(takes) {
            prop.is_spent = true;
            world.emit(Event::Cue { who, cue: Cue::Pickup, at: prop.base() });
            if let Self::Key(name) = self {
                world.emit(Event::Notice(format!("You have the {name} key")));
            }
            world.fire(prop, "OnPickup", Some(who));
        }
    }

    fn affordance(&self, prop: &Prop, _: &World, _: &Actor) -> Option<Affordance> {
        let matters = matches!(self, Self::Key(_)) || !prop.connections.is_empty();
        matters.then_some(Affordance::Touch(Vec3::ZERO))
    }
}
