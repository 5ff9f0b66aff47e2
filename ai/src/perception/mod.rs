//! Sight, hearing and memory: the only code that turns a hostile's true position into a belief.

mod body_grid;
mod corpses;
mod hearing;
mod memory;
mod noises;
mod observer;
mod senses;
mod sight;
mod surroundings;

pub use body_grid::{BodyGrid, GridEntry};
pub use corpses::Corpses;
pub use memory::{Knowledge, Memory, PerceptionEntry};
pub use noises::NoiseLog;
pub use observer::Observer;
pub use senses::{SenseFilter, Senses};
pub use sight::seconds_to_notice;
pub use surroundings::Surroundings;
