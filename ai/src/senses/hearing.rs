//! The log of noises, and listening to it and to footsteps.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Attention, Senses};
use crate::memory::Memory;
use crate::surroundings::Observer;
use crate::{EntityId, Knowledge, Noise, NoiseKind};

/// One pass attends to no more sounds than this, the loudest first.
const MOST_HEARD: usize = 8;
/// Seconds after which a noise is dropped, even if some NPC has not had its turn to listen.
const NOISE_LIFE: f64 = 30.0;

/// The noises that some NPC has yet to listen to, each with its time, the oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct NoiseLog {
    /// The serial number of the first.
    dropped: u64,
    noises: VecDeque<(f64, Noise)>,
}

impl NoiseLog {
    pub fn add(&mut self, now: f64, noise: Noise) {
        self.noises.push_back((now, noise));
    }

    /// The serial number that the next will have.
    pub fn next(&self) -> u64 {
        self.dropped + self.noises.len() as u64
    }

    /// Drops those before the serial number `wanted`, and any that are stale.
    pub fn trim(&mut self, wanted: u64, now: f64) {
        while self
            .noises
            .pop_front_if(|it| self.dropped < wanted || now - it.0 > NOISE_LIFE)
            .is_some()
        {
            self.dropped += 1;
        }
    }

    fn since(&self, serial: u64) -> impl DoubleEndedIterator<Item = &Noise> {
        self.noises.iter().skip(serial.saturating_sub(self.dropped) as usize).map(|it| &it.1)
    }
}

struct Sound {
    position: Vec3,
    /// In metres.
    radius: f32,
    meaning: Meaning,
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// This actor is there, with its feet this many metres lower.
    Presence(EntityId, f32),
    /// This actor did something there, from who knows where.
    Disturbance(EntityId),
    ThreatDied(EntityId),
}

impl Senses {
    /// One pass. Returns the threats that it heard die.
    pub fn listen(
        &mut self,
        me: Observer,
        attention: &Attention,
        memory: &mut Memory,
    ) -> Vec<EntityId> {
        let footsteps = me.others().filter(|other| me.is_hostile(other)).map(|other| Sound {
            position: other.eye(),
            radius: me.definition.hear_range * attention.noise_level(other),
            meaning: Meaning::Presence(other.entity, other.eye_height),
        });
        let newest_first = me.around.noises.since(self.next_noise).rev();
        let noises = newest_first.filter(|it| attention.tracks(it.source)).filter_map(|noise| {
            let meaning = interpret(noise, me, memory)?;
            Some(Sound { position: noise.position, radius: noise.radius, meaning })
        });
        let faintness = |it: &Sound| it.position.distance(me.body.eye()) / it.radius;
        let mut sounds: Vec<Sound> =
            footsteps.chain(noises).filter(|it| it.radius > 0.0 && faintness(it) < 1.0).collect();
        sounds.sort_by(|a, b| faintness(a).total_cmp(&faintness(b)));
        self.next_noise = me.around.noises.next();

        // A burst of fire is one sound.
        let mut distinct: Vec<Sound> = Vec::new();
        for sound in sounds {
            if distinct.len() < MOST_HEARD && distinct.iter().all(|it| it.meaning != sound.meaning)
            {
                distinct.push(sound);
            }
        }
        // The loudest comes last, and is the one that stays in mind.
        let mut dead = Vec::new();
        for sound in distinct.iter().rev().filter(|it| me.hears(it.position, it.radius)) {
            match sound.meaning {
                Meaning::Presence(entity, drop) if memory.threat(entity).is_some() => {
                    memory.learn(entity, sound.position - Vec3::Y * drop, Knowledge::Heard, 0.0);
                }
                Meaning::Presence(_, drop) => memory.hear(sound.position - Vec3::Y * drop),
                Meaning::Disturbance(_) => memory.hear(sound.position),
                Meaning::ThreatDied(entity) => dead.push(entity),
            }
        }
        dead
    }
}

fn interpret(noise: &Noise, me: Observer, memory: &Memory) -> Option<Meaning> {
    let by_friend = me.around.factions.are_friends(me.body.faction, noise.faction);
    match noise.kind {
        _ if noise.source == me.body.entity => None,
        NoiseKind::Gunfire => Some(Meaning::Presence(noise.source, me.body.eye_height)),
        NoiseKind::Impact => (!by_friend).then_some(Meaning::Disturbance(noise.source)),
        NoiseKind::Explosion => Some(Meaning::Disturbance(noise.source)),
        NoiseKind::Death if by_friend => Some(Meaning::Disturbance(noise.source)),
        NoiseKind::Death => memory.threat(noise.source).map(|it| Meaning::ThreatDied(it.entity)),
    }
}
