//! All the NPCs of one world.

mod level;
mod mail;
mod orders;
mod roster;
mod save;
mod sharing;
mod think;
mod tick;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use serde::{Deserialize, Serialize};

pub(crate) use mail::Mail;
pub(crate) use roster::{Agent, Roster};
pub use save::SavedWorld;

use crate::brain::{self, Brief, Built};
use crate::bus::Bus;
use crate::encounter::Director;
use crate::grenade::{Blast, Shown};
use crate::mind::Mind;
use crate::mood::Mood;
use crate::senses::{Corpses, NoiseLog};
use crate::voice::Lines;
use crate::{
    Archetype, Catalog, Cover, Difficulty, EntityId, Error, FactionManager, Journal, NpcController,
    NpcDefinition, PerceptionEntry, Random, Squad, Waypoint, ZoneSleep,
};
use roster::Kind;
use sharing::Shared;

/// What a game's options and console can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// NPCs drop players as targets and take none anew. They still hear them.
    pub notarget: bool,
    /// Every NPC is frozen, timers included.
    pub disabled: bool,
    /// Which zones put NPCs to sleep.
    pub zones: ZoneSleep,
    /// How sharp the players' enemies are.
    pub difficulty: Difficulty,
}

/// The minds of a world's NPCs, with their factions and squads.
pub struct AiWorld {
    /// Change them at any time.
    pub settings: Settings,
    /// Change them at any time.
    pub factions: FactionManager,
    /// Put one here to have a record kept of what the NPCs do, and why.
    pub journal: Option<Journal>,
    pub(crate) roster: Roster,
    catalog: Arc<Catalog>,
    definitions: Shared<NpcDefinition>,
    lines: Shared<Lines>,
    seed: u64,
    scene: Scene,
    director: Director,
    bus: Bus,
}

/// The time, and what is lying about.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Scene {
    now: f64,
    /// The length of the last tick, in seconds.
    dt: f32,
    noises: NoiseLog,
    blasts: Vec<Blast>,
    /// Those shown since the last tick.
    #[serde(skip)]
    grenades: Vec<Shown>,
    /// The planning that has been done in this tick.
    #[serde(skip)]
    effort: Arc<AtomicU32>,
    corpses: Corpses,
    waypoints: BTreeMap<String, Waypoint>,
}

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
    /// shot. Any other sleeper should be drawn wherever it might be seen, so that none pops into view.
    pub is_hidden: bool,
    /// Whether it is a companion, by its squad or its archetype's being `player_squad`, that is free to
    /// follow: awake, able to move, and with no routine, errand or script to keep to or to wait for.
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
    /// An empty world with the factions of `catalog`, which any number of worlds may share.
    /// `seed` decides every random choice.
    pub fn new(seed: u64, catalog: impl Into<Arc<Catalog>>) -> Self {
        let catalog = catalog.into();
        Self {
            settings: Settings::default(),
            factions: catalog.factions.clone(),
            journal: None,
            roster: Roster::default(),
            catalog,
            definitions: Shared::default(),
            lines: Shared::default(),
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
            Kind { controller: found.controller.clone(), archetype: Some(found.name.clone()) };
        self.admit(entity, name, kind, found.definition.clone(), built)?;
        if let Some(squad) = found.squad.as_ref().filter(|name| *name != "none") {
            self.roster.squads.join(entity, squad);
            self.roster
                .stir(entity, |mind| mind.is_born_companion = squad == crate::squad::COMPANIONS);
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
        let kind = Kind { controller: self.catalog.name_of::<C>(name)?, archetype: None };
        let definition = controller.create_definition();
        let brief = Brief { npc: name, archetype: None, catalog: &self.catalog };
        let built = brain::build(controller, brief)?;
        self.admit(entity, name, kind, definition.clone(), built)?;
        Ok(definition)
    }

    /// Forgets an entity. An NPC's mind ends with no death and its slots are freed, an encounter stops,
    /// and any subscription ends.
    pub fn remove(&mut self, entity: EntityId) {
        self.journal.iter_mut().for_each(|it| it.note_absence(entity));
        self.roster.remove(entity);
        self.director.forget(entity);
        self.bus.forget(entity);
    }

    /// The named squad, while it has members. `grunt_squad` and `player_squad` always exist. Names
    /// ignore case.
    pub fn squad(&self, name: &str) -> Option<&Squad> {
        self.roster.squads.named(name)
    }

    /// How near an NPC is to noticing a hostile that it has glimpsed, from 0 to 1; and 1 while it has it in sight.
    pub fn awareness(&self, npc: EntityId, hostile: EntityId) -> f32 {
        let Some(mind) = self.roster.mind(npc) else { return 0.0 };
        let is_seen = mind.memory.threat(hostile).is_some_and(|it| it.is_currently_visible);
        if is_seen { 1.0 } else { mind.senses.glimpses.get(&hostile).copied().unwrap_or(0.0) }
    }

    /// An NPC's stats, in the one copy that it shares with others like it.
    pub fn definition(&self, entity: EntityId) -> Option<Arc<NpcDefinition>> {
        self.roster.mind(entity).map(|mind| mind.definition.clone())
    }

    /// What an NPC is thinking.
    pub fn status(&self, entity: EntityId) -> Option<NpcStatus<'_>> {
        self.roster.mind(entity).map(|mind| NpcStatus {
            definition: &mind.definition,
            state: &mind.shown_state,
            is_in_combat: mind.is_in_combat,
            mood: Mood::of(mind),
            is_invincible: mind.is_invincible,
            is_asleep: mind.slumber.is_asleep,
            is_hidden: mind.slumber.is_hidden(),
            is_following: self.roster.is_companion(entity)
                && mind.slumber.is_attentive()
                && !mind.motor.is_held
                && !mind.duty.is_busy()
                && mind.duty.routine.is_none(),
            role: self.roster.role(entity, mind),
            cover: self.roster.squads.claims.get(&entity).copied(),
            squad: self.roster.squads.name_of(entity),
            threats: &mind.memory.threats,
        })
    }

    /// The conditions, services and actions that an NPC's tree is in the middle of, from its root.
    pub fn active_path(&self, entity: EntityId) -> Vec<&str> {
        let agent = self.roster.npcs.get(&entity);
        agent.map(|it| it.built.brain.active_path(&it.mind)).unwrap_or_default()
    }

    /// The words of each line that an NPC has for a category of bark.
    pub fn lines(&self, entity: EntityId, category: &str) -> impl Iterator<Item = &str> {
        let lines = self
            .roster
            .npcs
            .get(&entity)
            .and_then(|it| it.built.lines.by_category.get(&category.to_lowercase()));
        lines.into_iter().flatten().map(|line| line.text.as_str())
    }

    fn admit(
        &mut self,
        entity: EntityId,
        name: &str,
        kind: Kind,
        definition: NpcDefinition,
        built: Built,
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
        self.roster.watch.due.insert(entity);
        Ok(())
    }

    fn insert(&mut self, entity: EntityId, mut agent: Agent) {
        agent.mind.definition = self.definitions.share(agent.mind.definition);
        agent.built.lines = self.lines.share(agent.built.lines);
        self.roster.insert(entity, agent);
    }
}
