//! Getting nearer to a threat without being seen, getting away from one, and noticing that a fight is going nowhere.

use glam::{Quat, Vec3};

use super::route::Position;
use crate::mind::Stalemate;
use crate::npc::Npc;
use crate::perception::PerceptionEntry;
use crate::social::Cover;

/// One stage of an approach is a walk of at most this many metres, and gains at least this many.
const STAGE: f32 = 18.0;
const MIN_GAIN: f32 = 3.0;
/// Open ground of this many metres is crossed before a shot can be aimed.
const DASH: f32 = 3.0;
/// The way to cover that is nearer than this, in metres, is not worth planning.
const SHORT_WALK: f32 = 4.0;
/// It backs away by this many metres at a time.
const BACK_STEP: f32 = 4.0;

impl Npc<'_> {
    /// Sets off for a place that is nearer to its best threat and hidden from it, by a way that mostly is too. False if
    /// there is none. It casts many rays, so call it seldom.
    pub fn close_in(&mut self) -> bool {
        // It crosses less open ground once friends have died.
        let max_exposed = if self.mind.memory.dead.is_empty() { STAGE } else { DASH };
        let Some(threat) = self.best_threat() else { return false };
        let distance = |feet: Vec3| feet.distance(threat.last_known_position);
        let route = self.find_position(STAGE, |npc, place: Position| {
            let gain = distance(npc.position()) - distance(place.position);
            let is_good = gain > MIN_GAIN
                && place.exposed < gain.min(max_exposed)
                && place.room > 1.0
                && npc.is_hidden_at(place.position, true, &threat, npc.body.radius);
            if is_good { gain - 1.5 * place.exposed - 0.2 * place.walk } else { f32::NEG_INFINITY }
        });
        route.map(|route| self.take_route(route)).is_some()
    }

    /// Sets off away from a point, by whichever straight walk gets furthest. False if it is cornered.
    pub fn back_away(&mut self, from: Vec3) -> bool {
        let here = self.position();
        let away = (here - from).with_y(0.0).normalize_or(-self.mind.facing);
        let ends = [0.0_f32, 0.7, -0.7, 1.3, -1.3].into_iter().filter_map(|turn| {
            self.straight_walk(here, here + Quat::from_rotation_y(turn) * away * BACK_STEP)
        });
        let best = ends.max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
        best.filter(|end| end.distance(from) > here.distance(from) + 1.0)
            .map(|end| self.move_to(end))
            .is_some()
    }

    /// Seconds that it has fought its best threat with no result, since it last [changed its approach](Self::change_approach).
    pub fn stalemate(&self) -> f32 {
        self.mind.stalemate.seconds
    }

    /// Starts the count of [`stalemate`](Self::stalemate) again.
    pub fn change_approach(&mut self) {
        self.mind.stalemate.seconds = 0.0;
    }

    pub(crate) fn count_stalemate(&mut self) {
        let threat = self.best_threat().filter(|threat| threat.is_recent && self.is_in_combat());
        let Stalemate { against, seconds } = self.mind.stalemate;
        self.mind.stalemate = threat.map_or(Stalemate::default(), |threat| Stalemate {
            against: threat.entity,
            seconds: if threat.entity == against { seconds + self.around.dt } else { 0.0 },
        });
    }

    /// Sets off for some cover by a way that keeps out of view, unless it is in view already.
    pub(super) fn go_unseen(&mut self, cover: Cover, threat: PerceptionEntry) {
        let middle = self.position().midpoint(cover.position) + Vec3::Y * self.body.eye_height;
        if cover.walk > SHORT_WALK
            && !threat.is_currently_visible
            && self.may_plan()
            && self.is_in_view_of(&threat, middle)
        {
            let is_there = |_: &Npc, place: Position| {
                if place.position == cover.position { 0.0 } else { f32::NEG_INFINITY }
            };
            if let Some(route) = self.find_position((1.5 * cover.walk).min(STAGE), is_there) {
                self.take_route(route);
            }
        }
    }
}
