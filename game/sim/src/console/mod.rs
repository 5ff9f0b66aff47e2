//! The console: one language for the keyboard, config files and tests.

mod clock;
mod commands;
mod controls;
mod cvars;
mod expect;
mod save;
mod script;
mod session;
mod tally;
mod trace;

pub use clock::Clock;
pub use commands::complete;
pub use cvars::Cvars;
pub use script::{Failure, Progress, Request, Script};
pub use session::{Line, Options, Session};
pub use trace::TraceFile;
