//! Explosions.

use ai::{Damage, EntityId, Noise, NoiseKind};
use engine_core::physics::Probe;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;
use super::damage::Hit;
use super::props::Message;
use crate::actor::Actor;
use crate::entity::Prop;
use crate::event::Event;

/// An explosion that is about to happen. Its damage falls evenly to nothing at its edge, and a wall
/// stops it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Blast {
    /// The centre of the explosion.
    pub at: Vec3,
    /// Who set it off.
    pub by: Option<EntityId>,
    /// Where the attacker seemed to be, which is all that the victims learn of them.
    pub from: Vec3,
    /// How many seconds ago the attacker was at `from`.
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
}

/// Sets off the pending blasts, and returns their hits on actors.
pub(super) fn run(world: &mut World) -> Vec<Hit> {
    let mut hits = Vec::new();
    for blast in std::mem::take(&mut world.state.blasts) {
        hits.extend(explode(world, &blast));
    }
    hits
}

fn explode(world: &mut World, blast: &Blast) -> Vec<Hit> {
    let at = blast.at;
    let radius = world.level.content.grenade.noise_radius;
    world.events.push(Event::Explosion { who: blast.by, at });
    let source =
        blast.by.and_then(|id| world.actor(id)).map(|actor| actor.body(&world.level.content));
    world.ai.make_noise(Noise::new(NoiseKind::Explosion, &source.unwrap_or_default(), at, radius));

    let scene = world.scene();
    let hit_on = |victim: &Actor| {
        let parts = [victim.feet + Vec3::Y * 0.2, victim.chest(), victim.eye()].into_iter();
        let nearest = parts
            .filter(|part| {
                part.distance(at) < blast.radius && scene.is_clear(at, *part, Probe::Bullet)
            })
            .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))?;
        Some(Hit::new(victim.id, blast.damage_at(nearest)?, blast.from, nearest))
    };
    let hits = world.actors().filter_map(hit_on).collect();
    let strike = |prop: &Prop| {
        let part = prop.part?;
        let is_near = prop.bounds.distance_to(at) < blast.radius;
        if !is_near {
            return None;
        }
        let ray = scene.ray(at, prop.bounds.centre(), Probe::Bullet)?;
        if ray.part != part {
            return None;
        }
        Some(Message::Struck(part, blast.damage_at(ray.point)?))
    };
    let struck: Vec<_> = world.props().filter_map(strike).collect();
    world.state.messages.extend(struck);
    hits
}
