//! Grenades in flight.

use ai::{EntityId, Grenade, NoiseKind};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::host::LevelHost;
use super::{Blast, World};
use crate::event::{Cue, Event};
use crate::time::TICK;

/// Seconds after a throw until the thrower can act again.
const THROW_DURATION: f32 = 0.7;
/// A bounce faster than this, in m/s, is heard.
const LOUD_BOUNCE_SPEED: f32 = 2.0;
/// How far a bounce is heard, in metres.
const BOUNCE_NOISE: f32 = 6.0;

/// A grenade that has yet to go off.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LiveGrenade {
    /// The grenade's position, velocity and fuse.
    pub flight: Grenade,
    /// Who threw it.
    pub thrower: EntityId,
    /// Where the thrower stood, which is all that the victims learn of them.
    thrown_from: Vec3,
}

pub(super) fn throw(world: &mut World, who: EntityId, velocity: Vec3) {
    let Some(actor) = world.state.actors.get_mut(&who) else { return };
    if actor.inventory.grenades == 0 || !velocity.is_finite() {
        return;
    }
    actor.inventory.grenades -= 1;
    actor.inventory.recovering = THROW_DURATION;
    let flight = Grenade::new(&world.level.content.grenade.kind(), actor.eye(), velocity);
    world.state.grenades.push(LiveGrenade { flight, thrower: who, thrown_from: actor.feet });
    world.events.push(Event::Grenade { who });
}

/// Moves each grenade for a tick, and turns it into a blast when its fuse runs out.
pub(super) fn run(world: &mut World) {
    let kind = world.level.content.grenade.kind();
    for mut grenade in std::mem::take(&mut world.state.grenades) {
        let host = LevelHost::new(&world.level, &world.state.offsets, &world.navigators);
        let is_fast = grenade.flight.velocity.length() > LOUD_BOUNCE_SPEED;
        let has_bounced = grenade.flight.fly(&kind, &host, TICK);
        let who = grenade.thrower;
        let at = grenade.flight.position;
        if has_bounced && is_fast {
            world.events.push(Event::Cue { who, cue: Cue::Bounce, at });
            world.make_noise(who, NoiseKind::Impact, at, BOUNCE_NOISE);
        }
        if grenade.flight.fuse > 0.0 {
            world.state.grenades.push(grenade);
        } else {
            let from = grenade.thrown_from;
            let damage = world.level.content.grenade.damage;
            world.state.blasts.push(Blast {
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
