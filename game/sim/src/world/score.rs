//! How well the players have done.

use ai::{EntityId, FactionRelationship};
use serde::{Deserialize, Serialize};

use super::World;
use super::wounds::Wound;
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
    /// Those that struck an enemy, with any pellet.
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

    pub(super) fn score_shot(&mut self, who: EntityId, wounds: &[Wound]) {
        let is_hit = wounds.iter().any(|it| self.is_to_players_credit(who, it.victim));
        let Score { shots, hits, .. } = self.state.score;
        self.state.score.shots = shots.saturating_add(self.is_player(Some(who)).into());
        self.state.score.hits = hits.saturating_add(is_hit.into());
    }

    pub(super) fn score_death(&mut self, victim: EntityId, by: Option<EntityId>) {
        let is_kill = by.is_some_and(|it| self.is_to_players_credit(it, victim));
        self.state.score.kills = self.state.score.kills.saturating_add(is_kill.into());
    }

    fn is_to_players_credit(&self, attacker: EntityId, victim: EntityId) -> bool {
        let pair = self.actor(attacker).zip(self.actor(victim));
        pair.is_some_and(|(attacker, victim)| {
            attacker.is_player() && self.are_enemies(attacker, victim)
        })
    }
}
