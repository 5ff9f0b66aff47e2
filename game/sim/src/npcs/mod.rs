//! The game's NPCs. They use only the `ai` crate's public interface. To add one, write its
//! controller in a file here and name it in [`controllers`].

mod basic;
mod class;
mod companion;
mod grunt;
mod guard;
mod heavy;
mod sniper;
mod soldier;

use ai::{Catalog, Knowledge, PerceptionEntry, Setup};

pub(crate) use class::{APPEARS, Blueprint, CLASS, arms_of, default_of, size_of};

/// Each makes the class `npc_NAME`. `assets/npcs/NAME.ron` may give it a side, weapons and so on.
pub(crate) fn controllers() -> Catalog {
    let mut catalog = Catalog::default();
    catalog.add_controller::<basic::BasicController>("basic");
    catalog.add_controller::<companion::CompanionController>("companion");
    catalog.add_controller::<grunt::GruntController>("grunt");
    catalog.add_controller::<heavy::HeavyController>("heavy");
    catalog.add_controller::<sniper::SniperController>("sniper");
    catalog
}

/// Adds captions, given by category.
fn add_lines<C: 'static>(setup: &mut Setup<C>, lines: &[(&str, &[&str])]) {
    for (category, texts) in lines {
        for text in *texts {
            setup.add_bark_line(category, text, None);
        }
    }
}

/// The reason for a change of state that a new threat brings.
fn news_of(threat: PerceptionEntry) -> &'static str {
    match threat.source {
        Knowledge::Seen => "saw a hostile",
        Knowledge::Heard => "heard a hostile",
        Knowledge::Hurt => "was hurt by a hostile",
        Knowledge::Told => "was told where a hostile is",
        _ => "guessed where a hostile is",
    }
}

/// A score that rules a place out unless it `is_allowed`.
fn only_if(is_allowed: bool, score: f32) -> f32 {
    if is_allowed { score } else { f32::NEG_INFINITY }
}
