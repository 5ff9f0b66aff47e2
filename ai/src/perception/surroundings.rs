//! The truth about the world during one tick. Controllers cannot reach it.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU32;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::body_grid::BodyGrid;
use super::corpses::Corpses;
use super::light::Outage;
use super::noises::NoiseLog;
use crate::api::{
    Body, ChoiceLog, DifficultyStats, EntityId, FactionId, FactionManager, FactionRelationship,
    Settings, Waypoint,
};
use crate::host::{Blast, Host, LiveGrenade};

/// The world during one tick.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub host: &'a dyn Host,
    /// Those that are awake.
    pub bodies: &'a BodyGrid<'a>,
    pub factions: &'a FactionManager,
    pub noises: &'a NoiseLog,
    pub blasts: &'a [Blast],
    pub grenades: &'a [LiveGrenade],
    /// The planning that has been done in this tick, in floods of a few hundred places.
    pub plans_made: &'a AtomicU32,
    pub corpses: &'a Corpses,
    /// Those that ended in the last tick.
    pub calls: &'a [RadioCall],
    /// Those since the last tick.
    pub outages: &'a [Outage],
    pub waypoints: &'a BTreeMap<String, Waypoint>,
    pub settings: Settings,
    /// The numbers of the difficulty that is set.
    pub difficulty: DifficultyStats,
    /// Where choices are recorded, if the world has a journal.
    pub choices: Option<&'a ChoiceLog>,
    pub now: f64,
    /// The tick's length, in seconds.
    pub dt: f32,
}

impl<'a> Surroundings<'a> {
    pub fn body(&self, entity: EntityId) -> Option<&'a Body> {
        self.bodies.get(entity)
    }

    /// Whether a faction is a player's, or friendly with one.
    pub fn is_with_players(&self, faction: FactionId) -> bool {
        self.bodies.players.iter().any(|player| self.factions.are_friends(player.faction, faction))
    }

    pub fn are_hostile(&self, a: FactionId, b: FactionId) -> bool {
        self.factions.relationship(a, b) == FactionRelationship::Hostile
    }
}

/// News of trouble `at` a place, for every friend of the `caller` within `range` metres of where it spoke `from`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RadioCall {
    pub caller: EntityId,
    pub faction: FactionId,
    pub from: Vec3,
    pub range: f32,
    pub at: Vec3,
}
