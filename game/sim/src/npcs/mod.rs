//! The game's NPCs. They use only the `ai` crate's public interface. To add one, write its
//! controller in a file here and name it in [`controllers`].

mod basic;
mod companion;
mod grunt;
mod guard;

use ai::{Catalog, Setup};

use crate::World;
use crate::entities::{ANGLE, Class, Form, Key, ORIGIN, TARGET, TARGETNAME};

/// Each makes the class `npc_NAME`. `assets/npcs/NAME.ron` may give it a side, weapons and so on.
pub(crate) fn controllers() -> Catalog {
    let mut catalog = Catalog::default();
    catalog.add_controller::<basic::BasicController>("basic");
    catalog.add_controller::<companion::CompanionController>("companion");
    catalog.add_controller::<grunt::GruntController>("grunt");
    catalog
}

/// What every NPC's class shares. Each also takes any number of its definition as a key.
pub(crate) const CLASS: Class = Class {
    name: "npc_*",
    help: "An NPC.",
    form: Form::Point,
    keys: &[ORIGIN, ANGLE, TARGETNAME, DEATH_TARGET, FACTION, SQUAD, WEAPON],
    spawn: World::spawn_npc,
    restore: None,
};

const DEATH_TARGET: Key = Key { help: "the name of what its death triggers", ..TARGET };
pub(crate) const FACTION: Key =
    Key { name: "faction", default: "", help: "player, grunts, rebels, or one from factions.ron" };
pub(crate) const SQUAD: Key = Key {
    name: "squad",
    default: "",
    help: "its squad's name, or none; if empty, it joins those near it",
};
pub(crate) const WEAPON: Key = Key {
    name: "weapon",
    default: "",
    help: "files of assets/weapons, the first in hand; or none",
};

/// Adds captions, given by category.
fn add_lines<C: 'static>(setup: &mut Setup<C>, lines: &[(&str, &[&str])]) {
    for (category, texts) in lines {
        for text in *texts {
            setup.add_bark_line(category, text, None);
        }
    }
}
