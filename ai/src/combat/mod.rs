//! Aiming, lines of fire and grenade throws.

mod gunner;
mod line_of_fire;
mod throw;

pub use gunner::Gunner;
pub use line_of_fire::{endangers_friend, has_shot};
pub use throw::Throw;
