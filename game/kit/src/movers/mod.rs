//! Brushes that move: doors, lifts, trains, buttons and walls that break.

mod breakable;
pub(crate) mod button;
pub(crate) mod door;
mod doorways;
mod lift;
pub(crate) mod slider;
pub(crate) mod train;

use engine_core::Bounds;
use game_sim::{HUMAN, Registry};

pub use door::is_barred_without;
pub use train::LONGEST_ROUTE;

/// Adds the classes of moving brushes, and the map passes that they need.
pub fn register(game: &mut Registry) {
    game.entity(door::DOOR);
    game.entity(door::SECRET);
    game.entity(lift::LIFT);
    game.entity(train::TRAIN);
    game.entity(button::BUTTON);
    game.entity(breakable::BREAKABLE);
    game.map_pass(doorways::find_decks);
    game.map_pass(doorways::join_leaves);
    game.map_pass(train::mark_tracks);
}

/// Whether there is room to stand on brushes, as there is not on a door's edge.
pub fn is_floor(bounds: Bounds) -> bool {
    bounds.size().x.min(bounds.size().z) >= 2.0 * HUMAN.radius
}
