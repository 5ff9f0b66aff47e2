//! Every kind of NPC that a game has, and the files that describe them.

mod archetype;
mod factions;
mod overrides;
mod registry;

pub use archetype::Archetype;
pub use registry::Catalog;
