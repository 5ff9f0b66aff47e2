//! Every NPC of a world, awake or asleep, with their squads.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::api::{Body, EntityId, EntityMap, Output};
use crate::behaviour::{Brain, BuiltBrain};
use crate::mind::Mind;
use crate::npc::Npc;
use crate::perception::Surroundings;
use crate::sleep::{SleeperIndex, WakeTracker};
use crate::social::{COMPANIONS, Mail, Squads};

/// One NPC: what it was made from, its state, and its controller.
pub struct Agent {
    pub kind: NpcKind,
    pub mind: Mind,
    pub built: BuiltBrain,
}

/// What an NPC was made from, by its names in the catalog.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct NpcKind {
    pub controller: String,
    pub archetype: Option<String>,
}

/// Every NPC of a world.
#[derive(Default)]
pub struct Roster {
    /// In no order that matters.
    pub npcs: EntityMap<Box<Agent>>,
    /// The NPCs that are not asleep. A tick visits no others.
    pub awake: BTreeSet<EntityId>,
    pub squads: Squads,
    pub tracker: WakeTracker,
    pub index: SleeperIndex,
}

impl Roster {
    pub fn insert(&mut self, entity: EntityId, agent: Agent) {
        if agent.mind.sleep.stored_body.is_none() {
            self.awake.insert(entity);
        }
        self.npcs.insert(entity, agent.into());
    }

    pub fn remove(&mut self, entity: EntityId) {
        self.squads.leave(entity);
        self.squads.claims.remove(&entity);
        self.npcs.remove(&entity);
        self.awake.remove(&entity);
        self.index.remove(entity);
        self.tracker.due.remove(&entity);
    }

    pub fn mind(&self, entity: EntityId) -> Option<&Mind> {
        self.npcs.get(&entity).map(|agent| &agent.mind)
    }

    pub fn mind_mut(&mut self, entity: EntityId) -> Option<&mut Mind> {
        self.npcs.get_mut(&entity).map(|agent| &mut agent.mind)
    }

    /// Changes an NPC's mind, and has the next tick check whether it should be asleep.
    pub fn change_mind(&mut self, entity: EntityId, change: impl FnOnce(&mut Mind)) {
        if let Some(mind) = self.mind_mut(entity) {
            change(mind);
            self.index.remove(entity);
            self.tracker.due.insert(entity);
        }
    }

    /// Calls `visit` with the handle of the NPC whose body this is.
    pub fn visit(
        &mut self,
        body: &Body,
        around: &Surroundings,
        output: &mut Output,
        mail: &mut Vec<Mail>,
        visit: impl FnOnce(&mut dyn Brain, &mut Npc),
    ) {
        if let Some(Agent { mind, built, .. }) =
            self.npcs.get_mut(&body.entity).map(|agent| &mut **agent)
        {
            let lines = &*built.lines;
            let squads = &mut self.squads;
            visit(&mut *built.brain, &mut Npc { mind, body, around, lines, squads, output, mail });
        }
    }

    /// The nodes that an NPC's tree is in the middle of, from its root.
    pub fn active_path(&self, entity: EntityId) -> Vec<&str> {
        let agent = self.npcs.get(&entity);
        agent.map(|agent| agent.built.brain.active_path(&agent.mind)).unwrap_or_default()
    }

    pub fn is_companion(&self, entity: EntityId) -> bool {
        self.mind(entity).is_some_and(|mind| mind.is_born_companion)
            || self.squads.name_of(entity) == Some(COMPANIONS)
    }

    /// The job that it has stated, or else a slot that it holds.
    pub fn role<'a>(&'a self, entity: EntityId, mind: &'a Mind) -> Option<&'a str> {
        mind.role.as_deref().or_else(|| self.squads.of(entity)?.slots_of(entity).next())
    }

    pub fn is_asleep(&self, entity: EntityId) -> bool {
        !self.awake.contains(&entity) && self.npcs.contains_key(&entity)
    }
}
