//! Grenades in flight, and their blasts.

use ai::{Damage, EntityId, Grenade, NoiseKind};
use engine_core::physics::Probe;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::host::LevelHost;
use super::wounds::Wound;
use crate::{Actor, Cue, Event, TICK, World};

/// Seconds after a throw until the hands are free.
const THROW_DURATION: f32 = 0.7;
/// A bounce faster than this, in m/s, is heard, as far as this many metres.
const CLATTER: (f32, f32) = (2.0, 6.0);

/// A grenade that has yet to go off.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LiveGrenade {
    /// Where it is and how long it has.
    pub flight: Grenade,
    /// Who threw it.
    pub thrower: EntityId,
    /// Where they stood, which is all that its victims can learn of them.
    thrown_from: Vec3,
}

impl World {
    pub(super) fn throw_grenade(&mut self, who: EntityId, velocity: Vec3) {
        let thrower = self.state.actors.get_mut(&who).filter(|it| it.inventory.grenades > 0);
        let Some(actor) = thrower.filter(|_| velocity.is_finite()) else { return };
        actor.inventory.grenades -= 1;
        actor.inventory.recovering = THROW_DURATION;
        let flight = Grenade::new(&self.level.content.grenade.kind(), actor.eye(), velocity);
        self.state.grenades.push(LiveGrenade { flight, thrower: who, thrown_from: actor.feet });
        self.events.push(Event::Grenade { who });
    }

    /// Flies each grenade for a tick, and returns the wounds from those that go off.
    pub(super) fn run_grenades(&mut self) -> Vec<Wound> {
        let (kind, mut wounds) = (self.level.content.grenade.kind(), Vec::new());
        for mut grenade in std::mem::take(&mut self.state.grenades) {
            let host = LevelHost { scene: self.scene(), navigator: None };
            let is_fast = grenade.flight.velocity.length() > CLATTER.0;
            if grenade.flight.fly(&kind, &host, TICK) && is_fast {
                let (who, at) = (grenade.thrower, grenade.flight.position);
                self.events.push(Event::Cue { who, cue: Cue::Bounce, at });
                self.make_noise(who, NoiseKind::Impact, at, CLATTER.1);
            }
            if grenade.flight.fuse > 0.0 {
                self.state.grenades.push(grenade);
            } else {
                wounds.extend(self.explode(&grenade));
            }
        }
        wounds
    }

    /// The damage falls evenly to nothing at the edge of the blast, and a wall stops it.
    fn explode(&mut self, grenade: &LiveGrenade) -> Vec<Wound> {
        let (who, at) = (grenade.thrower, grenade.flight.position);
        self.events.push(Event::Explosion { who, at });
        self.make_noise(who, NoiseKind::Explosion, at, self.level.content.grenade.noise_radius);

        let (stats, scene) = (&self.level.content.grenade, self.scene());
        let wound = |victim: &Actor| {
            let parts = [victim.feet + Vec3::Y * 0.2, victim.chest(), victim.eye()].into_iter();
            let nearest = parts
                .filter(|part| part.distance(at) < stats.blast_radius)
                .filter(|part| scene.is_clear(at, *part, Probe::Bullet))
                .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))?;
            let amount = stats.damage * (1.0 - nearest.distance(at) / stats.blast_radius);
            let mut damage = Damage::new(amount, Some(who));
            damage.delay = stats.fuse;
            Some(Wound { victim: victim.id, damage, from: grenade.thrown_from, at: nearest })
        };
        self.actors().filter_map(wound).collect()
    }
}
