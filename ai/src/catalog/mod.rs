//! Every kind of NPC that a game has, and the files that describe them.

mod archetype;
mod difficulty;
mod factions;
mod overrides;
mod reference;
mod registry;

pub use archetype::Archetype;
pub use registry::Catalog;
