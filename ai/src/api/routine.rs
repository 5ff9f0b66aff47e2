//! The routines and scripts that a level can give an NPC.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::definition::SpeedPreset;

/// What an NPC does, in place of its controller's own walks, while it is in its initial state with
/// no threat and no noise in mind. It takes it up again after each fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Routine {
    /// Stands at its [home](crate::Npc::home).
    Post,
    /// Strolls around it.
    Wander,
    /// Walks to the [`Waypoint`] of this name, and on from there.
    Patrol(String),
}

/// A corner of a patrol's route. Build it with `..Default::default()`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Waypoint {
    /// On or near the ground.
    pub position: Vec3,
    /// Seconds to stand there.
    pub pause: f32,
    /// The direction to face meanwhile.
    pub facing: Option<Vec3>,
    /// The name of the next. With none, the NPC stays.
    pub next: Option<String>,
}

/// A scene for one NPC. Meanwhile it is in the state `script`, and neither senses nor thinks; a
/// wound cuts it short. Build it with `..Default::default()`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Script {
    /// Where it goes first, or as near as it can. One that cannot move plays it where it is.
    pub position: Option<Vec3>,
    /// How fast.
    pub speed: SpeedPreset,
    /// The direction that it then turns to.
    pub facing: Option<Vec3>,
    /// What it then says, as a bark of the category `script`.
    pub line: Option<String>,
    /// The recording of that line.
    pub audio: Option<String>,
    /// Seconds that it stays, for the engine to play a clip in.
    pub duration: f32,
}
