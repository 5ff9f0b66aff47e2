//! Giving other games' entities the keys with which our classes do what their authors meant.

use std::collections::{BTreeMap, BTreeSet};

use engine_core::map::Entity;
use engine_core::{Problem, text};
use game_sim::entity::{Layout, Placed, TARGET, TARGETNAME};
use game_sim::{Class, Registry};

use crate::items::key_given_by;
use crate::movers::door_classes as door;
use crate::triggers::{touch, volumes};

/// Lets a game play maps that were made for Quake and its heirs.
pub fn register(game: &mut Registry) {
    game.map_pass(adapt);
}

/// Adapts a map's entities, and warns of each door that could never have opened.
fn adapt(Layout { placed, warnings, .. }: &mut Layout) {
    for entity in placed.iter_mut().filter(|entity| entity.keys().is_stand_in()) {
        translate(entity);
    }
    merge_effects(placed);
    let keys = BTreeSet::from_iter(placed.iter().filter_map(|entity| key_given_by(&entity.keys())));
    let doors = placed.iter_mut().filter(|entity| entity.name == door::DOOR.name);
    warnings.extend(doors.flat_map(|door| forget_missing_keys(door, &keys)));
}

fn translate(placed: &mut Placed) {
    let class = placed.entity.class();
    let (key, value) = match class.as_str() {
        "item_key2" => ("key", "gold".to_owned()),
        "item_sigil" => ("key", "rune".to_owned()),
        "target_delay" => ("delay", placed.entity.get("wait").unwrap_or("1").to_owned()),
        "trigger_secret" => ("message", "You found a secret area!".to_owned()),
        "trigger_always" => ("auto", "1".to_owned()),
        _ => match class.strip_prefix("key_") {
            Some(name) => ("key", name.trim_end_matches("_key").replace('_', " ")),
            None => return,
        },
    };
    if placed.entity.get(key).is_none() {
        placed.set(key, value);
    }
}

/// In Quake 3, a plain trigger may leave it to its target to kill, teleport or throw whoever is inside.
fn merge_effects(placed: &mut [Placed]) {
    let named =
        |entity: &Placed| Some((entity.keys().word(TARGETNAME)?, effect_of(&entity.entity)?));
    let effects: BTreeMap<_, _> = placed.iter().filter_map(named).collect();
    for trigger in placed.iter_mut().filter(|entity| entity.name == touch::MULTIPLE.name) {
        if let Some((class, keys)) = trigger.keys().word(TARGET).and_then(|name| effects.get(&name))
        {
            trigger.class = class.info();
            trigger.name = class.name.to_owned();
            trigger.entity.properties.clear();
            for (key, value) in keys {
                trigger.set(key, value.clone());
            }
        }
    }
}

/// The class of volume that has the effect of a Quake 3 `target_*` entity, with its keys.
fn effect_of(target: &Entity) -> Option<(&'static Class, Vec<(&'static str, String)>)> {
    // Its speed is in units a second, and a push's is in tens of those.
    let speed =
        target.get("speed").and_then(|written| text::number(written).ok()).unwrap_or(1000.0) / 10.0;
    let (class, own) = match target.class().as_str() {
        "target_kill" => (&volumes::HURT, Some(("dmg", "10000".to_owned()))),
        "target_push" => (&volumes::PUSH, Some(("speed", speed.to_string()))),
        "target_teleporter" => (&volumes::TELEPORT, None),
        _ => return None,
    };
    let kept = ["classname", "target", "angle", "angles"].into_iter();
    let kept = kept.filter_map(|key| Some((key, target.get(key)?.to_owned())));
    Some((class, kept.chain(own).collect()))
}

/// Clears a door's flags for keys that the map lacks. The flags by which Quake asks for a key mean other things
/// in Quake 2 and Half-Life.
fn forget_missing_keys(door: &mut Placed, keys: &BTreeSet<String>) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for (bit, name) in door::KEY_FLAGS.into_iter().filter(|(_, name)| !keys.contains(*name)) {
        let flags = door.keys().number(door::FLAGS).map_or(0, |flags| flags as u32);
        if flags & bit != 0 {
            let cause = format!("{bit} asks for the {name} key, which the map lacks: ignored");
            warnings.push(door.keys().problem(door::FLAGS, cause));
            door.set(door::FLAGS.name, (flags ^ bit).to_string());
        }
    }
    warnings
}
