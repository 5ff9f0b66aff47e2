//! The whole game, with no window.

mod damaged;
mod draws;
