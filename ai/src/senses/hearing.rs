//! The log of noises, and listening to it and to footsteps.

use std::collections::{BTreeSet, VecDeque};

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

    fn since(&self, serial: u64) -> impl DoubleEndedIterator<Item = &(f64, Noise)> {
        self.noises.iter().skip(serial.saturating_sub(self.dropped) as usize)
    }
}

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
    /// One pass. Returns the threats that it heard die.
    pub fn listen(
        &mut self,
        me: Observer,
        attention: &Attention,
        memory: &mut Memory,
    ) -> Vec<EntityId> {
        let footsteps = me.others().filter(|other| me.is_hostile(other)).map(|other| Sound {
            source: other.entity,
            meaning: Meaning::Footsteps,
            position: other.eye(),
            radius: me.definition.hear_range * attention.noise_level(other),
            height: other.eye_height,
            age: 0.0,
        });
        let noises = me.around.noises.since(self.next_noise).rev().filter_map(|(time, noise)| {
            let (Noise { source, position, radius, height, .. }, age) =
                (*noise, (me.around.now - time) as f32);
            let meaning = interpret(noise, me, memory).filter(|_| attention.tracks(source))?;
            Some(Sound { source, meaning, position, radius, height, age })
        });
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
