//! Ending badly: why, and how the player comes to know.

use std::path::Path;

use engine_client::{GraphicsError, desktop};
use engine_core::assets::GameFolder;
use engine_core::{Problem, files, text};
use game_sim::{Failure, Identity};

/// Why the program ends badly.
#[derive(Debug, thiserror::Error)]
pub enum Fatal {
    #[error(transparent)]
    Script(#[from] Failure),
    #[error(transparent)]
    Input(#[from] Problem),
    #[error(transparent)]
    Graphics(#[from] GraphicsError),
    /// With a sentence on what became of the game in play.
    #[error("{0}. {1}")]
    Interrupted(GraphicsError, String),
}

impl Fatal {
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Script(failure) => failure.exit_status(),
            _ => 2,
        }
    }
}

/// Adds a message to `error.log` and shows it, for a player who has no terminal to read it in.
pub fn announce(message: &str, user_dir: Option<&Path>) {
    // The trouble may be in the very file that names the game.
    let identity = GameFolder::locate().and_then(|folder| Identity::read(&folder)).ok();
    let folder = user_dir.map(Path::to_owned).or_else(|| identity.as_ref()?.user_dir());
    let log = match folder {
        Some(folder) => folder.join("error.log"),
        None => std::env::temp_dir().join("sightline-error.log"),
    };
    let earlier = text::read(&log).unwrap_or_default();
    let text = match files::write(&log, format!("{earlier}{message}\n")) {
        Ok(()) => format!("{message}\n\nThis is also in {}", log.display()),
        Err(_) => message.to_owned(),
    };
    desktop::show_error(identity.as_ref().map_or("Error", |identity| &identity.title), &text);
}
