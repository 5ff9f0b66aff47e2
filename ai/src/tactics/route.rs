//! Choosing a position, and a way to it that keeps out of a threat's view.

use glam::Vec3;

use super::best::best_of;
use super::cover::MAX_ROOM;
use crate::host::{Links, Reached, trail};
use crate::npc::{AsCandidate, ChoiceRecorder, Npc};

/// A metre in a threat's view costs as much as this many out of it.
const EXPOSED_COST: f32 = 4.0;
/// One choice casts further rays for no more places than this.
const MAX_EXAMINED: usize = 200;
/// The points that a route is steered by are at least this many metres apart.
const LEG: f32 = 3.0;

/// A place to fight from, for [`Npc::find_position`] to judge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Position {
    /// On the ground.
    pub position: Vec3,
    /// Metres of walking to get there.
    pub walk: f32,
    /// How many of those are in its best threat's view. One within 3.5 m of any threat counts more
    /// than twice.
    pub exposed: f32,
    /// Metres to the nearest squadmate, or to where one is heading; 10 at most.
    pub room: f32,
    /// Whether it could shoot the threat from there, even if that crouched.
    pub has_shot: bool,
}

/// With its rank in the flood.
impl AsCandidate for (Position, usize) {
    fn position(self) -> Vec3 {
        self.0.position
    }

    fn facts(self) -> [(&'static str, f32); 3] {
        [("walk", self.0.walk), ("exposed", self.0.exposed), ("has_shot", self.0.has_shot.into())]
    }
}

/// A way to a [`Position`], for [`Npc::take_route`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// Where it leads.
    pub end: Position,
    /// The points that it goes by, from the end back.
    via: Vec<Vec3>,
}

impl Npc<'_> {
    /// The best by `score` of the places within a walk of `reach` metres, by a way that keeps out
    /// of its best threat's view, and of danger, where it can. It may take drops, climbs and lifts. A score of minus infinity rules a
    /// place out. Each is first scored as if it `has_shot`, so having none may not raise a score.
    /// It casts a ray for each place, so call it seldom.
    pub fn find_position(
        &self,
        reach: f32,
        score: impl Fn(&Npc, Position) -> f32,
    ) -> Option<Route> {
        if !self.can_move() {
            return None;
        }
        let threat = self.best_threat()?;
        let standing = self.body.standing_height();
        let is_exposed = |feet: Vec3| self.is_in_view_of(&threat, feet + Vec3::Y * standing * 0.8);
        let danger = self.danger_cost(reach);
        let price = |feet| danger(feet).max(if is_exposed(feet) { EXPOSED_COST } else { 1.0 });
        let flood = self.terrain()?.flood(self.position(), reach, Links::Taken, price);

        self.count_plans(1 + flood.len() as u32 / 300);
        let taken: Vec<Vec3> = self.squadmates_places().collect();
        let estimate = |(rank, place): (usize, &Reached)| {
            let room =
                taken.iter().map(|other| other.distance(place.position)).fold(MAX_ROOM, f32::min);
            let exposed = ((place.cost - place.walk) / (EXPOSED_COST - 1.0)).min(place.walk);
            (
                Position {
                    position: place.position,
                    walk: place.walk,
                    exposed,
                    room,
                    has_shot: true,
                },
                rank,
            )
        };
        let chest = threat.last_known_position + Vec3::Y * standing * self.body.crouch_share * 0.68;
        let examine = |(place, rank): (Position, usize)| {
            let has_shot =
                self.has_view(place.position, chest) && self.has_line_from(place.position, &threat);
            Ok((Position { has_shot, ..place }, rank))
        };
        let estimates = flood
            .iter()
            .enumerate()
            .map(|ranked| (estimate(ranked), self.reason_to_avoid(ranked.1.position)));
        let mut recorder = ChoiceRecorder::open(self, "a position");
        let mut best = best_of(
            &mut recorder,
            estimates,
            MAX_EXAMINED,
            |(place, _)| score(self, place),
            examine,
        );
        if let Some((score, barred)) = best.take_if(|(_, best)| !self.can_reach(best.0.position)) {
            recorder.reject(barred, Some(score), "the best, but with no way there");
        }
        let (end, rank) = recorder.close(self, best)?;

        let mut last_kept = end.walk;
        let is_kept = |place: &&Reached| {
            let is_kept = last_kept - place.walk >= LEG && place.walk > LEG / 2.0;
            last_kept = if is_kept { place.walk } else { last_kept };
            is_kept
        };
        Some(Route {
            end,
            via: trail(&flood, rank).filter(is_kept).map(|place| place.position).collect(),
        })
    }

    /// Sets off along a route. From then on it is like a [`move_to`](Self::move_to) to its end.
    pub fn take_route(&mut self, route: Route) {
        self.stop_moving();
        if !self.mind.is_under_orders() && self.mind.duty.post.is_none() {
            self.mind.motor.take_route(self.around.host, self.body, route.via, route.end.position);
        } else {
            self.move_to(route.end.position);
        }
    }

    /// How far it could walk straight from `from` toward `to`: the last point on the ground. `None`
    /// if `from` is not on the ground, or the engine has no [`Terrain`](crate::Terrain).
    pub fn straight_walk(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        self.terrain()?.walk_toward(from, to)
    }

    /// Where its squadmates are, and are heading.
    fn squadmates_places(&self) -> impl Iterator<Item = Vec3> {
        let me = self.body.entity;
        let squad = self.squad();
        let mates =
            squad.into_iter().flat_map(|squad| squad.members()).filter(move |mate| *mate != me);
        let places = mates.filter_map(|mate| self.whereabouts(mate));
        places.chain(squad.into_iter().flat_map(move |squad| squad.destinations(me)))
    }
}
