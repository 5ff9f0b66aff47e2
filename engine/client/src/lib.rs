//! The parts of the engine that face a person: window, input, renderer, audio and interface.
//! Nothing here knows the rules of any game.

pub mod audio;
pub mod render;
pub mod window;

mod gamepad;
mod graphics;
mod keys;
mod watcher;

pub use graphics::{Graphics, GraphicsError};
pub use watcher::Watcher;
