//! The dead that none of their friends has come across.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::memory::Memory;
use super::observer::Observer;
use crate::api::{Body, EntityId, FactionId};

/// Only this many of the latest corpses can be found.
const MAX_CORPSES: usize = 64;
/// Seconds that a body takes to fall, in which it is seen from as far off as the living are.
/// Until then there is no corpse to find.
const FALL_DURATION: f64 = 1.0;
/// A corpse is noticed within this many metres.
const NOTICE_RANGE: f32 = 15.0;
/// The points that are looked for are this many metres above the ground: on one that lies, and on one that is falling.
const HEIGHTS: [&[f32]; 2] = [&[0.3], &[1.15, 1.6, 0.6]];
/// One pass casts rays at no more than this many, the nearest first.
const MAX_LOOKED_FOR: usize = 2;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Corpse {
    pub entity: EntityId,
    pub position: Vec3,
    /// Where it stood guard.
    pub post: Vec3,
    faction: FactionId,
    died: f64,
}

impl Corpse {
    pub fn is_falling(&self, now: f64) -> bool {
        now - self.died < FALL_DURATION
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Corpses(VecDeque<Corpse>);

impl Corpses {
    pub fn add(&mut self, body: &Body, post: Vec3, died: f64) {
        let Body { entity, position, faction, .. } = *body;
        self.0.drain(..self.0.len().saturating_sub(MAX_CORPSES - 1));
        self.0.push_back(Corpse { entity, position, post, faction, died });
    }

    pub fn remove(&mut self, entity: EntityId) {
        self.0.retain(|corpse| corpse.entity != entity);
    }

    pub fn get(&self, entity: EntityId) -> Option<Corpse> {
        self.0.iter().rfind(|corpse| corpse.entity == entity).copied()
    }

    /// A friend's that is in sight, and that it does not know of.
    pub fn seen_by(&self, me: Observer, memory: &Memory) -> Option<Corpse> {
        let range_of = |corpse: &Corpse| {
            if corpse.is_falling(me.around.now) { me.ranges.sight } else { NOTICE_RANGE }
        };
        let in_view = |corpse: &Corpse| {
            let is_falling = corpse.is_falling(me.around.now);
            let range = range_of(corpse);
            let point = corpse.position + Vec3::Y * HEIGHTS[usize::from(is_falling)][0];
            let is_wanted = point.distance_squared(me.body.eye()) < range * range
                && me.around.factions.are_friends(me.body.faction, corpse.faction)
                && !memory.knows_to_be_dead(corpse.entity);
            is_wanted.then(|| Some((me.place_in_cone(point)?.0, *corpse))).flatten()
        };
        let mut near = Vec::from_iter(self.0.iter().filter_map(in_view));
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_in_sight = |corpse: &Corpse| {
            let mut heights = HEIGHTS[usize::from(corpse.is_falling(me.around.now))].iter();
            heights.any(|height| {
                me.around.host.is_sight_clear(me.body.eye(), corpse.position + Vec3::Y * *height)
            }) && me.makes_out(corpse.position + Vec3::Y * HEIGHTS[0][0], range_of(corpse))
        };
        near.into_iter().take(MAX_LOOKED_FOR).map(|(_, corpse)| corpse).find(is_in_sight)
    }
}
