//! A squad's plan for a doorway that a threat may be waiting beside.

use std::collections::BTreeSet;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::EntityId;

/// Times are on the clock of [`Npc::now`](crate::Npc::now).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Breach {
    /// The middle of the doorway, and the level direction in.
    pub door: Vec3,
    pub inward: Vec3,
    /// Whether friends have died there.
    pub is_deadly: bool,
    pub began: f64,
    pub ends: f64,
    /// When they all run in, once that is settled.
    pub goes: Option<f64>,
    /// Those who have a job, and those of them who are in place.
    pub members: BTreeSet<EntityId>,
    pub ready: BTreeSet<EntityId>,
    /// How many have been given a grenade to throw, and another way in.
    pub throwers: u8,
    pub flankers: u8,
}

impl Breach {
    /// How far beyond the doorway a point is, in metres.
    pub fn depth(&self, point: Vec3) -> f32 {
        (point - self.door).dot(self.inward)
    }
}
