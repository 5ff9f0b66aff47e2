//! Flushing out a target that stays put, or a group. A squad throws one grenade in each `grenade_interval`.

use ai::{Npc, PerceptionEntry, Signal};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The name of the slot, the signal and the bark.
const GRENADE: &str = "grenade";
/// A target that keeps within this many metres of one place is staying put.
const STILL_RADIUS: f32 = 2.5;
/// A target that has been hidden for this many seconds is worth a grenade.
const FLUSH_AFTER_HIDDEN: f32 = 2.0;
/// A target that has stayed put for this many seconds is worth a grenade.
const FLUSH_AFTER_STILL: f32 = 7.0;
/// So is one with another enemy within this many metres.
const GROUP_RADIUS: f32 = 5.0;
/// How far beyond the target a second try aims, in metres.
const OVERTHROW: f32 = 2.0;
/// Seconds until it thinks of a throw again, after one that was no good.
const RETRY_DELAY: f64 = 0.7;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Grenadier {
    /// Where the target has been, and since when.
    anchor: Option<(Vec3, f64)>,
    next_throw: f64,
}

impl Grenadier {
    /// Seconds that the target has stayed put.
    pub fn stillness(&self, npc: &Npc) -> f32 {
        self.anchor.map_or(0.0, |(_, since)| (npc.now() - since) as f32)
    }

    pub fn hear(&mut self, npc: &Npc, signal: &Signal) {
        if signal.name == GRENADE {
            self.start_cooldown(npc);
        }
    }

    /// Keeps track of the target, and throws when it is time.
    pub fn watch(&mut self, npc: &mut Npc, threat: PerceptionEntry) {
        let target = threat.last_known_position;
        if self.anchor.is_none_or(|(place, _)| place.distance(target) > STILL_RADIUS) {
            self.anchor = Some((target, npc.now()));
        }
        let is_dug_in = threat.age > FLUSH_AFTER_HIDDEN || self.stillness(npc) > FLUSH_AFTER_STILL;
        let is_beside = |other: &&PerceptionEntry| {
            other.age < 1.0 && other.last_known_position.distance(target) < GROUP_RADIUS
        };
        let is_in_a_group = || npc.threats().iter().filter(is_beside).count() > 1;
        let is_due = npc.now() >= self.next_throw
            && npc.body().grenades > 0
            && threat.last_seen_time.is_some()
            && (is_dug_in || is_in_a_group());
        if !is_due || !npc.try_claim(GRENADE) {
            return;
        }
        // Its cover may keep a grenade from landing at its very feet.
        let beyond = target + (target - npc.position()).with_y(0.0).normalize_or_zero() * OVERTHROW;
        if !threat.is_gone && (npc.throw_grenade(target) || npc.throw_grenade(beyond)) {
            npc.bark(GRENADE);
            npc.broadcast(GRENADE, ());
            self.start_cooldown(npc);
        } else {
            npc.release(GRENADE);
            self.next_throw = npc.now() + RETRY_DELAY;
        }
    }

    fn start_cooldown(&mut self, npc: &Npc) {
        self.next_throw = npc.now() + f64::from(npc.definition().grenade_interval);
    }
}
