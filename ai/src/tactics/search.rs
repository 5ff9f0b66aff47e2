//! Searching as a squad: listing where a threat could be hiding, sharing that out, and crossing it off.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::flood::{Links, Reached};
use crate::{Npc, PathStatus, PerceptionEntry, SpeedPreset};

/// A threat is looked for within a walk of this many metres from the last news of it.
const REACH: f32 = 24.0;
/// A metre that was in view from where it was last seen counts as this many.
const WATCHED_COST: f32 = 2.0;
/// The list has one place in each block of this size, in metres.
const BLOCK: f32 = 1.5;
/// A place has been looked at if a point this many metres above it is in sight, within this many metres.
const LOOKED_AT: (f32, f32) = (0.7, 20.0);
/// One sense pass casts no more rays for the list than this.
const MOST_RAYS: usize = 24;
/// Seconds that it keeps to a choice, even if the place is crossed off meanwhile.
const RESOLVE: f64 = 0.7;
/// It runs to a place that is further than this, in metres.
const FAR: f32 = 4.0;
/// Seconds that it looks round a place, where there is no list.
const PAUSE: f64 = 1.5;

/// The places that nobody has looked at since some news of a threat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Search {
    /// The time of that news.
    news: f64,
    /// Each with the metres that the threat would have had to go.
    pub places: Vec<(Vec3, f32)>,
    /// The index of the next to be looked at.
    cursor: usize,
}

fn block(point: Vec3) -> [i32; 3] {
    (point / BLOCK).floor().as_ivec3().to_array()
}

impl Npc<'_> {
    /// For this tick, looks for its best threat by going from one [search point](Self::pick_search_point) to
    /// the next, and sets its speed.
    pub fn search(&mut self) {
        self.list_hiding_places();
        let places = self.current_search().map_or(&[][..], |it| &it.places);
        let (has_list, is_under_way) =
            (!places.is_empty(), self.path_status() == PathStatus::Moving);
        let is_crossed_off =
            has_list && places.iter().all(|(place, _)| Some(*place) != self.mind.motor.goal);
        if !has_list && is_under_way {
            self.mind.next_search_pick = self.now() + PAUSE;
        }
        if (is_crossed_off || !is_under_way) && self.now() >= self.mind.next_search_pick {
            self.mind.next_search_pick = self.now() + RESOLVE;
            if let Some(point) = self.pick_search_point() {
                self.stop_moving();
                self.move_to(point);
            }
        }
        let is_far =
            has_list && self.mind.motor.goal.is_some_and(|it| it.distance(self.position()) > FAR);
        self.set_speed(if is_far { SpeedPreset::Run } else { SpeedPreset::Walk });
        self.look_around();
    }

    /// A place to look for its best threat, away from where its squad is going. It is one that the threat
    /// could have reached, soonest if unseen, and that no member has looked at since. With none
    /// left, or no [`Terrain`](crate::Terrain), it is any hidden place within about 10 m.
    pub fn pick_search_point(&mut self) -> Option<Vec3> {
        self.list_hiding_places();
        if let Some(goal) = self.mind.motor.goal.filter(|_| self.is_path_completed()) {
            self.cross_off_around(goal);
        }
        self.pick_listed_place().or_else(|| self.guess_hiding_place())
    }

    fn pick_listed_place(&self) -> Option<Vec3> {
        let (here, ahead) = (self.position(), self.mind.facing);
        let flood = self.terrain()?.flood(here, REACH, Links::Taken, |_| 1.0);
        let walks: BTreeMap<_, _> =
            flood.iter().rev().map(|it| (block(it.position), it.walk)).collect();
        let taken: Vec<Vec3> =
            self.squad().into_iter().flat_map(|it| it.destinations(self.body.entity)).collect();
        let score = |&(place, flight): &(Vec3, f32)| {
            let walk = walks.get(&block(place)).copied().unwrap_or(REACH + place.distance(here));
            let room = taken.iter().map(|it| it.distance(place)).fold(8.0, f32::min);
            1.5 * room + 3.0 * ahead.dot((place - here).normalize_or_zero()) - walk - 0.8 * flight
                + REACH / 2.0 * f32::from(flight == 0.0 && room > BLOCK)
        };
        let places = self.current_search()?.places.iter().map(|it| (score(it), it.0));
        places.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }

    /// Notes if its best threat is no longer where it was believed to be. It is called on each sense pass.
    pub(crate) fn check_last_known_position(&mut self) {
        let is_missed =
            |it: &PerceptionEntry| it.age > 2.0 * self.definition().perception_tick_rate;
        if self
            .best_threat()
            .is_some_and(|it| is_missed(&it) && self.is_looking_at(it.last_known_position))
        {
            self.mind.memory.threats[0].is_gone = true;
        }
    }

    /// Takes off the list what it can see. It is called on each sense pass.
    pub(crate) fn cross_off(&mut self) {
        let Some(mut search) = self.search_slot().take() else { return };
        let stats = self.definition();
        if self.now() - search.news > f64::from(stats.lost_target_timeout + stats.search_duration) {
            return;
        }
        let (me, count) = (self.observer(), search.places.len().max(1));
        let turns = (0..search.places.len()).map(|step| (search.cursor + step) % count);
        let is_near =
            |it: Vec3| me.place_in_cone(it).is_some_and(|(distance, _)| distance < LOOKED_AT.1);
        let mut tried: Vec<usize> =
            turns.filter(|it| is_near(search.places[*it].0)).take(MOST_RAYS).collect();
        search.cursor = tried.last().map_or(0, |it| it + 1);
        // Its own goal comes first, so that it does not walk on to a place that it can see is empty.
        tried.extend(search.places.iter().position(|it| Some(it.0) == self.mind.motor.goal));
        // Somebody goes right up to where the threat last was.
        let is_seen = |(place, flight): (Vec3, f32)| {
            self.is_looking_at(place) && (flight > 0.0 || place.distance(self.position()) < BLOCK)
        };
        tried.retain(|it| is_seen(search.places[*it]));
        let mut indices = 0..;
        search.places.retain(|_| indices.next().is_some_and(|it| !tried.contains(&it)));
        *self.search_slot() = Some(search);
    }

    fn is_looking_at(&self, feet: Vec3) -> bool {
        let point = feet + Vec3::Y * LOOKED_AT.0;
        let is_in_cone = self.observer().place_in_cone(point).is_some_and(|it| it.0 < LOOKED_AT.1);
        (is_in_cone || feet.distance(self.position()) < BLOCK)
            && self.around.host.is_sight_clear(self.body.eye(), point)
    }

    /// It has got there, or found that nobody could.
    fn cross_off_around(&mut self, goal: Vec3) {
        let reach = if self.path_status() == PathStatus::Unreachable { 2.0 * BLOCK } else { 0.01 };
        if let Some(search) = self.search_slot() {
            search.places.retain(|(place, _)| place.distance(goal) > reach);
        }
    }

    /// Makes the list anew if there is later news than it was made from.
    fn list_hiding_places(&mut self) {
        let Some((threat, terrain)) = self.best_threat().zip(self.terrain()) else { return };
        let news = self.now() - f64::from(threat.age);
        if self.current_search().is_some_and(|it| news < it.news + 1.0) {
            return;
        }
        let was_watched = |feet: Vec3| {
            let chest = feet + Vec3::Y;
            threat
                .seen_from
                .is_some_and(|eye| self.around.host.seems_clear(self.body.eye(), eye, chest))
        };
        let price = |feet| if was_watched(feet) { WATCHED_COST } else { 1.0 };
        let flood = terrain.flood(threat.last_known_position, REACH, Links::Taken, price);
        // Of the places in a block, one against a wall is the likeliest to be hidden.
        let (walls, open): (Vec<&Reached>, Vec<_>) =
            flood.iter().rev().partition(|it| it.wall.is_some());
        let blocks: BTreeMap<_, _> = open
            .iter()
            .chain(&walls)
            .map(|it| (block(it.position), (it.position, it.cost)))
            .collect();
        let places = std::iter::once((threat.last_known_position, 0.0))
            .chain(blocks.into_values())
            .collect();
        *self.search_slot() = Some(Search { news, places, cursor: 0 });
    }

    fn current_search(&self) -> Option<&Search> {
        self.squad().map_or(&self.mind.search, |it| &it.search).as_ref()
    }

    fn search_slot(&mut self) -> &mut Option<Search> {
        self.squads.of_mut(self.body.entity).map_or(&mut self.mind.search, |it| &mut it.search)
    }
}
