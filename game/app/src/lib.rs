//! Shows a game, and passes a person's input to it. A game's `main` builds an [`App`].

#![allow(clippy::disallowed_methods, reason = "nothing here feeds the simulation")]

mod app;
mod bench;
mod canvas;
mod extensions;
mod fatal;
mod game;
mod offscreen;
mod sound_bank;
#[cfg(all(test, feature = "sample-tests"))]
mod tests;
mod ui;
mod view;
mod windowed;

pub use app::App;
pub use canvas::{Canvas, Palette};
/// The library that the HUD is painted with.
pub use egui;
pub use engine_core::files::BuiltIn;
pub use extensions::{Drawing, Hud, MenuItem, MenuPage};

/// An allocator for a game's program. It keeps each NPC's small allocations together, which takes about a twelfth off a great
/// battle's tick.
pub use mimalloc::MiMalloc;
