//! Things that a player picks up by walking over them.

use engine_core::Bounds;
use engine_core::physics::{BodySize, Probe};
use game_sim::prelude::*;
use game_sim::{ClassFile, Content, Cue, GONE, Shield, WEAPON_PREFIX};
use serde::{Deserialize, Serialize};

use super::ItemFile;

const SIZE: BodySize = BodySize { radius: 0.3, height: 0.5 };
/// How far a pickup can drop, in metres.
const MAX_FALL: f32 = 100.0;

const POINTS: Key =
    Key { name: "amount", kind: Kind::Number, default: "25", help: "health that it gives back" };
const ROUNDS: Key =
    Key { name: "amount", kind: Kind::Number, default: "60", help: "rounds that it holds" };
const COUNT: Key =
    Key { name: "amount", kind: Kind::Number, default: "2", help: "grenades that it holds" };
const GRENADE: Key = Key {
    name: "grenade",
    kind: Kind::Text,
    default: "",
    help: "their kind: a file of assets/grenades",
};
const NAME: Key = Key {
    name: "key",
    kind: Kind::Line,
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
    keys: &[ORIGIN, COUNT, GRENADE, TARGETNAME, TARGET, KILLTARGET, DELAY],
    spawn: |world, keys| {
        let kind = keys.word(GRENADE).unwrap_or_default();
        let model = world
            .level()
            .content
            .grenade(&kind)
            .map_err(|cause| keys.problem(GRENADE, cause))?
            .model
            .clone();
        spawn(world, keys, &model, Item::Grenades(keys.positive(COUNT)? as u32, kind))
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
            .map_err(|cause| keys.entity.origin.problem(cause))?
            .model
            .clone();
        spawn(world, keys, &model, Item::Weapon(name.to_owned()))
    },
    ..HEALTH
};

/// What the class of every file in `assets/items/` shares.
pub const FROM_FILE: Class = Class {
    name: "item_*",
    help: "A pickup.",
    keys: WEAPON.keys,
    spawn: |world, keys| {
        let content = world.level().content.clone();
        let file =
            content.class_file::<ItemFile>(keys.name).expect("the class was made from its file");
        file.check(&content).map_err(|cause| {
            keys.entity.origin.problem(format!("the file of {}: {cause}", keys.name))
        })?;
        spawn(world, keys, file.model(), Item::File(keys.name.to_owned()))
    },
    ..HEALTH
};

/// The name of the key that an entity is, if it is one.
pub fn key_given_by(keys: &Keys) -> Option<String> {
    if keys.class.name == KEY.name { keys.word(NAME) } else { None }
}

#[derive(Serialize, Deserialize)]
enum Item {
    Health(f32),
    Shield,
    Ammo(u32),
    /// How many, and their kind.
    Grenades(u32, #[serde(default)] String),
    /// What the file of this class says.
    File(String),
    Key(String),
    Weapon(String),
}

fn spawn(world: &mut World, keys: &Keys, model: &str, item: Item) -> Result<(), Problem> {
    let bounds = SIZE.at(world.settle(SIZE, keys.position()?));
    let carrier = carrier_under(bounds, world);
    let prop = world.add_prop(keys, item)?;
    prop.bounds = bounds;
    prop.carrier = carrier;
    prop.look = Some(Look::Pickup(model.to_owned()));
    Ok(())
}

/// The moving part of the scene that a pickup lies on, with that part's offset.
fn carrier_under(bounds: Bounds, world: &World) -> Option<(usize, Vec3)> {
    let feet = bounds.centre().with_y(bounds.min.y);
    let part = world.scene().move_body(SIZE, feet, Vec3::ZERO, false, TICK).ground?;
    (part != 0).then(|| (part, world.offsets()[part]))
}

/// Moves a pickup with the brushes that it lies on, and drops it if they go where it cannot follow.
fn follow_carrier(prop: &mut Prop, world: &World) {
    let Some((part, then)) = prop.carrier else { return };
    let Some(&now) = world.offsets().get(part) else { return };
    if now == then {
        return;
    }
    let scene = world.scene();
    // What turns slides from under it.
    let moved = prop.bounds.moved(if world.placement(part).rotation.is_near_identity() {
        now - then
    } else {
        Vec3::ZERO
    });
    let is_carried = now != GONE && !scene.overlaps(moved, Probe::Movement);
    if is_carried {
        prop.bounds = moved;
    }
    if let Some(floor) = scene.floor_below(SIZE, prop.base(), MAX_FALL) {
        prop.bounds = SIZE.at(floor);
    }
    prop.carrier = carrier_under(prop.bounds, world);
}

impl Item {
    /// Gives the item to a player. Returns false if they have no use for it.
    fn give(&self, player: &mut Actor, content: &Content) -> bool {
        let inventory = &mut player.inventory;
        match self {
            Self::Health(_) if player.hp >= player.max_hp => return false,
            Self::Health(points) => player.hp = (player.hp + points).min(player.max_hp),
            Self::Shield if inventory.shield.is_some() => return false,
            Self::Shield => inventory.shield = Some(Shield::full(&content.player)),
            Self::Ammo(rounds) => {
                return inventory
                    .current_mut()
                    .is_some_and(|held| held.restock(&content.weapons[&held.name], *rounds));
            }
            Self::Grenades(count, kind) => return inventory.take_grenades(kind, *count, content),
            Self::File(class) => {
                return content
                    .class_file::<ItemFile>(class)
                    .is_some_and(|file| file.give(player, content));
            }
            Self::Key(name) => {
                inventory.keys.insert(name.clone());
            }
            Self::Weapon(name) => {
                let count_before = inventory.weapons.len();
                let is_taken = inventory.take_weapon(name, content);
                if inventory.weapons.len() > count_before {
                    inventory.draw(count_before, &content.weapons[name]);
                }
                return is_taken;
            }
        }
        true
    }
}

impl Logic for Item {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        follow_carrier(prop, world);
        let content = world.level().content.clone();
        let file =
            if let Self::File(class) = self { content.class_file::<ItemFile>(class) } else { None };
        let npcs = file.filter(|file| file.for_npcs).into_iter().flat_map(|_| world.awake());
        let takers: Vec<_> = world
            .players()
            .chain(npcs)
            .filter(|player| player.bounds().touches(prop.bounds))
            .map(|player| player.id)
            .collect();
        // Another game's armour may stand here as health, and must spring its trap even for a player who is unhurt.
        let is_bait = prop.connections.iter().any(|connection| connection.is_quakes);
        let takes = |id: &EntityId| {
            world.actor_mut(*id).is_some_and(|player| self.give(player, &content) || is_bait)
        };
        if let Some(who) = takers.into_iter().find(takes) {
            prop.is_spent = true;
            world.emit(Event::Cue { who, cue: Cue::Pickup, at: prop.base() });
            if let Self::Key(name) = self {
                world.emit(Event::NoticeAbout {
                    text: "You have the {name} key".to_owned(),
                    name: name.clone(),
                });
            } else if let Some(file) = file.filter(|_| world.is_player(Some(who))) {
                world.emit(Event::Notice(file.name.clone()));
            }
            world.fire(prop, "OnPickup", Some(who));
        }
    }

    fn affordance(&self, prop: &Prop, _: &World, _: &Actor) -> Option<Affordance> {
        let matters = matches!(self, Self::Key(_)) || !prop.connections.is_empty();
        matters.then_some(Affordance::Touch(Vec3::ZERO))
    }
}
