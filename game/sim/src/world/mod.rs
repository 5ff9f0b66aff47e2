//! One running level, and the order of a tick.

mod addressing;
mod awake;
mod blasts;
mod bodies;
mod brushes;
mod climbing;
mod companions;
mod eyes;
mod footing;
mod grenades;
mod host;
mod inputs;
mod insight;
mod loops;
mod minds;
mod movement;
mod outputs;
mod props;
mod queries;
mod refit;
mod riding;
mod score;
mod snapshot;
mod spawn;
mod spoils;
mod squads;
mod state;
mod survival;
mod travel;
mod weapons;
mod wires;
mod wounds;

use std::collections::BTreeSet;
use std::sync::Arc;

use ai::{AiWorld, EntityId};
use engine_core::Problem;
use engine_core::physics::Scene;
use glam::Vec3;

pub(crate) use blasts::Blast;
pub(crate) use brushes::GONE;
pub(crate) use companions::Order;
pub use grenades::LiveGrenade;
pub(crate) use inputs::INPUTS;
pub(crate) use movement::{GRAVITY, is_afloat};
pub use score::Score;
pub(crate) use snapshot::Snapshot;
pub use state::Rules;
pub(crate) use state::State;
pub use travel::Travellers;
pub(crate) use wires::Wire;

use crate::actor::HUMAN;
use crate::level::Navigators;
use crate::{ActorCommand, Button, Event, Level};

/// A level being played.
pub struct World {
    pub(crate) level: Arc<Level>,
    pub(crate) state: State,
    pub(crate) ai: AiWorld,
    /// Since the last tick.
    pub(crate) events: Vec<Event>,
    /// Mistakes in entities that were spawned all the same.
    pub(crate) warnings: Vec<Problem>,
    navigators: Navigators,
    bodies: bodies::Bodies,
    eyes: eyes::Eyes,
    /// The living ones.
    player_ids: BTreeSet<EntityId>,
    /// Wires that encounters will give to NPCs, until they have been checked.
    promised_wires: Vec<Wire>,
}

impl World {
    /// Spawns the level's entities and one player. An entity that cannot be spawned is left out,
    /// and the reason is returned with the world, as is any other mistake in the map's logic.
    pub fn new(level: Arc<Level>, seed: u64) -> (Self, Vec<Problem>) {
        let state =
            State { seed, offsets: vec![Vec3::ZERO; level.models.len()], ..State::default() };
        let mut world =
            Self::assemble(level.clone(), state, AiWorld::new(seed, level.content.npcs.clone()));
        let mut placed: Vec<_> = level.placed.iter().collect();
        placed.sort_by_key(|it| it.class.stage);
        for placed in placed {
            let problem = (placed.class.spawn)(&mut world, &placed.keys()).err();
            world
                .warnings
                .extend(problem.map(|it| it.origin.problem(format!("{}; left out", it.cause))));
            world.check_spelling(&placed.keys());
        }
        crate::entities::rescale_faint_lamps(&mut world);
        if world.state.start.is_none() {
            world.warnings.push(
                level.file.problem("the map has no info_player_start: starting on any floor"),
            );
        }
        world.add_player();
        world.check_wires();
        let problems = std::mem::take(&mut world.warnings);
        (world, problems)
    }

    fn assemble(level: Arc<Level>, mut state: State, ai: AiWorld) -> Self {
        for actor in state.actors.values_mut().chain(state.sleepers.values_mut()) {
            // A save has a copy for each.
            actor.definition = ai.definition(actor.id).or(actor.definition.take());
        }
        let mut navigators = Navigators::default();
        for size in [HUMAN].into_iter().chain(state.body_sizes.iter().copied()) {
            // A mesh that cannot be baked was reported when it was first wanted.
            let _ = navigators.prepare(size, &level.meshes, &state.closed_gates);
        }
        let player_ids =
            state.actors.values().filter(|it| it.is_player()).map(|it| it.id).collect();
        let (events, warnings, bodies, eyes, promised_wires) = Default::default();
        Self {
            level,
            state,
            ai,
            events,
            warnings,
            navigators,
            bodies,
            eyes,
            player_ids,
            promised_wires,
        }
    }

    /// Runs one tick with these players' commands, and returns what has happened since the last.
    /// A player with no command stands still.
    pub fn tick(&mut self, players: &[(EntityId, ActorCommand)]) -> Vec<Event> {
        self.state.tick += 1;
        self.clear_corpses();
        for (id, command) in players {
            // Turning takes no time, so the NPCs know where a player is looking in this very tick.
            self.state.actors.get_mut(id).into_iter().for_each(|it| it.view = command.view);
        }
        self.run_wires();
        self.run_props();
        let mut commands = self.think();
        for player in self.players() {
            let given =
                players.iter().find(|(id, _)| *id == player.id).map(|(_, command)| *command);
            commands.push((
                player.id,
                given.unwrap_or(ActorCommand { view: player.view, ..Default::default() }),
            ));
        }
        let level = self.level.clone();
        let scene = scene(&level, &self.state.offsets);
        for (id, command) in &mut commands {
            self.ride(*id, command);
            self.move_actor(*id, command, &scene);
        }
        self.eyes.update(self.state.actors.values());
        let helpers = players.iter().filter(|(_, it)| it.buttons.has(Button::Use));
        self.run_revivals(&helpers.map(|(id, _)| *id).collect::<Vec<_>>());
        // All shots are fired before any lands, so that nobody wins a tie by having a lower id.
        let mut wounds = Vec::new();
        for (id, command) in &commands {
            wounds.extend(self.use_hands(*id, command));
        }
        self.run_grenades();
        wounds.extend(self.run_blasts());
        wounds.into_iter().for_each(|wound| self.wound(wound));
        self.suffer_surroundings();
        self.gather_spoils();
        self.stop_runaway_loops();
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
}

/// Borrows only what it needs, so that actors can change while it is held.
pub(crate) fn scene<'a>(level: &'a Level, offsets: &[Vec3]) -> Scene<'a> {
    let parts =
        level.models.iter().map(|model| &model.solids).chain(std::iter::repeat(&level.barrel));
    Scene::new(parts.zip(offsets.iter().copied()))
}
