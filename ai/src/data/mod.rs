//! Reading RON files, and describing their fields.

mod encounter;
mod reference;
mod source;

pub use encounter::{
    Completion, EncounterFile, EntryFile, Music, Orders, ReinforcementsFile, RulesFile, WaveFile,
};
pub(crate) use reference::documented;
pub use reference::{Documented, ReferenceRow, ReferenceSection};
pub use source::{Amount, Name, Source, parse_ron};
