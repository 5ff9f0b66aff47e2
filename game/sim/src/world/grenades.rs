//! Grenades and projectiles in flight.

use ai::{Damage, EntityId, Grenade, GrenadeKind, NoiseKind};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::damage::Hit;
use super::host::LevelHost;
use super::{Blast, LiveCloud, World, score, weapons};
use crate::content::{BlastStats, Cloud, Content, Projectile};
use crate::event::{Cue, Event};
use crate::time::TICK;

/// Seconds after a throw until the thrower can act again.
const THROW_DURATION: f32 = 0.7;
/// A bounce faster than this, in m/s, is heard.
const LOUD_BOUNCE_SPEED: f32 = 2.0;
/// How far a bounce is heard, in metres.
const BOUNCE_NOISE: f32 = 6.0;

/// A grenade or a weapon's projectile that has yet to go off.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LiveGrenade {
    /// Its position, velocity and fuse.
    pub flight: Grenade,
    /// Who threw or fired it.
    pub thrower: EntityId,
    /// Where the thrower stood, which is all that the victims learn of them.
    thrown_from: Vec3,
    /// The name of its grenade's file, or of its weapon's.
    name: String,
    /// Whether it came from a weapon.
    pub is_shot: bool,
}

/// What a grenade's file and a projectile's have in common.
#[non_exhaustive]
pub struct Ordnance<'a> {
    /// How it flies, and how far its blast hurts.
    pub kind: GrenadeKind,
    /// Its glTF file.
    pub model: Option<&'a str>,
    /// The colour and opacity of the smoke behind it.
    pub trail: Option<[f32; 4]>,
    /// Its blast, if it has one.
    pub blast: Option<BlastStats>,
    cloud: Option<&'a Cloud>,
    damage_type: &'a str,
}

impl LiveGrenade {
    /// What its file says. `None` if that has gone.
    pub fn stats<'a>(&self, content: &'a Content) -> Option<Ordnance<'a>> {
        if self.is_shot {
            let weapon = content.weapons.get(&self.name)?;
            let projectile @ Projectile { model, trail, blast, cloud, .. } =
                weapon.projectile.as_ref()?;
            let kind = projectile.kind(weapon.range);
            return Some(Ordnance {
                kind,
                model: model.as_deref(),
                trail: *trail,
                blast: *blast,
                cloud: cloud.as_ref(),
                damage_type: &weapon.damage_type,
            });
        }
        let grenade = content.grenade(&self.name).ok()?;
        let blast = BlastStats {
            damage: grenade.damage,
            radius: grenade.blast_radius,
            noise_radius: grenade.noise_radius,
        };
        Some(Ordnance {
            kind: grenade.kind(),
            model: Some(&grenade.model),
            trail: None,
            blast: (blast.damage > 0.0).then_some(blast),
            cloud: grenade.cloud.as_ref(),
            damage_type: &grenade.damage_type,
        })
    }

    /// How it flies, if it is anything to keep away from.
    pub fn danger(&self, content: &Content) -> Option<(Grenade, GrenadeKind)> {
        let Ordnance { mut kind, blast, cloud, .. } = self.stats(content)?;
        let fire = cloud.filter(|cloud| cloud.damage > 0.0).map_or(0.0, |fire| fire.radius);
        kind.blast_radius = blast.map_or(0.0, |blast| blast.radius).max(fire);
        (self.is_shot || kind.blast_radius > 0.0).then_some((self.flight, kind))
    }
}

pub(super) fn throw(world: &mut World, who: EntityId, velocity: Vec3) {
    let content = &world.level.content;
    let Some(actor) = world.state.actors.get_mut(&who) else { return };
    let name = actor.inventory.grenade.clone();
    let Ok(stats) = content.grenade(&name) else { return };
    if actor.inventory.grenades == 0 || !velocity.is_finite() {
        return;
    }
    actor.inventory.grenades -= 1;
    actor.inventory.recovering = THROW_DURATION;
    if actor.inventory.grenades == 0 {
        actor.inventory.choose_next_grenade(content);
    }
    let flight = Grenade::new(&stats.kind(), actor.eye(), velocity);
    world.state.grenades.push(LiveGrenade {
        flight,
        thrower: who,
        thrown_from: actor.feet,
        name,
        is_shot: false,
    });
    world.events.push(Event::Grenade { who });
}

/// Sends a projectile from an actor's eye.
pub(super) fn launch(
    world: &mut World,
    who: EntityId,
    weapon: &str,
    kind: GrenadeKind,
    direction: Vec3,
) {
    let Some(actor) = world.state.actors.get(&who) else { return };
    let flight = Grenade::new(&kind, actor.eye(), direction * kind.throw_speed);
    world.state.grenades.push(LiveGrenade {
        flight,
        thrower: who,
        thrown_from: actor.feet,
        name: weapon.to_owned(),
        is_shot: true,
    });
}

/// Moves each for a tick, and sets off those that have ended. Returns the hits of those that struck an actor.
pub(super) fn run(world: &mut World) -> Vec<Hit> {
    let content = world.level.content.clone();
    let mut hits = Vec::new();
    for mut grenade in std::mem::take(&mut world.state.grenades) {
        let Some(stats) = grenade.stats(&content) else { continue };
        let before = grenade.flight;
        let host = LevelHost::new(&world.level, &world.state, &world.navigators);
        let has_bounced = grenade.flight.fly(&stats.kind, &host, TICK);
        let age = stats.kind.fuse - before.fuse;
        if grenade.is_shot {
            hits.extend(strike(world, &mut grenade, before, &stats));
        }
        let who = grenade.thrower;
        let at = grenade.flight.position;
        if has_bounced && before.velocity.length() > LOUD_BOUNCE_SPEED {
            world.events.push(Event::Cue { who, cue: Cue::Bounce, at });
            world.make_noise(who, NoiseKind::Impact, at, BOUNCE_NOISE);
        }
        if grenade.flight.fuse > 0.0 {
            world.state.grenades.push(grenade);
            continue;
        }
        let from = grenade.thrown_from;
        let damage_type = stats.damage_type.to_owned();
        if let Some(BlastStats { damage, radius, noise_radius }) = stats.blast {
            let damage_type = damage_type.clone();
            world.state.blasts.push(Blast {
                at,
                by: Some(who),
                from,
                delay: age + TICK,
                damage,
                radius,
                noise_radius,
                damage_type,
            });
        }
        if let Some(stats) = stats.cloud.cloned() {
            world.state.clouds.push(LiveCloud {
                at,
                stats,
                age: 0,
                thrower: who,
                thrown_from: from,
                damage_type,
            });
        }
    }
    hits
}

/// Tries this tick's stretch of a projectile's flight as if it were a bullet's, and ends it at any actor there.
fn strike(
    world: &mut World,
    shot: &mut LiveGrenade,
    before: Grenade,
    stats: &Ordnance,
) -> Option<Hit> {
    let content = world.level.content.clone();
    let weapon = content.weapons.get(&shot.name)?;
    let step = (before.velocity - Vec3::Y * stats.kind.gravity * TICK / 2.0) * TICK;
    let (direction, length) =
        (before.velocity != Vec3::ZERO).then(|| step.normalize_and_length())?;
    let (bullet, struck) =
        weapons::fire_bullet(world, shot.thrower, before.position, direction, length, weapon);
    if let Some(normal) =
        bullet.surface.filter(|_| stats.kind.ends_on_impact && stats.blast.is_none())
    {
        world.events.push(Event::Impact { at: bullet.end, normal });
    }
    let (victim, factor) = struck?;
    shot.flight.position = bullet.end;
    shot.flight.fuse = 0.0;
    let mut damage = Damage::new(weapon.damage * factor, Some(shot.thrower));
    damage.delay = stats.kind.fuse - before.fuse;
    let hit = Hit::new(victim, damage, stats.damage_type, shot.thrown_from, bullet.end);
    score::count_hit(world, shot.thrower, std::slice::from_ref(&hit));
    Some(hit)
}
