//! The game that the tools work on.

use std::process::Command;
use std::sync::OnceLock;

use engine_core::Problem;
use engine_core::assets::GameFolder;
use game_sim::{Content, Registry};

/// One run of the tools has one game, which each of them needs.
pub static GAME: OnceLock<Game> = OnceLock::new();

pub struct Game {
    pub registry: Registry,
    /// The cargo package's name, which is also that of the game's program.
    pub package: &'static str,
    pub version: &'static str,
}

pub fn game() -> &'static Game {
    GAME.get().expect("`run` sets the game")
}

pub fn load_content() -> Result<Content, Problem> {
    game().registry.load_content(GameFolder::locate()?)
}

/// The cargo that started this program, or else the one on the path.
pub fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

pub fn print(text: String) {
    game_sim::Line { text, is_warning: false }.print();
}
