//! Relays, counters, flags and timers.

mod glue;
mod timer;

use game_sim::Registry;

/// Adds them to a game.
pub fn register(game: &mut Registry) {
    game.entity(glue::RELAY);
    game.entity(glue::COUNTER);
    game.entity(glue::FLAG);
    game.entity(timer::TIMER);
}
