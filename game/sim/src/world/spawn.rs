//! Bringing actors into the world.

use std::collections::BTreeMap;

use ai::{AiWorld, EntityId, Routine, Spawn, Vet};
use engine_core::assets::where_written;
use engine_core::map::Entity;
use engine_core::physics::BodySize;
use engine_core::units::{Angles, to_map};
use engine_core::{Origin, Problem};
use glam::Vec3;

use super::classes::npc::{Blueprint, NPC};
use super::{World, npc_size};
use crate::actor::{Actor, HUMAN, HeldWeapon};
use crate::components::Components;
use crate::content::{Content, Resolved, problem};
use crate::entity::{Keys, TARGET, TARGETNAME};
use crate::event::Event;

impl World {
    /// Adds a player where the game mode says, or beside whoever is there. The first is named `player`.
    pub fn add_player(&mut self) -> EntityId {
        let id = self.next_id();
        let is_first = self.named("player").is_none();
        let name = if is_first { "player".to_owned() } else { self.made_up_name("player") };
        self.place_player(id, name, !is_first);
        id
    }

    /// Brings a dead player back as the same actor.
    pub(super) fn respawn(&mut self, id: EntityId) {
        let Some(corpse) = self.state.corpses.remove(&id) else { return };
        self.place_player(id, corpse.name, true);
        if let Some(player) = self.state.actors.get_mut(&id) {
            player.components = corpse.components;
            self.events.push(Event::Teleported { who: id, view: player.view });
        }
    }

    fn place_player(&mut self, id: EntityId, name: String, makes_room: bool) {
        let (origin, view) = (self.gameplay.mode.spawn_point)(self);
        let start = self.settle(HUMAN, origin);
        let feet = if makes_room { self.room_near(HUMAN, start, view) } else { start };
        let mut player = Actor::new(id, name, feet, view, self.state.seed);
        let content = &self.level.content;
        for name in &content.starting_weapons(&content.player.weapons) {
            player.inventory.add(HeldWeapon::new(name, &content.weapons[name], true));
        }
        player.max_hp = content.player.health;
        player.hp = player.max_hp;
        player.inventory.grenades = content.grenade.carried;
        self.player_ids.insert(id);
        self.admit(player);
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

    pub(crate) fn spawn_npc(&mut self, keys: &Keys) -> Result<EntityId, Problem> {
        let (content, origin) = (self.level.content.clone(), &keys.entity.origin);
        let (position, view, blueprint) =
            (keys.position()?, keys.view()?, Blueprint::read(keys, &content)?);
        let standing = npc_size(&blueprint.definition);
        let Blueprint { archetype, definition, inventory, faction, squad, routine, sleep, .. } =
            blueprint;
        let name = keys.word(TARGETNAME).unwrap_or_else(|| self.made_up_name(&archetype.name));
        self.prepare_mesh(standing, origin);

        let id = self.next_id();
        self.ai.add_npc(id, &name, &archetype.name).map_err(|error| origin.problem(error))?;
        self.ai.set_definition(id, definition.clone()).map_err(|error| origin.problem(error))?;
        let (route, mut connections) =
            (keys.word(TARGET).filter(|it| self.is_corner(it)), self.read_connections(keys));
        connections.retain(|it| !(it.is_quakes && it.input == "Trigger" && route.is_some()));
        self.ai.set_routine(id, route.map(Routine::Patrol).or(routine));
        self.ai.set_sleep_rules(id, sleep);
        let feet = match keys.is_stand_in() {
            true => self.footing(standing, position),
            false => self.settle(standing, position),
        };
        self.enrol(id, squad, feet, faction);
        self.admit(Actor {
            class: keys.name.to_owned(),
            faction,
            standing,
            hp: definition.max_hp,
            max_hp: definition.max_hp,
            definition: self.ai.definition(id),
            inventory,
            connections,
            ..Actor::new(id, name, feet, view, self.state.seed)
        });
        Ok(id)
    }

    /// Makes an NPC that no map holds.
    pub(super) fn spawn_at(
        &mut self,
        class: &str,
        keys: &BTreeMap<String, String>,
        feet: Vec3,
        view: Angles,
    ) -> Result<EntityId, Problem> {
        let (origin, angle) = (
            to_map(feet).to_array().map(|it| it.to_string()).join(" "),
            view.yaw.to_degrees().to_string(),
        );
        let written = keys.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        let entity = Entity::point(
            &self.level.file,
            [("angle", &*angle)].into_iter().chain(written).chain([("origin", &*origin)]),
        );
        let name =
            npc_class(&self.level.content, class).map_err(|cause| entity.origin.problem(cause))?;
        let spawned = self.spawn_npc(&Keys::of_point(&NPC, &name, &entity));
        self.events.extend(self.warnings.drain(..).map(|it| Event::Error(it.to_string())));
        spawned
    }

    pub(super) fn spawn_recruit(&mut self, spawn: &Spawn) {
        let mut keys = spawn.keys.clone();
        // Its encounter gives it one.
        keys.insert("squad".to_owned(), "none".to_owned());
        match self.spawn_at(
            &spawn.class,
            &keys,
            spawn.position,
            Angles::looking_along(spawn.facing).level(),
        ) {
            Ok(id) => self.ai.enlist(spawn, &self.state.actors[&id].body(&self.level.content)),
            Err(problem) => self.events.push(Event::Error(problem.to_string())),
        }
    }

    /// Has the `ai` crate read a file of entries, which are checked as if they were being spawned.
    pub fn read_for_director(
        &mut self,
        (path, text): &(String, String),
        read: impl FnOnce(&mut AiWorld, Vet) -> Vec<ai::Error>,
    ) {
        let (level, mut sizes) = (self.level.clone(), Vec::new());
        let errors = read(&mut self.ai, &mut |class, written| {
            let name = npc_class(&level.content, class)?;
            let mut entity = Entity::point(
                &level.file,
                written.iter().map(|(key, value)| (key.as_str(), value.as_str())),
            );
            entity
                .properties
                .iter_mut()
                .for_each(|it| it.origin = where_written(path, text, &it.value));
            let keys = Keys::of_point(&NPC, &name, &entity);
            written.keys().try_for_each(|key| level.content.check_key(&name, key))?;
            let blueprint = Blueprint::read(&keys, &level.content).map_err(|it| it.cause)?;
            let (connections, problems) = level.content.connections_of(&keys);
            problems.into_iter().next().map_or(Ok(()), |it| Err(it.cause))?;
            self.state.promised_names.extend(keys.word(TARGETNAME));
            self.promised_connections.extend(connections.into_iter().filter(|it| !it.is_quakes));
            sizes.push(npc_size(&blueprint.definition));
            Ok(blueprint.definition.bounds)
        });
        self.warnings.extend(errors.into_iter().map(problem));
        sizes.into_iter().for_each(|size| self.prepare_mesh(size, &Origin::file(path)));
    }

    /// Warns of a key that is nearly one of its class's. Quake's classes have too many keys of their own.
    pub(super) fn check_spelling(&mut self, keys: &Keys) {
        const OURS: [&str; 7] =
            ["npc_", "ai_", "encounter_", "logic_", "game_", "prop_", "scripted_"];
        let is_ours = OURS.iter().any(|it| keys.entity.class().starts_with(it));
        let is_usual = |key: &str| {
            ["_", "on", "angle", "origin", "targetname"].iter().any(|it| key.starts_with(it))
        };
        for property in keys.entity.properties.iter().filter(|it| is_ours && !is_usual(&it.key)) {
            if let Err(cause) = self.level.content.check_key(keys.name, &property.key) {
                self.warnings.extend(cause.ends_with('?').then(|| property.origin.problem(cause)));
            }
        }
    }

    pub(crate) fn next_id(&mut self) -> EntityId {
        self.state.last_id += 1;
        EntityId(self.state.last_id)
    }

    /// `stem` and a number, unlike any name in the world or still to come from the map.
    pub(super) fn made_up_name(&mut self, stem: &str) -> String {
        loop {
            let count = self
                .state
                .name_counts
                .entry(stem.to_owned())
                .or_insert(u64::from(stem == "player"));
            *count = count.wrapping_add(1);
            let name = format!("{stem}_{count}");
            let is_written =
                self.level.names.contains(&name) || self.state.promised_names.contains(&name);
            if !is_written && self.named(&name).is_none() {
                return name;
            }
        }
    }

    pub(super) fn prepare_mesh(&mut self, size: BodySize, origin: &Origin) {
        if size != HUMAN && !self.state.body_sizes.contains(&size) {
            self.state.body_sizes.push(size);
            let failure =
                self.navigators.prepare(size, &self.level.meshes, &self.state.closed_gates).err();
            self.warnings.extend(failure.map(|cause| origin.problem(cause)));
        }
    }

    fn admit(&mut self, mut actor: Actor) {
        actor.components = Components::new(&self.gameplay.actor_components);
        actor.ground =
            self.scene().move_body(actor.size(), actor.feet, Vec3::ZERO, false, 0.0).ground;
        self.events.push(Event::Spawn { who: actor.id });
        self.state.actors.insert(actor);
    }
}

/// The NPC's class that a name stands for.
fn npc_class(content: &Content, name: &str) -> Result<String, String> {
    match content.resolve(name) {
        Resolved::Class(_, own) if content.archetype(&own).is_some() => Ok(own),
        Resolved::Class(..) => Err(format!("{name} is not an NPC")),
        _ => Err(content.unknown_class(name)),
    }
}
