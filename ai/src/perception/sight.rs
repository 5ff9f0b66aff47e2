//! Looking for hostiles, with a bounded number of rays.

use glam::Vec3Swizzles;

use super::body_grid::GridEntry;
use super::memory::{Knowledge, Memory};
use super::observer::Observer;
use super::senses::{SenseFilter, Senses};
use crate::api::{Body, EntityId};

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

impl Senses {
    /// One pass that stands for `interval` seconds. Returns the hostiles that are newly sighted.
    pub fn look(
        &mut self,
        me: Observer,
        attention: &SenseFilter,
        memory: &mut Memory,
        interval: f32,
    ) -> Vec<EntityId> {
        let chosen = self.choose(in_cone(me, attention), me, memory).into_iter();
        let chosen =
            chosen.filter_map(|it| Some((it.body, seconds_to_notice(me, memory, it.body)?)));
        let chosen = Vec::from_iter(chosen);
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

    fn choose<'a>(
        &mut self,
        rest: Vec<GridEntry<'a>>,
        me: Observer,
        memory: &Memory,
    ) -> Vec<GridEntry<'a>> {
        if rest.len() <= MOST_LOOKED_FOR {
            return rest;
        }
        let visible = memory.threats.iter().filter(|it| it.is_currently_visible);
        let in_view = visible.map(|it| it.entity).chain(self.glimpses.keys().copied());
        let (kept, eye) = (Vec::from_iter(in_view.take(MOST_KEPT_IN_VIEW)), me.body.eye());
        // Floats that are not negative are in the order of their bits.
        let urgency = |it: &GridEntry| {
            if kept.contains(&it.entity) { 0 } else { it.eye.distance_squared(eye).to_bits() }
        };
        let mut order = Vec::from_iter(rest.iter().map(urgency).zip(0_u32..));
        let (_, _, queue) = order.select_nth_unstable(MOST_LOOKED_FOR - TAKEN_IN_TURN - 1);

        let entity = |index: u32| rest[index as usize].entity;
        queue
            .iter_mut()
            .for_each(|it| it.0 = entity(it.1).0.wrapping_sub(self.swept_to.0).wrapping_sub(1));
        self.swept_to = entity(queue.select_nth_unstable(TAKEN_IN_TURN - 1).1.1);
        order[..MOST_LOOKED_FOR].iter().map(|it| rest[it.1 as usize]).collect()
    }
}

/// The hostiles that it might take as threats, of those that are in its cone or may be touching it.
fn in_cone<'a>(me: Observer<'a>, attention: &SenseFilter) -> Vec<GridEntry<'a>> {
    let (eye, look) = (me.body.eye(), me.body.look.normalize_or_zero());
    // With a little to spare: `place_in_view` has the last word.
    let edge = (me.definition.sight_fov_degrees.min(360.0).to_radians() / 2.0).cos() - 0.01;
    let touching = me.touching_distance();
    let mut found = me.grid_near(me.sight_range()).sift(|it| {
        let line = it.eye - eye;
        let is_ahead = (line.dot(look) >= edge * line.length())
            | (line.xz().length_squared() < touching * touching);
        is_ahead & me.around.are_hostile(me.body.faction, it.faction)
    });
    // A visible set is worked out for each cell that is asked about, and a player is in few.
    found.retain(|it| {
        it.entity != me.body.entity
            && me.may_target(it)
            && attention.tracks(it.body)
            && (!it.is_player || me.might_see(it.body))
    });
    found
}

/// `None` outside its cone.
pub fn seconds_to_notice(me: Observer, memory: &Memory, other: &Body) -> Option<f32> {
    let ((distance, aside), (near, far)) = (me.place_in_view(other)?, NOTICE_SECONDS);
    let depth = (distance / me.definition.sight_range.max(USUAL_RANGE)).min(1.0);
    Some(
        (near + (far - near) * depth)
            * (1.0 + (EDGE_DELAY - 1.0) * aside * aside)
            * if other.is_moving() { 1.0 } else { STILL_DELAY }
            * if other.is_crouching { CROUCH_DELAY } else { 1.0 }
            / if memory.wariness > 0.0 { WARY_HASTE } else { 1.0 },
    )
}
