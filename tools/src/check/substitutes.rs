//! What a map asks for that the game replaces or ignores. Playing the map gives no warning of these.

use std::collections::BTreeMap;

use engine_core::map::{Map, Property};
use engine_core::{Origin, text};
use game_sim::Level;
use game_sim::entity::{ANGLES, Kind, Placed};

use super::{Finding, Severity};

/// Keys that an editor writes on anything, or that are read as the map loads.
const GENERAL_KEYS: [&str; 14] = [
    "!gametype",
    "angle",
    "angles",
    "classname",
    "gametype",
    "gametypefilter",
    "mangle",
    "mapversion",
    "notfree",
    "notsingle",
    "origin",
    "spawnflags",
    "target",
    "targetname",
];
/// The bits of `spawnflags` that choose a difficulty, and Quake's for a game against other players.
const GENERAL_FLAGS: u32 = 256 | 512 | 1024 | 2048;

/// One warning for each kind of thing, where it first happens.
pub fn find(map: &Map, level: &Level) -> impl Iterator<Item = Finding> {
    let mut first_places = BTreeMap::<String, Origin>::new();
    let dropped = map.exported().filter(|entity| level.content.is_dropped(&entity.class()));
    let dropped = dropped
        .map(|entity| (&entity.origin, format!("{} is left out", text::quote(&entity.class()))));
    for (origin, cause) in
        dropped.chain(level.placed.iter().flat_map(|placed| changes(placed, level)))
    {
        first_places.entry(cause).or_insert_with(|| origin.clone());
    }
    first_places.into_iter().map(|(cause, origin)| (Severity::Warning, origin.problem(cause)))
}

fn changes<'a>(placed: &'a Placed, level: &Level) -> Vec<(&'a Origin, String)> {
    let Placed { entity, class, name, .. } = placed;
    let keys = placed.keys();
    let written = text::quote(&entity.class());
    let mut changes = Vec::new();
    if keys.is_stand_in() {
        changes.push((&entity.origin, format!("{written} is played as {name}")));
    }
    let can_tilt =
        class.keys.iter().any(|key| key.name == ANGLES.name) || !placed.bounds.is_empty();
    if keys.is_tilted() && !can_tilt {
        changes.push((
            &entity.origin,
            format!("{written} cannot be tilted: its pitch and roll are ignored"),
        ));
    }
    for Property { key, value, origin } in &entity.properties {
        // An editor's and a compiler's keys start with `_`, and an unknown output has been reported.
        let is_excused = key.starts_with('_')
            || key.starts_with("on")
            || GENERAL_KEYS.contains(&&**key)
            || (&**name, &**key) == ("worldspawn", "message");
        if !is_excused && level.content.check_key(name, key).is_err() {
            changes.push((origin, format!("{} of {written} is ignored", text::quote(key))));
        } else if key == "spawnflags" {
            let declared = class
                .keys
                .iter()
                .flat_map(|key| if let Kind::Flags(bits) = key.kind { bits } else { &[] });
            let known = declared.fold(GENERAL_FLAGS, |all, (bit, _)| all | bit);
            let ignored = text::number(value).map_or(0, |flags| flags as u32 & !known);
            let bits = (0..32).map(|shift| 1_u32 << shift).filter(|bit| ignored & bit != 0);
            changes.extend(
                bits.map(|bit| (origin, format!("spawnflags {bit} of {written} is ignored"))),
            );
        }
    }
    changes
}
