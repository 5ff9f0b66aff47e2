//! One running level, and the order of a tick.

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
mod minds;
mod movement;
mod prefetch;
mod props;
mod refit;
mod riding;
mod score;
mod snapshot;
mod spawn;
mod spoils;
mod squads;
mod travel;
mod weapons;
mod wires;
mod wounds;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use ai::{AiWorld, Body, EntityId};
use engine_core::Problem;
use engine_core::light::Lighting;
use engine_core::material::Substance;
use engine_core::nav::Navigator;
use engine_core::physics::{BodySize, Scene};
use engine_core::units::Angles;
use glam::Vec3;
use serde::{Deserialize, Serialize};

pub(crate) use blasts::Blast;
pub(crate) use brushes::GONE;
pub use companions::Order;
pub use grenades::LiveGrenade;
pub(crate) use inputs::INPUTS;
pub(crate) use movement::{GRAVITY, is_afloat};
pub use score::Score;
pub(crate) use snapshot::Snapshot;
pub use travel::Travellers;
pub(crate) use wires::Wire;

use crate::actor::HUMAN;
use crate::entities::Running;
use crate::level::Navigators;
use crate::{Actor, ActorCommand, Button, Event, Level, Prop};

/// The console variables that change the simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Rules {
    /// `ai_notarget`, `ai_disable`, `ai_sleep` and `difficulty`.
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
    /// The living that are awake, and those that are not. A tick visits only the first.
    pub actors: awake::Awake,
    pub sleepers: BTreeMap<EntityId, Actor>,
    /// The sleepers that have changed since the NPCs last thought.
    pub stirred: BTreeSet<EntityId>,
    /// The sleepers that stand on something that may move.
    pub sleeping_riders: BTreeSet<EntityId>,
    /// The latest of the dead, and the order in which the NPCs among them died.
    pub corpses: BTreeMap<EntityId, Actor>,
    pub obituaries: VecDeque<EntityId>,
    /// The last number given to each stem of a made-up name.
    pub name_counts: BTreeMap<String, u64>,
    /// The names that encounters will give to NPCs.
    pub promised_names: BTreeSet<String>,
    pub grenades: Vec<LiveGrenade>,
    /// Those that go off in this tick or the next.
    pub blasts: Vec<Blast>,
    /// In order of id.
    pub props: Vec<Running>,
    /// How far each part of the scene is from where the map has it. Those past the level's models
    /// are barrels.
    pub offsets: Vec<Vec3>,
    /// The gates of the navigation meshes that NPCs cannot pass, and of the lifts that they want raised.
    pub closed_gates: BTreeSet<usize>,
    pub called_lifts: BTreeSet<usize>,
    /// What props will be told next tick.
    pub messages: Vec<props::Message>,
    /// Inputs on their way. None arrives in the pass that sent it, so a loop cannot hang a tick.
    pub deliveries: Vec<wires::Delivery>,
    /// Each size of body that a navigation mesh has been wanted for.
    pub body_sizes: Vec<BodySize>,
    /// Whether too many have been on their way, which is reported once.
    pub has_overflowed: bool,
    pub flags: BTreeSet<String>,
    /// Who came from the last level, for a restart.
    pub arrivals: Option<Travellers>,
    pub music: ai::Music,
    /// Whether the bus has last said that a combat started.
    pub is_in_combat: bool,
    pub lighting: Lighting,
    pub score: Score,
    pub title_camera: Option<(Vec3, Angles)>,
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
        for size in state.body_sizes.iter().copied().chain([HUMAN]) {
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
        let mesh = level.nav_mesh();
        for index in 0..commands.len() {
            self.state.prefetch(&commands[index..]);
            self.prefetch_ground(&commands[index..], mesh.as_deref());
            let (id, command) = &mut commands[index];
            self.ride(*id, command);
            self.move_actor(*id, command, &scene);
        }
        self.eyes.update(self.state.actors.values());
        let helpers = players.iter().filter(|(_, it)| it.buttons.has(Button::Use));
        self.run_revivals(&helpers.map(|(id, _)| *id).collect::<Vec<_>>());
        // All shots are fired before any lands, so that nobody wins a tie by having a lower id.
        let mut wounds = Vec::new();
        for (index, (id, command)) in commands.iter().enumerate() {
            self.state.prefetch(&commands[index..]);
            wounds.extend(self.use_hands(*id, command));
        }
        self.run_grenades();
        wounds.extend(self.run_blasts());
        wounds.into_iter().for_each(|wound| self.wound(wound));
        self.suffer_surroundings();
        self.gather_spoils();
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

    /// The place and the view of the map's `info_title_camera`.
    pub fn title_camera(&self) -> Option<(Vec3, Angles)> {
        self.state.title_camera
    }

    /// The NPCs' minds.
    pub fn ai(&self) -> &AiWorld {
        &self.ai
    }

    /// The living, sleepers too, in order of id.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        let (mut awake, mut asleep) =
            (self.awake().peekable(), self.state.sleepers.values().peekable());
        std::iter::from_fn(move || {
            let next_asleep = asleep.peek().map(|it| it.id);
            awake.next_if(|it| next_asleep.is_none_or(|id| it.id < id)).or_else(|| asleep.next())
        })
    }

    /// The players, and the NPCs that no tick has yet found asleep.
    pub fn awake(&self) -> impl DoubleEndedIterator<Item = &Actor> {
        self.state.actors.values()
    }

    /// The living players.
    pub fn players(&self) -> impl Iterator<Item = &Actor> {
        self.player_ids.iter().filter_map(|id| self.state.actors.get(id))
    }

    /// Whether an actor is to be drawn for someone whose eye is here. A sleeper is only if it might
    /// be seen, and is not [hidden](ai::NpcStatus::is_hidden).
    pub fn is_drawn(&self, actor: &Actor, eye: Vec3) -> bool {
        let Some(status) = self.ai.status(actor.id).filter(|it| it.is_asleep) else { return true };
        !status.is_hidden && self.level.visibility.might_glimpse(eye, actor.bounds())
    }

    /// The name of the level's music that should be playing, going by the bus.
    pub fn music(&self) -> Option<&str> {
        let ai::Music { calm, combat, .. } = &self.state.music;
        if self.state.is_in_combat { combat } else { calm }.as_deref()
    }

    /// The dead, as they fell: the players, and the latest 128 NPCs.
    pub fn corpses(&self) -> impl Iterator<Item = &Actor> {
        self.state.corpses.values()
    }

    /// An actor, living or dead.
    pub fn actor(&self, id: EntityId) -> Option<&Actor> {
        let State { actors, sleepers, corpses, .. } = &self.state;
        actors.get(&id).or_else(|| sleepers.get(&id)).or_else(|| corpses.get(&id))
    }

    /// A living actor. The NPCs are told of a sleeper's changes in the next tick.
    pub(crate) fn actor_mut(&mut self, id: EntityId) -> Option<&mut Actor> {
        let State { actors, sleepers, stirred, .. } = &mut self.state;
        stirred.extend(sleepers.contains_key(&id).then_some(id));
        actors.get_mut(&id).or(sleepers.get_mut(&id))
    }

    pub(crate) fn is_player(&self, id: Option<EntityId>) -> bool {
        id.and_then(|id| self.actor(id)).is_some_and(Actor::is_player)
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

    /// The place of each objective that is under way and marked, in the map's order.
    pub fn goals(&self) -> impl Iterator<Item = Vec3> {
        self.props().filter(|it| it.is_marked && it.look.is_some()).map(Prop::base)
    }

    /// How far each part of the [scene](Self::scene) is from where the map has it.
    pub fn offsets(&self) -> &[Vec3] {
        &self.state.offsets
    }

    /// What the brush at `point` is made of. `None` if no brush's face is within 5 cm, as on a prop.
    pub fn substance_at(&self, point: Vec3) -> Option<Substance> {
        Some(self.level.content.materials.get(self.material_at(point)?).substance)
    }

    fn material_at(&self, point: Vec3) -> Option<&str> {
        let mut models = self.level.models.iter().zip(&self.state.offsets);
        models.find_map(|(model, offset)| {
            model
                .brushes
                .iter()
                .rev()
                .find_map(|(shape, _)| shape.material_at(point - offset, 0.05))
        })
    }

    /// Everything solid, where it now is. Its parts are [`Level::models`], and then the barrels.
    pub fn scene(&self) -> Scene<'_> {
        scene(&self.level, &self.state.offsets)
    }

    /// Paths over the level as its doors now stand, for a body of a player's size.
    pub fn navigator(&self) -> Option<&Navigator> {
        self.navigators.get(HUMAN)
    }
}

/// Borrows only what it needs, so that actors can change while it is held.
pub(crate) fn scene<'a>(level: &'a Level, offsets: &[Vec3]) -> Scene<'a> {
    let parts =
        level.models.iter().map(|model| &model.solids).chain(std::iter::repeat(&level.barrel));
    Scene::new(parts.zip(offsets.iter().copied()))
}
