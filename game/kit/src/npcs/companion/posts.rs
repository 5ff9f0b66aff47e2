//! Where a companion fights from.

use ai::{Body, Cover, Npc, PerceptionEntry, Spot};
use glam::Vec3;

use crate::npcs::only_if;
use crate::npcs::soldier::{MIN_RANGE, rate_cover};

/// It looks for cover within a walk of this many metres.
const COVER_REACH: f32 = 9.0;
/// It leaves cover from which it has not seen its threat for this many seconds.
const MAX_BLIND_TIME: f64 = 4.0;

/// The ground that a companion may fight from: a circle, less where it would be in its leader's way.
#[derive(Clone, Copy)]
pub struct Leash<'a> {
    pub centre: Vec3,
    /// In metres.
    pub length: f32,
    pub leader: Option<&'a Body>,
}

impl Leash<'_> {
    /// Takes cover if there is any, or else goes to a place with a shot.
    pub fn take_post(self, npc: &mut Npc, threat: PerceptionEntry) {
        if let Some(cover) = self.choose_cover(npc, threat) {
            return npc.take_cover(cover);
        }
        npc.leave_cover();
        if let Some(place) = self.choose_open_ground(npc, threat) {
            npc.move_to(place);
        }
    }

    fn allows(self, npc: &Npc, feet: Vec3) -> bool {
        feet.distance(self.centre) < self.length
            && self.leader.is_none_or(|leader| !npc.is_in_the_way(feet, leader))
    }

    fn choose_cover(self, npc: &Npc, threat: PerceptionEntry) -> Option<Cover> {
        let is_blind = npc.cover().is_some()
            && threat.last_seen_time.is_some_and(|seen| npc.now() - seen > MAX_BLIND_TIME);
        // It does not hide from an enemy that is at the player's throat.
        let is_urgent = self
            .leader
            .is_some_and(|leader| leader.position.distance(threat.last_known_position) < MIN_RANGE);
        if is_blind || is_urgent {
            return None;
        }
        let score = |npc: &Npc, cover: Cover| {
            let is_allowed =
                [cover.position].into_iter().chain(cover.peek).all(|at| self.allows(npc, at));
            only_if(is_allowed, rate_cover(cover, threat, npc.definition().optimal_combat_range))
        };
        npc.cover()
            .filter(|cover| score(npc, *cover).is_finite())
            .or_else(|| npc.find_cover(COVER_REACH, score))
    }

    fn choose_open_ground(self, npc: &mut Npc, threat: PerceptionEntry) -> Option<Vec3> {
        let score = |npc: &Npc, spot: Spot| {
            let score = 8.0 * f32::from(npc.has_shot_from(spot.position, threat)) - 0.4 * spot.walk
                + spot.room.min(2.5);
            only_if(self.allows(npc, spot.position) && !spot.is_past_drop, score)
        };
        let spot = npc.pick_spot(self.centre, self.length * 0.6, score).map(|spot| spot.position);
        // Where it is narrow, the only shot may be from the player's shoulder.
        let ahead = (threat.last_known_position - self.centre).with_y(0.0).normalize_or_zero();
        let shoulders =
            [-1.2, 1.2].map(|side| self.centre + ahead * 0.45 + ahead.cross(Vec3::Y) * side);
        let shoulders =
            shoulders.into_iter().filter_map(|shoulder| npc.straight_walk(self.centre, shoulder));
        let mut places = spot.into_iter().chain(shoulders);
        places.find(|place| self.allows(npc, *place) && npc.has_shot_from(*place, threat)).or(spot)
    }
}
