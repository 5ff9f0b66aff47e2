//! The game's NPCs. They use only the `ai` crate's public interface. To add one, write its
//! controller in a file here and put its class in [`CLASSES`].

mod companion;
mod grunt;

use ai::NpcController;
use engine_core::Problem;

use crate::World;
use crate::entities::{ANGLE, Class, Form, Key, Keys, ORIGIN, TARGET, TARGETNAME};

pub(crate) const CLASSES: &[Class] = &[
    npc::<grunt::GruntController>(
        "npc_grunt",
        "A hostile soldier that fights as part of a squad.",
        &keys("grunts", ""),
    ),
    npc::<companion::CompanionController>(
        "npc_companion",
        "Follows the player and fights beside them.",
        &keys("rebels", "player_squad"),
    ),
];

pub(crate) const FACTION: Key =
    Key { name: "faction", default: "", help: "player, grunts or rebels" };
pub(crate) const SQUAD: Key = Key {
    name: "squad",
    default: "",
    help: "its squad's name, or none; if empty, it joins those near it",
};
pub(crate) const WEAPON: Key =
    Key { name: "weapon", default: "smg", help: "a file of assets/weapons, or none" };

/// An NPC's keys, with its class's own faction and squad as the defaults.
const fn keys(faction: &'static str, squad: &'static str) -> [Key; 7] {
    let target = Key { help: "the name of what its death triggers", ..TARGET };
    [
        ORIGIN,
        ANGLE,
        TARGETNAME,
        target,
        Key { default: faction, ..FACTION },
        Key { default: squad, ..SQUAD },
        WEAPON,
    ]
}

const fn npc<C: NpcController + Default>(
    name: &'static str,
    help: &'static str,
    keys: &'static [Key],
) -> Class {
    Class { name, help, form: Form::Point, keys, spawn: spawn::<C> }
}

fn spawn<C: NpcController + Default>(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    world.spawn_npc(keys, C::default())
}
