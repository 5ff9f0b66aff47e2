//! Looking for hostiles, with a bounded number of rays.

use super::{Attention, Senses};
use crate::memory::Memory;
use crate::surroundings::Observer;
use crate::{Body, EntityId, Knowledge};

/// One pass looks for no more hostiles than this.
const MOST_LOOKED_FOR: usize = 8;
/// In a crowd, so many of those are ones that it already has in view, and so many are taken in
/// turn, so that hidden hostiles nearby cannot blind it to one in the open. The rest are the nearest.
const MOST_KEPT_IN_VIEW: usize = 4;
const TAKEN_IN_TURN: usize = 2;
/// Seconds to notice a moving, upright hostile straight ahead: at arm's length, and at the limit of sight.
const NOTICE_SECONDS: (f32, f32) = (0.1, 1.0);
/// One that sees less far than this, in metres, is no slower for it.
const USUAL_RANGE: f32 = 28.0;
/// How much longer it takes if the hostile is still, crouched, or at the cone's very edge.
const STILL_DELAY: f32 = 1.3;
const CROUCH_DELAY: f32 = 1.8;
const EDGE_DELAY: f32 = 2.5;
/// How much quicker it is when it is on edge.
const WARY_HASTE: f32 = 2.0;
/// Seconds in which a glimpse that did not become a sighting is forgotten.
const GLIMPSE_FADE: f32 = 3.0;

/// A hostile in the cone of sight, with the seconds that it would take to notice.
type Candidate<'a> = (&'a Body, f32);

impl Senses {
    /// One pass that stands for `interval` seconds. Returns the hostiles that are newly sighted.
    pub fn look(
        &mut self,
        me: Observer,
        attention: &Attention,
        memory: &mut Memory,
        interval: f32,
    ) -> Vec<EntityId> {
        let haste = if memory.wariness > 0.0 { WARY_HASTE } else { 1.0 };
        let in_cone = me
            .near(me.sight_range())
            .filter(|other| me.is_target(other) && attention.tracks(other))
            .filter_map(|other| Some((other, seconds_to_notice(me, other)? / haste)))
            .filter(|(other, _)| me.might_see(other));
        let chosen = self.choose(in_cone.collect(), memory);
        memory.lose_sight();

        let mut earlier = std::mem::take(&mut self.glimpses);
        let mut sighted = Vec::new();
        for (other, seconds) in chosen {
            let Some(height) = me.visible_height(other) else { continue };
            // A controller's own guess does not make it quicker to notice.
            let known = memory
                .threat(other.entity)
                .filter(|it| it.source != Knowledge::Guessed || it.last_seen_time.is_some());
            let awareness = earlier.remove(&other.entity).unwrap_or(0.0) + interval / seconds;
            if known.is_none() && awareness < 1.0 {
                self.glimpses.insert(other.entity, awareness);
                continue;
            }
            let seen_lately = known.is_some_and(|it| it.is_recent && it.last_seen_time.is_some());
            sighted.extend((!seen_lately).then_some(other.entity));
            memory.see(other, me.body.eye(), height, me.around.now);
        }
        let faded = earlier.into_iter().map(|(entity, it)| (entity, it - interval / GLIMPSE_FADE));
        self.glimpses.extend(faded.filter(|(_, awareness)| *awareness > 0.0));
        sighted
    }

    fn choose<'a>(&mut self, mut rest: Vec<Candidate<'a>>, memory: &Memory) -> Vec<Candidate<'a>> {
        if rest.len() <= MOST_LOOKED_FOR {
            return rest;
        }
        let visible = memory.threats.iter().filter(|it| it.is_currently_visible);
        let in_view = visible.map(|it| it.entity).chain(self.glimpses.keys().copied());
        let kept: Vec<EntityId> = in_view.take(MOST_KEPT_IN_VIEW).collect();
        let urgency = |it: &Candidate| if kept.contains(&it.0.entity) { 0.0 } else { it.1 };
        rest.sort_by(|a, b| urgency(a).total_cmp(&urgency(b)));

        let queue = &mut rest[MOST_LOOKED_FOR - TAKEN_IN_TURN..];
        queue.sort_by_key(|(other, _)| (other.entity <= self.swept_to, other.entity));
        self.swept_to = queue[TAKEN_IN_TURN - 1].0.entity;
        rest.truncate(MOST_LOOKED_FOR);
        rest
    }
}

fn seconds_to_notice(me: Observer, other: &Body) -> Option<f32> {
    let ((distance, aside), (near, far)) = (me.place_in_view(other)?, NOTICE_SECONDS);
    let depth = (distance / me.definition.sight_range.max(USUAL_RANGE)).min(1.0);
    Some(
        (near + (far - near) * depth)
            * (1.0 + (EDGE_DELAY - 1.0) * aside * aside)
            * if other.is_moving() { 1.0 } else { STILL_DELAY }
            * if other.is_crouching { CROUCH_DELAY } else { 1.0 },
    )
}
