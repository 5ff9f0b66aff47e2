//! When a level lets one NPC sleep.

use serde::{Deserialize, Serialize};

/// How an NPC starts, and what wakes it. "In view" means inside a player's potentially visible set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SleepState {
    /// It starts awake.
    #[default]
    Awake,
    /// Asleep until it has a clear line to a hostile, at any range and whichever way it faces.
    UntilThreat,
    /// Asleep until it is first in view.
    UntilInView,
    /// Asleep until [`AiWorld::wake`](crate::AiWorld::wake), its squad or its radius wakes it.
    UntilWoken,
    /// Asleep whenever it is out of view, even in mid-chase. It keeps its target.
    OutOfView,
    /// Awake until it has first been in view, and then as `OutOfView`.
    OutOfViewOnceSeen,
}

/// When one NPC sleeps and senses. Build it with `..Default::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SleepRules {
    /// How it starts.
    pub state: SleepState,
    /// A player within this many metres wakes it, whatever else holds, and keeps it awake.
    pub wake_radius: f32,
    /// Its waking wakes its squad.
    pub wake_squad: bool,
    /// It stands and senses nothing until a [`Script`](crate::Script) has run on it, or it is hurt.
    pub wait_for_script: bool,
    /// It stands and senses nothing until a player has looked at it, or it is hurt.
    pub wait_till_seen: bool,
    /// Its sight has no limit of range.
    pub long_visibility: bool,
    /// Zones never put it to sleep, and it always thinks at the full rate.
    pub think_outside_pvs: bool,
}
