//! Pickups, and the weapons of the dead.

mod drops;
mod pickups;

use game_sim::{Phase, Registry};

pub use pickups::key_given_by;

/// Adds them to a game.
pub fn register(game: &mut Registry) {
    game.entity(pickups::HEALTH);
    game.entity(pickups::SHIELD);
    game.entity(pickups::AMMO);
    game.entity(pickups::GRENADES);
    game.entity(pickups::KEY);
    game.entity(pickups::WEAPON);
    game.system(Phase::AfterDamage, drops::gather);
}
