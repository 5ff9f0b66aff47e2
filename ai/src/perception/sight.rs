//! Looking for hostiles, with a bounded number of rays.

use glam::Vec3Swizzles;

use super::body_grid::GridEntry;
use super::memory::{Knowledge, Memory};
use super::observer::Observer;
use super::senses::{SenseFilter, Senses};
use crate::api::{Body, EntityId};

/// One pass looks for no more hostiles than this.
const MAX_LOOKED_FOR: usize = 8;
/// In a crowd, up to this many of those are hostiles that it already has in view.
const MAX_KEPT_IN_VIEW: usize = 4;
/// This many are taken in turn, so that hidden hostiles nearby cannot blind it to one in the open.
/// The rest are the nearest.
const TAKEN_IN_TURN: usize = 2;

impl Senses {
    /// One pass that stands for `interval` seconds. Returns the hostiles that are newly sighted.
    pub fn look(
        &mut self,
        me: Observer,
        filter: &SenseFilter,
        memory: &mut Memory,
        interval: f32,
    ) -> Vec<EntityId> {
        let chosen = self.choose(in_cone(me, filter, memory), me, memory).into_iter();
        let chosen = chosen
            .filter_map(|other| Some((other.body, seconds_to_notice(me, memory, other.body)?)));
        let chosen = Vec::from_iter(chosen);
        memory.lose_sight();

        let mut earlier = std::mem::take(&mut self.glimpses);
        let mut sighted = Vec::new();
        for (other, seconds) in chosen {
            let Some(height) = me.visible_height(other) else { continue };
            // A controller's own guess does not make it quicker to notice.
            let known = memory.threat(other.entity).filter(|threat| {
                threat.source != Knowledge::Guessed || threat.last_seen_time.is_some()
            });
            let awareness = earlier.remove(&other.entity).unwrap_or(0.0) + interval / seconds;
            if known.is_none() && awareness < 1.0 {
                self.glimpses.insert(other.entity, awareness);
                continue;
            }
            let seen_lately =
                known.is_some_and(|threat| threat.is_recent && threat.last_seen_time.is_some());
            if !seen_lately {
                sighted.push(other.entity);
            }
            memory.see(other, me.body.eye(), height, me.around.now);
        }
        let faded = earlier.into_iter().map(|(entity, awareness)| {
            (entity, awareness - interval / me.definition.notice_fade_time)
        });
        self.glimpses.extend(faded.filter(|(_, awareness)| *awareness > 0.0));
        sighted
    }

    fn choose<'a>(
        &mut self,
        rest: Vec<GridEntry<'a>>,
        me: Observer,
        memory: &Memory,
    ) -> Vec<GridEntry<'a>> {
        if rest.len() <= MAX_LOOKED_FOR {
            return rest;
        }
        let visible = memory.threats.iter().filter(|threat| threat.is_currently_visible);
        let in_view = visible.map(|threat| threat.entity).chain(self.glimpses.keys().copied());
        let kept = Vec::from_iter(in_view.take(MAX_KEPT_IN_VIEW));
        let eye = me.body.eye();
        // Floats that are not negative are in the order of their bits.
        let urgency = |other: &GridEntry| {
            if kept.contains(&other.entity) { 0 } else { other.eye.distance_squared(eye).to_bits() }
        };
        let mut order = Vec::from_iter(rest.iter().map(urgency).zip(0_u32..));
        let (_, _, queue) = order.select_nth_unstable(MAX_LOOKED_FOR - TAKEN_IN_TURN - 1);

        let entity = |index: u32| rest[index as usize].entity;
        // The rest take turns in order of id, starting after the last that had one.
        for (key, index) in queue.iter_mut() {
            *key = entity(*index).0.wrapping_sub(self.swept_to.0).wrapping_sub(1);
        }
        self.swept_to = entity(queue.select_nth_unstable(TAKEN_IN_TURN - 1).1.1);
        order[..MAX_LOOKED_FOR].iter().map(|(_, index)| rest[*index as usize]).collect()
    }
}

/// The hostiles that it might take as threats, of those that are in its cone or may be touching it.
fn in_cone<'a>(me: Observer<'a>, filter: &SenseFilter, memory: &Memory) -> Vec<GridEntry<'a>> {
    let eye = me.body.eye();
    let look = me.body.look.normalize_or_zero();
    // With a little to spare: `place_in_view` has the last word.
    let edge = libm::cosf(me.definition.sight_fov_degrees.min(360.0).to_radians() / 2.0) - 0.01;
    let touching = me.touching_distance();
    let usual = if me.ranges.sight.is_finite() { me.definition.sight_range } else { f32::INFINITY };
    let mut found = me.grid_near(usual).collect_matching(|other| {
        let line = other.eye - eye;
        let is_ahead = (line.dot(look) >= edge * line.length())
            | (line.xz().length_squared() < touching * touching);
        is_ahead & me.around.are_hostile(me.body.faction, other.faction)
    });
    // Beyond its usual range it looks only for the players and its best threat.
    if me.ranges.sight > usual {
        let best = memory.threats.first().and_then(|threat| me.around.body(threat.entity));
        for far in me.around.bodies.players.iter().copied().chain(best) {
            if found.iter().all(|near| near.entity != far.entity) {
                found.push(GridEntry::of(far));
            }
        }
    }
    // A visible set is worked out for each cell that is asked about, and a player is in few.
    found.retain(|other| {
        other.entity != me.body.entity
            && me.may_target(other)
            && filter.tracks(other.body)
            && (!other.is_player || me.might_see(other.body))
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
    let speedup = if memory.is_wary() { stats.notice_wary_speedup } else { 1.0 };
    Some(
        base * edge * still * crouch
            / (speedup * (other.visibility * me.clarity(other.exposure(), distance)).max(0.1)),
    )
}
