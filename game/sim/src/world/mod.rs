//! One running level, and the order of a tick.

mod grenades;
mod host;
mod inputs;
mod movement;
mod props;
mod snapshot;
mod spawn;
mod weapons;
mod wounds;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ai::{AiWorld, Body, EntityId};
use engine_core::Problem;
use engine_core::light::Lighting;
use engine_core::nav::Navigator;
use engine_core::physics::Scene;
use engine_core::units::Angles;
use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use grenades::LiveGrenade;
pub(crate) use inputs::{INPUTS, Wire};
pub(crate) use snapshot::Snapshot;

use crate::entities::Running;
use crate::{Actor, ActorCommand, Event, Level, Prop};

/// The console variables that change the simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Rules {
    /// `ai_notarget` and `ai_disable`.
    pub ai: ai::Settings,
    /// Players take no damage.
    pub god: bool,
    /// Players fly through walls.
    pub noclip: bool,
}

/// Everything that changes, but for the NPCs' minds. Saves hold it by its fields' names, so keep them.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct State {
    pub tick: u64,
    pub seed: u64,
    pub rules: Rules,
    pub last_id: u32,
    pub actors: BTreeMap<EntityId, Actor>,
    pub corpses: BTreeMap<EntityId, Actor>,
    pub grenades: Vec<LiveGrenade>,
    pub props: Vec<Running>,
    /// How far each of the level's brush models is from where the map has it.
    pub offsets: Vec<Vec3>,
    /// The gates of the navigation mesh that NPCs cannot pass.
    pub closed_gates: BTreeSet<usize>,
    /// What props will be told next tick. The delay keeps a loop of triggers from hanging.
    pub messages: Vec<props::Message>,
    /// Inputs on their way, each with the tick that it is due.
    pub wires: Vec<(u64, Wire)>,
    pub lighting: Lighting,
    /// Where players begin, and whether that came from a real `info_player_start`.
    pub start: Option<((Vec3, Angles), bool)>,
}

/// A level being played.
pub struct World {
    pub(crate) level: Arc<Level>,
    pub(crate) state: State,
    pub(crate) ai: AiWorld,
    /// Since the last tick.
    pub(crate) events: Vec<Event>,
    navigator: Option<Navigator>,
}

impl World {
    /// Spawns the level's entities and one player. An entity that cannot be spawned is left out,
    /// and the reason is returned with the world.
    pub fn new(level: Arc<Level>, seed: u64) -> (Self, Vec<Problem>) {
        let mut world = Self {
            state: State {
                seed,
                offsets: vec![Vec3::ZERO; level.models.len()],
                ..State::default()
            },
            ai: AiWorld::new(seed, level.content.npcs.clone()),
            events: Vec::new(),
            navigator: level.navigator(),
            level: level.clone(),
        };
        // Doors and lifts first, so that whatever stands on one finds it in its place.
        let (movers, others): (Vec<_>, Vec<_>) =
            level.placed.iter().partition(|it| it.model.is_some());
        let mut problems = Vec::new();
        for placed in movers.into_iter().chain(others) {
            problems.extend((placed.class.spawn)(&mut world, &placed.keys()).err());
        }
        if world.state.start.is_none() {
            problems.push(
                level.file.problem("the map has no info_player_start: starting on any floor"),
            );
        }
        world.add_player();
        (world, problems)
    }

    /// Runs one tick with these players' commands, and returns what has happened since the last.
    /// A player with no command stands still.
    pub fn tick(&mut self, players: &[(EntityId, ActorCommand)]) -> Vec<Event> {
        self.state.tick += 1;
        self.run_props();
        self.run_wires();
        let mut commands = self.think();
        for player in self.players() {
            let given =
                players.iter().find(|(id, _)| *id == player.id).map(|(_, command)| *command);
            commands.push((
                player.id,
                given.unwrap_or(ActorCommand { view: player.view, ..Default::default() }),
            ));
        }
        for (id, command) in &commands {
            self.move_actor(*id, command);
        }
        // All shots are fired before any lands, so that nobody wins a tie by having a lower id.
        let mut wounds: Vec<_> =
            commands.iter().flat_map(|(id, command)| self.use_hands(*id, command)).collect();
        wounds.extend(self.run_grenades());
        wounds.into_iter().for_each(|wound| self.wound(wound));
        self.kill_the_fallen();
        std::mem::take(&mut self.events)
    }

    /// The console variables that change the simulation.
    pub fn rules(&self) -> Rules {
        self.state.rules
    }

    /// Changes the rules from the next tick on.
    pub fn set_rules(&mut self, rules: Rules) {
        self.state.rules = rules;
        self.ai.settings = rules.ai;
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.state.tick
    }

    /// What never changes.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// The lamps and the sun.
    pub fn lighting(&self) -> &Lighting {
        &self.state.lighting
    }

    /// The NPCs' minds.
    pub fn ai(&self) -> &AiWorld {
        &self.ai
    }

    /// The living, in order of id.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.state.actors.values()
    }

    /// The living players.
    pub fn players(&self) -> impl Iterator<Item = &Actor> {
        self.actors().filter(|actor| actor.is_player())
    }

    /// The dead, as they fell.
    pub fn corpses(&self) -> impl Iterator<Item = &Actor> {
        self.state.corpses.values()
    }

    /// An actor, living or dead.
    pub fn actor(&self, id: EntityId) -> Option<&Actor> {
        self.state.actors.get(&id).or(self.state.corpses.get(&id))
    }

    /// The first actor with this name, the living before the dead.
    pub fn named(&self, name: &str) -> Option<&Actor> {
        let name = name.to_lowercase();
        self.actors().chain(self.corpses()).find(|actor| actor.name == name)
    }

    /// The living, as the `ai` crate sees them.
    pub fn bodies(&self) -> Vec<Body> {
        self.actors().map(|actor| actor.body(&self.level.content)).collect()
    }

    /// Those that have been thrown and have yet to go off.
    pub fn grenades(&self) -> &[LiveGrenade] {
        &self.state.grenades
    }

    /// Doors, triggers, pickups and the like.
    pub fn props(&self) -> impl Iterator<Item = &Prop> {
        self.state.props.iter().map(|it| &it.prop)
    }

    /// How far each of [`Level::models`] is from where the map has it.
    pub fn offsets(&self) -> &[Vec3] {
        &self.state.offsets
    }

    /// Everything solid, where it now is. Its parts are [`Level::models`].
    pub fn scene(&self) -> Scene<'_> {
        scene(&self.level, &self.state.offsets)
    }

    /// Paths over the level as its doors now stand.
    pub fn navigator(&self) -> Option<&Navigator> {
        self.navigator.as_ref()
    }
}

/// Borrows only what it needs, so that actors can change while it is held.
fn scene<'a>(level: &'a Level, offsets: &[Vec3]) -> Scene<'a> {
    Scene::new(level.models.iter().map(|model| &model.solids).zip(offsets.iter().copied()))
}
