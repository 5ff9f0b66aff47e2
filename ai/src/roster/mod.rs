//! The NPCs of one world, and which of them are awake.

mod npcs;
mod sleep;

pub use npcs::{Agent, NpcKind, Roster};
