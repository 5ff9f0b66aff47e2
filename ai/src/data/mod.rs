//! NPCs as data: the catalog, and the files that fill it.

mod archetype;
mod catalog;
mod factions;
mod overrides;
mod source;

pub use archetype::Archetype;
pub use catalog::Catalog;
pub use source::parse_ron;
pub(crate) use source::{Amount, Name, Source};
