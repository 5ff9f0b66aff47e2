//! Spaces that fire, hurt, throw or teleport, and ladders.

pub(crate) mod touch;
pub(crate) mod volumes;

use game_sim::Registry;

pub use volumes::space_of;

/// Adds the trigger volumes and `func_ladder`.
pub fn register(game: &mut Registry) {
    game.entity(touch::ONCE);
    game.entity(touch::MULTIPLE);
    game.entity(volumes::LADDER);
    game.entity(volumes::HURT);
    game.entity(volumes::PUSH);
    game.entity(volumes::TELEPORT);
    game.map_pass(volumes::mark_teleporters);
}
