//! Aiming, lines of fire and grenade throws.

mod gunner;
mod line_of_fire;
mod projectile;
mod throw;

pub use gunner::Gunner;
pub use line_of_fire::{endangers_friend, has_shot};
pub use projectile::{BLAST_MARGIN, lead};
pub use throw::Throw;
