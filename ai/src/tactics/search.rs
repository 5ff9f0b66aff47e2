//! Searching as a squad: listing where a threat could be hiding, sharing that out, and crossing it
//! off.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::api::SpeedPreset;
use crate::host::{Links, Reached};
use crate::mind::Searcher;
use crate::movement::PathStatus;
use crate::npc::Npc;
use crate::perception::{PerceptionEntry, visibility_in};
use crate::social::{Search, Searches};

/// A threat is looked for within a walk of this many metres from the last news of it.
const REACH: f32 = 24.0;
/// A metre that was in view from where it was last seen counts as this many.
const WATCHED_COST: f32 = 2.0;
/// The list has one place in each block of this size, in metres.
const BLOCK: f32 = 1.5;
/// A place has been looked at if a point this many metres above it is in sight.
const LOOK_HEIGHT: f32 = 0.7;
/// That point must be within this many metres.
const LOOK_RANGE: f32 = 20.0;
/// One sense pass casts no more rays for the list than this.
const MAX_RAYS: usize = 24;
/// One choice of a search point tries no more paths than this.
const MAX_PATHS: usize = 4;
/// Seconds that it keeps to a choice, even if the place is crossed off meanwhile.
const COMMIT_DURATION: f64 = 0.7;
/// A place that it cannot get to takes those within this many metres off the list with it. No two
/// searchers go to places that near to each other.
const BEYOND_REACH: f32 = 3.0;
/// Of this many likely places, a dark one counts as so many metres nearer.
const MAX_METERED: usize = 24;
const DARK_BONUS: f32 = 8.0;
/// It runs to a place that is further than this, in metres.
const FAR: f32 = 4.0;
/// Seconds that it looks round a place, where there is no list.
const PAUSE: f64 = 1.5;

fn block(point: Vec3) -> [i32; 3] {
    (point / BLOCK).floor().as_ivec3().to_array()
}

impl Npc<'_> {
    /// For this tick, looks for its best threat by going from one [search
    /// point](Self::pick_search_point) to the next, and sets its speed.
    pub fn search(&mut self) {
        self.list_hiding_places();
        let places = self.current_search().map_or(&[][..], |search| &search.places);
        let sought = self.mind.searcher.sought;
        let has_list = self.mind.searcher.is_listed;

        let is_crossed_off = has_list && places.iter().all(|(place, _)| Some(*place) != sought);
        // A place that it cannot reach is looked at from a vantage point.
        let is_from_afar = sought.is_some() && sought != self.mind.motor.goal;
        // A walk that it was on when the search began is not worth finishing.
        let is_under_way = self.path_status() == PathStatus::Moving
            && self.mind.motor.goal == self.mind.searcher.vantage;
        if is_under_way && !is_crossed_off && (!has_list || is_from_afar) {
            self.mind.searcher.next_pick = self.now() + PAUSE;
        }
        if (is_crossed_off || !is_under_way)
            && self.now() >= self.mind.searcher.next_pick
            && self.may_plan()
        {
            self.count_plans(3);
            self.go_and_look();
        }
        let is_far = has_list
            && self.mind.motor.goal.is_some_and(|goal| goal.distance(self.position()) > FAR);
        self.set_speed(if is_far { SpeedPreset::Run } else { SpeedPreset::Walk });
        match sought {
            Some(place) if is_from_afar && !is_under_way => self.face_body_toward(place),
            _ => self.look_around(),
        }
    }

    /// Sets off for the next place; or, if it cannot get there, for somewhere with a view of it.
    fn go_and_look(&mut self) {
        let Searcher { sought, vantage, .. } = self.mind.searcher;
        if let Some(sought) = sought
            && self.is_path_completed()
            && self.mind.motor.goal == vantage
        {
            let is_there = vantage == Some(sought) && self.path_status() == PathStatus::Arrived;
            self.cross_off_around(sought, if is_there { 0.01 } else { BEYOND_REACH });
        }
        let listed = self.pick_listed_place();
        let sought = listed.or_else(|| self.guess_hiding_place());
        let vantage = sought.and_then(|place| {
            if self.can_reach(place) { Some(place) } else { self.vantage_on(place) }
        });
        self.stop_moving();
        if let Some(goal) = vantage {
            self.move_to(goal);
        }
        let next_pick = self.now() + COMMIT_DURATION;
        let searcher = &mut self.mind.searcher;
        searcher.sought = sought;
        searcher.vantage = vantage;
        searcher.next_pick = next_pick;
        searcher.is_listed = listed.is_some();
    }

    fn vantage_on(&self, place: Vec3) -> Option<Vec3> {
        let flood = self.terrain()?.flood(self.position(), REACH, Links::Skipped, |_| 1.0);
        let sees = |feet: &Vec3| {
            feet.distance(place) < LOOK_RANGE && self.has_view(*feet, place + Vec3::Y)
        };
        flood.iter().map(|place| place.position).find(sees)
    }

    /// A place to look for its best threat, away from where its squad is going. It is one that the
    /// threat could have reached, soonest if unseen, and that no member has looked at since. With
    /// none left, or no [`Terrain`](crate::Terrain), it is any hidden place within about 10 m.
    pub fn pick_search_point(&mut self) -> Option<Vec3> {
        self.list_hiding_places();
        if let Some(goal) = self.mind.motor.goal
            && self.is_path_completed()
        {
            self.cross_off_around(
                goal,
                if self.path_status() == PathStatus::Unreachable { BEYOND_REACH } else { 0.01 },
            );
        }
        self.cross_off_around(self.position(), BLOCK / 2.0);
        for _ in 0..MAX_PATHS {
            match self.pick_listed_place() {
                Some(place) if self.can_reach(place) => return Some(place),
                Some(place) => self.cross_off_around(place, BEYOND_REACH),
                None => break,
            }
        }
        self.guess_hiding_place()
    }

    fn pick_listed_place(&self) -> Option<Vec3> {
        let here = self.position();
        let ahead = self.mind.facing;
        let flood = self.terrain()?.flood(here, REACH, Links::Taken, |_| 1.0);
        let walks: BTreeMap<_, _> =
            flood.iter().rev().map(|place| (block(place.position), place.walk)).collect();
        let taken: Vec<Vec3> = self
            .squad()
            .into_iter()
            .flat_map(|squad| squad.destinations(self.body.entity))
            .collect();
        // It prefers a place that is away from its squad, ahead of it, near, and soon reached by
        // the threat. The last known position itself has a bonus.
        let score = |&(place, threat_walk): &(Vec3, f32)| {
            let walk = walks.get(&block(place)).copied().unwrap_or(REACH + place.distance(here));
            let room = taken.iter().map(|goal| goal.distance(place)).fold(8.0, f32::min);
            1.5 * room + 3.0 * ahead.dot((place - here).normalize_or_zero())
                - walk
                - 0.8 * threat_walk
                - 4.0 * self.danger_at(place) * f32::from(threat_walk > 0.0)
                + REACH / 2.0 * f32::from(threat_walk == 0.0)
        };
        let is_free =
            |listed: &&(Vec3, f32)| taken.iter().all(|goal| goal.distance(listed.0) > BEYOND_REACH);
        let places = self
            .current_search()?
            .places
            .iter()
            .filter(is_free)
            .map(|listed| (score(listed), listed.0));
        let mut places = Vec::from_iter(places);
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Light is costly to measure, so only the best few are compared by it.
        let best = places.iter().skip(places.len().saturating_sub(MAX_METERED));
        let best = best.map(|(score, place)| {
            (score - DARK_BONUS * visibility_in(self.light_at(*place)), *place)
        });
        best.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }

    /// Notes if its best threat is no longer where it was believed to be. It is called on each
    /// sense pass.
    pub(crate) fn check_last_known_position(&mut self) {
        let is_missed =
            |threat: &PerceptionEntry| threat.age > 2.0 * self.definition().perception_tick_rate;
        let Some(threat) = self.best_threat().filter(|threat| !threat.is_currently_visible) else {
            return;
        };
        let place = threat.last_known_position;
        let is_in_view = self.is_looking_toward(place);
        let is_seen = is_in_view && self.can_make_out(place);
        let is_gone = is_seen && is_missed(&threat);
        let threat = &mut self.mind.memory.threats[0];
        threat.is_gone |= is_gone;
        threat.is_in_the_dark = is_in_view && !is_seen;
    }

    /// Takes off the list what it can see. It is called on each sense pass.
    pub(crate) fn cross_off(&mut self) {
        let now = self.now();
        self.searches().retain(|_, search| now <= search.ends);
        let Some(threat) = self.best_threat() else { return };
        let Some(mut search) = self.searches().remove(&threat.entity) else { return };
        let me = self.observer();
        let count = search.places.len().max(1);
        let turns = (0..search.places.len()).map(|step| (search.cursor + step) % count);
        let is_near = |point: Vec3| {
            me.place_in_cone(point).is_some_and(|(distance, _)| distance < LOOK_RANGE)
        };
        let mut tried: Vec<usize> =
            turns.filter(|index| is_near(search.places[*index].0)).take(MAX_RAYS).collect();
        search.cursor = tried.last().map_or(0, |index| index + 1);
        // Its own goal comes first, so that it does not walk on to a place that it can see is
        // empty.
        tried.extend(
            search.places.iter().position(|(place, _)| Some(*place) == self.mind.searcher.sought),
        );
        // Somebody goes right up to where the threat last was.
        let is_seen = |(place, threat_walk): (Vec3, f32)| {
            self.is_looking_toward(place)
                && self.can_make_out(place)
                && (threat_walk > 0.0 || place.distance(self.position()) < BLOCK)
        };
        tried.retain(|index| is_seen(search.places[*index]));
        let mut index = 0;
        search.places.retain(|_| {
            let is_kept = !tried.contains(&index);
            index += 1;
            is_kept
        });
        self.searches().insert(threat.entity, search);
    }

    fn can_make_out(&self, feet: Vec3) -> bool {
        self.observer()
            .makes_out(feet + Vec3::Y * LOOK_HEIGHT, self.definition().sight_range.max(LOOK_RANGE))
    }

    fn is_looking_toward(&self, feet: Vec3) -> bool {
        let point = feet + Vec3::Y * LOOK_HEIGHT;
        let is_in_cone =
            self.observer().place_in_cone(point).is_some_and(|(distance, _)| distance < LOOK_RANGE);
        (is_in_cone || feet.distance(self.position()) < BLOCK)
            && self.around.host.is_sight_clear(self.body.eye(), point)
    }

    /// Takes off the list every place within `reach` metres of `goal`.
    fn cross_off_around(&mut self, goal: Vec3, reach: f32) {
        let threat = self.best_threat().map(|threat| threat.entity);
        if let Some(search) = threat.and_then(|threat| self.searches().get_mut(&threat)) {
            search.places.retain(|(place, _)| place.distance(goal) > reach);
        }
    }

    /// Makes the list anew if there is later news than it was made from.
    fn list_hiding_places(&mut self) {
        let Some((threat, terrain)) = self.best_threat().zip(self.terrain()) else { return };
        let news = self.now() - f64::from(threat.age);
        let ends = news
            + f64::from(self.definition().lost_target_timeout + self.definition().search_duration);
        if let Some(search) =
            self.searches().get_mut(&threat.entity).filter(|search| news < search.news + 1.0)
        {
            search.ends = search.ends.max(ends);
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
        self.count_plans(1 + flood.len() as u32 / 300);
        // Of the places in a block, one against a wall is the likeliest to be hidden.
        let (walls, open): (Vec<&Reached>, Vec<_>) =
            flood.iter().rev().partition(|place| place.wall.is_some());
        let blocks: BTreeMap<_, _> = open
            .iter()
            .chain(&walls)
            .map(|place| (block(place.position), (place.position, place.cost)))
            .collect();
        let places = std::iter::once((threat.last_known_position, 0.0))
            .chain(blocks.into_values())
            .collect();
        self.searches().insert(threat.entity, Search { news, ends, places, cursor: 0 });
    }

    fn current_search(&self) -> Option<&Search> {
        self.squad()
            .map_or(&self.mind.searcher.searches, |squad| &squad.searches)
            .get(&self.best_threat()?.entity)
    }

    fn searches(&mut self) -> &mut Searches {
        self.squads
            .of_mut(self.body.entity)
            .map_or(&mut self.mind.searcher.searches, |squad| &mut squad.searches)
    }
}
