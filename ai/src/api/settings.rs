//! The options of a whole world.

use serde::{Deserialize, Serialize};

use super::difficulty::Difficulty;

/// What a game's options and console can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// NPCs drop players as targets and take none anew. They still hear them.
    pub notarget: bool,
    /// Every NPC is frozen, timers included.
    pub disabled: bool,
    /// Which zones put NPCs to sleep.
    pub zones: ZoneSleep,
    /// How sharp the players' enemies are.
    pub difficulty: Difficulty,
}

/// Which zones put NPCs to sleep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ZoneSleep {
    /// None.
    Off,
    /// Those that the level has.
    #[default]
    Authored,
    /// The same; but in a level that has none, an NPC sleeps unless it is within 12 m of a player
    /// or in a player's potentially visible set.
    Automatic,
}
