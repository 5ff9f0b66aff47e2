//! Bringing actors into the world.

use std::collections::BTreeMap;

use ai::{AiWorld, EntityId, Locomotion, NpcDefinition, Routine, Spawn, Vet};
use engine_core::assets::where_written;
use engine_core::map::Entity;
use engine_core::physics::BodySize;
use engine_core::units::{Angles, UNITS_PER_METRE, to_map};
use engine_core::{Origin, Problem};
use glam::Vec3;

use super::classes::npc::{Blueprint, NPC, TITLE};
use super::classes::routes;
use super::{State, World, connections, flying, npc_size, placement, squads, travel};
use crate::actor::{Actor, HUMAN, HeldWeapon};
use crate::components::Components;
use crate::content::{Content, Resolved, problem};
use crate::entity::{Keys, TARGET, TARGETNAME};
use crate::event::Event;
use crate::level::Level;

impl World {
    /// Adds a player where the game mode says, or beside whoever is there. They are named `player`, `player2` and so on.
    pub fn add_player(&mut self) -> EntityId {
        let id = next_id(&mut self.state);
        let mut names = std::iter::once("player".to_owned())
            .chain((2..).map(|number: u32| format!("player{number}")));
        let name = names.find(|name| self.named(name).is_none()).unwrap_or_default();
        let makes_room = self.players().next().is_some();
        place_player(self, id, name, makes_room);
        id
    }

    /// Adds a point entity or an NPC with these keys, as the console's `spawn` does. Returns its id, if its class gives it one.
    pub fn spawn(
        &mut self,
        class: &str,
        position: Vec3,
        keys: &[(&str, &str)],
    ) -> Result<Option<EntityId>, Problem> {
        let level = self.level.clone();
        let (class, name) =
            level.content.point_class(class).map_err(|cause| level.file.problem(cause))?;
        let origin = to_map(position).to_array().map(|units| units.to_string()).join(" ");
        let implied = [("classname", name.as_str()), ("origin", &origin)];
        let entity = Entity::point(&level.file, keys.iter().copied().chain(implied));
        let id = EntityId(self.state.last_id + 1);
        self.spawn_from(&Keys::of_point(class, &name, &entity))?;
        Ok((id.0 <= self.state.last_id).then_some(id))
    }

    pub(crate) fn spawn_from(&mut self, keys: &Keys) -> Result<(), Problem> {
        let class =
            self.gameplay.class(keys.class.name).expect("the level was built by the same registry");
        (class.spawn)(self, keys)
    }

    /// Has the `ai` crate read a file of entries, which are checked as if they were being spawned.
    pub fn read_for_director(
        &mut self,
        (path, text): &(String, String),
        read: impl FnOnce(&mut AiWorld, Vet) -> Vec<ai::Error>,
    ) {
        let level = self.level.clone();
        let mut kinds = Vec::new();
        let errors = read(&mut self.ai, &mut |class, written| {
            let name = npc_class(&level.content, class)?;
            let mut entity = Entity::point(
                &level.file,
                written.iter().map(|(key, value)| (key.as_str(), value.as_str())),
            );
            for property in &mut entity.properties {
                property.origin = where_written(path, text, &property.value);
            }
            let keys = Keys::of_point(&NPC, &name, &entity);
            for key in written.keys() {
                level.content.check_key(&name, key)?;
            }
            let blueprint =
                Blueprint::read(&keys, &level.content).map_err(|problem| problem.cause)?;
            let (connections, problems) = level.content.connections_of(&keys);
            if let Some(problem) = problems.into_iter().next() {
                return Err(problem.cause);
            }
            if let Some(name) = keys.word(TARGETNAME) {
                self.state.promised_names.insert(name);
            }
            self.promised_connections
                .extend(connections.into_iter().filter(|connection| !connection.is_quakes));
            Ok(kinds.push_mut(blueprint.definition).bounds)
        });
        self.warnings.extend(errors.into_iter().map(problem));
        for definition in kinds {
            prepare_paths(self, &definition, &Origin::file(path));
        }
    }
}

/// Brings a dead player back as the same actor.
pub(super) fn respawn(world: &mut World, id: EntityId) {
    let Some(corpse) = world.state.corpses.remove(&id) else { return };
    place_player(world, id, corpse.name, true);
    if let Some(player) = world.state.actors.get_mut(&id) {
        player.components = corpse.components;
        player.nickname = corpse.nickname;
        player.inventory.keys = corpse.inventory.keys;
        world.events.push(Event::Teleported { who: id, view: player.view });
    }
}

fn place_player(world: &mut World, id: EntityId, name: String, makes_room: bool) {
    let (origin, view) = (world.gameplay.mode.spawn_point)(world);
    let start = world.settle(HUMAN, origin);
    let feet = if makes_room { travel::free_ground_near(world, HUMAN, start, view) } else { start };
    let mut player = Actor::new(id, name, feet, view, world.state.seed);
    let content = &world.level.content;
    for name in &content.starting_weapons(&content.player.weapons) {
        player.inventory.add(HeldWeapon::new(name, &content.weapons[name], true));
    }
    player.max_hp = content.player.health;
    player.hp = player.max_hp;
    for (name, grenade) in content.grenades.iter().filter(|(_, grenade)| grenade.carried > 0) {
        player.inventory.take_grenades(name, grenade.carried, content);
    }
    player.inventory.choose_grenade(content.default_grenade(), content);
    world.player_ids.insert(id);
    insert_actor(world, player);
}

pub(super) fn spawn_npc(world: &mut World, keys: &Keys) -> Result<EntityId, Problem> {
    let content = world.level.content.clone();
    let origin = &keys.entity.origin;
    let position = keys.position()?;
    let view = keys.view()?;
    let blueprint = Blueprint::read(keys, &content)?;
    let standing = npc_size(&blueprint.definition);
    let Blueprint { archetype, definition, inventory, faction, squad, routine, sleep, .. } =
        blueprint;
    let name = keys.word(TARGETNAME).unwrap_or_else(|| unique_name(world, &archetype.name));
    prepare_paths(world, &definition, origin);

    let id = next_id(&mut world.state);
    world.ai.add_npc(id, &name, &archetype.name).map_err(|error| origin.problem(error))?;
    world.ai.set_definition(id, definition.clone()).map_err(|error| origin.problem(error))?;
    let route =
        keys.word(TARGET).filter(|target| routes::is_corner(&world.ai, &world.level, target));
    let mut connections = connections::read(&world.level, &mut world.warnings, keys);
    connections.retain(|connection| {
        !(connection.is_quakes && connection.input == "Trigger" && route.is_some())
    });
    world.ai.set_routine(id, route.map(Routine::Patrol).or(routine));
    world.ai.set_sleep_rules(id, sleep);
    let mut mount = Vec3::Y;
    let (standing, feet) = match definition.locomotion {
        Locomotion::Walk => stand(world, keys, standing, position),
        Locomotion::Fixed => {
            let feet;
            (feet, mount) = flying::mount(&world.scene(), standing, position, view);
            (standing, feet)
        }
        _ if world.scene().fits(standing, position) => (standing, position),
        _ => (standing, world.settle(standing, position)),
    };
    squads::assign(world, id, squad, feet, faction);
    insert_actor(
        world,
        Actor {
            class: keys.name.to_owned(),
            faction,
            standing,
            hp: definition.max_hp,
            max_hp: definition.max_hp,
            definition: world.ai.definition(id),
            inventory,
            connections,
            mount,
            title: keys.text(TITLE).or(archetype.title.clone()),
            ..Actor::new(id, name, feet, view, world.state.seed)
        },
    );
    Ok(id)
}

/// The size that an NPC which walks has room for, and where its feet go.
fn stand(world: &mut World, keys: &Keys, size: BodySize, position: Vec3) -> (BodySize, Vec3) {
    let feet = if keys.is_stand_in() {
        placement::safe_ground(world, size, position)
    } else {
        world.settle(size, position)
    };
    let Some((smaller, floor)) = placement::squeezed(world, size, feet) else {
        return (size, feet);
    };
    let [width, height] =
        [2.0 * size.radius, size.height].map(|metres| (metres * UNITS_PER_METRE).ceil());
    let cause = format!(
        "{} does not fit here, at {width} units wide and {height} high: it collides as a smaller body",
        keys.name
    );
    world.warnings.push(keys.entity.origin.problem(cause));
    prepare_mesh(world, smaller, &keys.entity.origin);
    (smaller, floor)
}

/// Makes an NPC that no map holds.
pub(super) fn spawn_at(
    world: &mut World,
    class: &str,
    keys: &BTreeMap<String, String>,
    feet: Vec3,
    view: Angles,
) -> Result<EntityId, Problem> {
    let origin = to_map(feet).to_array().map(|units| units.to_string()).join(" ");
    let angle = view.yaw.to_degrees().to_string();
    let written = keys.iter().map(|(key, value)| (key.as_str(), value.as_str()));
    let entity = Entity::point(
        &world.level.file,
        [("angle", &*angle)].into_iter().chain(written).chain([("origin", &*origin)]),
    );
    let name =
        npc_class(&world.level.content, class).map_err(|cause| entity.origin.problem(cause))?;
    let spawned = spawn_npc(world, &Keys::of_point(&NPC, &name, &entity));
    super::report_warnings(world);
    spawned
}

/// Spawns an NPC that an encounter has asked for.
pub(super) fn spawn_reinforcement(world: &mut World, spawn: &Spawn) {
    let mut keys = spawn.keys.clone();
    // Its encounter gives it one.
    keys.insert("squad".to_owned(), "none".to_owned());
    let view = Angles::looking_along(spawn.facing).level();
    match spawn_at(world, &spawn.class, &keys, spawn.position, view) {
        Ok(id) => world.ai.enlist(spawn, &world.state.actors[&id].body(&world.level.content)),
        Err(problem) => world.events.push(Event::Error(problem.to_string())),
    }
}

/// Warns of a key that is nearly one of its class's. Quake's classes have too many keys of their own.
pub(super) fn check_spelling(level: &Level, warnings: &mut Vec<Problem>, keys: &Keys) {
    const OURS: [&str; 7] = ["npc_", "ai_", "encounter_", "logic_", "game_", "prop_", "scripted_"];
    let is_ours = OURS.iter().any(|prefix| keys.entity.class().starts_with(prefix));
    let is_usual = |key: &str| {
        ["_", "on", "angle", "origin", "targetname"].iter().any(|prefix| key.starts_with(prefix))
    };
    for property in
        keys.entity.properties.iter().filter(|property| is_ours && !is_usual(&property.key))
    {
        if let Err(cause) = level.content.check_key(keys.name, &property.key)
            && cause.ends_with('?')
        {
            warnings.push(property.origin.problem(cause));
        }
    }
}

pub(super) fn next_id(state: &mut State) -> EntityId {
    state.last_id += 1;
    EntityId(state.last_id)
}

/// `stem` and a number, unlike any name in the world or still to come from the map.
pub(super) fn unique_name(world: &mut World, stem: &str) -> String {
    loop {
        let count = world.state.name_counts.entry(stem.to_owned()).or_default();
        *count = count.wrapping_add(1);
        let name = format!("{stem}_{count}");
        let is_written =
            world.level.names.contains(&name) || world.state.promised_names.contains(&name);
        if !is_written && world.named(&name).is_none() {
            return name;
        }
    }
}

/// Builds whatever an NPC finds its way by, so that its first step does not stall the game.
pub(super) fn prepare_paths(world: &mut World, definition: &NpcDefinition, origin: &Origin) {
    match definition.locomotion {
        Locomotion::Walk => prepare_mesh(world, npc_size(definition), origin),
        Locomotion::Fly => {
            drop(world.level.meshes.airspace(npc_size(definition), &world.level.models[0].solids))
        }
        _ => {}
    }
}

fn prepare_mesh(world: &mut World, size: BodySize, origin: &Origin) {
    if size != HUMAN && !world.state.body_sizes.contains(&size) {
        world.state.body_sizes.push(size);
        if let Err(cause) =
            world.navigators.prepare(size, &world.level.meshes, &world.state.closed_gates)
        {
            world.warnings.push(origin.problem(cause));
        }
    }
}

fn insert_actor(world: &mut World, mut actor: Actor) {
    actor.components = Components::new(&world.gameplay.actor_components);
    actor.ground = world.scene().move_body(actor.size(), actor.feet, Vec3::ZERO, false, 0.0).ground;
    world.events.push(Event::Spawn { who: actor.id });
    world.state.actors.insert(actor);
}

/// The NPC's class that a name stands for.
fn npc_class(content: &Content, name: &str) -> Result<String, String> {
    match content.resolve(name) {
        Resolved::Class(_, own) if content.archetype(&own).is_some() => Ok(own),
        Resolved::Class(..) => Err(format!("{name} is not an NPC")),
        _ => Err(content.unknown_class(name)),
    }
}
