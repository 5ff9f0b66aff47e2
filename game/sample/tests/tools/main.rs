//! The tools, run on the sample game.

mod architecture;
mod cli;
mod damaged;
mod fork;
mod new;
mod serve;
mod trials;
