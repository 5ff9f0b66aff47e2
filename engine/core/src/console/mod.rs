//! The command language that the console, config files and scripts share, and typed variables.

mod cvar;
mod keys;
mod syntax;

pub use cvar::{Cvar, Setting};
pub use keys::{NAMED_KEYS, is_key_name};
pub use syntax::{Statement, join, parse_line, parse_lines, parse_script};
