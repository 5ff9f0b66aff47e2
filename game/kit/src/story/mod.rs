//! Objectives, checkpoints, exits, scripted scenes and encounters.

mod encounters;
pub(crate) mod progress;
mod sequence;
mod speech;

use game_sim::Registry;

/// Adds the classes for objectives, checkpoints, exits, scripted scenes and encounters.
pub fn register(game: &mut Registry) {
    game.entity(progress::CHANGE_LEVEL);
    game.entity(progress::OBJECTIVE);
    game.entity(progress::CHECKPOINT);
    game.entity(progress::FAILURE);
    game.entity(speech::SPEECH);
    game.entity(sequence::SEQUENCE);
    game.entity(encounters::ENCOUNTER);
    game.entity(encounters::SPAWN_POINT);
}
