//! The smoke, fires and decoys that grenades and projectiles leave.

use ai::{Damage, EntityId, Grenade, GrenadeKind, NoiseKind};
use engine_core::physics::Probe;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;
use super::damage::Hit;
use crate::actor::Actor;
use crate::content::Cloud;
use crate::event::Event;
use crate::time::{TICK, TICK_RATE};

/// Seconds that a cloud takes to spread, and to clear.
const SPREAD_TIME: f32 = 1.0;
/// Ticks between the hits of a fire.
const BURN_INTERVAL: u32 = 15;
/// A fire burns no higher than this, in metres.
const FLAME_HEIGHT: f32 = 1.5;
/// A player hears a cloud this many metres further off than NPCs do.
const EARSHOT: f32 = 30.0;

/// A [`Cloud`] in the world.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LiveCloud {
    /// Where it comes from.
    pub at: Vec3,
    /// What it does.
    pub stats: Cloud,
    /// The ticks since it began.
    pub age: u32,
    pub(super) thrower: EntityId,
    pub(super) thrown_from: Vec3,
    pub(super) damage_type: String,
}

impl LiveCloud {
    /// The middle of its smoke, which rises a little.
    pub fn centre(&self) -> Vec3 {
        self.at + Vec3::Y * self.stats.radius * 0.3
    }

    /// How far it reaches now, in metres.
    pub fn radius(&self) -> f32 {
        self.stats.radius
            * ((self.age as f32 * TICK).min(self.seconds_left()) / SPREAD_TIME).clamp(0.0, 1.0)
    }

    fn seconds_left(&self) -> f32 {
        self.stats.duration - self.age as f32 * TICK
    }

    /// If it burns, a grenade that NPCs would keep away from in the same way.
    pub(super) fn danger(&self) -> Option<(Grenade, GrenadeKind)> {
        let kind = GrenadeKind {
            fuse: self.seconds_left(),
            gravity: 0.0,
            blast_radius: self.stats.radius,
            ..GrenadeKind::default()
        };
        (self.stats.damage > 0.0).then(|| (Grenade::new(&kind, self.at, Vec3::ZERO), kind))
    }

    fn burn(&self, world: &World, victim: &Actor) -> Option<Hit> {
        let shin = victim.feet + Vec3::Y * 0.3;
        let line = shin - self.at;
        let is_burnt = line.with_y(0.0).length() < self.radius()
            && line.y.abs() < FLAME_HEIGHT
            && world.scene().is_clear(self.at + Vec3::Y * 0.3, shin, Probe::Bullet);
        let mut damage =
            Damage::new(self.stats.damage * BURN_INTERVAL as f32 * TICK, Some(self.thrower));
        damage.delay = self.age as f32 * TICK;
        is_burnt.then(|| Hit::new(victim.id, damage, &self.damage_type, self.thrown_from, shin))
    }
}

/// Ages each cloud by a tick, and returns the hits of those that burn.
pub(super) fn run(world: &mut World) -> Vec<Hit> {
    let mut hits = Vec::new();
    let mut clouds = std::mem::take(&mut world.state.clouds);
    for cloud in &mut clouds {
        let Cloud { damage, noise_radius, sound, .. } = &cloud.stats;
        if cloud.age.is_multiple_of(TICK_RATE) {
            if *noise_radius > 0.0 {
                world.make_noise(cloud.thrower, NoiseKind::Impact, cloud.at, *noise_radius);
            }
            if let Some(name) = sound.clone() {
                world.events.push(Event::Sound {
                    name,
                    at: cloud.at,
                    range: noise_radius + EARSHOT,
                });
            }
        }
        if *damage > 0.0 && cloud.age.is_multiple_of(BURN_INTERVAL) {
            hits.extend(world.actors().filter_map(|victim| cloud.burn(world, victim)));
        }
        cloud.age = cloud.age.saturating_add(1);
    }
    clouds.retain(|cloud| cloud.seconds_left() > 0.0);
    world.state.clouds = clouds;
    hits
}
