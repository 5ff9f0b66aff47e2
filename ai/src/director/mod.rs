//! Encounters: waves of NPCs from a data file.

mod encounter;
mod manager;
mod placement;
mod reader;
mod stuck;

pub use manager::Director;
pub use reader::{EncounterReader, Vet};
