//! How well the players have done.

use ai::{EntityId, FactionRelationship};
use serde::{Deserialize, Serialize};

use super::World;
use super::damage::Hit;
use crate::actor::Actor;

/// The players' record in one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Score {
    /// The enemies that they have killed.
    pub kills: u32,
    /// How often `alarm` has been published.
    pub alarms: u32,
    /// The shots that they have fired.
    pub shots: u32,
    /// The shots that struck an enemy, with any pellet.
    pub hits: u32,
    /// The tick in which they reached an exit that leads to no other map.
    pub finished: Option<u64>,
}

impl World {
    /// The players' record so far.
    pub fn score(&self) -> Score {
        self.state.score
    }

    /// Whether two actors' factions are hostile.
    pub fn are_enemies(&self, one: &Actor, other: &Actor) -> bool {
        self.ai.factions.relationship(one.faction, other.faction) == FactionRelationship::Hostile
    }
}

/// Counts a shot, if it is a player's.
pub(super) fn count_shot(world: &mut World, who: EntityId) {
    world.state.score.shots =
        world.state.score.shots.saturating_add(world.is_player(Some(who)).into());
}

/// Counts a player's shot as a hit, if any of its `hits` is on an enemy.
pub(super) fn count_hit(world: &mut World, who: EntityId, hits: &[Hit]) {
    let is_hit = hits.iter().any(|hit| is_player_on_enemy(world, who, hit.victim));
    world.state.score.hits = world.state.score.hits.saturating_add(is_hit.into());
}

pub(super) fn count_death(world: &mut World, victim: EntityId, by: Option<EntityId>) {
    let is_kill = by.is_some_and(|attacker| is_player_on_enemy(world, attacker, victim));
    world.state.score.kills = world.state.score.kills.saturating_add(is_kill.into());
}

fn is_player_on_enemy(world: &World, attacker: EntityId, victim: EntityId) -> bool {
    let pair = world.actor(attacker).zip(world.actor(victim));
    pair.is_some_and(|(attacker, victim)| {
        attacker.is_player() && world.are_enemies(attacker, victim)
    })
}
