//! The waking side: where the players are, and which sleepers that calls for a look at.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::index::{SleeperIndex, WakeKey};
use super::zone::Zone;
use crate::api::{EntityId, FactionId, ZoneSleep};
use crate::perception::Surroundings;

/// Seconds between looks at one NPC that is awake, and between looks for lines to sleepers.
const BEAT: f64 = 0.1;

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

/// Whether it is this entity's turn in this tick.
pub fn is_on_beat(entity: EntityId, around: &Surroundings) -> bool {
    let phase = around.now / BEAT + f64::from(entity.0 % 6) / 6.0;
    phase.fract() < f64::from(around.dt) / BEAT
}

impl WakeTracker {
    pub fn zones_at(&self, feet: Vec3) -> impl Iterator<Item = &String> {
        self.zones.iter().filter(move |(_, zone)| zone.holds(feet)).map(|(name, _)| name)
    }

    /// The cell that each player sees from. One who has never been in any sees all.
    pub fn viewpoints(&self, around: &Surroundings) -> Vec<Option<u32>> {
        self.players.values().map(|it| around.host.cell(it.eye?)).collect()
    }

    /// Follows the players, and adds to `due` each sleeper that might now have cause to wake.
    pub fn update(&mut self, index: &SleeperIndex, around: &Surroundings) {
        let (host, seen_from) = (around.host, self.viewpoints(around));
        self.follow_players(index, around);
        for from in self.viewpoints(around).into_iter().filter(|it| !seen_from.contains(it)) {
            self.due.extend(index.matching(WakeKey::View(0), |key| {
                matches!(key, WakeKey::View(cell) if from.is_none_or(|it| host.is_potentially_visible(it, *cell)))
            }));
        }
        let bodies = around.bodies.all().take_while(|_| !index.is_empty());
        for body in bodies.filter(|it| is_on_beat(it.entity, around)) {
            self.due.extend(index.matching(WakeKey::Threat(FactionId::default(), None), |key| {
                let WakeKey::Threat(side, cell) = *key else { return false };
                let cells = || cell.zip(host.cell(body.eye()));
                around.are_hostile(side, body.faction)
                    && cells().is_none_or(|(to, from)| host.is_potentially_visible(from, to))
            }));
            if body.is_player {
                let own = host.cell(body.eye());
                self.due.extend(index.near(body.position, |cell| {
                    own.is_none_or(|it| host.is_potentially_visible(it, cell))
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
        let held = || self.players.values().flat_map(|it| &it.zones);
        let listed = held().filter_map(|name| self.zones.get(name)).flat_map(|it| &it.adjacent);
        let active: BTreeSet<String> = held().chain(listed).cloned().collect();
        for name in active.difference(&self.active) {
            self.due.extend(index.get(&WakeKey::Zone(name.clone())));
        }
        self.active = active;
    }
}
