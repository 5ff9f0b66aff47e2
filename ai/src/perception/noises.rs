//! The log of noises.

use std::collections::VecDeque;

use glam::{IVec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::hearing::NEAR_MISS_RADIUS;
use crate::api::Noise;

/// Seconds after which a noise is dropped, even if some NPC has not had its turn to listen.
const NOISE_LIFE: f64 = 30.0;
/// A noise that carries this many metres is kept for sleepers.
const LOUD: f32 = 20.0;
/// At most this many of those are kept.
const MAX_LOUD: usize = 256;
/// A loud noise replaces one that is no louder within this many metres.
const SAME_PLACE: f32 = 3.0;
/// Noises are indexed by the tiles that they reach. A tile is this many metres wide.
const TILE: f32 = 24.0;
/// The grid wraps around after this many tiles.
const SIDE: i32 = 16;

/// Recent noises. Each NPC reads on from the last that it listened to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct NoiseLog {
    /// The serial number of the first of `noises`.
    #[serde(deserialize_with = "serial")]
    dropped: u64,
    /// Those that some waking NPC has yet to listen to, each with its time, the oldest first.
    noises: VecDeque<(f64, Noise)>,
    /// With their serial numbers, the oldest first.
    loud: VecDeque<(u64, Noise)>,
    /// For each tile, the serial numbers of those that reach it; and the first that has yet to be
    /// filed.
    #[serde(skip)]
    tiles: Vec<VecDeque<u64>>,
    #[serde(skip)]
    unfiled: u64,
}

/// Caps a saved serial number, so that counting on from it cannot overflow.
fn serial<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<u64, D::Error> {
    u64::deserialize(reader).map(|serial| serial.min(u64::MAX / 2))
}

fn tile(point: Vec3) -> IVec2 {
    (point.xz() / TILE).floor().as_ivec2()
}

fn index(tile: IVec2) -> usize {
    (tile & (SIDE - 1)).dot(IVec2::new(1, SIDE)) as usize
}

impl NoiseLog {
    pub fn add(&mut self, now: f64, noise: Noise) {
        if noise.radius >= LOUD {
            self.loud.retain(|(_, old)| {
                old.radius > noise.radius || old.position.distance(noise.position) > SAME_PLACE
            });
            self.loud.drain(..self.loud.len().saturating_sub(MAX_LOUD - 1));
            self.loud.push_back((self.next(), noise));
        }
        self.noises.push_back((now, noise));
    }

    /// The serial number that the next will have.
    pub fn next(&self) -> u64 {
        self.dropped + self.noises.len() as u64
    }

    /// Drops those before the serial number `wanted`, and any that are stale; and files the rest.
    pub fn trim(&mut self, wanted: u64, now: f64) {
        while self
            .noises
            .pop_front_if(|(time, _)| self.dropped < wanted || now - *time > NOISE_LIFE)
            .is_some()
        {
            self.dropped += 1;
        }
        self.tiles.resize((SIDE * SIDE) as usize, VecDeque::new());
        for serial in self.unfiled.max(self.dropped)..self.next() {
            let Noise { position, radius, .. } = self.noises[(serial - self.dropped) as usize].1;
            let [low, high] =
                [-1.0, 1.0].map(|sign| tile(position + sign * radius.max(NEAR_MISS_RADIUS)));
            let first = low & (SIDE - 1);
            let more = high.saturating_sub(low).min(IVec2::splat(SIDE - 1));
            for step in (0..=more.x).flat_map(|x| (0..=more.y).map(move |z| IVec2::new(x, z))) {
                let filed = &mut self.tiles[index(first + step)];
                while filed.pop_front_if(|serial| *serial < self.dropped).is_some() {}
                filed.push_back(serial);
            }
        }
        self.unfiled = self.next();
    }

    /// Those from a serial number on that may reach an ear, the latest first.
    pub(super) fn near(&self, ear: Vec3, serial: u64) -> impl Iterator<Item = &(f64, Noise)> {
        let filed = self.tiles.get(index(tile(ear))).into_iter().flatten().rev();
        let first = serial.max(self.dropped);
        filed
            .take_while(move |serial| **serial >= first)
            .map(|serial| &self.noises[(serial - self.dropped) as usize])
    }

    /// The latest first.
    pub(super) fn loud_since(&self, serial: u64) -> impl Iterator<Item = &Noise> {
        self.loud
            .iter()
            .rev()
            .take_while(move |(number, _)| *number >= serial)
            .map(|(_, noise)| noise)
    }
}
