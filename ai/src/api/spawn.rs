//! Where encounters may spawn NPCs, and the spawns that they ask for.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::body::EntityId;
use super::definition::Bounds;
use crate::data::Orders;

/// A place where encounters may spawn NPCs. Build it with `..Default::default()`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SpawnPoint {
    /// Words with dots between. An entry's `at: "yard"` matches `yard` and `yard.scaffold`.
    pub tag: String,
    /// On the ground.
    pub position: Vec3,
    /// The direction to face.
    pub facing: Vec3,
}

/// An NPC that an encounter wants. The engine makes it before the next tick, and then calls
/// [`AiWorld::enlist`](crate::AiWorld::enlist).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spawn {
    /// As the file has it, in lower case.
    pub class: String,
    /// The entry's `keys`, for the engine to read.
    pub keys: BTreeMap<String, String>,
    /// Where its feet go.
    pub position: Vec3,
    /// The direction that it faces.
    pub facing: Vec3,
    /// The id of the encounter; `None` for the level's reinforcements.
    pub encounter: Option<EntityId>,
    pub(crate) entry: SpawnEntry,
    /// The index of its wave; `None` for a patrol.
    pub(crate) wave: Option<usize>,
}

/// One entry of an encounter file, after it has been checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SpawnEntry {
    pub class: String,
    pub count: u32,
    pub per_player: f32,
    pub at: String,
    pub squad: Option<String>,
    pub keys: BTreeMap<String, String>,
    pub orders: Option<Orders>,
    pub route: Option<String>,
    pub bounds: Bounds,
}
