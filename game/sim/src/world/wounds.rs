//! Wounds and death: the same for players and NPCs.

use ai::{Damage, EntityId, Noise, NoiseKind};
use glam::Vec3;

use super::host::LevelHost;
use super::props::Message;
use super::scene;
use crate::{Event, World};

/// How far a body falling is heard, in metres.
const DEATH_NOISE: f32 = 12.0;
/// An actor this many metres below the lowest brush has left the world.
const ABYSS: f32 = 16.0;

pub(super) struct Wound {
    pub victim: EntityId,
    /// One that nobody dealt is the end, even for the invincible.
    pub damage: Damage,
    /// Where its attacker stood.
    pub from: Vec3,
    /// Where it struck.
    pub at: Vec3,
}

impl World {
    /// Kills everyone who has fallen out of the world.
    pub(super) fn kill_the_fallen(&mut self) {
        let lowest = self.level.models[0].solids.bounds().min.y - ABYSS;
        let fallen = self
            .actors()
            .filter(|it| it.feet.y < lowest && !(it.is_player() && self.state.rules.noclip));
        fallen.map(|it| it.id).collect::<Vec<_>>().into_iter().for_each(|id| self.slay(id));
    }

    /// A mortal wound from nobody.
    pub(crate) fn slay(&mut self, victim: EntityId) {
        if let Some(it) = self.state.actors.get(&victim) {
            self.wound(Wound {
                victim,
                damage: Damage::new(it.hp, None),
                from: it.feet,
                at: it.feet,
            });
        }
    }

    pub(super) fn wound(&mut self, Wound { victim, damage, from, at }: Wound) {
        let Damage { amount, attacker: by, .. } = damage;
        let Some(actor) = self.state.actors.get_mut(&victim) else { return };
        let is_invincible = match self.ai.status(victim) {
            Some(status) => status.is_invincible,
            None => self.state.rules.god,
        };
        if !is_invincible || by.is_none() {
            actor.hp = (actor.hp - amount).max(0.0);
            self.events.push(Event::Damage { who: victim, by, amount, at });
        }

        if actor.hp > 0.0 {
            self.ai.hurt(victim, damage, from);
        } else {
            self.kill(victim, damage);
        }
    }

    /// The mind stops and the squad is told before the actor becomes a corpse.
    fn kill(&mut self, who: EntityId, damage: Damage) {
        let (bodies, scene) = (self.bodies(), scene(&self.level, &self.state.offsets));
        let host = LevelHost { scene, navigator: self.navigator.as_ref() };
        let last_words = self.ai.kill(&host, &bodies, who, damage);
        self.carry_out(last_words);

        let Some(mut actor) = self.state.actors.remove(&who) else { return };
        let chest = actor.chest();
        actor.feet =
            self.scene().floor_below(actor.size(), actor.feet, ABYSS).unwrap_or(actor.feet);
        actor.velocity = Vec3::ZERO;
        self.state.messages.extend(actor.target.take().map(Message::Trigger));
        self.state.corpses.insert(who, actor);
        self.make_noise(who, NoiseKind::Death, chest, DEATH_NOISE);
        self.events.push(Event::Death { who, by: damage.attacker });
    }

    pub(super) fn make_noise(
        &mut self,
        source: EntityId,
        kind: NoiseKind,
        position: Vec3,
        radius: f32,
    ) {
        if let Some(source) = self.actor(source).map(|actor| actor.body(&self.level.content)) {
            self.ai.make_noise(Noise::new(kind, &source, position, radius));
        }
    }
}
