//! Soldiers and companions. They use only the `ai` crate's public interface.

mod basic;
mod companion;
mod grunt;
mod guard;
mod heavy;
mod lines;
mod rounds;
mod sniper;
mod soldier;

use ai::{Knowledge, PerceptionEntry, Setup};
use game_sim::Registry;

/// Adds `npc_basic`, `npc_companion`, `npc_grunt`, `npc_heavy` and `npc_sniper`.
pub fn register(game: &mut Registry) {
    game.default_model("models/grunt.glb");
    game.controller::<basic::BasicController>("basic");
    game.controller::<companion::CompanionController>("companion");
    game.controller::<grunt::GruntController>("grunt");
    game.controller::<heavy::HeavyController>("heavy");
    game.controller::<sniper::SniperController>("sniper");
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
fn reason_for(threat: PerceptionEntry) -> &'static str {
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
