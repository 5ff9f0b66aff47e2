//! One running level, and the order of a tick.

mod combat;
mod host;
mod movement;
mod props;
mod spawn;

use std::collections::BTreeMap;
use std::sync::Arc;

use ai::{AiWorld, Body, EntityId};
use engine_core::Problem;
use engine_core::light::Lighting;
use engine_core::nav::Navigator;
use engine_core::physics::Scene;
use engine_core::units::Angles;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::entities::Logic;
use crate::{Actor, ActorCommand, Button, Buttons, Event, Level, Prop, TICK};

/// The console variables that change the simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// `ai_notarget` and `ai_disable`.
    pub ai: ai::Settings,
    /// Players take no damage.
    pub god: bool,
    /// Players fly through walls.
    pub noclip: bool,
}

/// Everything that changes. Two worlds of one level with equal states have equal futures.
#[derive(Serialize)]
pub(crate) struct State {
    pub tick: u64,
    pub seed: u64,
    pub rules: Rules,
    pub last_id: u32,
    pub actors: BTreeMap<EntityId, Actor>,
    pub corpses: BTreeMap<EntityId, Actor>,
    pub props: Vec<(Prop, Box<dyn Logic>)>,
    /// How far each of the level's brush models is from where the map has it.
    pub offsets: Vec<Vec3>,
    /// What props will be told next tick. The delay keeps a loop of triggers from hanging.
    pub messages: Vec<props::Message>,
    pub ai: AiWorld,
}

/// A level being played.
pub struct World {
    pub(crate) level: Arc<Level>,
    pub(crate) state: State,
    /// Since the last tick.
    pub(crate) events: Vec<Event>,
    pub(crate) lighting: Lighting,
    /// Where players begin, and whether that came from a real `info_player_start`.
    pub(crate) start: Option<((Vec3, Angles), bool)>,
    navigator: Option<Navigator>,
}

impl World {
    /// Spawns the level's entities and one player. An entity that cannot be spawned is left out,
    /// and the reason is returned with the world.
    pub fn new(level: Arc<Level>, seed: u64) -> (Self, Vec<Problem>) {
        let mut world = Self {
            state: State {
                tick: 0,
                seed,
                rules: Rules::default(),
                last_id: 0,
                actors: BTreeMap::new(),
                corpses: BTreeMap::new(),
                props: Vec::new(),
                offsets: vec![Vec3::ZERO; level.models.len()],
                messages: Vec::new(),
                ai: AiWorld::new(seed),
            },
            events: Vec::new(),
            lighting: Lighting::default(),
            start: None,
            navigator: level.nav_mesh.as_ref().and_then(|mesh| Navigator::new(mesh).ok()),
            level: level.clone(),
        };
        // Doors and lifts first, so that whatever stands on one finds it in its place.
        let (movers, others): (Vec<_>, Vec<_>) =
            level.placed.iter().partition(|it| it.model.is_some());
        let mut problems = Vec::new();
        for placed in movers.into_iter().chain(others) {
            problems.extend((placed.class.spawn)(&mut world, &placed.keys()).err());
        }
        if world.start.is_none() {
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
            commands.iter().filter_map(|(id, command)| self.use_weapon(*id, command)).collect();
        wounds.extend(self.falls());
        wounds.into_iter().for_each(|wound| self.wound(wound));
        std::mem::take(&mut self.events)
    }

    /// Lets the NPCs decide, and turns their wishes into the commands that players give.
    fn think(&mut self) -> Vec<(EntityId, ActorCommand)> {
        let bodies = self.bodies();
        let host = host::LevelHost {
            scene: scene(&self.level, &self.state.offsets),
            navigator: self.navigator.as_ref(),
        };
        let output = self.state.ai.tick(&host, &bodies, TICK);
        self.events.extend(
            output.events.into_iter().filter_map(|(who, event)| host::translate(who, event)),
        );

        for actor in self
            .state
            .actors
            .values_mut()
            .filter(|it| !it.is_player() && self.state.rules.ai.disabled)
        {
            actor.velocity = Vec3::ZERO;
        }
        let command = |(id, wish): (EntityId, ai::Command)| {
            let actor = self.state.actors.get_mut(&id)?;
            actor.facing = Angles::looking_along(wish.facing).yaw;
            actor.weapon_ready = wish.weapon_ready;
            let buttons = Buttons::default()
                .with(Button::Attack, wish.fire)
                .with(Button::Reload, wish.reload);
            Some((
                id,
                ActorCommand {
                    movement: wish.velocity,
                    view: Angles::looking_along(wish.look),
                    buttons,
                },
            ))
        };
        output.commands.into_iter().filter_map(command).collect()
    }

    /// Changes the rules from the next tick on.
    pub fn set_rules(&mut self, rules: Rules) {
        self.state.rules = rules;
        self.state.ai.settings = rules.ai;
    }

    /// A digest of the whole state. Equal hashes are promised only within one build.
    pub fn hash(&self) -> u64 {
        let bytes = postcard::to_stdvec(&self.state).expect("the state is plain data");
        xxhash_rust::xxh3::xxh3_64(&bytes)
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
        &self.lighting
    }

    /// The NPCs' minds.
    pub fn ai(&self) -> &AiWorld {
        &self.state.ai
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

    /// Doors, triggers, pickups and the like.
    pub fn props(&self) -> impl Iterator<Item = &Prop> {
        self.state.props.iter().map(|(prop, _)| prop)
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
