//! The parts of the engine that face a person: window, input, renderer, audio and interface.
//! Nothing here knows the rules of any game.

pub mod audio;
pub mod desktop;
pub mod render;
pub mod window;

mod adapter;
mod graphics;
mod watcher;

pub use adapter::driver_advice;
pub use graphics::{Graphics, GraphicsError};
pub use watcher::Watcher;
