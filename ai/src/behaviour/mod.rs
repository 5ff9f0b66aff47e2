//! Controllers, and the state machine that runs one.

mod brain;
mod controller;
mod setup;

pub use brain::{Brain, BuildContext, BuiltBrain, SetupOverrides, build_brain};
pub use controller::NpcController;
pub use setup::{Setup, State};
