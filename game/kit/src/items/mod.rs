//! Pickups, and the weapons of the dead.

mod drops;
mod pickups;

use game_sim::{Phase, Registry};

pub use pickups::key_given_by;

/// Adds the pickup classes, and lets players take dropped weapons.
pub fn register(game: &mut Registry) {
    game.entity(pickups::HEALTH);
    game.entity(pickups::SHIELD);
    game.entity(pickups::AMMO);
    game.entity(pickups::GRENADES);
    game.entity(pickups::KEY);
    game.entity(pickups::WEAPON);
    game.system(Phase::AfterDamage, drops::pick_up_weapons);
}
