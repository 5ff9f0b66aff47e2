//! Listening to footsteps and to the log of noises.

use glam::Vec3;

use super::alertness::Evidence;
use super::body_grid::GridEntry;
use super::corpses::Corpse;
use super::memory::{Knowledge, Memory};
use super::observer::Observer;
use super::senses::{SenseFilter, Senses};
use crate::api::{EntityId, Noise, NoiseKind};

/// One pass attends to no more sounds than this, the loudest first.
const MAX_HEARD: usize = 8;
/// A hostile's bullet within this many metres is a near miss.
pub const NEAR_MISS_RADIUS: f32 = 2.0;
/// Each near miss adds this much to suppression, which runs from 0 to 1.
pub const NEAR_MISS_SUPPRESSION: f32 = 0.12;

struct Sound {
    source: EntityId,
    meaning: Meaning,
    position: Vec3,
    /// In metres.
    radius: f32,
    /// Metres above its source's feet.
    height: f32,
    /// In seconds.
    age: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// These two give away where their source is.
    Footsteps,
    Gunfire,
    /// Something happened there, but its source may be elsewhere.
    Disturbance,
    Explosion,
    FriendDied,
    ThreatDied,
}

/// Those whom an NPC has heard die.
#[derive(Default)]
pub struct HeardDeaths {
    pub threats: Vec<EntityId>,
    pub friends: Vec<Corpse>,
}

/// The loudest few sounds, in order. Each has its squared distance over its squared radius.
#[derive(Default)]
struct Loudest(Vec<(f32, Sound)>);

impl Loudest {
    /// A burst of fire is one sound: the first shot that is offered.
    fn offer(
        &mut self,
        ear: Vec3,
        position: Vec3,
        radius: f32,
        sound: impl FnOnce() -> Option<Sound>,
    ) {
        let distance = position.distance_squared(ear);
        let reach = radius * radius;
        if distance < reach * self.0.get(MAX_HEARD - 1).map_or(1.0, |(faintness, _)| *faintness)
            && let Some(sound) = sound()
            && self
                .0
                .iter()
                .all(|(_, other)| (other.source, other.meaning) != (sound.source, sound.meaning))
        {
            self.0.truncate(MAX_HEARD - 1);
            self.0.insert(
                self.0.partition_point(|(faintness, _)| *faintness <= distance / reach),
                (distance / reach, sound),
            );
        }
    }
}

impl Senses {
    /// Catches up on waking. Returns where the latest loud noise that reached it was.
    pub fn catch_up(&mut self, me: Observer) -> Option<Vec3> {
        let missed = std::mem::replace(&mut self.next_noise, me.around.noises.next());
        let mut loud = me.around.noises.loud_since(missed);
        let heard = loud.find(|noise| {
            noise.source != me.body.entity && me.hears(noise.position, noise.radius)
        })?;
        Some(heard.position - Vec3::Y * heard.height)
    }

    /// One pass.
    pub fn listen(
        &mut self,
        me: Observer,
        filter: &SenseFilter,
        memory: &mut Memory,
    ) -> HeardDeaths {
        let ear = me.body.eye();
        let mut loudest = Loudest::default();
        let mut near_misses = 0_u16;
        for GridEntry { body: other, .. } in
            me.hostiles_near(me.definition.hear_range * filter.loudest())
        {
            let position = other.eye();
            let radius = me.definition.hear_range * filter.noise_level(other);
            let source = other.entity;
            let meaning = Meaning::Footsteps;
            let height = other.eye_height;
            loudest.offer(ear, position, radius, || {
                Some(Sound { source, meaning, position, radius, height, age: 0.0 })
            });
        }
        let is_tracked = |source| me.around.body(source).is_none_or(|body| filter.tracks(body));
        for (time, noise) in me.around.noises.near(ear, self.next_noise) {
            let Noise { source, position, radius, height, .. } = *noise;
            let is_near_miss = position.distance_squared(ear) < NEAR_MISS_RADIUS.powi(2)
                && noise.kind == NoiseKind::Impact
                && me.around.are_hostile(me.body.faction, noise.faction);
            near_misses = near_misses.saturating_add(is_near_miss.into());
            loudest.offer(ear, position, radius, || {
                let meaning = interpret(noise, me, memory)?;
                if !is_tracked(source) {
                    return None;
                }
                Some(Sound {
                    source,
                    meaning,
                    position,
                    radius,
                    height,
                    age: (me.around.now - time) as f32,
                })
            });
        }
        memory.suppress(f32::from(near_misses) * NEAR_MISS_SUPPRESSION);
        self.next_noise = me.around.noises.next();

        // The loudest comes last, and is the one that stays in mind.
        let mut dead = HeardDeaths::default();
        for sound in loudest
            .0
            .iter()
            .rev()
            .map(|(_, sound)| sound)
            .filter(|sound| me.hears(sound.position, sound.radius))
        {
            let place = sound.position - Vec3::Y * sound.height;
            let is_attacker = || {
                let is_target =
                    me.around.bodies.entry(sound.source).is_some_and(|other| me.may_target(other));
                sound.meaning == Meaning::Gunfire && memory.under_attack > 0.0 && is_target
            };
            match sound.meaning {
                Meaning::Footsteps | Meaning::Gunfire
                    if memory.threat(sound.source).is_some() || is_attacker() =>
                {
                    memory.learn(sound.source, place, Knowledge::Heard, sound.age);
                    if sound.meaning == Meaning::Gunfire {
                        memory.hear_shot(sound.source, me.around.now);
                    }
                }
                Meaning::ThreatDied => dead.threats.push(sound.source),
                Meaning::FriendDied => match me.around.corpses.get(sound.source) {
                    Some(corpse) => dead.friends.push(corpse),
                    // One who is only down.
                    None => memory.hear(place, Evidence::Fighting),
                },
                Meaning::Footsteps => memory.hear(place, Evidence::Footsteps),
                Meaning::Disturbance => memory.hear(place, Evidence::Disturbance),
                Meaning::Gunfire | Meaning::Explosion => memory.hear(place, Evidence::Fighting),
            }
        }
        dead
    }
}

fn interpret(noise: &Noise, me: Observer, memory: &Memory) -> Option<Meaning> {
    let by_friend = me.around.factions.are_friends(me.body.faction, noise.faction);
    match noise.kind {
        _ if noise.source == me.body.entity => None,
        NoiseKind::Gunfire => Some(Meaning::Gunfire),
        NoiseKind::Impact => (!by_friend).then_some(Meaning::Disturbance),
        NoiseKind::Explosion => Some(Meaning::Explosion),
        NoiseKind::Death if by_friend => Some(Meaning::FriendDied),
        NoiseKind::Death => memory.threat(noise.source).map(|_| Meaning::ThreatDied),
    }
}
