//! The parts of the engine that face a person: window, input, renderer, audio and interface.
//! Nothing here knows the rules of any game.

#![allow(clippy::disallowed_methods, reason = "nothing here feeds the simulation")]

pub mod audio;
pub mod desktop;
pub mod render;
pub mod window;

mod adapter;
mod error;
mod graphics;
mod watcher;

pub use error::{GraphicsError, driver_advice};
pub use graphics::Graphics;
pub use watcher::Watcher;
