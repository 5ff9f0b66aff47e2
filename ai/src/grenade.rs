//! A grenade's flight. The real one and the NPC that plans the throw use the same function.

use std::sync::OnceLock;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{FactionId, Host};

/// The gap kept from a surface, in metres.
const SKIN: f32 = 0.05;
/// The share of its speed along a surface that it keeps in a bounce.
const SKID: f32 = 0.5;
/// After a bounce slower than this, in m/s, it lies still on a floor.
const REST_SPEED: f32 = 1.0;
/// A throw that would go off further than this from its mark, in metres, is blocked.
const NEAR_ENOUGH: f32 = 1.5;
/// The arcs that are tried: their flight times, as multiples of the easiest throw's.
const ARCS: [f32; 4] = [0.7, 1.0, 0.45, 1.25];
/// How many times each is aimed again, to allow for the bounces.
const CORRECTIONS: usize = 3;
/// No flight is followed for more ticks than this, whatever its fuse.
const MOST_STEPS: usize = 2000;

/// How an engine's grenades behave. Build it with `..Default::default()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GrenadeKind {
    /// Seconds from the throw to the blast.
    pub fuse: f32,
    /// The fastest that one can be thrown, in m/s.
    pub throw_speed: f32,
    /// In m/s².
    pub gravity: f32,
    /// The share of its speed into a surface that it comes back with.
    pub bounce: f32,
    /// How far the blast hurts, in metres.
    pub blast_radius: f32,
}

impl Default for GrenadeKind {
    fn default() -> Self {
        Self { fuse: 2.5, throw_speed: 18.0, gravity: 14.0, bounce: 0.3, blast_radius: 5.0 }
    }
}

/// A grenade that has been thrown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Grenade {
    /// In metres.
    pub position: Vec3,
    /// In m/s; exactly zero at rest.
    pub velocity: Vec3,
    /// Seconds left. It goes off when this is no longer above 0.
    pub fuse: f32,
}

impl Grenade {
    /// One that has just left the hand.
    pub fn new(kind: &GrenadeKind, position: Vec3, velocity: Vec3) -> Self {
        Self { position, velocity, fuse: kind.fuse }
    }

    /// Moves it on by `dt` seconds, and returns whether it bounced. With the `dt` that the NPCs
    /// are given, it goes exactly where its thrower foresaw.
    pub fn fly(&mut self, kind: &GrenadeKind, host: &dyn Host, dt: f32) -> bool {
        self.fuse -= dt;
        let below = self.position - Vec3::Y * 2.0 * SKIN;
        if self.velocity == Vec3::ZERO && host.first_hit(self.position, below).is_some() {
            return false;
        }
        let velocity = self.velocity - Vec3::Y * kind.gravity * dt;
        let end = self.position + self.velocity.midpoint(velocity) * dt;
        let Some(hit) = host.first_hit(self.position, end) else {
            (self.position, self.velocity) = (end, velocity);
            return false;
        };
        let inward = hit.normal * velocity.dot(hit.normal);
        self.velocity = (velocity - inward) * SKID - inward * kind.bounce;
        if hit.normal.y > 0.7 && self.velocity.length() < REST_SPEED {
            self.velocity = Vec3::ZERO;
        }
        // In a tight corner, standing clear of one surface could put it through another.
        let clear = hit.point + hit.normal * SKIN;
        if host.first_hit(self.position, clear).is_none() {
            self.position = clear;
        }
        true
    }

    /// Where it will go off.
    fn foresee(mut self, kind: &GrenadeKind, host: &dyn Host, dt: f32) -> Vec3 {
        for _ in 0..MOST_STEPS {
            if self.fuse <= 0.0 || self.velocity == Vec3::ZERO {
                break;
            }
            self.fly(kind, host, dt);
        }
        self.position
    }
}

/// Where a grenade is going to go off. If an NPC threw it, all of its friends are warned.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Blast {
    pub faction: FactionId,
    pub position: Vec3,
    /// In metres.
    pub radius: f32,
    /// When it will be over.
    pub time: f64,
}

impl Blast {
    pub fn is_same_as(&self, other: &Self) -> bool {
        (self.time - other.time).abs() < 0.1 && self.position.distance(other.position) < 1.0
    }
}

/// A throw that is being thought about.
pub(crate) struct Throw<'a> {
    pub kind: &'a GrenadeKind,
    pub host: &'a dyn Host,
    pub from: Vec3,
    /// In metres.
    pub range: f32,
    pub dt: f32,
}

impl Throw<'_> {
    /// A velocity and the place of its blast, which `is_safe` and is near `mark`. That is given the
    /// seconds of flight.
    pub fn solve(
        &self,
        mark: impl Fn(f32) -> Vec3,
        is_safe: impl Fn(Vec3) -> bool,
    ) -> Option<(Vec3, Vec3)> {
        let easiest = |to: Vec3| (2.0 * to.distance(self.from) / self.kind.gravity).sqrt();
        ARCS.into_iter().filter(|_| self.dt > 0.0).find_map(|arc| {
            let seconds = arc * easiest(mark(arc * easiest(mark(0.0))));
            let mark = mark(seconds);
            let is_in_range = (mark - self.from).with_y(0.0).length() <= self.range;
            let (velocity, end) = is_in_range.then(|| self.aim(mark, seconds))??;
            is_safe(end).then_some((velocity, end))
        })
    }

    /// The velocity and the place of the blast, for an arc that first lands after `seconds`.
    fn aim(&self, mark: Vec3, seconds: f32) -> Option<(Vec3, Vec3)> {
        let mut touchdown = mark;
        for _ in 0..=CORRECTIONS {
            let velocity =
                (touchdown - self.from) / seconds + Vec3::Y * self.kind.gravity * seconds / 2.0;
            let end = velocity.is_finite().then(|| {
                Grenade::new(self.kind, self.from, velocity).foresee(self.kind, self.host, self.dt)
            })?;
            let is_on_mark = end.distance(mark) < NEAR_ENOUGH
                && self.host.is_shot_clear(end, mark + Vec3::Y * 0.3);
            if is_on_mark && velocity.length() <= self.kind.throw_speed {
                return Some((velocity, end));
            }
            // The skid grows with the throw, so taking off the whole miss would overcorrect.
            touchdown -= (end - mark).with_y(0.0) * 0.75;
        }
        None
    }
}

/// A live grenade, for one tick.
#[derive(Clone, Debug)]
pub(crate) struct Shown {
    pub grenade: Grenade,
    pub kind: GrenadeKind,
    /// The length of a tick, in seconds, once that has begun.
    pub dt: f32,
    end: OnceLock<Vec3>,
}

impl Shown {
    pub fn new(grenade: Grenade, kind: GrenadeKind) -> Self {
        Self { grenade, kind, dt: 0.0, end: OnceLock::new() }
    }

    /// Where it will go off. It is flown once, however many notice it.
    pub fn end(&self, host: &dyn Host) -> Vec3 {
        *self.end.get_or_init(|| self.grenade.foresee(&self.kind, host, self.dt))
    }
}
