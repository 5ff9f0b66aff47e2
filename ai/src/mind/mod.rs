//! One NPC's saved state, apart from its controller's own fields.

mod act;
mod duty;
mod mood;
mod perceive;
mod sleep;
mod state;
mod tactics;
mod tree;

pub use duty::{Hunt, MoveOrder, RunningScript};
pub use mood::Mood;
pub use perceive::SenseResults;
pub use sleep::SleepingBody;
pub use state::{Call, Mind, Notification};
pub use tactics::{BreachJob, CoverState, CoverStatus, Searcher, Stalemate};
pub use tree::{Blackboard, StepState, TreeState};
