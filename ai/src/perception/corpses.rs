//! The dead that none of their friends has come across.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::observer::Observer;
use crate::api::{Body, EntityId, FactionId};

/// Only this many of the latest corpses can be found.
const MAX_CORPSES: usize = 64;
/// Seconds after a death until there is a corpse to find.
const FALL_DURATION: f64 = 1.0;
/// A corpse is noticed within this many metres.
const NOTICE_RANGE: f32 = 15.0;
/// The point that is looked for is this many metres above the ground.
const CORPSE_HEIGHT: f32 = 0.3;
/// One pass casts rays at no more than this many, the nearest first.
const MAX_LOOKED_FOR: usize = 2;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Corpse {
    pub entity: EntityId,
    pub position: Vec3,
    faction: FactionId,
    died: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Corpses(VecDeque<Corpse>);

impl Corpses {
    pub fn add(&mut self, body: &Body, died: f64) {
        let Body { entity, position, faction, .. } = *body;
        self.0.drain(..self.0.len().saturating_sub(MAX_CORPSES - 1));
        self.0.push_back(Corpse { entity, position, faction, died });
    }

    pub fn remove(&mut self, entity: EntityId) {
        self.0.retain(|corpse| corpse.entity != entity);
    }

    /// A friend's that is in sight.
    pub fn seen_by(&self, me: Observer) -> Option<Corpse> {
        let is_near = |corpse: &&Corpse| {
            corpse.position.distance_squared(me.body.position) < (NOTICE_RANGE + 2.0).powi(2)
        };
        let in_view = |corpse: &Corpse| {
            let (distance, _) = me.place_in_cone(corpse.position + Vec3::Y * CORPSE_HEIGHT)?;
            let is_friend = me.around.factions.are_friends(me.body.faction, corpse.faction);
            let has_fallen = me.around.now - corpse.died >= FALL_DURATION;
            (distance < NOTICE_RANGE && is_friend && has_fallen).then_some((distance, *corpse))
        };
        let mut near: Vec<_> = self.0.iter().filter(is_near).filter_map(in_view).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near.into_iter().take(MAX_LOOKED_FOR).map(|(_, corpse)| corpse).find(|corpse| {
            me.around.host.is_sight_clear(me.body.eye(), corpse.position + Vec3::Y * CORPSE_HEIGHT)
        })
    }
}
