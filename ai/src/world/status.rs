//! What the engine can ask about one NPC.

use std::sync::Arc;

use super::ai_world::AiWorld;
use crate::api::{EntityId, NpcDefinition};
use crate::mind::Mood;
use crate::perception::PerceptionEntry;
use crate::social::Cover;

/// What one NPC is thinking, for the engine, traces and debuggers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NpcStatus<'a> {
    /// Its stats.
    pub definition: &'a NpcDefinition,
    /// The name of its state.
    pub state: &'a str,
    /// Whether that is a combat state.
    pub is_in_combat: bool,
    /// How alarmed it is, whatever its states are called.
    pub mood: Mood,
    /// If so, the engine must take none of its health.
    pub is_invincible: bool,
    /// A sleeper is not solid, and only a blast or a player's shot should hurt it.
    pub is_asleep: bool,
    /// Whether it sleeps until it is woken or has a line to a hostile, and so is not to be drawn or
    /// shot. Any other sleeper should be drawn wherever it might be seen, so that none pops into
    /// view.
    pub is_hidden: bool,
    /// Whether it is a companion, by its squad or its archetype's being `player_squad`, that is
    /// free to follow: awake, able to move, and with no routine, move order or script to keep to or
    /// to wait for.
    pub is_following: bool,
    /// The job that it has [stated](crate::Npc::state_role), or else a slot that it holds.
    pub role: Option<&'a str>,
    /// The cover that it holds.
    pub cover: Option<Cover>,
    /// The name of its squad.
    pub squad: Option<&'a str>,
    /// What it believes, the best threat first.
    pub threats: &'a [PerceptionEntry],
}

impl AiWorld {
    /// What an NPC is thinking.
    pub fn status(&self, entity: EntityId) -> Option<NpcStatus<'_>> {
        self.roster.mind(entity).map(|mind| NpcStatus {
            definition: &mind.definition,
            state: &mind.shown_state,
            is_in_combat: mind.is_in_combat,
            mood: Mood::of(mind),
            is_invincible: mind.is_invincible,
            is_asleep: mind.sleep.is_asleep,
            is_hidden: mind.sleep.is_hidden(),
            is_following: self.roster.is_companion(entity)
                && mind.sleep.is_attentive()
                && !mind.motor.is_held
                && !mind.duty.is_busy()
                && mind.duty.routine.is_none(),
            role: self.roster.role(entity, mind),
            cover: self.roster.squads.claims.get(&entity).copied(),
            squad: self.roster.squads.name_of(entity),
            threats: &mind.memory.threats,
        })
    }

    /// How near an NPC is to noticing a hostile that it has glimpsed, from 0 to 1; and 1 while it
    /// has it in sight.
    pub fn awareness(&self, npc: EntityId, hostile: EntityId) -> f32 {
        let Some(mind) = self.roster.mind(npc) else { return 0.0 };
        let is_seen = mind.memory.threat(hostile).is_some_and(|threat| threat.is_currently_visible);
        if is_seen { 1.0 } else { mind.senses.glimpses.get(&hostile).copied().unwrap_or(0.0) }
    }

    /// An NPC's stats, in the one copy that it shares with others like it.
    pub fn definition(&self, entity: EntityId) -> Option<Arc<NpcDefinition>> {
        self.roster.mind(entity).map(|mind| mind.definition.clone())
    }

    /// The conditions, services and actions that an NPC's tree is in the middle of, from its root.
    pub fn active_path(&self, entity: EntityId) -> Vec<&str> {
        self.roster.active_path(entity)
    }

    /// The words of each line that an NPC has for a category of bark.
    pub fn lines(&self, entity: EntityId, category: &str) -> impl Iterator<Item = &str> {
        let lines = self
            .roster
            .npcs
            .get(&entity)
            .and_then(|agent| agent.built.lines.by_category.get(&category.to_lowercase()));
        lines.into_iter().flatten().map(|line| line.text.as_str())
    }
}
