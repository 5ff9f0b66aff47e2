//! One running level, and the order of a tick.

mod addressing;
mod awake;
mod blasts;
mod bodies;
mod broadphase;
mod brushes;
mod changes;
mod classes;
mod climbing;
mod clouds;
mod commands;
mod companions;
mod connections;
mod crossing;
mod damage;
mod debug;
mod flying;
mod gameplay;
mod grenades;
mod host;
mod inputs;
mod lag;
mod lamps;
mod lifts;
mod light;
mod logic;
mod lookahead;
mod loops;
mod mode;
mod movement;
mod npcs;
mod outputs;
mod party;
mod placement;
mod props;
mod queries;
mod reload;
mod score;
mod snapshot;
mod spawn;
mod squads;
mod state;
mod travel;
mod using;
mod walking;
mod weapons;

use std::collections::BTreeSet;
use std::sync::Arc;

use ai::{AiWorld, EntityId};
use engine_core::Problem;
use engine_core::physics::Scene;
use glam::Vec3;

use crate::actor::{ActorCommand, HUMAN};
use crate::components::Components;
use crate::entity::Connection;
use crate::event::Event;
use crate::level::{Level, Navigators};

pub use blasts::Blast;
pub use brushes::GONE;
pub use classes::Class;
pub use classes::npc::{Blueprint, npc_key_default, npc_size};
pub use classes::routes::FOR_GOOD;
pub(crate) use classes::{BUILT_IN_CLASSES, ZONE_SLEEPS};
pub use clouds::LiveCloud;
pub(crate) use gameplay::Gameplay;
pub use gameplay::Phase;
pub use grenades::{LiveGrenade, Ordnance};
pub(crate) use inputs::INPUTS;
pub(crate) use lag::MAX_LAG;
pub use logic::{Affordance, Call, Logic, Restore, Swing, restore};
pub use mode::{GameMode, Verdict};
pub use movement::is_afloat;
pub use party::SharedTick;
pub use score::Score;
pub(crate) use snapshot::Snapshot;
pub(crate) use state::State;
pub use state::{GameSettings, Rules, Variable};
pub use travel::Travellers;
pub use using::Usable;

/// A level being played.
pub struct World {
    pub(crate) level: Arc<Level>,
    pub(crate) gameplay: Arc<Gameplay>,
    pub(crate) state: State,
    pub(crate) ai: AiWorld,
    /// The events since the last tick ended.
    pub(crate) events: Vec<Event>,
    /// How many of `events` came before the running tick.
    events_before_tick: usize,
    /// The commands of the running tick: the NPCs' first, then the players'.
    commands: Vec<(EntityId, ActorCommand)>,
    /// How many props' logic is running, one inside another.
    busy_props: usize,
    /// Mistakes in entities that were spawned all the same.
    pub(crate) warnings: Vec<Problem>,
    navigators: Navigators,
    bodies: bodies::Bodies,
    broadphase: broadphase::Broadphase,
    /// The ids of the living players.
    player_ids: BTreeSet<EntityId>,
    /// Connections that encounters will give to NPCs, until they have been checked.
    promised_connections: Vec<Connection>,
}

impl World {
    /// Spawns the level's entities and one player. An entity that cannot be spawned is left out,
    /// and the reason is returned with the world, as is any other mistake in the map's logic.
    pub(crate) fn new(
        level: Arc<Level>,
        gameplay: Arc<Gameplay>,
        seed: u64,
    ) -> (Self, Vec<Problem>) {
        let state = State {
            seed,
            offsets: vec![Vec3::ZERO; level.models.len()],
            components: Components::new(&gameplay.world_components),
            ..State::default()
        };
        let mut world = Self::assemble(
            level.clone(),
            gameplay,
            state,
            AiWorld::new(seed, level.content.npcs.clone()),
        );
        let mut placed: Vec<_> = level.placed.iter().collect();
        placed.sort_by_key(|placed| placed.class.stage);
        for placed in placed {
            if let Err(problem) = world.spawn_from(&placed.keys()) {
                world.warnings.push(problem.origin.problem(format!("{}; left out", problem.cause)));
            }
            spawn::check_spelling(&world.level, &mut world.warnings, &placed.keys());
        }
        classes::rescale_faint_lamps(&mut world);
        if world.state.start.is_none() {
            world.warnings.push(
                level.file.problem("the map has no info_player_start: starting on any floor"),
            );
        }
        world.add_player();
        gameplay::run_systems(&mut world, Phase::Start);
        connections::check(&mut world);
        let problems = std::mem::take(&mut world.warnings);
        (world, problems)
    }

    fn assemble(level: Arc<Level>, gameplay: Arc<Gameplay>, mut state: State, ai: AiWorld) -> Self {
        for actor in state.actors.values_mut().chain(state.sleepers.values_mut()) {
            // A save has a copy for each actor; share them again.
            actor.definition = ai.definition(actor.id).or(actor.definition.take());
        }
        let mut navigators = Navigators::default();
        for size in [HUMAN].into_iter().chain(state.body_sizes.iter().copied()) {
            // A mesh that cannot be baked was reported when it was first wanted.
            let _ = navigators.prepare(size, &level.meshes, &state.closed_gates);
        }
        let player_ids = state
            .actors
            .values()
            .filter(|actor| actor.is_player())
            .map(|player| player.id)
            .collect();
        Self {
            level,
            gameplay,
            state,
            ai,
            events: Vec::new(),
            events_before_tick: 0,
            commands: Vec::new(),
            busy_props: 0,
            warnings: Vec::new(),
            navigators,
            bodies: Default::default(),
            broadphase: Default::default(),
            player_ids,
            promised_connections: Vec::new(),
        }
    }

    /// Runs one tick with these players' commands, and returns what has happened since the last.
    /// A player with no command stands still.
    pub fn tick(&mut self, players: &[(EntityId, ActorCommand)]) -> Vec<Event> {
        self.state.tick += 1;
        damage::remove_old_corpses(&mut self.state, &mut self.events);
        self.events_before_tick = self.events.len();

        commands::begin_tick(self, players);
        gameplay::run_systems(self, Phase::BeforeThinking);
        outputs::run(self);
        props::run(self);
        light::run(self);
        npcs::think(self);

        gameplay::run_systems(self, Phase::BeforeMovement);
        movement::run(self);
        gameplay::run_systems(self, Phase::AfterMovement);

        self.broadphase.update(self.state.actors.values());
        companions::run_revivals(self);
        using::run(self);
        // All shots are fired before any lands, so that nobody wins a tie by having a lower id.
        let mut hits = weapons::run(self);
        hits.extend(grenades::run(self));
        hits.extend(clouds::run(self));
        hits.extend(blasts::run(self));
        for hit in hits {
            damage::apply(self, hit);
        }
        damage::run_hazards(self);
        gameplay::run_systems(self, Phase::AfterDamage);

        mode::run(self);
        commands::end_tick(self);
        lag::note_poses(self);
        loops::stop_runaways(self);
        report_warnings(self);
        std::mem::take(&mut self.events)
    }

    /// The console variables that change the simulation.
    pub fn rules(&self) -> &Rules {
        &self.state.rules
    }

    /// Changes the rules from the next tick on.
    pub fn set_rules(&mut self, rules: Rules) {
        self.ai.settings = rules.ai;
        self.state.rules = rules;
    }
}

/// Everything solid in a level, with its parts at these [offsets](World::offsets).
fn scene<'a>(level: &'a Level, state: &State, offsets: &[Vec3]) -> Scene<'a> {
    let parts =
        level.models.iter().map(|model| &model.solids).chain(std::iter::repeat(&level.obstacle));
    let mut scene = Scene::new(parts.zip(offsets.iter().copied()));
    scene.rotations.extend(state.rotations.iter().map(|(part, rotation)| (*part, *rotation)));
    scene.smoke.extend(
        state
            .clouds
            .iter()
            .filter(|cloud| cloud.stats.blocks_sight)
            .map(|cloud| (cloud.centre(), cloud.radius())),
    );
    scene
}

/// Turns the warnings that have gathered into [`Event::Error`]s.
fn report_warnings(world: &mut World) {
    for problem in world.warnings.drain(..) {
        world.events.push(Event::Error(problem.to_string()));
    }
}
