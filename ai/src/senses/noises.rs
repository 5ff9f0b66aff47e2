//! The log of noises.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::Noise;

/// Seconds after which a noise is dropped, even if some NPC has not had its turn to listen.
const NOISE_LIFE: f64 = 30.0;
/// A noise that carries this many metres is kept for sleepers, in this many places at most.
const LOUD: f32 = 20.0;
const MOST_LOUD: usize = 256;
/// A loud noise replaces one that is no louder within this many metres.
const SAME_PLACE: f32 = 3.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct NoiseLog {
    /// The serial number of the first of `noises`.
    dropped: u64,
    /// Those that some waking NPC has yet to listen to, each with its time, the oldest first.
    noises: VecDeque<(f64, Noise)>,
    /// With their serial numbers, the oldest first.
    loud: VecDeque<(u64, Noise)>,
}

impl NoiseLog {
    pub fn add(&mut self, now: f64, noise: Noise) {
        if noise.radius >= LOUD {
            self.loud.retain(|(_, old)| {
                old.radius > noise.radius || old.position.distance(noise.position) > SAME_PLACE
            });
            self.loud.drain(..self.loud.len().saturating_sub(MOST_LOUD - 1));
            self.loud.push_back((self.next(), noise));
        }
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

    pub(super) fn since(&self, serial: u64) -> impl DoubleEndedIterator<Item = &(f64, Noise)> {
        self.noises.range((serial.saturating_sub(self.dropped) as usize).min(self.noises.len())..)
    }

    /// The latest first.
    pub(super) fn loud_since(&self, serial: u64) -> impl Iterator<Item = &Noise> {
        self.loud.iter().rev().take_while(move |it| it.0 >= serial).map(|(_, noise)| noise)
    }
}
