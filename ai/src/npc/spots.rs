//! Choosing somewhere to go.

use glam::Vec3;

use super::choice::{AsCandidate, ChoiceRecorder};
use super::handle::Npc;

/// Each choice tries this many places.
const SPOTS_TRIED: usize = 12;
/// With no list of hiding places, it guesses within this many metres of the last known position.
const SEARCH_RADIUS: f32 = 10.0;
/// More room than this, in metres, is no better.
const MAX_ROOM: f32 = 10.0;

/// A place that the NPC could walk to, for [`Npc::pick_spot`] to judge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// On the ground.
    pub position: Vec3,
    /// Metres of walking to get there.
    pub walk: f32,
    /// Metres to the nearest friend, or to where a squadmate is heading; 10 at most.
    pub room: f32,
    /// Whether the way there takes a drop, a climb or a lift, and so may have no way back.
    pub is_past_drop: bool,
}

impl AsCandidate for Spot {
    fn position(self) -> Vec3 {
        self.position
    }

    fn facts(self) -> [(&'static str, f32); 3] {
        [("walk", self.walk), ("room", self.room), ("is_past_drop", self.is_past_drop.into())]
    }
}

impl Npc<'_> {
    /// The best by `score` of a dozen random places that it can reach, within about `radius`
    /// metres of `centre`. A score of minus infinity rules a place out. It finds a path to each,
    /// so call it to decide, not every tick.
    pub fn pick_spot(
        &mut self,
        centre: Vec3,
        radius: f32,
        score: impl Fn(&Npc, Spot) -> f32,
    ) -> Option<Spot> {
        if !self.check_finite("pick_spot", centre + radius) {
            return None;
        }
        self.count_plans(1);
        let guesses: [Vec3; SPOTS_TRIED] =
            std::array::from_fn(|_| centre + self.random().offset(radius));
        let spots = guesses
            .into_iter()
            .filter_map(|guess| self.spot_near(guess))
            .filter(|spot| !self.is_by_explosive(spot.position));
        let (mut scored, ruled_out): (Vec<_>, _) = spots
            .map(|spot| (score(self, spot), spot))
            .partition(|(score, _)| *score > f32::NEG_INFINITY);
        scored.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut recorder = ChoiceRecorder::open(self, "a spot");
        let best = scored.pop();
        for &(score, spot) in scored.iter().rev() {
            recorder.reject(spot, Some(score), ChoiceRecorder::OUTSCORED);
        }
        for (_, spot) in ruled_out {
            recorder.reject(spot, None, ChoiceRecorder::RULED_OUT);
        }
        recorder.close(self, best)
    }

    /// A place to stroll to: within `wander_home_radius` of home, a fair walk from here, and not
    /// near one that it picked in the last `wander_revisit_cooldown`. It never picks one past a
    /// drop.
    pub fn pick_wander_point(&mut self) -> Option<Vec3> {
        let score = |npc: &Npc, spot: Spot| {
            if spot.is_past_drop {
                f32::NEG_INFINITY
            } else {
                npc.mind.wanderer.score(spot.position, npc.position(), npc.definition(), npc.now())
            }
        };
        let point =
            self.pick_spot(self.home(), self.definition().wander_home_radius, score)?.position;
        self.mind.wanderer.visit(point, self.around.now);
        Some(point)
    }

    /// Somewhere near the last news of its best threat that is hidden from here.
    pub(crate) fn guess_hiding_place(&mut self) -> Option<Vec3> {
        let score = |npc: &Npc, spot: Spot| {
            let head = spot.position + Vec3::Y * npc.body.eye_height;
            10.0 * f32::from(!npc.has_view(npc.position(), head)) + spot.room.min(6.0)
                - 0.2 * spot.walk
                - 6.0 * f32::from(spot.is_past_drop)
        };
        let centre = self.last_known_target_position()?;
        self.pick_spot(centre, SEARCH_RADIUS, score).map(|spot| spot.position)
    }

    /// Where it would first see someone who walked to it from `start`: a doorway or a corner, or
    /// `start` itself. It finds a path, so call it to decide, not every tick.
    pub fn approach_from(&self, start: Vec3) -> Vec3 {
        let path =
            self.around.host.find_path(self.body, self.position(), start).unwrap_or_default();
        let is_in_view = |corner: &&Vec3| {
            self.has_view(self.position(), **corner + Vec3::Y * self.body.eye_height)
        };
        let mut corners = path.corners.iter().skip(1);
        let first = corners.next();
        corners.take_while(is_in_view).last().or(first).copied().unwrap_or(start)
    }

    /// Whether there is a way from where it is to `point`. It finds a path, so call it to decide,
    /// not every tick.
    pub fn can_reach(&self, point: Vec3) -> bool {
        self.around
            .host
            .find_path(self.body, self.position(), point)
            .is_some_and(|path| path.reaches_goal)
    }

    /// Whether its path has ended, or `wander_timeout` has passed since it picked a wander point.
    pub fn should_rewander(&self) -> bool {
        self.is_path_completed() || self.mind.wanderer.is_bored(self.definition(), self.now())
    }

    /// The middle of its wandering: where it first stood, unless it has been given another.
    pub fn home(&self) -> Vec3 {
        self.mind.wanderer.home.unwrap_or(self.position())
    }

    /// The level direction that it faces at home: as it first stood, or as a move order left it.
    pub fn outlook(&self) -> Vec3 {
        self.mind.wanderer.outlook.unwrap_or(self.mind.facing)
    }

    /// Moves the middle of its wandering.
    pub fn set_home(&mut self, point: Vec3) {
        if self.check_finite("set_home", point) {
            self.mind.wanderer.home = Some(point);
        }
    }

    fn spot_near(&self, guess: Vec3) -> Option<Spot> {
        let path = self.around.host.find_path(self.body, self.position(), guess)?;
        let position = *path.corners.last()?;
        let destinations =
            self.squad().into_iter().flat_map(|squad| squad.destinations(self.body.entity));
        let taken = self
            .observer()
            .friends_near(position, MAX_ROOM)
            .map(|friend| friend.feet())
            .chain(destinations);
        Some(Spot {
            position,
            walk: path.length(),
            room: taken.map(|other| other.distance(position)).fold(MAX_ROOM, f32::min),
            is_past_drop: !path.drops.is_empty() || !path.rides.is_empty(),
        })
    }
}
