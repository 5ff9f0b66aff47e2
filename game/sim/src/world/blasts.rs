//! Explosions.

use ai::{Damage, EntityId, Noise, NoiseKind};
use engine_core::physics::Probe;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;
use super::damage::Hit;
use super::props::Message;
use crate::actor::Actor;
use crate::content::BlastStats;
use crate::content::damage_types::BLAST;
use crate::entity::Prop;
use crate::event::Event;

/// An explosion that is about to happen. Its damage falls evenly to nothing at its edge, and a wall
/// stops it. Build it with `..Default::default()`.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
    /// How far NPCs hear it, in metres.
    pub noise_radius: f32,
    /// The type of its damage.
    pub damage_type: String,
}

impl Default for Blast {
    fn default() -> Self {
        let BlastStats { damage, radius, noise_radius } = BlastStats::default();
        Self {
            at: Vec3::ZERO,
            by: None,
            from: Vec3::ZERO,
            delay: 0.0,
            damage,
            radius,
            noise_radius,
            damage_type: BLAST.to_owned(),
        }
    }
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
    world.events.push(Event::Explosion { who: blast.by, at, radius: blast.radius });
    let source =
        blast.by.and_then(|id| world.actor(id)).map(|actor| actor.body(&world.level.content));
    world.ai.make_noise(Noise::new(
        NoiseKind::Explosion,
        &source.unwrap_or_default(),
        at,
        blast.noise_radius,
    ));

    let scene = world.scene();
    let hit_on = |victim: &Actor| {
        let parts = [victim.feet + Vec3::Y * 0.2, victim.chest(), victim.eye()].into_iter();
        let nearest = parts
            .filter(|part| {
                part.distance(at) < blast.radius && scene.is_clear(at, *part, Probe::Bullet)
            })
            .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))?;
        Some(Hit::new(
            victim.id,
            blast.damage_at(nearest)?,
            &blast.damage_type,
            blast.from,
            nearest,
        ))
    };
    let hits = world.actors().filter_map(hit_on).collect();
    let strike = |prop: &Prop| {
        let part = prop.part?;
        let space =
            if part < world.level.models.len() { world.space_of(prop) } else { prop.bounds };
        let is_near = space.distance_to(at) < blast.radius;
        if !is_near {
            return None;
        }
        let ray = scene.ray(at, space.centre(), Probe::Bullet)?;
        if ray.part != part {
            return None;
        }
        Some(Message::Struck(part, blast.damage_at(ray.point)?))
    };
    let struck: Vec<_> = world.props().filter_map(strike).collect();
    world.state.messages.extend(struck);
    hits
}
