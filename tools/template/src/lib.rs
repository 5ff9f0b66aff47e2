//! What the game is made of.

pub mod coin;
mod lookout;

use game_sim::Registry;

/// The game and its tools both start here.
pub fn register(game: &mut Registry) {
    game_kit::register(game);
    game.default_weapon("smg");
    game.entity(coin::COIN);
    game.actor_component::<coin::Purse>("purse");
    game.controller::<lookout::Lookout>("lookout");
}
