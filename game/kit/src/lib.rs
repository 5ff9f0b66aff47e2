//! What most shooters want, by feature. It uses only the public interface of `game-sim`, so any file here can be copied
//! into a game and changed.
//!
//! [`register`] adds it all. A game that wants less calls the `register` of each module that it does want.

pub mod autopilot;
pub mod foreign;
pub mod items;
pub mod logic;
pub mod movers;
pub mod npcs;
pub mod scenery;
pub mod story;
pub mod triggers;
pub mod using;

use game_sim::Registry;

/// Adds the whole kit.
pub fn register(game: &mut Registry) {
    // It gives other games' doors the keys that `movers` then goes by.
    foreign::register(game);
    movers::register(game);
    triggers::register(game);
    story::register(game);
    logic::register(game);
    items::register(game);
    scenery::register(game);
    using::register(game);
    npcs::register(game);
    autopilot::register(game);
}
