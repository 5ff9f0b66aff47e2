//! The handle that a controller acts through, with a file of methods for each subject.

mod beliefs;
mod choice;
mod combat;
mod handle;
mod light;
mod movement;
mod social;
mod speech;
mod spots;

pub use choice::{AsCandidate, ChoiceRecorder};
pub use combat::Target;
pub use handle::Npc;
pub use spots::Spot;
