//! What an NPC believes about hostiles.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::alertness::{Alertness, Evidence, Suspicion};
use super::corpses::Corpse;
use super::dangers::Dangers;
use super::observer::Observer;
use crate::api::{Body, EntityId, NpcDefinition};

/// An NPC keeps track of no more hostiles than this.
const MAX_THREATS: usize = 8;
/// A rival must beat the current best threat's level by this much to replace it.
const SWITCH_MARGIN: f32 = 0.15;
/// Seconds over which the extra threat from damage or a boost fades away.
const BOOST_DURATION: f32 = 6.0;
/// A target is led along its last seen course for no longer than this, in seconds.
const MAX_LEAD: f32 = 0.25;
/// A hostile that dies within this many seconds of being seen is seen to die.
const WITNESSED: f64 = 1.0;
/// Sure news this many metres from a sighting overrides it, since nobody moves that far in one
/// pass.
const CONTRADICTED: f32 = 3.0;
/// For this many seconds after a near miss or a friend's death, it takes a hostile's gunfire to be meant for it.
const ATTACK_DURATION: f32 = 8.0;
/// It remembers this many dead friends.
const MAX_DEAD: usize = 12;
/// Seconds in which full suppression wears off.
const SUPPRESSION_DURATION: f32 = 2.0;

/// How a belief was last learnt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Knowledge {
    /// With its own eyes.
    #[default]
    Seen,
    /// From footsteps or gunfire.
    Heard,
    /// From being shot; only roughly right.
    Hurt,
    /// From its squad, or from the engine.
    Told,
    /// From its own controller, by [`register_threat_at`](crate::Npc::register_threat_at).
    Guessed,
}

/// A belief about one hostile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PerceptionEntry {
    /// Who it is about.
    pub entity: EntityId,
    /// How pressing it is, from 0 to 1: higher when near, fresh, or lately the cause of pain.
    pub threat_level: f32,
    /// Where its feet were, by the latest news.
    pub last_known_position: Vec3,
    /// When this NPC last saw it, on the clock of [`Npc::now`](crate::Npc::now).
    pub last_seen_time: Option<f64>,
    /// Seconds since the latest news.
    pub age: f32,
    /// Whether it was in sight when the NPC last looked.
    pub is_currently_visible: bool,
    /// Whether `age` is within `lost_target_timeout`.
    pub is_recent: bool,
    /// Whether it has looked at `last_known_position` since then, and found nobody there.
    pub is_gone: bool,
    /// Whether only darkness keeps it from seeing that place.
    pub is_in_the_dark: bool,
    /// Where the latest news came from.
    pub source: Knowledge,
    /// When this NPC last heard it fire, on the same clock.
    pub last_shot_time: Option<f64>,
    /// In m/s, if the latest news is a sighting.
    pub velocity: Vec3,
    /// In metres, if the latest news is a sighting.
    pub(crate) radius: f32,
    /// The eye that it was seen from, if the latest news is a sighting.
    pub(crate) seen_from: Option<Vec3>,
    /// From the feet to the part of it that was in view.
    aim_height: f32,
    /// From 0 to 1: extra threat from damage or a boost, which fades.
    #[serde(rename = "grudge")]
    threat_boost: f32,
    /// Whether it has been checked against the living since it was first believed in.
    is_confirmed: bool,
}

impl PerceptionEntry {
    /// Where to shoot to hit it, if it has kept its course.
    pub fn aim_point(&self) -> Vec3 {
        self.last_known_position
            + Vec3::Y * self.aim_height
            + self.velocity * self.age.min(MAX_LEAD)
    }

    fn new(entity: EntityId, position: Vec3, source: Knowledge) -> Self {
        Self {
            entity,
            threat_level: 0.0,
            last_known_position: position,
            last_seen_time: None,
            last_shot_time: None,
            age: 0.0,
            is_currently_visible: false,
            is_recent: true,
            is_gone: false,
            is_in_the_dark: false,
            source,
            velocity: Vec3::ZERO,
            radius: 0.0,
            seen_from: None,
            aim_height: 1.2,
            threat_boost: 0.0,
            is_confirmed: false,
        }
    }
}

/// All that one NPC believes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// The best threat first.
    pub threats: Vec<PerceptionEntry>,
    /// Where the last noise of interest was, and its age in seconds.
    pub heard: Option<(Vec3, f32)>,
    /// Where the fight was that it heard in its sleep.
    pub warning: Option<Vec3>,
    #[serde(rename = "wariness")]
    pub suspicion: Suspicion,
    pub dangers: Dangers,
    /// The friends that it knows to be dead, the latest last.
    pub dead: Vec<Corpse>,
    /// Seconds for which it still takes itself to be under attack.
    pub under_attack: f32,
    /// What `heard` was.
    pub evidence: Evidence,
    /// The switch of a lamp that it has seen go out.
    pub switch: Option<(EntityId, Vec3)>,
    /// How much it is under fire, from 0 to 1.
    pub suppression: f32,
    /// The threat that its controller has picked out, and when.
    pub focus: Option<(EntityId, f64)>,
}

impl Memory {
    pub fn threat(&self, entity: EntityId) -> Option<&PerceptionEntry> {
        self.threats.iter().find(|threat| threat.entity == entity)
    }

    pub fn see(&mut self, body: &Body, eye: Vec3, aim_height: f32, now: f64) {
        let entry = self.entry(body.entity, body.position, Knowledge::Seen);
        *entry = PerceptionEntry {
            last_seen_time: Some(now),
            is_currently_visible: true,
            velocity: body.velocity,
            radius: body.radius,
            seen_from: Some(eye),
            aim_height,
            threat_boost: entry.threat_boost,
            last_shot_time: entry.last_shot_time,
            is_confirmed: true,
            ..PerceptionEntry::new(body.entity, body.position, Knowledge::Seen)
        };
    }

    /// Takes news that is `age` seconds old, unless it knows better.
    pub fn learn(&mut self, entity: EntityId, position: Vec3, source: Knowledge, age: f32) {
        let is_new = self.threat(entity).is_none();
        let entry = self.entry(entity, position, source);
        if is_new || !entry.is_currently_visible && age <= entry.age {
            let PerceptionEntry {
                last_seen_time, last_shot_time, threat_boost, is_confirmed, ..
            } = *entry;
            let news = PerceptionEntry::new(entity, position, source);
            *entry = PerceptionEntry {
                last_seen_time,
                last_shot_time,
                threat_boost,
                is_confirmed,
                age,
                ..news
            };
        }
    }

    pub fn hear_shot(&mut self, entity: EntityId, now: f64) {
        if let Some(threat) = self.threats.iter_mut().find(|threat| threat.entity == entity) {
            threat.last_shot_time = Some(now);
        }
    }

    pub fn hear(&mut self, position: Vec3, evidence: Evidence) {
        self.heard = Some((position, 0.0));
        self.evidence = evidence;
        self.suspicion.add(evidence);
    }

    pub fn is_wary(&self) -> bool {
        self.suspicion.alertness() >= Alertness::Wary
    }

    pub fn knows_to_be_dead(&self, friend: EntityId) -> bool {
        self.dead.iter().any(|corpse| corpse.entity == friend)
    }

    /// Learns of a friend's death. False if it knew.
    pub fn mourn(&mut self, corpse: Corpse) -> bool {
        if self.knows_to_be_dead(corpse.entity) {
            return false;
        }
        self.dead.drain(..self.dead.len().saturating_sub(MAX_DEAD - 1));
        self.dead.push(corpse);
        self.dangers.add(corpse.position, 1.0);
        self.suspicion.add(Evidence::Death);
        self.under_attack = ATTACK_DURATION;
        if self.threats.is_empty() {
            self.hear(corpse.position, Evidence::Death);
        }
        true
    }

    pub fn suppress(&mut self, amount: f32) {
        self.suppression = (self.suppression + amount).min(1.0);
        if amount > 0.0 {
            self.under_attack = ATTACK_DURATION;
        }
    }

    /// Lets sure news outrank a sighting that it contradicts.
    pub fn doubt_sighting(&mut self, entity: EntityId, position: Vec3) {
        for threat in self.threats.iter_mut().filter(|threat| threat.entity == entity) {
            threat.is_currently_visible &=
                threat.last_known_position.distance(position) < CONTRADICTED;
        }
    }

    pub fn lose_sight(&mut self) {
        for threat in &mut self.threats {
            threat.is_currently_visible = false;
        }
    }

    pub fn forget(&mut self, entity: EntityId) {
        self.threats.retain(|threat| threat.entity != entity);
    }

    /// Drops those that are no longer hostile, and returns those that it saw die. One that dies, or
    /// goes down, unseen is still believed in.
    pub fn review(&mut self, me: Observer) -> Vec<EntityId> {
        let mut dead = Vec::new();
        self.threats.retain_mut(|threat| {
            match me.around.bodies.entry(threat.entity).filter(|other| !other.is_down) {
                Some(other) => {
                    threat.is_confirmed = true;
                    me.may_target(other)
                }
                None => {
                    let was_in_view = threat.is_currently_visible
                        || threat
                            .last_seen_time
                            .is_some_and(|time| me.around.now - time < WITNESSED);
                    if was_in_view {
                        dead.push(threat.entity);
                    }
                    threat.is_confirmed
                }
            }
        });
        dead
    }

    pub fn boost(&mut self, entity: EntityId, amount: f32) -> Option<PerceptionEntry> {
        let threat = self.threats.iter_mut().find(|threat| threat.entity == entity)?;
        threat.threat_boost = threat.threat_boost.max(amount).min(1.0);
        Some(*threat)
    }

    pub fn pass_time(&mut self, definition: &NpcDefinition, dt: f32) {
        for threat in &mut self.threats {
            threat.age += dt;
            threat.threat_boost = (threat.threat_boost - dt / BOOST_DURATION).max(0.0);
            threat.is_recent =
                threat.is_currently_visible || threat.age <= definition.lost_target_timeout;
        }
        let longest = definition.lost_target_timeout + definition.search_duration;
        if self.threats.iter().any(|threat| threat.source != Knowledge::Guessed) {
            self.suspicion.add(Evidence::Hostile);
        }
        self.threats.retain(|threat| threat.is_currently_visible || threat.age <= longest);
        self.suppression = (self.suppression - dt / SUPPRESSION_DURATION).max(0.0);
        self.heard = self
            .heard
            .map(|(at, age)| (at, age + dt))
            .filter(|(_, age)| *age <= definition.investigate_duration);
        self.under_attack = (self.under_attack - dt).max(0.0);
        self.dangers.pass_time(dt);
        self.suspicion.pass_time(dt, !self.dead.is_empty());
        if !self.is_wary() {
            self.warning = None;
        }
    }

    /// Puts the most pressing threat first: visible ones before the rest.
    pub fn rank(&mut self, definition: &NpcDefinition, own_position: Vec3) {
        for threat in &mut self.threats {
            let fade = |value: f32, limit: f32| 1.0 - (value / limit).min(1.0);
            let nearness =
                fade(threat.last_known_position.distance(own_position), definition.sight_range);
            let freshness = fade(threat.age, definition.lost_target_timeout);
            threat.threat_level = 0.4 * nearness + 0.35 * freshness + 0.25 * threat.threat_boost;
        }
        let current = self.threats.first().map(|threat| threat.entity);
        let focus = self.focus.map(|(entity, _)| entity);
        let rank = |threat: &PerceptionEntry| {
            let margin = if Some(threat.entity) == current { SWITCH_MARGIN } else { 0.0 };
            let is_focus = threat.is_currently_visible && Some(threat.entity) == focus;
            threat.threat_level
                + margin
                + 2.0 * f32::from(threat.is_currently_visible)
                + 2.0 * f32::from(is_focus)
        };
        if self.threats.len() > MAX_THREATS {
            // Whoever has just hurt it is kept, even if a crowd is in sight.
            let worth = |threat: &PerceptionEntry| rank(threat) + 3.0 * threat.threat_boost;
            self.threats.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
            self.threats.truncate(MAX_THREATS);
        }
        if !self.threats.iter().map(|threat| -rank(threat)).is_sorted() {
            self.threats.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
        }
    }

    fn entry(
        &mut self,
        entity: EntityId,
        position: Vec3,
        source: Knowledge,
    ) -> &mut PerceptionEntry {
        match self.threats.iter().position(|threat| threat.entity == entity) {
            Some(index) => &mut self.threats[index],
            None => self.threats.push_mut(PerceptionEntry::new(entity, position, source)),
        }
    }
}
