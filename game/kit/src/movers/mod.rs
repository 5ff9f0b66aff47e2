//! Brushes that move: doors, lifts, trains, buttons and walls that break.

mod breakable;
pub(crate) mod button;
mod door;
pub(crate) mod door_classes;
mod doorways;
mod hinge;
mod lift;
mod rotor;
pub(crate) mod slider;
pub(crate) mod train;

use engine_core::Bounds;
use game_sim::{HUMAN, Registry};

pub use door_classes::is_barred_without;
pub use train::LONGEST_ROUTE;

/// Adds the classes of moving brushes, and the map passes that they need.
pub fn register(game: &mut Registry) {
    game.entity(door_classes::DOOR);
    game.entity(door_classes::HINGED);
    game.entity(door_classes::SECRET);
    game.entity(rotor::ROTOR);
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
