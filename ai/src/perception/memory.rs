//! What an NPC believes about hostiles.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::observer::Observer;
use crate::api::{Body, EntityId, NpcDefinition};

/// An NPC keeps track of no more hostiles than this.
const MOST_THREATS: usize = 8;
/// A rival must beat the current best threat's level by this much to replace it.
const LOYALTY: f32 = 0.15;
/// Seconds over which a grudge, from a wound or a boost, fades away.
const GRUDGE_DURATION: f32 = 6.0;
/// A target is led along its last seen course for no longer than this, in seconds.
const LONGEST_LEAD: f32 = 0.25;
/// A hostile that dies within this many seconds of being seen is seen to die.
const WITNESSED: f64 = 1.0;
/// Nobody goes this many metres between two looks.
const CONTRADICTED: f32 = 3.0;
/// Seconds that a sign of trouble keeps it on edge.
const WARY_DURATION: f32 = 60.0;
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
    grudge: f32,
    /// Whether it has been checked against the living since it was first believed in.
    is_confirmed: bool,
}

impl PerceptionEntry {
    /// Where to shoot to hit it, if it has kept its course.
    pub fn aim_point(&self) -> Vec3 {
        self.last_known_position
            + Vec3::Y * self.aim_height
            + self.velocity * self.age.min(LONGEST_LEAD)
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
            source,
            velocity: Vec3::ZERO,
            radius: 0.0,
            seen_from: None,
            aim_height: 1.2,
            grudge: 0.0,
            is_confirmed: false,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// The best threat first.
    pub threats: Vec<PerceptionEntry>,
    /// Where the last noise of interest was, and its age in seconds.
    pub heard: Option<(Vec3, f32)>,
    /// Where the fight was that it heard in its sleep.
    pub warning: Option<Vec3>,
    /// Seconds for which it is still on edge.
    pub wariness: f32,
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
            grudge: entry.grudge,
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
            let PerceptionEntry { last_seen_time, last_shot_time, grudge, is_confirmed, .. } =
                *entry;
            let news = PerceptionEntry::new(entity, position, source);
            *entry = PerceptionEntry {
                last_seen_time,
                last_shot_time,
                grudge,
                is_confirmed,
                age,
                ..news
            };
        }
    }

    pub fn hear_shot(&mut self, entity: EntityId, now: f64) {
        self.threats
            .iter_mut()
            .filter(|it| it.entity == entity)
            .for_each(|it| it.last_shot_time = Some(now));
    }

    pub fn hear(&mut self, position: Vec3) {
        self.heard = Some((position, 0.0));
    }

    /// A sign of trouble, which is worth a look.
    pub fn worry(&mut self, position: Vec3) {
        self.hear(position);
        self.wariness = WARY_DURATION;
    }

    pub fn suppress(&mut self, amount: f32) {
        self.suppression = (self.suppression + amount).min(1.0);
    }

    /// Lets sure news outrank a sighting that it contradicts.
    pub fn doubt_sighting(&mut self, entity: EntityId, position: Vec3) {
        for threat in self.threats.iter_mut().filter(|it| it.entity == entity) {
            threat.is_currently_visible &=
                threat.last_known_position.distance(position) < CONTRADICTED;
        }
    }

    pub fn lose_sight(&mut self) {
        self.threats.iter_mut().for_each(|threat| threat.is_currently_visible = false);
    }

    pub fn forget(&mut self, entity: EntityId) {
        self.threats.retain(|threat| threat.entity != entity);
    }

    /// Drops those that are no longer hostile, and returns those that it saw die. One that dies, or goes
    /// down, unseen is still believed in.
    pub fn review(&mut self, me: Observer) -> Vec<EntityId> {
        let mut dead = Vec::new();
        self.threats.retain_mut(|threat| {
            match me.around.bodies.mark(threat.entity).filter(|it| !it.is_down) {
                Some(other) => {
                    threat.is_confirmed = true;
                    me.may_target(other)
                }
                None => {
                    let was_in_view = threat.is_currently_visible
                        || threat.last_seen_time.is_some_and(|it| me.around.now - it < WITNESSED);
                    dead.extend(was_in_view.then_some(threat.entity));
                    threat.is_confirmed
                }
            }
        });
        dead
    }

    pub fn boost(&mut self, entity: EntityId, amount: f32) -> Option<PerceptionEntry> {
        let threat = self.threats.iter_mut().find(|threat| threat.entity == entity)?;
        threat.grudge = threat.grudge.max(amount).min(1.0);
        Some(*threat)
    }

    pub fn pass_time(&mut self, definition: &NpcDefinition, dt: f32) {
        for threat in &mut self.threats {
            threat.age += dt;
            threat.grudge = (threat.grudge - dt / GRUDGE_DURATION).max(0.0);
            threat.is_recent =
                threat.is_currently_visible || threat.age <= definition.lost_target_timeout;
        }
        let longest = definition.lost_target_timeout + definition.search_duration;
        let is_cold = |it: &mut PerceptionEntry| !it.is_currently_visible && it.age > longest;
        if self.threats.extract_if(.., is_cold).count() > 0 {
            self.wariness = WARY_DURATION;
        }
        self.suppression = (self.suppression - dt / SUPPRESSION_DURATION).max(0.0);
        self.heard = self
            .heard
            .map(|(at, age)| (at, age + dt))
            .filter(|it| it.1 <= definition.investigate_duration);
        self.wariness = (self.wariness - dt).max(0.0);
        self.warning.take_if(|_| self.wariness == 0.0);
    }

    /// Puts the most pressing threat first: visible ones before the rest.
    pub fn rank(&mut self, definition: &NpcDefinition, own_position: Vec3) {
        for threat in &mut self.threats {
            let fade = |value: f32, limit: f32| 1.0 - (value / limit).min(1.0);
            let nearness =
                fade(threat.last_known_position.distance(own_position), definition.sight_range);
            let freshness = fade(threat.age, definition.lost_target_timeout);
            threat.threat_level = 0.4 * nearness + 0.35 * freshness + 0.25 * threat.grudge;
        }
        let favourite = self.threats.first().map(|threat| threat.entity);
        let focus = self.focus.map(|(entity, _)| entity);
        let rank = |it: &PerceptionEntry| {
            let loyalty = if Some(it.entity) == favourite { LOYALTY } else { 0.0 };
            let is_focus = it.is_currently_visible && Some(it.entity) == focus;
            it.threat_level
                + loyalty
                + 2.0 * f32::from(it.is_currently_visible)
                + 2.0 * f32::from(is_focus)
        };
        if self.threats.len() > MOST_THREATS {
            // Whoever has just hurt it is kept, even if a crowd is in sight.
            let worth = |it: &PerceptionEntry| rank(it) + 3.0 * it.grudge;
            self.threats.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
            self.threats.truncate(MOST_THREATS);
        }
        if !self.threats.iter().map(|it| -rank(it)).is_sorted() {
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
