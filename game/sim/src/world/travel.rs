//! Putting actors somewhere else, in this level or the next.

use std::collections::{BTreeMap, BTreeSet};

use ai::EntityId;
use engine_core::physics::BodySize;
use engine_core::units::Angles;
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{World, companions, spawn};
use crate::actor::{Actor, Inventory};
use crate::event::Event;

/// How many places along a spiral are tried for free ground.
const SPIRAL_STEPS: u8 = 48;
/// The distance between the spiral's turns, in metres.
const SPIRAL_SPACING: f32 = 1.1;

/// What a change of level carries: the players, the companions that follow them, and the flags.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Travellers {
    /// Each actor with the name of its faction, the players first.
    actors: Vec<(Actor, String)>,
    flags: BTreeSet<String>,
    absent: BTreeMap<String, Actor>,
}

impl Travellers {
    pub(super) fn actors_mut(&mut self) -> impl Iterator<Item = &mut Actor> {
        self.actors.iter_mut().map(|(actor, _)| actor).chain(self.absent.values_mut())
    }
}

impl World {
    /// Puts an actor somewhere else, at rest.
    pub fn teleport(&mut self, id: EntityId, feet: Vec3) {
        let content = self.level.content.clone();
        let Some(actor) = self.actor_mut(id) else { return };
        actor.feet = feet;
        actor.velocity = Vec3::ZERO;
        actor.ground = None;
        actor.crossing = None;
        let body = actor.body(&content);
        self.ai.relocate(&body);
    }

    /// Teleports an actor to the floor at `destination`, or beside whoever is there, and turns it.
    pub fn send_through(&mut self, who: EntityId, destination: Vec3, view: Angles) {
        let Some(actor) = self.actor_mut(who) else { return };
        let view = if actor.is_player() { view } else { view.level() };
        actor.view = view;
        actor.facing = view.yaw;
        let size = actor.standing;
        self.teleport(who, free_ground_near(self, size, self.settle(size, destination), view));
        self.events.push(Event::Teleported { who, view });
    }

    /// The actors and flags that would go on to the next level now.
    pub fn travellers(&self) -> Travellers {
        let follows = |npc: &&Actor| {
            self.players().any(|player| companions::is_companion_of(self, player, npc))
        };
        let record =
            |actor: &Actor| (actor.clone(), self.ai.factions.name(actor.faction).to_owned());
        let actors = self.players().chain(self.awake().filter(follows)).map(record).collect();
        Travellers { actors, flags: self.state.flags.clone(), absent: self.state.absent.clone() }
    }

    /// Brings in the last level's travellers, before the first tick. Each companion replaces any
    /// NPC of the same name.
    pub fn receive(&mut self, travellers: Travellers) {
        let mut first = self.players().next().map(|player| (player.id, player.feet, player.view));
        let Some((_, start, view)) = first else { return };
        let last_native = EntityId(self.state.last_id);
        for (traveller, faction) in &travellers.actors {
            let id = if !traveller.is_player() {
                receive_companion(self, traveller, faction, (start, view), last_native)
            } else if let Some((id, ..)) = first.take() {
                Ok(id)
            } else {
                Ok(self.add_player())
            };
            match id {
                Ok(id) => restore_traveller(self, id, traveller, faction),
                Err(problem) => self.events.push(Event::Error(problem.to_string())),
            }
        }
        self.state.flags.clone_from(&travellers.flags);
        self.state.absent.clone_from(&travellers.absent);
        self.state.arrivals = Some(travellers);
    }
}

/// `feet`, or if someone is there, the nearest free ground, starting to the side and behind.
pub(super) fn free_ground_near(world: &World, size: BodySize, feet: Vec3, view: Angles) -> Vec3 {
    let is_free = |at: &Vec3| world.toucher(world.actors(), size.at(*at)).is_none();
    let beside = (0..SPIRAL_STEPS).map(f32::from).filter_map(|step| {
        let offset =
            Quat::from_rotation_y(-0.5 - step) * view.right() * SPIRAL_SPACING * (1.2 + step / 6.0);
        let path = world.navigators.get(size)?.path(feet, feet + offset)?;
        let is_direct =
            path.reaches_goal && path.drops.is_empty() && path.length() < 1.5 * offset.length();
        if !is_direct {
            return None;
        }
        Some(world.settle(size, *path.corners.last()?))
    });
    std::iter::once(feet).chain(beside).find(is_free).unwrap_or(feet)
}

fn receive_companion(
    world: &mut World,
    traveller: &Actor,
    faction: &str,
    (start, view): (Vec3, Angles),
    last_native: EntityId,
) -> Result<EntityId, engine_core::Problem> {
    // A name that was only made up belongs to nobody in particular.
    let is_written = world.level.names.contains(&traveller.name);
    let namesake = world
        .named(&traveller.name)
        .filter(|other| other.id <= last_native)
        .map(|other| (other.id, other.connections.clone()));
    let mut keys = BTreeMap::from(
        [("faction", faction), ("squad", "player_squad")]
            .map(|(key, value)| (key.to_owned(), value.to_owned())),
    );
    if is_written || namesake.is_none() {
        keys.insert("targetname".to_owned(), traveller.name.clone());
    }
    let replaced = if is_written { namesake } else { None };
    if let Some((id, _)) = replaced {
        world.remove_actor(id);
    }
    let id = spawn::spawn_at(
        world,
        &traveller.class,
        &keys,
        free_ground_near(world, traveller.standing, start, view),
        view,
    )?;
    if let Some(actor) = world.actor_mut(id)
        && let Some((_, connections)) = replaced
    {
        actor.connections = connections;
    }
    Ok(id)
}

pub(super) fn restore_traveller(world: &mut World, id: EntityId, traveller: &Actor, faction: &str) {
    let is_valid = match &traveller.definition {
        Some(stats) => world.ai.set_definition(id, (**stats).clone()).is_ok(),
        None => true,
    };
    let content = world.level.content.clone();
    let faction = world.ai.factions.find(faction).ok();
    let Some(actor) = world.actor_mut(id) else { return };
    if !is_valid {
        return;
    }
    let Inventory {
        mut weapons,
        equipped,
        is_holstered,
        grenades,
        grenade,
        other_grenades,
        shield,
        ..
    } = traveller.inventory.clone();
    weapons.retain(|held| content.weapons.contains_key(&held.name));
    actor.inventory = Inventory {
        equipped: equipped.min(weapons.len().saturating_sub(1)),
        weapons,
        is_holstered,
        grenades,
        grenade,
        other_grenades,
        shield,
        ..Inventory::default()
    };
    actor.nickname.clone_from(&traveller.nickname);
    actor.hp = traveller.hp;
    actor.max_hp = traveller.max_hp;
    actor.faction = faction.unwrap_or(actor.faction);
    actor.definition.clone_from(&traveller.definition);
    actor.components.clone_from(&traveller.components);
    // A companion that was down is helped along.
    actor.revival = traveller.revival;
    actor.revive();
}
