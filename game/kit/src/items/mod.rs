//! Pickups, and the weapons of the dead.

mod drops;
mod file;
mod pickups;

use game_sim::{Phase, Registry};

pub use file::ItemFile;
pub use pickups::key_given_by;

/// Adds the pickup classes, and lets players take dropped weapons.
pub fn register(game: &mut Registry) {
    game.entity(pickups::HEALTH);
    game.entity(pickups::SHIELD);
    game.entity(pickups::AMMO);
    game.entity(pickups::GRENADES);
    game.entity(pickups::KEY);
    game.entity(pickups::WEAPON);
    game.class_folder::<ItemFile>("items", pickups::FROM_FILE);
    game.default_grenade("frag");
    game.system(Phase::AfterDamage, drops::pick_up_weapons);
}
