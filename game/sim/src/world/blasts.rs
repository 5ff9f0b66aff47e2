//! Explosions.

use ai::{Damage, EntityId, Noise, NoiseKind};
use engine_core::physics::Probe;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;
use super::props::Message;
use super::wounds::Wound;
use crate::actor::Actor;
use crate::entity::Prop;
use crate::event::Event;

/// An explosion that is about to happen. Its damage falls evenly to nothing at its edge, and a wall
/// stops it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Blast {
    /// Its centre.
    pub at: Vec3,
    /// Who set it off.
    pub by: Option<EntityId>,
    /// Where they seemed to be, which is all that its victims can learn of them.
    pub from: Vec3,
    /// How many seconds ago they were there.
    pub delay: f32,
    /// Health taken at its centre.
    pub damage: f32,
    /// How far it reaches, in metres.
    pub radius: f32,
}

impl Blast {
    fn damage_at(&self, point: Vec3) -> Option<Damage> {
        let mut damage =
            Damage::new(self.damage * (1.0 - point.distance(self.at) / self.radius), self.by);
        damage.delay = self.delay;
        (point.distance(self.at) < self.radius).then_some(damage)
    }
}

impl World {
    /// Sets off a blast when damage is next dealt.
    pub fn add_blast(&mut self, blast: Blast) {
        self.state.blasts.push(blast);
    }

    pub(super) fn run_blasts(&mut self) -> Vec<Wound> {
        std::mem::take(&mut self.state.blasts)
            .iter()
            .flat_map(|blast| self.explode(blast))
            .collect()
    }

    fn explode(&mut self, blast: &Blast) -> Vec<Wound> {
        let (at, radius) = (blast.at, self.level.content.grenade.noise_radius);
        self.events.push(Event::Explosion { who: blast.by, at });
        let source = blast.by.and_then(|id| self.actor(id)).map(|it| it.body(&self.level.content));
        self.ai.make_noise(Noise::new(
            NoiseKind::Explosion,
            &source.unwrap_or_default(),
            at,
            radius,
        ));

        let scene = self.scene();
        let wound = |victim: &Actor| {
            let parts = [victim.feet + Vec3::Y * 0.2, victim.chest(), victim.eye()].into_iter();
            let nearest = parts
                .filter(|part| {
                    part.distance(at) < blast.radius && scene.is_clear(at, *part, Probe::Bullet)
                })
                .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))?;
            Some(Wound::new(victim.id, blast.damage_at(nearest)?, blast.from, nearest))
        };
        let wounds = self.actors().filter_map(wound).collect();
        let strike = |prop: &Prop| {
            let is_near = prop.part.is_some() && prop.bounds.distance_to(at) < blast.radius;
            let hit = is_near.then(|| scene.ray(at, prop.bounds.centre(), Probe::Bullet))??;
            Some(Message::Struck(hit.part, blast.damage_at(hit.point)?))
                .filter(|_| Some(hit.part) == prop.part)
        };
        let struck: Vec<_> = self.props().filter_map(strike).collect();
        self.state.messages.extend(struck);
        wounds
    }
}
