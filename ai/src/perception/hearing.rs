//! Listening to footsteps and to the log of noises.

use glam::Vec3;

use super::body_grid::GridEntry;
use super::memory::{Knowledge, Memory};
use super::observer::Observer;
use super::senses::{SenseFilter, Senses};
use crate::api::{EntityId, Noise, NoiseKind};

/// One pass attends to no more sounds than this, the loudest first.
const MOST_HEARD: usize = 8;
/// A hostile's bullet within this many metres adds this much to suppression.
pub const CLOSE_SHAVE: (f32, f32) = (2.0, 0.12);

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
    /// Its source did something there, from who knows where.
    Disturbance,
    ThreatDied,
}

/// The few that are attended to, each with the square of its faintness, the loudest first.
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
        let (distance, reach) = (position.distance_squared(ear), radius * radius);
        if distance < reach * self.0.get(MOST_HEARD - 1).map_or(1.0, |it| it.0)
            && let Some(sound) = sound()
            && self.0.iter().all(|(_, it)| (it.source, it.meaning) != (sound.source, sound.meaning))
        {
            self.0.truncate(MOST_HEARD - 1);
            self.0.insert(
                self.0.partition_point(|it| it.0 <= distance / reach),
                (distance / reach, sound),
            );
        }
    }
}

impl Senses {
    /// Catches up on waking. Returns where the latest loud noise that reached it was.
    pub fn recall(&mut self, me: Observer) -> Option<Vec3> {
        let missed = std::mem::replace(&mut self.next_noise, me.around.noises.next());
        let mut loud = me.around.noises.loud_since(missed);
        let heard =
            loud.find(|it| it.source != me.body.entity && me.hears(it.position, it.radius))?;
        Some(heard.position - Vec3::Y * heard.height)
    }

    /// One pass. Returns the threats that it heard die.
    pub fn listen(
        &mut self,
        me: Observer,
        attention: &SenseFilter,
        memory: &mut Memory,
    ) -> Vec<EntityId> {
        let (ear, mut loudest, mut shaves) = (me.body.eye(), Loudest::default(), 0_u16);
        for GridEntry { body: other, .. } in
            me.hostiles_near(me.definition.hear_range * attention.loudest())
        {
            let (position, radius) =
                (other.eye(), me.definition.hear_range * attention.noise_level(other));
            let (source, meaning, height) = (other.entity, Meaning::Footsteps, other.eye_height);
            loudest.offer(ear, position, radius, || {
                Some(Sound { source, meaning, position, radius, height, age: 0.0 })
            });
        }
        let is_tracked = |source| me.around.body(source).is_none_or(|it| attention.tracks(it));
        for (time, noise) in me.around.noises.near(ear, self.next_noise) {
            let Noise { source, position, radius, height, .. } = *noise;
            let is_close_shave = position.distance_squared(ear) < CLOSE_SHAVE.0.powi(2)
                && noise.kind == NoiseKind::Impact
                && me.around.are_hostile(me.body.faction, noise.faction);
            shaves = shaves.saturating_add(is_close_shave.into());
            loudest.offer(ear, position, radius, || {
                let meaning = interpret(noise, me, memory).filter(|_| is_tracked(source))?;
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
        memory.suppress(f32::from(shaves) * CLOSE_SHAVE.1);
        self.next_noise = me.around.noises.next();

        // The loudest comes last, and is the one that stays in mind.
        let mut dead = Vec::new();
        for sound in
            loudest.0.iter().rev().map(|it| &it.1).filter(|it| me.hears(it.position, it.radius))
        {
            let place = sound.position - Vec3::Y * sound.height;
            match sound.meaning {
                Meaning::Footsteps | Meaning::Gunfire if memory.threat(sound.source).is_some() => {
                    memory.learn(sound.source, place, Knowledge::Heard, sound.age);
                    if sound.meaning == Meaning::Gunfire {
                        memory.hear_shot(sound.source, me.around.now);
                    }
                }
                Meaning::ThreatDied => dead.push(sound.source),
                _ => memory.hear(place),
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
        NoiseKind::Explosion => Some(Meaning::Disturbance),
        NoiseKind::Death if by_friend => Some(Meaning::Disturbance),
        NoiseKind::Death => memory.threat(noise.source).map(|_| Meaning::ThreatDied),
    }
}
