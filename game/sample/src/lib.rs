//! The sample game. Its levels, NPCs and weapons are in `maps/` and `assets/`, and the rest, but for survival, is the kit.

pub mod survival;

use game_sim::Registry;

/// Says what the game is made of. A fork adds its own entities, NPCs and rules here.
pub fn register(game: &mut Registry) {
    game_kit::register(game);
    game.default_weapon("smg");
    survival::register(game);
}
