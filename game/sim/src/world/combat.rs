//! Shots, wounds and death: the same for players and NPCs.

use ai::{EntityId, Noise, NoiseKind};
use engine_core::material::Contents;
use engine_core::physics::Probe;
use glam::Vec3;

use super::props::Message;
use crate::weapon::Action;
use crate::{ActorCommand, Button, Cue, Event, World};

/// How far a bullet landing and a body falling are heard, in metres.
const IMPACT_NOISE: f32 = 4.0;
const DEATH_NOISE: f32 = 12.0;
/// An actor this many metres below the lowest brush has left the world.
const ABYSS: f32 = 16.0;

pub(super) struct Wound {
    victim: EntityId,
    by: Option<EntityId>,
    amount: f32,
    at: Vec3,
}

impl World {
    pub(super) fn use_weapon(&mut self, id: EntityId, command: &ActorCommand) -> Option<Wound> {
        let actor = self.state.actors.get_mut(&id)?;
        let (eye, held) = (actor.eye(), actor.weapon.as_mut()?);
        let weapon = &self.level.content.weapons[&held.name];
        let spread = held.spread(weapon);
        let (trigger, reload) =
            (command.buttons.has(Button::Attack), command.buttons.has(Button::Reload));
        if held.tick(weapon, trigger, reload)? == Action::BeganReload {
            self.events.push(Event::Cue { who: id, cue: Cue::Reload, at: eye });
            return None;
        }
        let name = held.name.clone();
        let direction = actor.random.in_cone(actor.view.forward(), spread);
        self.fire_bullet(id, name, eye, direction)
    }

    fn fire_bullet(
        &mut self,
        who: EntityId,
        name: String,
        from: Vec3,
        direction: Vec3,
    ) -> Option<Wound> {
        let weapon = &self.level.content.weapons[&name];
        let (damage, loudness) = (weapon.damage, weapon.noise_radius);
        let wall = self.scene().ray(from, from + direction * weapon.range, Probe::Bullet);
        let range = wall.map_or(weapon.range, |wall| wall.distance);
        let struck = self
            .actors()
            .filter(|other| other.id != who)
            .filter_map(|other| Some((other.id, other.hit_by(from, direction, range)?)))
            .min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0));

        let end = from + direction * struck.map_or(range, |(_, (distance, _))| distance);
        let wall = wall.filter(|wall| struck.is_none() && wall.contents != Contents::Sky);
        self.events.push(Event::Shot {
            who,
            weapon: name,
            end,
            surface: wall.map(|wall| wall.normal),
        });
        if let Some(wall) = wall {
            self.make_noise(who, NoiseKind::Impact, end + wall.normal * 0.1, IMPACT_NOISE);
            if wall.part != 0 && self.state.actors[&who].is_player() {
                self.state.messages.push(Message::Shot(wall.part));
            }
        }
        self.make_noise(who, NoiseKind::Gunfire, from, loudness);
        struck.map(|(victim, (_, factor))| Wound {
            victim,
            by: Some(who),
            amount: damage * factor,
            at: end,
        })
    }

    /// A mortal wound for everyone who has fallen out of the world.
    pub(super) fn falls(&self) -> Vec<Wound> {
        let lowest = self.level.models[0].solids.bounds().min.y - ABYSS;
        let fallen = self
            .actors()
            .filter(|it| it.feet.y < lowest && !(it.is_player() && self.state.rules.noclip));
        fallen.map(|it| Wound { victim: it.id, by: None, amount: it.hp, at: it.feet }).collect()
    }

    pub(super) fn wound(&mut self, Wound { victim, by, amount, at }: Wound) {
        let attacker = by.and_then(|id| Some((id, self.actor(id)?.feet)));
        let Some(actor) = self.state.actors.get_mut(&victim) else { return };
        if actor.is_player() && self.state.rules.god && by.is_some() {
            return;
        }
        actor.hp = (actor.hp - amount).max(0.0);
        self.events.push(Event::Damage { who: victim, by, amount, at });
        if actor.hp > 0.0 {
            self.state.ai.hurt(victim, amount, attacker);
        } else {
            self.kill(victim, by);
        }
    }

    /// The mind stops and the squad is told before the actor becomes a corpse.
    fn kill(&mut self, who: EntityId, by: Option<EntityId>) {
        self.state.ai.remove(who);
        let Some(mut actor) = self.state.actors.remove(&who) else { return };
        let chest = actor.chest();
        actor.feet =
            self.scene().floor_below(actor.size(), actor.feet, ABYSS).unwrap_or(actor.feet);
        actor.velocity = Vec3::ZERO;
        self.state.messages.extend(actor.target.take().map(Message::Trigger));
        self.state.corpses.insert(who, actor);
        self.make_noise(who, NoiseKind::Death, chest, DEATH_NOISE);
        self.events.push(Event::Death { who, by });
    }

    fn make_noise(&mut self, source: EntityId, kind: NoiseKind, position: Vec3, radius: f32) {
        if let Some(faction) = self.actor(source).map(|actor| actor.faction) {
            self.state.ai.make_noise(Noise { kind, source, faction, position, radius });
        }
    }
}
