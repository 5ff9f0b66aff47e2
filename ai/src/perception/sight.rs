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
        let faded = earlier
            .into_iter()
            .map(|(entity, it)| (entity, it - interval / me.definition.notice_fade_time));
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

/// Seconds that `other` must stay in view to be noticed; `None` if it is outside the cone of sight.
pub fn seconds_to_notice(me: Observer, memory: &Memory, other: &Body) -> Option<f32> {
    let (distance, aside) = me.place_in_view(other)?;
    let stats = me.definition;
    let depth = (distance / stats.sight_range.max(stats.notice_far_distance)).min(1.0);
    let base = stats.notice_time_near + (stats.notice_time_far - stats.notice_time_near) * depth;
    let edge = 1.0 + (stats.notice_edge_factor - 1.0) * aside * aside;
    let still = if other.is_moving() { 1.0 } else { stats.notice_still_factor };
    let crouch = if other.is_crouching { stats.notice_crouch_factor } else { 1.0 };
    let speedup = if memory.wariness > 0.0 { stats.notice_wary_speedup } else { 1.0 };
    Some(base * edge * still * crouch / speedup)
}
