//! Sight, hearing and memory: the only code that turns a hostile's true position into a belief.

mod alertness;
mod body_grid;
mod corpses;
mod dangers;
mod hearing;
mod light;
mod memory;
mod noises;
mod observer;
mod senses;
mod sight;
mod surroundings;

pub use alertness::{Alertness, Evidence};
pub use body_grid::{BodyGrid, GridEntry};
pub use corpses::{Corpse, Corpses};
pub use dangers::{DANGER_RADIUS, Danger};
pub use light::{DIM, Outage, TORCH_EDGE, TORCH_RANGE, WELL_LIT, visibility_in};
pub use memory::{Knowledge, Memory, PerceptionEntry};
pub use noises::NoiseLog;
pub use observer::{Observer, Ranges};
pub use senses::{SenseFilter, Senses};
pub use sight::seconds_to_notice;
pub use surroundings::{RadioCall, Surroundings};
