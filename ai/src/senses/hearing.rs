//! Listening to footsteps and to the log of noises.

use std::collections::BTreeSet;

use glam::Vec3;

use super::{Attention, Senses};
use crate::memory::Memory;
use crate::surroundings::Observer;
use crate::{EntityId, Knowledge, Noise, NoiseKind};

/// One pass attends to no more sounds than this, the loudest first.
const MOST_HEARD: usize = 8;
/// A hostile's bullet within this many metres adds this much to suppression.
const CLOSE_SHAVE: (f32, f32) = (2.0, 0.12);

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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Meaning {
    /// These two give away where their source is.
    Footsteps,
    Gunfire,
    /// Its source did something there, from who knows where.
    Disturbance,
    ThreatDied,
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
        attention: &Attention,
        memory: &mut Memory,
    ) -> Vec<EntityId> {
        let is_close_shave = |(_, it): &&(f64, Noise)| {
            it.kind == NoiseKind::Impact
                && it.position.distance(me.body.eye()) < CLOSE_SHAVE.0
                && me.around.are_hostile(me.body.faction, it.faction)
        };
        let shaves = me.around.noises.since(self.next_noise).filter(is_close_shave).count();
        memory.suppress(shaves as f32 * CLOSE_SHAVE.1);

        let earshot = me.definition.hear_range * attention.loudest();
        let footsteps = me.near(earshot).filter(|other| me.is_hostile(other)).map(|other| Sound {
            source: other.entity,
            meaning: Meaning::Footsteps,
            position: other.eye(),
            radius: me.definition.hear_range * attention.noise_level(other),
            height: other.eye_height,
            age: 0.0,
        });
        let is_near = |(_, it): &&(f64, Noise)| it.position.distance(me.body.eye()) < it.radius;
        let is_tracked = |source| me.around.body(source).is_none_or(|it| attention.tracks(it));
        let noises = me.around.noises.since(self.next_noise).rev().filter(is_near).filter_map(
            |(time, noise)| {
                let (Noise { source, position, radius, height, .. }, age) =
                    (*noise, (me.around.now - time) as f32);
                let meaning = interpret(noise, me, memory).filter(|_| is_tracked(source))?;
                Some(Sound { source, meaning, position, radius, height, age })
            },
        );
        // A burst of fire is one sound: its last shot.
        let (faintness, mut distinct) =
            (|it: &Sound| it.position.distance(me.body.eye()) / it.radius, BTreeSet::new());
        let in_reach = footsteps.chain(noises).filter(|it| it.radius > 0.0 && faintness(it) < 1.0);
        let mut sounds: Vec<Sound> =
            in_reach.filter(|it| distinct.insert((it.source, it.meaning))).collect();
        sounds.sort_by(|a, b| faintness(a).total_cmp(&faintness(b)));
        sounds.truncate(MOST_HEARD);
        self.next_noise = me.around.noises.next();

        // The loudest comes last, and is the one that stays in mind.
        let mut dead = Vec::new();
        for sound in sounds.iter().rev().filter(|it| me.hears(it.position, it.radius)) {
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
