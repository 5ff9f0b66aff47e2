//! Sight and hearing: the only code that turns a hostile's true position into a belief.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::memory::Memory;
use crate::mind::Surroundings;
use crate::{Body, EntityId, Knowledge, NoiseKind, NpcDefinition};

/// One pass looks at no more hostiles than this, which bounds its rays.
const MOST_LOOKED_AT: usize = 6;
/// The points of a body that are looked for, as shares of its height, best target first.
const BODY_POINTS: [f32; 3] = [0.68, 0.92, 0.3];
/// Seconds to notice a moving, upright hostile straight ahead: at arm's length, and at the limit of sight.
const NOTICE_SECONDS: (f32, f32) = (0.1, 1.0);
/// How much longer it takes if the hostile is still, crouched, or at the cone's very edge.
const STILL_DELAY: f32 = 1.3;
const CROUCH_DELAY: f32 = 1.8;
const EDGE_DELAY: f32 = 2.5;
/// A body this many metres from its own is felt, even from behind.
const TOUCH: f32 = 0.2;
/// Seconds in which a glimpse that did not become a sighting is forgotten.
const GLIMPSE_FADE: f32 = 3.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Senses {
    until_next_pass: f32,
    /// The serial number of the first noise not yet listened to.
    pub next_noise: u64,
    /// Hostiles that are in view but not yet noticed, each from 0 up to 1.
    pub glimpses: BTreeMap<EntityId, f32>,
}

/// The one who senses.
pub struct Observer<'a> {
    pub body: &'a Body,
    pub definition: &'a NpcDefinition,
    pub around: &'a Surroundings<'a>,
}

impl Senses {
    pub fn new(first_pass_in: f32, next_noise: u64) -> Self {
        Self { until_next_pass: first_pass_in, next_noise, glimpses: BTreeMap::new() }
    }

    /// Looks and listens if a pass is due. Returns the hostiles sighted that were not recent news.
    pub fn update(&mut self, me: &Observer, memory: &mut Memory, dt: f32) -> Vec<EntityId> {
        self.until_next_pass -= dt;
        if self.until_next_pass > 0.0 {
            return Vec::new();
        }
        let interval = me.definition.perception_tick_rate.max(dt);
        self.until_next_pass += interval;
        let sighted = self.look(me, memory, interval);
        self.listen(me, memory);
        sighted
    }

    fn look(&mut self, me: &Observer, memory: &mut Memory, interval: f32) -> Vec<EntityId> {
        for threat in &mut memory.threats {
            threat.is_currently_visible = false;
        }
        let mut in_cone: Vec<(&Body, f32)> = me
            .around
            .bodies()
            .filter(|other| me.around.is_target(me.body, other))
            .filter_map(|other| Some((other, me.seconds_to_notice(other)?)))
            .collect();
        in_cone.sort_by(|a, b| a.1.total_cmp(&b.1));

        let mut earlier = std::mem::take(&mut self.glimpses);
        let mut sighted = Vec::new();
        for (other, seconds) in in_cone.into_iter().take(MOST_LOOKED_AT) {
            let Some(height) = me.visible_height(other) else { continue };
            let known = memory.threat(other.entity).map(|threat| threat.is_recent);
            let awareness = earlier.remove(&other.entity).unwrap_or(0.0) + interval / seconds;
            if known.is_none() && awareness < 1.0 {
                self.glimpses.insert(other.entity, awareness);
                continue;
            }
            let seen_lately = memory
                .threat(other.entity)
                .is_some_and(|it| it.is_recent && it.last_seen_time.is_some());
            sighted.extend((!seen_lately).then_some(other.entity));
            memory.see(other, height, me.around.now);
        }
        let faded = earlier
            .into_iter()
            .map(|(entity, awareness)| (entity, awareness - interval / GLIMPSE_FADE));
        self.glimpses.extend(faded.filter(|(_, awareness)| *awareness > 0.0));
        sighted
    }

    fn listen(&mut self, me: &Observer, memory: &mut Memory) {
        let around = me.around;
        let mut hear = |source: Option<EntityId>, position: Vec3| {
            match source.and_then(|entity| memory.threat(entity)) {
                Some(threat) => memory.learn(threat.entity, position, Knowledge::Heard),
                None => memory.heard = Some((position, 0.0)),
            };
        };

        for other in
            around.bodies().filter(|other| around.are_hostile(me.body.faction, other.faction))
        {
            if other.is_moving()
                && !other.is_crouching
                && me.hears(other.eye(), me.definition.hear_range)
            {
                hear(Some(other.entity), other.position);
            }
        }
        for logged in around.noises.iter().filter(|logged| logged.serial >= self.next_noise) {
            let noise = logged.noise;
            let by_friend = around.factions.are_friends(me.body.faction, noise.faction);
            let matters = match noise.kind {
                NoiseKind::Gunfire => noise.source != me.body.entity,
                NoiseKind::Impact => !by_friend,
                NoiseKind::Death => by_friend,
            };
            if matters && me.hears(noise.position, noise.radius) {
                // Gunfire comes from the height of the eyes, but beliefs are about feet.
                let shooter =
                    around.body(noise.source).filter(|_| noise.kind == NoiseKind::Gunfire);
                let drop = shooter.map_or(0.0, |body| body.eye_height);
                hear(shooter.map(|body| body.entity), noise.position - Vec3::Y * drop);
            }
        }
        self.next_noise = around.noises.last().map_or(self.next_noise, |logged| logged.serial + 1);
    }
}

impl Observer<'_> {
    /// `None` outside the cone of sight, unless the two are touching.
    fn seconds_to_notice(&self, other: &Body) -> Option<f32> {
        let gap = other.position.distance(self.body.position) - other.radius - self.body.radius;
        if gap < TOUCH {
            return Some(NOTICE_SECONDS.0);
        }
        let line = other.eye() - self.body.eye();
        let depth = line.length() / self.definition.sight_range;
        let half_angle = self.definition.sight_fov_degrees.to_radians() / 2.0;
        let off_centre =
            line.try_normalize().map_or(0.0, |it| it.angle_between(self.body.look)) / half_angle;
        (depth <= 1.0 && off_centre <= 1.0).then(|| {
            let (near, far) = NOTICE_SECONDS;
            (near + (far - near) * depth)
                * (1.0 + (EDGE_DELAY - 1.0) * off_centre * off_centre)
                * if other.is_moving() { 1.0 } else { STILL_DELAY }
                * if other.is_crouching { CROUCH_DELAY } else { 1.0 }
        })
    }

    /// How far above its feet the best visible point of a body is.
    fn visible_height(&self, other: &Body) -> Option<f32> {
        let is_clear = |height: &f32| {
            self.around.host.is_sight_clear(self.body.eye(), other.position + Vec3::Y * *height)
        };
        BODY_POINTS.into_iter().map(|share| other.height * share).find(is_clear)
    }

    fn hears(&self, position: Vec3, radius: f32) -> bool {
        let distance = position.distance(self.body.eye());
        distance <= radius / 2.0
            || distance <= radius && !self.around.host.is_muffled(position, self.body.eye())
    }
}
