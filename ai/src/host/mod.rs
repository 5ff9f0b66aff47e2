//! The level, as the engine shows it: rays, paths, walkable ground and what bounces off it.

mod flood;
mod grenade;
mod queries;
mod terrain;

pub use flood::{Links, Reached, trail};
pub use grenade::{Blast, Grenade, LiveGrenade};
pub use queries::{Hit, Host, Path};
pub use terrain::Terrain;
