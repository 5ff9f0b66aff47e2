//! The crate on a toy host: an open plain with at most one wall.

mod acting;
mod senses;
mod squads;

use ai::*;
use glam::Vec3;
use serde::{Deserialize, Serialize};

const TICK: f32 = 1.0 / 60.0;
const NPC: EntityId = EntityId(1);
const PLAYER: EntityId = EntityId(100);

/// The wall is the plane at this z. It stops sight and walking.
struct Plain {
    wall: Option<f32>,
}

impl Host for Plain {
    fn is_sight_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.wall.is_none_or(|z| (from.z < z) == (to.z < z))
    }

    fn find_path(&self, from: Vec3, to: Vec3) -> Option<Path> {
        let reaches_goal = self.is_sight_clear(from, to);
        let end = self.wall.filter(|_| !reaches_goal).map_or(to, |z| to.with_z(z - 0.5));
        Some(Path { corners: vec![from, end], reaches_goal })
    }
}

type Behaviour = fn(&mut Npc) -> Option<Transition>;

/// Runs one function in its `idle` state.
#[derive(Serialize, Deserialize)]
struct Puppet {
    #[serde(skip)]
    behaviour: Option<Behaviour>,
}

impl NpcController for Puppet {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition::default()
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        for text in ["One.", "Two.", "Three."] {
            setup.add_bark_line("count", text, None);
        }
        setup.add_bark_line("greet", "Hello.", None);
        setup.define_state("idle").tick(|puppet, npc, _| puppet.behaviour?(npc));
        setup.define_state("heard");
    }
}

struct Field {
    world: AiWorld,
    plain: Plain,
    bodies: Vec<Body>,
    /// With the time of each, in seconds.
    events: Vec<(f32, EntityId, Event)>,
    shots: Vec<f32>,
    time: f32,
}

impl Field {
    /// One grunt at the origin, facing +Z.
    fn new(behaviour: Behaviour) -> Self {
        let (world, plain) = (AiWorld::new(7), Plain { wall: None });
        let mut field =
            Self { world, plain, bodies: vec![], events: vec![], shots: vec![], time: 0.0 };
        field.add_npc(NPC, Vec3::ZERO, behaviour);
        field
    }

    fn add_npc(&mut self, entity: EntityId, position: Vec3, behaviour: Behaviour) {
        self.world.add_npc(entity, "puppet", Puppet { behaviour: Some(behaviour) }).unwrap();
        let weapon = Some(WeaponStatus { rounds: 30, capacity: 30, is_reloading: false });
        self.bodies.push(Body {
            entity,
            faction: FactionId::GRUNTS,
            position,
            weapon,
            ..Body::default()
        });
    }

    fn with_player(mut self, position: Vec3) -> Self {
        self.bodies.push(Body { entity: PLAYER, is_player: true, position, ..Body::default() });
        self
    }

    fn body(&mut self, entity: EntityId) -> &mut Body {
        self.bodies.iter_mut().find(|body| body.entity == entity).unwrap()
    }

    fn run(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..(seconds / TICK).round() as u32 {
            self.time += TICK;
            let output = self.world.tick(&self.plain, &self.bodies, TICK);
            for (entity, command) in output.commands {
                self.shots.extend(command.fire.then_some(self.time));
                let body = self.body(entity);
                (body.velocity, body.look) = (command.velocity, command.look);
                body.position += command.velocity * TICK;
            }
            self.events.extend(
                output.events.into_iter().map(|(entity, event)| (self.time, entity, event)),
            );
        }
        self
    }

    fn threat(&self, entity: EntityId) -> Option<PerceptionEntry> {
        self.world.status(entity).unwrap().threats.first().copied()
    }

    fn state(&self) -> &str {
        self.world.status(NPC).unwrap().state
    }
}
