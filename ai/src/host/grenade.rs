//! A grenade's flight. The real one and the NPC that plans the throw use the same function.

use std::sync::OnceLock;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::queries::Host;
use crate::api::{FactionId, GrenadeKind};

/// The gap kept from a surface, in metres.
const SKIN: f32 = 0.05;
/// The share of its speed along a surface that it keeps in a bounce.
const SKID: f32 = 0.5;
/// After a bounce slower than this, in m/s, it lies still on a floor.
const REST_SPEED: f32 = 1.0;
/// No flight is followed for more ticks than this, whatever its fuse.
const MAX_STEPS: usize = 2000;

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
            self.position = end;
            self.velocity = velocity;
            return false;
        };
        if kind.ends_on_impact {
            self.position = hit.point + hit.normal * SKIN;
            self.fuse = 0.0;
            return false;
        }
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
    pub(crate) fn predict_blast(mut self, kind: &GrenadeKind, host: &dyn Host, dt: f32) -> Vec3 {
        for _ in 0..MAX_STEPS {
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
pub struct Blast {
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

/// A live grenade, for one tick.
#[derive(Clone, Debug)]
pub struct LiveGrenade {
    pub grenade: Grenade,
    pub kind: GrenadeKind,
    /// The length of a tick, in seconds, once that has begun.
    pub dt: f32,
    end: OnceLock<Vec3>,
}

impl LiveGrenade {
    pub fn new(grenade: Grenade, kind: GrenadeKind) -> Self {
        Self { grenade, kind, dt: 0.0, end: OnceLock::new() }
    }

    /// Seconds until it goes off.
    pub fn time_left(&self, host: &dyn Host) -> f32 {
        let Grenade { position, velocity, fuse } = self.grenade;
        if self.kind.ends_on_impact {
            fuse.min(self.end(host).distance(position) / velocity.length())
        } else {
            fuse
        }
    }

    /// Where it will go off. It is flown once, however many notice it.
    pub fn end(&self, host: &dyn Host) -> Vec3 {
        *self.end.get_or_init(|| self.grenade.predict_blast(&self.kind, host, self.dt))
    }
}
