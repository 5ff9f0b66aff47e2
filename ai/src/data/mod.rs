//! Reading RON files, and describing their fields.

mod encounter;
mod source;

pub use encounter::{Completion, EncounterFile, EntryFile, Music, Orders, RulesFile, WaveFile};
pub use source::{Amount, Name, Source, parse_ron};
