//! The world itself, and adding NPCs to it.

use std::sync::Arc;

use super::interner::Interner;
use super::scene::Scene;
use crate::api::{EntityId, FactionManager, NpcDefinition, Settings};
use crate::behaviour::{BuildContext, BuiltBrain, NpcController, build_brain};
use crate::catalog::{Archetype, Catalog};
use crate::debug::Journal;
use crate::director::Director;
use crate::error::Error;
use crate::mind::Mind;
use crate::random::Random;
use crate::roster::{Agent, NpcKind, Roster};
use crate::social::{BarkLines, Bus, COMPANIONS, Squad};

/// The minds of a world's NPCs, with their factions and squads.
pub struct AiWorld {
    /// Change them at any time.
    pub settings: Settings,
    /// Change them at any time.
    pub factions: FactionManager,
    /// Put one here to have a record kept of what the NPCs do, and why.
    pub journal: Option<Journal>,
    /// How many threads a crowd's senses may use; 1 at first. Any number gives the same result.
    pub threads: usize,
    pub(super) roster: Roster,
    pub(super) catalog: Arc<Catalog>,
    pub(super) definitions: Interner<NpcDefinition>,
    pub(super) lines: Interner<BarkLines>,
    pub(super) seed: u64,
    pub(super) scene: Scene,
    pub(super) director: Director,
    pub(super) bus: Bus,
}

impl AiWorld {
    /// An empty world with the factions of `catalog`, which any number of worlds may share.
    /// `seed` decides every random choice.
    pub fn new(seed: u64, catalog: impl Into<Arc<Catalog>>) -> Self {
        let catalog = catalog.into();
        Self {
            settings: Settings::default(),
            factions: catalog.factions.clone(),
            journal: None,
            threads: 1,
            roster: Roster::default(),
            catalog,
            definitions: Interner::default(),
            lines: Interner::default(),
            seed,
            scene: Scene::default(),
            director: Director::default(),
            bus: Bus::default(),
        }
    }

    /// Gives `entity` the mind and the squad of an archetype, which is returned for the engine to
    /// make the body from. `name` is for messages.
    pub fn add_npc(
        &mut self,
        entity: EntityId,
        name: &str,
        archetype: &str,
    ) -> Result<Archetype, Error> {
        let catalog = self.catalog.clone();
        let found = catalog.archetype(archetype).map_err(|error| Error::new(name, error.cause))?;
        let built = catalog.build(&found.controller, None, name, Some(found))?;
        let kind =
            NpcKind { controller: found.controller.clone(), archetype: Some(found.name.clone()) };
        self.add_agent(entity, name, kind, found.definition.clone(), built)?;
        if let Some(squad) = found.squad.as_ref().filter(|name| *name != "none") {
            self.roster.squads.join(entity, squad);
            self.roster.change_mind(entity, |mind| mind.is_born_companion = squad == COMPANIONS);
        }
        Ok(found.clone())
    }

    /// Gives `entity` a controller that the caller has made, with no archetype, and returns its
    /// stats. Its type must be in the catalog, or it could not be restored.
    pub fn add_npc_with<C: NpcController>(
        &mut self,
        entity: EntityId,
        name: &str,
        controller: C,
    ) -> Result<NpcDefinition, Error> {
        let kind = NpcKind { controller: self.catalog.name_of::<C>(name)?, archetype: None };
        let definition = controller.create_definition();
        let context = BuildContext { npc: name, overrides: None, library: &self.catalog.library };
        let built = build_brain(controller, context)?;
        self.add_agent(entity, name, kind, definition.clone(), built)?;
        Ok(definition)
    }

    /// Forgets an entity. An NPC's mind ends with no death and its slots are freed, an encounter
    /// stops, and any subscription ends.
    pub fn remove(&mut self, entity: EntityId) {
        if let Some(journal) = &mut self.journal {
            journal.note_absence(entity);
        }
        self.roster.remove(entity);
        self.director.forget(entity);
        self.bus.forget(entity);
    }

    /// The named squad, while it has members. `grunt_squad` and `player_squad` always exist. Names
    /// ignore case.
    pub fn squad(&self, name: &str) -> Option<&Squad> {
        self.roster.squads.named(name)
    }

    fn add_agent(
        &mut self,
        entity: EntityId,
        name: &str,
        kind: NpcKind,
        definition: NpcDefinition,
        built: BuiltBrain,
    ) -> Result<(), Error> {
        definition.check().map_err(|cause| Error::new(name, cause))?;
        let random = Random::new(self.seed, entity.0.into());
        let mut mind = Mind {
            name: name.to_owned(),
            definition: definition.into(),
            random,
            ..Mind::default()
        };
        mind.begin(built.brain.initial_state(), self.scene.now);
        mind.senses.next_noise = self.scene.noises.next();
        mind.stagger_senses();
        self.remove(entity);
        self.insert(entity, Agent { kind, mind, built });
        self.roster.tracker.due.insert(entity);
        Ok(())
    }

    pub(super) fn insert(&mut self, entity: EntityId, mut agent: Agent) {
        agent.mind.definition = self.definitions.share(agent.mind.definition);
        agent.built.lines = self.lines.share(agent.built.lines);
        self.roster.insert(entity, agent);
    }
}
