//! All the NPCs of one world.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::brain::{Brain, StateMachine};
use crate::mind::{LoggedNoise, Mind, Surroundings};
use crate::npc::{Report, WORTH_TELLING};
use crate::senses::{Observer, Senses};
use crate::squad::Member;
use crate::voice::Voice;
use crate::{
    Body, EntityId, FactionManager, Host, Knowledge, Noise, Npc, NpcController, NpcDefinition,
    Output, PerceptionEntry, Random, Squad, StateError,
};

/// Seconds that a noise waits to be heard. Longer than any sensible `perception_tick_rate`.
const NOISE_LIFE: f64 = 2.0;
/// How far from the truth a wound places the attacker, in metres.
const WOUND_ERROR: f32 = 1.5;

/// Switches for testing a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// NPCs drop players as targets and take none anew. They still hear them.
    pub notarget: bool,
    /// Every NPC is frozen, timers included.
    pub disabled: bool,
}

/// The minds of a world's NPCs, with their factions and squads. Serialising it covers all of its
/// state, the controllers' own fields too.
#[derive(Serialize)]
pub struct AiWorld {
    /// Change them at any time.
    pub settings: Settings,
    /// Change them at any time.
    pub factions: FactionManager,
    seed: u64,
    now: f64,
    pub(crate) npcs: BTreeMap<EntityId, (Mind, Box<dyn Brain>)>,
    pub(crate) squads: BTreeMap<String, Squad>,
    noises: Vec<LoggedNoise>,
    next_noise: u64,
}

/// What one NPC is thinking, for traces and debuggers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NpcStatus<'a> {
    /// Its stats.
    pub definition: &'a NpcDefinition,
    /// The name of its state.
    pub state: &'a str,
    /// Whether that is a combat state.
    pub is_in_combat: bool,
    /// The name of its squad.
    pub squad: Option<&'a str>,
    /// What it believes, the best threat first.
    pub threats: &'a [PerceptionEntry],
}

impl AiWorld {
    /// An empty world with the three standard factions.
    pub fn new(seed: u64) -> Self {
        Self {
            settings: Settings::default(),
            factions: FactionManager::default(),
            seed,
            now: 0.0,
            npcs: BTreeMap::new(),
            squads: BTreeMap::new(),
            noises: Vec::new(),
            next_noise: 0,
        }
    }

    /// Gives `entity` a mind, and returns the stats to make its body from. `name` is for messages.
    pub fn add_npc(
        &mut self,
        entity: EntityId,
        name: &str,
        controller: impl NpcController,
    ) -> Result<NpcDefinition, StateError> {
        let definition = controller.create_definition();
        let state = controller.initial_state().to_owned();
        let (brain, lines) = StateMachine::new(name, controller)?;
        let mut random = Random::new(self.seed, entity.0.into());
        let mind = Mind {
            name: name.to_owned(),
            squad: None,
            state,
            state_began: self.now,
            is_in_combat: false,
            has_erred: false,
            damage_to_report: 0.0,
            // Staggered, so that a crowd does not all look on the same tick.
            senses: Senses::new(
                random.between(0.0..definition.perception_tick_rate),
                self.next_noise,
            ),
            definition: definition.clone(),
            random,
            memory: Default::default(),
            motor: Default::default(),
            gunner: Default::default(),
            voice: Voice::new(lines),
            look_target: None,
            facing: None,
        };
        self.remove(entity);
        self.npcs.insert(entity, (mind, Box::new(brain)));
        Ok(definition)
    }

    /// Ends an NPC's mind, and frees its slots. Any other id is harmless.
    pub fn remove(&mut self, entity: EntityId) {
        self.leave_squad(entity);
        self.npcs.remove(&entity);
    }

    /// Moves an NPC to the named squad, which is made on first use.
    pub fn join_squad(&mut self, entity: EntityId, squad: &str) {
        self.leave_squad(entity);
        if let Some((mind, _)) = self.npcs.get_mut(&entity) {
            mind.squad = Some(squad.to_owned());
            self.squads
                .entry(squad.to_owned())
                .or_default()
                .members
                .insert(entity, Member::default());
        }
    }

    /// The named squad, while it has members.
    pub fn squad(&self, name: &str) -> Option<&Squad> {
        self.squads.get(name)
    }

    /// What an NPC is thinking.
    pub fn status(&self, entity: EntityId) -> Option<NpcStatus<'_>> {
        self.npcs.get(&entity).map(|(mind, _)| NpcStatus {
            definition: &mind.definition,
            state: &mind.state,
            is_in_combat: mind.is_in_combat,
            squad: mind.squad.as_deref(),
            threats: &mind.memory.threats,
        })
    }

    /// Lets NPCs within its reach hear a noise.
    pub fn make_noise(&mut self, noise: Noise) {
        if !self.settings.disabled {
            self.noises.push(LoggedNoise { serial: self.next_noise, time: self.now, noise });
            self.next_noise += 1;
        }
    }

    /// Lets an NPC feel a wound, from any range. It learns roughly where the attacker stood.
    pub fn hurt(&mut self, victim: EntityId, amount: f32, attacker: Option<(EntityId, Vec3)>) {
        let Some((mind, _)) = self.npcs.get_mut(&victim) else { return };
        mind.damage_to_report += amount;
        if let Some((entity, position)) = attacker {
            let rough = position + mind.random.offset(WOUND_ERROR);
            mind.memory.learn(entity, rough, Knowledge::Hurt);
        }
    }

    /// Lets every NPC sense, decide and steer for `dt` seconds. `bodies` holds every living
    /// actor; an NPC with no body waits.
    pub fn tick(&mut self, host: &dyn Host, bodies: &[Body], dt: f32) -> Output {
        let mut output = Output::default();
        if self.settings.disabled {
            return output;
        }
        self.now += f64::from(dt);
        self.noises.retain(|logged| self.now - logged.time < NOISE_LIFE);
        let around = Surroundings {
            host,
            bodies: bodies.iter().map(|body| (body.entity, body)).collect(),
            factions: &self.factions,
            noises: &self.noises,
            settings: self.settings,
            now: self.now,
        };

        let mut reports = Vec::new();
        for (&entity, (mind, brain)) in &mut self.npcs {
            let Some(body) = around.body(entity) else { continue };
            let sighted = perceive(mind, body, &around, dt);
            let squad = mind.squad.as_ref().and_then(|name| self.squads.get_mut(name));
            let mut npc = Npc {
                mind,
                body,
                around: &around,
                squad,
                events: &mut output.events,
                reports: &mut reports,
            };
            sighted.into_iter().for_each(|hostile| npc.register_threat(hostile, WORTH_TELLING));
            brain.think(&mut npc, dt);
            if let Some(squad) = npc.squad {
                let sees_threat = npc.mind.memory.threats.iter().any(|it| it.is_currently_visible);
                let member = Member {
                    is_in_combat: npc.mind.is_in_combat,
                    sees_threat,
                    destination: npc.mind.motor.goal,
                };
                squad.members.insert(entity, member);
            }
            output.commands.push((entity, mind.act(body, &around, dt)));
        }
        reports.into_iter().for_each(|report| self.deliver(report));
        output
    }

    fn deliver(&mut self, report: Report) {
        let squad =
            self.npcs.get(&report.from).and_then(|(mind, _)| self.squads.get(mind.squad.as_ref()?));
        for member in squad.into_iter().flat_map(|squad| squad.members.keys()) {
            if let Some((mind, _)) = self.npcs.get_mut(member) {
                mind.memory.learn(report.about, report.position, Knowledge::Told);
            }
        }
    }

    fn leave_squad(&mut self, entity: EntityId) {
        let name = self.npcs.get_mut(&entity).and_then(|(mind, _)| mind.squad.take());
        if let Some(squad) = name.and_then(|name| self.squads.get_mut(&name)) {
            squad.remove(entity);
            self.squads.retain(|_, squad| squad.living_count() > 0);
        }
    }
}

/// Brings an NPC's beliefs up to date. Returns the hostiles that it has just sighted.
fn perceive(mind: &mut Mind, body: &Body, around: &Surroundings, dt: f32) -> Vec<EntityId> {
    let Mind { memory, senses, definition, .. } = mind;
    memory.pass_time(definition, dt);
    memory
        .threats
        .retain(|it| around.body(it.entity).is_some_and(|other| around.is_target(body, other)));
    let sighted = senses.update(&Observer { body, definition, around }, memory, dt);
    memory.rank(definition, body.position);
    sighted
}
