//! Tracks the players, to find the sleepers that might need waking.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::index::{SleeperIndex, WakeKey};
use super::zone::Zone;
use crate::api::{EntityId, FactionId, ZoneSleep};
use crate::perception::Surroundings;

/// Seconds between checks of one actor: whether it should sleep, and whom it might wake.
const CHECK_INTERVAL: f64 = 0.1;

/// The zones, where the players are, and which NPCs are due a sleep check.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct WakeTracker {
    pub zones: BTreeMap<String, Zone>,
    pub active: BTreeSet<String>,
    /// NPCs to look at in the next tick.
    pub due: BTreeSet<EntityId>,
    /// The setting that the sleepers were filed by; `None` if the zones have changed since.
    pub filed_by: Option<ZoneSleep>,
    players: BTreeMap<EntityId, PlayerLocation>,
}

/// Where a player last was in any cell, and in any zone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct PlayerLocation {
    eye: Option<Vec3>,
    zones: Vec<String>,
}

/// Whether this entity is checked in this tick. The checks are spread out by id.
pub fn is_check_due(entity: EntityId, around: &Surroundings) -> bool {
    let phase = around.now / CHECK_INTERVAL + f64::from(entity.0 % 6) / 6.0;
    phase.fract() < f64::from(around.dt) / CHECK_INTERVAL
}

impl WakeTracker {
    pub fn zones_at(&self, feet: Vec3) -> impl Iterator<Item = &String> {
        self.zones.iter().filter(move |(_, zone)| zone.holds(feet)).map(|(name, _)| name)
    }

    /// The cell that each player sees from. One who has never been in any sees all.
    pub fn viewpoints(&self, around: &Surroundings) -> Vec<Option<u32>> {
        self.players.values().map(|player| around.host.cell(player.eye?)).collect()
    }

    /// Follows the players, and adds to `due` each sleeper that might now have cause to wake.
    pub fn update(&mut self, index: &SleeperIndex, around: &Surroundings) {
        let host = around.host;
        let seen_from = self.viewpoints(around);
        self.follow_players(index, around);
        for from in self.viewpoints(around).into_iter().filter(|cell| !seen_from.contains(cell)) {
            self.due.extend(index.matching(WakeKey::View(0), |key| {
                matches!(key, WakeKey::View(cell) if from.is_none_or(|from| host.is_potentially_visible(from, *cell)))
            }));
        }
        if index.is_empty() {
            return;
        }
        for body in around.bodies.all().filter(|body| is_check_due(body.entity, around)) {
            self.due.extend(index.matching(WakeKey::Threat(FactionId::default(), None), |key| {
                let WakeKey::Threat(side, cell) = *key else { return false };
                let cells = || cell.zip(host.cell(body.eye()));
                around.are_hostile(side, body.faction)
                    && cells().is_none_or(|(to, from)| host.is_potentially_visible(from, to))
            }));
            if body.is_player {
                let own = host.cell(body.eye());
                self.due.extend(index.near(body.position, |cell| {
                    own.is_none_or(|own| host.is_potentially_visible(own, cell))
                }));
            }
        }
    }

    fn follow_players(&mut self, index: &SleeperIndex, around: &Surroundings) {
        let players = &around.bodies.players;
        // When the last one dies, the level stays as they saw it.
        self.players.retain(|entity, _| players.is_empty() || around.body(*entity).is_some());
        for player in players {
            let zones: Vec<String> = self.zones_at(player.position).cloned().collect();
            let known = self.players.entry(player.entity).or_default();
            known.eye = around.host.cell(player.eye()).map(|_| player.eye()).or(known.eye);
            if !zones.is_empty() {
                known.zones = zones;
            }
        }
        let held = || self.players.values().flat_map(|player| &player.zones);
        let listed = held().filter_map(|name| self.zones.get(name)).flat_map(|zone| &zone.adjacent);
        let active: BTreeSet<String> = held().chain(listed).cloned().collect();
        for name in active.difference(&self.active) {
            self.due.extend(index.get(&WakeKey::Zone(name.clone())));
        }
        self.active = active;
    }
}
