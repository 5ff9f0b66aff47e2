//! The types of damage that need no file to name them. A weapon, a grenade or a map may name any other.

use std::collections::BTreeMap;

/// From a weapon whose file names no type.
pub const BULLET: &str = "bullet";
/// From a barrel, or a grenade whose file names no type.
pub const BLAST: &str = "blast";
/// From a fist.
pub const MELEE: &str = "melee";
/// From the level: lava, a trigger, a train.
pub const HAZARD: &str = "hazard";
/// In a table of resistances, any type that is not listed.
pub const ALL: &str = "all";

/// What is left of some damage after a table of resistances.
pub(crate) fn share_taken(resistances: &BTreeMap<String, f32>, kind: &str) -> f32 {
    let find =
        |kind: &str| resistances.iter().find(|(listed, _)| listed.eq_ignore_ascii_case(kind));
    1.0 - find(kind).or(find(ALL)).map_or(0.0, |(_, share)| share.min(1.0))
}
