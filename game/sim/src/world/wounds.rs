//! Wounds and death: the same for players and NPCs.

use ai::{Body, Damage, EntityId, Noise, NoiseKind};
use engine_core::physics::Probe;
use glam::Vec3;

use super::World;
use super::host::LevelHost;
use crate::actor::Actor;
use crate::event::Event;
use crate::time::TICK;

/// How far a body falling is heard, in metres.
const DEATH_NOISE: f32 = 12.0;
/// One that is dying knows of the players, and of others within this many metres.
const LAST_THOUGHTS: f32 = 15.0;
/// An actor this many metres below the lowest brush has left the world.
const ABYSS: f32 = 16.0;
/// Ticks between the wounds of a harmful liquid.
const BURN_INTERVAL: u64 = 30;
/// Beyond this many dead NPCs, the earliest are taken away.
const MOST_CORPSES: usize = 128;

pub(super) struct Wound {
    pub victim: EntityId,
    pub damage: Damage,
    /// Where its attacker stood.
    pub from: Vec3,
    /// Where it struck.
    pub at: Vec3,
    /// Whether a death by it goes unheard.
    pub is_silent: bool,
}

impl Wound {
    pub fn new(victim: EntityId, damage: Damage, from: Vec3, at: Vec3) -> Self {
        Self { victim, damage, from, at, is_silent: false }
    }
}

impl World {
    /// Kills everyone who has fallen out of the world, and burns those in a harmful liquid.
    pub(super) fn suffer_surroundings(&mut self) {
        let (level, is_flying) = (self.level.clone(), self.state.rules.noclip);
        let lowest = level.models[0].solids.bounds().min.y - ABYSS;
        let is_exposed = |actor: &&Actor| !(actor.is_player() && is_flying);
        let fallen = self.awake().filter(is_exposed).filter(|actor| actor.feet.y < lowest);
        for id in Vec::from_iter(fallen.map(|actor| actor.id)) {
            self.slay(id);
        }
        if !self.state.tick.is_multiple_of(BURN_INTERVAL) {
            return;
        }
        for (liquid, rate) in &level.hazards {
            let is_wet = |actor: &&Actor| liquid.overlaps(actor.bounds(), Probe::Liquid);
            let victims = self.actors().filter(is_exposed).filter(is_wet);
            for id in Vec::from_iter(victims.map(|actor| actor.id)) {
                self.harm(id, rate * BURN_INTERVAL as f32 * TICK);
            }
        }
    }

    /// Takes health from an actor, with nobody to blame.
    pub fn harm(&mut self, victim: EntityId, amount: f32) {
        if let Some(at) = self.actor(victim).map(|it| it.feet) {
            self.wound(Wound::new(victim, Damage::new(amount, None), at, at));
        }
    }

    /// Takes health from an actor, who learns where the attacker stands.
    pub fn attack(&mut self, victim: EntityId, amount: f32, attacker: EntityId) {
        if let Some((target, source)) = self.actor(victim).zip(self.actor(attacker)) {
            self.wound(Wound::new(
                victim,
                Damage::new(amount, Some(attacker)),
                source.feet,
                target.chest(),
            ));
        }
    }

    /// Kills an actor, even an invincible one.
    pub fn slay(&mut self, who: EntityId) {
        let Some(actor) = self.actor_mut(who) else { return };
        let (amount, at) = (std::mem::take(&mut actor.hp), actor.feet);
        self.events.push(Event::Damage { who, by: None, amount, at });
        self.kill(who, Damage::new(amount, None), false);
    }

    pub(super) fn wound(&mut self, Wound { victim, damage, from, at, is_silent }: Wound) {
        let Damage { amount, attacker: by, .. } = damage;
        let is_invincible =
            self.ai.status(victim).map_or(self.state.rules.god, |it| it.is_invincible);
        let can_go_down = self.actor(victim).is_some_and(|it| self.can_go_down(it));
        let Some(actor) = self.actor_mut(victim).filter(|it| it.revival.is_none()) else { return };
        if !is_invincible {
            actor.hp = (actor.hp
                - actor.inventory.shield.as_mut().map_or(amount, |it| it.absorb(amount)))
            .max(0.0);
        }
        if actor.hp == 0.0 && can_go_down {
            (actor.hp, actor.revival) = (1.0, Some(0.0));
        }
        let (has_gone_down, chest) = (actor.revival.is_some(), actor.chest());
        let survives = actor.hp > 0.0;
        self.events.extend((!is_invincible).then_some(Event::Damage {
            who: victim,
            by,
            amount,
            at,
        }));
        self.fire_actors(victim, "OnDamaged", by);
        if has_gone_down {
            self.make_noise(victim, NoiseKind::Death, chest, DEATH_NOISE);
        }
        if survives {
            self.ai.hurt(victim, damage, from);
        } else {
            self.kill(victim, damage, is_silent);
        }
    }

    /// The mind stops, and the squad and any wave are told, before the actor becomes a corpse.
    fn kill(&mut self, who: EntityId, damage: Damage, is_silent: bool) {
        self.state.sleepers.remove(&who).map(|it| self.state.actors.insert(it));
        let Some(place) = self.actor(who).map(|it| it.feet) else { return };
        let near =
            self.awake().filter(|it| it.is_player() || it.feet.distance(place) < LAST_THOUGHTS);
        let bodies = Vec::from_iter(near.map(|it| it.body(&self.level.content)));
        let host = LevelHost::new(&self.level, &self.state.offsets, &self.navigators);
        let last_words = self.ai.kill(&host, &bodies, who, damage);
        self.carry_out(last_words);

        let Some(mut actor) = self.take_actor(who) else { return };
        let chest = actor.chest();
        actor.feet =
            self.scene().floor_below(actor.size(), actor.feet, ABYSS).unwrap_or(actor.feet);
        (actor.velocity, actor.revival, actor.shows_aim) = (Vec3::ZERO, None, false);
        self.state.obituaries.extend((!actor.is_player()).then_some(who));
        self.state.corpses.insert(who, actor);
        if !is_silent {
            self.make_noise(who, NoiseKind::Death, chest, DEATH_NOISE);
        }
        self.score_death(who, damage.attacker);
        self.events.push(Event::Death { who, by: damage.attacker });
        self.fire_actors(who, "OnDeath", damage.attacker);
        super::mode::note_death(self, who, damage.attacker);
    }

    /// Takes away the earliest of the dead, if there are too many, but none whose death is still news.
    pub(super) fn clear_corpses(&mut self) {
        let fresh = self.events.iter().filter(|it| matches!(it, Event::Death { .. })).count();
        let surplus = self.state.obituaries.len().saturating_sub(MOST_CORPSES.max(fresh));
        for who in self.state.obituaries.drain(..surplus) {
            self.events.extend(
                self.state.corpses.remove(&who).map(|it| Event::Removed { who, name: it.name }),
            );
        }
    }

    /// An NPC leaves the world, with no death.
    pub fn remove_actor(&mut self, who: EntityId) {
        self.ai.remove(who);
        if let Some(actor) = self.take_actor(who) {
            self.events.push(Event::Removed { who, name: actor.name });
        }
    }

    fn take_actor(&mut self, who: EntityId) -> Option<Actor> {
        self.end_role(who, false);
        self.state.stirred.remove(&who);
        self.state.sleeping_riders.remove(&who);
        self.player_ids.remove(&who);
        self.state.actors.remove(&who).or_else(|| self.state.sleepers.remove(&who))
    }

    /// Makes a noise that NPCs hear within `radius` metres, and put down to the actor `source`.
    pub fn make_noise(&mut self, source: EntityId, kind: NoiseKind, position: Vec3, radius: f32) {
        if let Some(source) = self.actor(source) {
            let source = Body {
                entity: source.id,
                faction: source.faction,
                position: source.feet,
                ..Body::default()
            };
            self.ai.make_noise(Noise::new(kind, &source, position, radius));
        }
    }
}
