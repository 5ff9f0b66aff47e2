//! Relays, counters, flags and timers.

mod relays;
mod timer;

use game_sim::Registry;

/// Adds the `logic_*` classes.
pub fn register(game: &mut Registry) {
    game.entity(relays::RELAY);
    game.entity(relays::COUNTER);
    game.entity(relays::FLAG);
    game.entity(timer::TIMER);
}
