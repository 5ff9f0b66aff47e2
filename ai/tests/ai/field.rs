//! A whole engine, as small as the tests can do with.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use ai::*;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{NPC, PLAYER, TICK};

#[derive(Default)]
pub struct Plain {
    /// The plane at this z stops sight and walking.
    pub wall: Option<f32>,
    /// If it has one, it can be seen over.
    pub wall_height: Option<f32>,
    pub terrain: Option<Terrain>,
    /// The plane at this height stops grenades, as the floor and the wall do.
    pub ceiling: Option<f32>,
    /// The plane at this z lies between two cells that cannot see each other.
    pub cells_part_at: Option<f32>,
    /// Whether every path ends in a drop.
    pub has_drops: bool,
    pub rays: AtomicUsize,
    pub paths: AtomicUsize,
}

impl Host for Plain {
    fn is_sight_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.rays.fetch_add(1, Ordering::Relaxed);
        let is_over = |z: f32| {
            self.wall_height.is_some_and(|it| from.lerp(to, (z - from.z) / (to.z - from.z)).y > it)
        };
        self.wall.is_none_or(|z| (from.z < z) == (to.z < z) || is_over(z))
    }

    fn terrain(&self, _: &Body) -> Option<&Terrain> {
        self.terrain.as_ref()
    }

    fn cell(&self, point: Vec3) -> Option<u32> {
        self.cells_part_at.map(|z| u32::from(point.z > z))
    }

    fn is_potentially_visible(&self, from: u32, to: u32) -> bool {
        from == to
    }

    fn find_path(&self, _: &Body, from: Vec3, to: Vec3) -> Option<Path> {
        self.paths.fetch_add(1, Ordering::Relaxed);
        let reaches_goal = self.is_sight_clear(from, to);
        let end = self.wall.filter(|_| !reaches_goal).map_or(to, |z| to.with_z(z - 0.5));
        let mut path = Path::new(vec![from, end], reaches_goal);
        path.drops.extend(self.has_drops.then_some(1));
        Some(path)
    }

    fn first_hit(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let planes = [(Vec3::Y, Some(0.0)), (Vec3::Y, self.ceiling), (Vec3::Z, self.wall)];
        planes.into_iter().find_map(|(axis, at)| {
            let (before, after) = (from.dot(axis) - at?, to.dot(axis) - at?);
            let point = from.lerp(to, before / (before - after));
            ((before < 0.0) != (after < 0.0)).then(|| Hit::new(point, axis * before.signum()))
        })
    }
}

type Errand = Box<dyn FnOnce(&mut Npc) + Send>;
type Extras = Arc<dyn Fn(&mut Setup<Puppet>) + Send + Sync>;
type Behaviour = Arc<dyn Fn(&mut Npc) -> Option<Transition> + Send + Sync>;

/// Does what it is told in its `idle` state, and writes down the hooks that run.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Puppet {
    #[serde(skip)]
    pub definition: NpcDefinition,
    #[serde(skip)]
    pub behaviour: Option<Behaviour>,
    #[serde(skip)]
    pub setup: Option<Extras>,
    #[serde(skip)]
    pub tree: Option<Tree>,
    #[serde(skip)]
    pub last_deed: Option<fn(&mut Npc)>,
    #[serde(skip)]
    errands: Arc<Mutex<Vec<Errand>>>,
    #[serde(skip)]
    log: Arc<Mutex<Vec<String>>>,
}

impl Puppet {
    pub fn doing(behaviour: impl Fn(&mut Npc) + Send + Sync + 'static) -> Self {
        Self::deciding(move |npc| {
            behaviour(npc);
            None
        })
    }

    pub fn deciding(it: impl Fn(&mut Npc) -> Option<Transition> + Send + Sync + 'static) -> Self {
        Self { behaviour: Some(Arc::new(it)), ..Self::default() }
    }

    /// With one of its numbers changed.
    pub fn with(mut self, field: &str, value: f32) -> Self {
        self.definition.set_number(field, value).unwrap();
        self
    }

    pub fn set_up(self, setup: impl Fn(&mut Setup<Self>) + Send + Sync + 'static) -> Self {
        Self { setup: Some(Arc::new(setup)), ..self }
    }

    pub fn note(&self, line: impl ToString) {
        self.log.lock().unwrap().push(line.to_string());
    }
}

impl NpcController for Puppet {
    fn create_definition(&self) -> NpcDefinition {
        self.definition.clone()
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        for text in ["One.", "Two.", "Three."] {
            setup.add_bark_line("count", text, None);
        }
        setup.add_bark_line("greet", "Hello.", Some("hello"));
        let idle = setup.define_state("idle").tick(|puppet, npc, _| {
            puppet.errands.lock().unwrap().drain(..).for_each(|errand| errand(npc));
            puppet.behaviour.as_ref()?(npc)
        });
        if let Some(tree) = &self.tree {
            idle.tree(tree.clone());
        }
        setup.define_state("done");
        setup.define_state("fight").combat();
        self.setup.iter().for_each(|more| more(setup));
    }

    fn on_damaged(&mut self, npc: &mut Npc, Damage { amount, attacker, .. }: Damage) {
        self.note(format!("hurt {amount} by {attacker:?}, {} threats", npc.threats().len()));
    }

    fn on_killed(&mut self, npc: &mut Npc, Damage { attacker, .. }: Damage) {
        self.note(format!("killed by {attacker:?}"));
        npc.broadcast("farewell", ());
        if let Some(last_deed) = self.last_deed {
            last_deed(npc);
        }
    }

    fn on_signal(&mut self, npc: &mut Npc, Signal { name, data, source, .. }: &Signal) {
        self.note(format!("{name} {data:?} from {source:?}"));
        match (name.as_str(), data) {
            ("go", Value::Text(state)) => npc.go_to(state.as_str()),
            ("echo", _) => npc.broadcast("echo", ()),
            _ => {}
        }
    }
}

pub struct Field {
    pub world: AiWorld,
    pub plain: Plain,
    pub bodies: Vec<Body>,
    /// With the time of each, in seconds.
    pub events: Vec<(f32, EntityId, Event)>,
    pub actions: Vec<(f32, Action)>,
    pub shots: Vec<f32>,
    /// The latest of each NPC.
    pub commands: BTreeMap<EntityId, Command>,
    pub time: f32,
    puppets: BTreeMap<EntityId, Puppet>,
}

impl Field {
    pub fn empty(world: AiWorld) -> Self {
        let (plain, commands, puppets) = Default::default();
        let (bodies, events, actions, shots) = Default::default();
        Self { world, plain, bodies, events, actions, shots, commands, time: 0.0, puppets }
    }

    /// One armed grunt at the origin, facing +Z.
    pub fn new(puppet: Puppet) -> Self {
        let mut catalog = Catalog::default();
        catalog.add_controller::<Puppet>("puppet");
        Self::empty(AiWorld::new(7, catalog)).with_npc(NPC, Vec3::ZERO, puppet)
    }

    pub fn idle() -> Self {
        Self::new(Puppet::default())
    }

    pub fn with_npc(mut self, entity: EntityId, position: Vec3, puppet: Puppet) -> Self {
        let puppet = Puppet { errands: Arc::default(), log: Arc::default(), ..puppet };
        self.world.add_npc_with(entity, "puppet", puppet.clone()).unwrap();
        self.puppets.insert(entity, puppet);
        self.with_body(entity, FactionId::GRUNTS, position)
    }

    pub fn with_body(mut self, entity: EntityId, faction: FactionId, position: Vec3) -> Self {
        let (inventory, is_player) = (vec![WeaponStatus::default()], entity == PLAYER);
        let body = Body { entity, faction, position, inventory, is_player, ..Body::default() };
        self.bodies.push(Body { grenades: 9, ..body });
        self
    }

    pub fn with_player(self, position: Vec3) -> Self {
        self.with_body(PLAYER, FactionId::PLAYER, position)
    }

    pub fn with_wall(mut self, z: f32) -> Self {
        self.plain.wall = Some(z);
        self
    }

    pub fn body(&mut self, entity: EntityId) -> &mut Body {
        self.bodies.iter_mut().find(|body| body.entity == entity).unwrap()
    }

    pub fn run(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..(seconds / TICK).round() as u32 {
            self.time += TICK;
            let output = self.world.tick(&self.plain, &self.bodies, TICK);
            self.carry_out(output);
        }
        self
    }

    /// The seconds from now until `holds`, if that is within a minute.
    pub fn until(&mut self, holds: impl Fn(&mut Self) -> bool) -> Option<f32> {
        let start = self.time;
        (0..3600).find_map(|_| holds(self.run(TICK)).then_some(self.time - start))
    }

    /// Runs one tick, in which `errand` has the first NPC's handle.
    pub fn ask<T: Send + 'static>(
        &mut self,
        errand: impl FnOnce(&mut Npc) -> T + Send + 'static,
    ) -> T {
        self.ask_of(NPC, errand)
    }

    pub fn ask_of<T: Send + 'static>(
        &mut self,
        entity: EntityId,
        errand: impl FnOnce(&mut Npc) -> T + Send + 'static,
    ) -> T {
        let (sender, answer) = mpsc::channel();
        let errand = move |npc: &mut Npc| sender.send(errand(npc)).unwrap();
        self.puppets[&entity].errands.lock().unwrap().push(Box::new(errand));
        self.run(TICK);
        answer.try_recv().expect("only an idle puppet runs errands")
    }

    pub fn kill(&mut self, victim: EntityId) {
        let damage = Damage::new(48.0, Some(PLAYER));
        let output = self.world.kill(&self.plain, &self.bodies, victim, damage);
        self.carry_out(output);
        self.bodies.retain(|body| body.entity != victim);
    }

    pub fn threat(&self, entity: EntityId) -> Option<PerceptionEntry> {
        self.world.status(entity).unwrap().threats.first().copied()
    }

    pub fn state(&self) -> &str {
        self.world.status(NPC).unwrap().state
    }

    /// What a puppet has written down since the last call.
    pub fn log(&self, entity: EntityId) -> Vec<String> {
        std::mem::take(&mut self.puppets[&entity].log.lock().unwrap())
    }

    pub fn errors(&self) -> Vec<String> {
        let errors = self.events.iter().filter_map(|(_, _, event)| match event {
            Event::Error(error) => Some(error.to_string()),
            _ => None,
        });
        errors.collect()
    }

    /// Each change of state, as `to: why`.
    pub fn changes(&self) -> Vec<String> {
        let changes = self.events.iter().filter_map(|(_, _, event)| match event {
            Event::StateChanged { to, why, .. } => Some(format!("{to}: {why}")),
            _ => None,
        });
        changes.collect()
    }

    pub fn barks(&self) -> Vec<(f32, &str)> {
        let barks = self.events.iter().filter_map(|(time, _, event)| match event {
            Event::Bark { text, .. } => Some((*time, text.as_str())),
            _ => None,
        });
        barks.collect()
    }

    fn carry_out(&mut self, output: Output) {
        for (entity, action) in output.actions {
            self.actions.push((self.time, action.clone()));
            let body = self.body(entity);
            match action {
                Action::AddWeapon(name) => {
                    body.inventory.push(WeaponStatus { name, ..Default::default() })
                }
                Action::EquipWeapon(index) => body.equipped = index,
                Action::Reload => body.inventory[body.equipped].rounds = 30,
                Action::Holster | Action::Draw => body.is_holstered = action == Action::Holster,
                Action::ThrowGrenade(_) => body.grenades -= 1,
                Action::SetFaction(faction) => body.faction = faction,
                _ => {}
            }
        }
        for (entity, command) in output.commands {
            self.shots.extend(command.fire.then_some(self.time));
            self.commands.insert(entity, command);
            let body = self.body(entity);
            (body.velocity, body.look) = (command.velocity, command.look);
            body.position += command.velocity * TICK;
        }
        self.events.extend(output.events.into_iter().map(|(entity, it)| (self.time, entity, it)));
    }
}
