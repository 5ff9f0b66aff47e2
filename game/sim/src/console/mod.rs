//! The console: one language for the keyboard, config files and tests.

mod autopilot;
mod clock;
mod commands;
mod controls;
mod cvars;
mod expect;
mod hands;
mod inspection;
mod loading;
mod packed;
mod past;
mod refresh;
mod route;
mod save;
mod script;
mod session;
mod settings;
mod tally;
mod trace;

pub use clock::Clock;
pub use commands::complete;
pub(crate) use commands::usages;
pub(crate) use cvars::CVARS;
pub use cvars::Cvars;
pub use loading::Loading;
pub use save::SavedGame;
pub use script::{Failure, Progress, Request, Script};
pub use session::{Line, Options, Session};
pub use settings::Settings;
pub use trace::TraceFile;
