//! Grenades in flight.

use ai::{EntityId, Grenade, NoiseKind};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::host::LevelHost;
use super::{Blast, World};
use crate::event::{Cue, Event};
use crate::time::TICK;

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

    /// Flies each grenade for a tick, and turns those whose time has come into blasts.
    pub(super) fn run_grenades(&mut self) {
        let kind = self.level.content.grenade.kind();
        for mut grenade in std::mem::take(&mut self.state.grenades) {
            let host = LevelHost::new(&self.level, &self.state.offsets, &self.navigators);
            let is_fast = grenade.flight.velocity.length() > CLATTER.0;
            let has_bounced = grenade.flight.fly(&kind, &host, TICK);
            let (who, at) = (grenade.thrower, grenade.flight.position);
            if has_bounced && is_fast {
                self.events.push(Event::Cue { who, cue: Cue::Bounce, at });
                self.make_noise(who, NoiseKind::Impact, at, CLATTER.1);
            }
            if grenade.flight.fuse > 0.0 {
                self.state.grenades.push(grenade);
            } else {
                let (from, damage) = (grenade.thrown_from, self.level.content.grenade.damage);
                self.state.blasts.push(Blast {
                    at,
                    by: Some(who),
                    from,
                    delay: kind.fuse,
                    damage,
                    radius: kind.blast_radius,
                });
            }
        }
    }
}
