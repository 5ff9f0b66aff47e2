//! Putting actors somewhere else, in this level or the next.

use std::collections::{BTreeMap, BTreeSet};

use ai::EntityId;
use engine_core::physics::BodySize;
use engine_core::units::Angles;
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::World;
use crate::actor::{Actor, Inventory};
use crate::event::Event;

/// Room is looked for at this many places, on a spiral this many metres between turns.
const SPIRAL: (u8, f32) = (48, 1.1);

/// What a change of level carries: the players, the companions that follow them, and the flags.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Travellers {
    /// Each with the name of its faction, the players first.
    actors: Vec<(Actor, String)>,
    flags: BTreeSet<String>,
}

impl Travellers {
    pub(super) fn actors_mut(&mut self) -> impl Iterator<Item = &mut Actor> {
        self.actors.iter_mut().map(|(actor, _)| actor)
    }
}

impl World {
    /// Puts an actor somewhere else, at rest.
    pub fn teleport(&mut self, id: EntityId, feet: Vec3) {
        let content = self.level.content.clone();
        let Some(actor) = self.actor_mut(id) else { return };
        (actor.feet, actor.velocity, actor.ground) = (feet, Vec3::ZERO, None);
        let body = actor.body(&content);
        self.ai.relocate(&body);
    }

    /// Teleports an actor to the floor at `destination`, or beside whoever is there, and turns it.
    pub fn send_through(&mut self, who: EntityId, destination: Vec3, view: Angles) {
        let Some(actor) = self.actor_mut(who) else { return };
        (actor.view, actor.facing) = (view, view.yaw);
        let size = actor.standing;
        self.teleport(who, self.room_near(size, self.settle(size, destination), view));
        self.events.push(Event::Teleported { who, view });
    }

    /// `feet`, or if someone is there, the nearest free ground, starting to the side and behind.
    pub(super) fn room_near(&self, size: BodySize, feet: Vec3, view: Angles) -> Vec3 {
        let is_free = |at: &Vec3| self.toucher(self.actors(), size.at(*at)).is_none();
        let beside = (0..SPIRAL.0).map(f32::from).filter_map(|step| {
            let offset =
                Quat::from_rotation_y(-0.5 - step) * view.right() * SPIRAL.1 * (1.2 + step / 6.0);
            let path = self.navigators.get(size)?.path(feet, feet + offset)?;
            let is_direct =
                path.reaches_goal && path.drops.is_empty() && path.length() < 1.5 * offset.length();
            path.corners.last().filter(|_| is_direct).map(|it| self.settle(size, *it))
        });
        std::iter::once(feet).chain(beside).find(is_free).unwrap_or(feet)
    }

    /// Who would go on to the next level now.
    pub fn travellers(&self) -> Travellers {
        let follows = |npc: &&Actor| self.players().any(|it| self.is_companion_of(it, npc));
        let record = |it: &Actor| (it.clone(), self.ai.factions.name(it.faction).to_owned());
        let actors = self.players().chain(self.awake().filter(follows)).map(record).collect();
        Travellers { actors, flags: self.state.flags.clone() }
    }

    /// Brings in those of the last level, before the first tick. Each companion replaces any NPC
    /// of the same name.
    pub fn receive(&mut self, travellers: Travellers) {
        let mut first = self.players().next().map(|it| (it.id, it.feet, it.view));
        let Some((_, start, view)) = first else { return };
        let last_native = EntityId(self.state.last_id);
        for (traveller, faction) in &travellers.actors {
            let id = match traveller.is_player() {
                true => Ok(first.take().map_or_else(|| self.add_player(), |it| it.0)),
                false => self.receive_companion(traveller, faction, (start, view), last_native),
            };
            match id {
                Ok(id) => self.restore_traveller(id, traveller, faction),
                Err(problem) => self.events.push(Event::Error(problem.to_string())),
            }
        }
        self.state.flags.clone_from(&travellers.flags);
        self.state.arrivals = Some(travellers);
    }

    fn receive_companion(
        &mut self,
        it: &Actor,
        faction: &str,
        (start, view): (Vec3, Angles),
        last_native: EntityId,
    ) -> Result<EntityId, engine_core::Problem> {
        // A name that was only made up belongs to nobody in particular.
        let is_written = self.level.names.contains(&it.name);
        let namesake = self
            .named(&it.name)
            .filter(|it| it.id <= last_native)
            .map(|other| (other.id, other.connections.clone()));
        let mut keys = BTreeMap::from(
            [("faction", faction), ("squad", "player_squad")]
                .map(|(key, value)| (key.to_owned(), value.to_owned())),
        );
        keys.extend(
            (is_written || namesake.is_none()).then(|| ("targetname".to_owned(), it.name.clone())),
        );
        let replaced = namesake.filter(|_| is_written);
        replaced.iter().for_each(|(id, _)| self.remove_actor(*id));
        let id = self.spawn_at(&it.class, &keys, self.room_near(it.standing, start, view), view)?;
        if let Some((actor, (_, connections))) = self.actor_mut(id).zip(replaced) {
            actor.connections = connections;
        }
        Ok(id)
    }

    pub(super) fn restore_traveller(&mut self, id: EntityId, it: &Actor, faction: &str) {
        let is_fit = it
            .definition
            .clone()
            .is_none_or(|stats| self.ai.set_definition(id, (*stats).clone()).is_ok());
        let (content, faction) = (self.level.content.clone(), self.ai.factions.find(faction).ok());
        let Some(actor) = self.actor_mut(id).filter(|_| is_fit) else { return };
        let Inventory { mut weapons, equipped, is_holstered, grenades, shield, .. } =
            it.inventory.clone();
        weapons.retain(|held| content.weapons.contains_key(&held.name));
        actor.inventory = Inventory {
            equipped: equipped.min(weapons.len().saturating_sub(1)),
            weapons,
            is_holstered,
            grenades,
            shield,
            ..Inventory::default()
        };
        (actor.hp, actor.max_hp, actor.faction) =
            (it.hp, it.max_hp, faction.unwrap_or(actor.faction));
        actor.definition.clone_from(&it.definition);
        actor.components.clone_from(&it.components);
        // One that was down is helped along.
        actor.revival = it.revival;
        actor.revive();
    }
}
