//! The console: one language for the keyboard, config files and tests; and the commands that every game has.

mod coop;
mod debug;
mod help;
mod player;
mod quantities;
mod script;
mod settings;
mod shell;
mod spawn;
mod table;
mod time;
mod weapons;

pub use help::complete;
pub(crate) use quantities::QUANTITIES;
pub use script::{Progress, Script};
pub use settings::Settings;
pub(crate) use table::{RECORDED_COMMANDS, UNRECORDED_COMMANDS};
