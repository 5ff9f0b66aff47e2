//! Finding cover, and keeping it to one NPC.

use glam::Vec3;

use super::best::best_of;
use crate::host::{Links, Reached};
use crate::npc::{AsCandidate, ChoiceRecorder, Npc};
use crate::perception::PerceptionEntry;
use crate::social::Cover;

/// One choice casts rays for at most this many places.
const MAX_EXAMINED: usize = 80;
/// Cover is also checked against this many threats after the best.
const OTHER_THREATS: usize = 3;
/// A place within this many metres of a friend, or of a friend's cover, is taken.
const TAKEN: f32 = 1.3;
/// Nothing this near to a threat, in metres, is cover from it.
const TOO_NEAR: f32 = 2.5;
/// The steps aside, in metres, that it tries for a view out of high cover.
const PEEKS: [f32; 2] = [0.7, 1.3];
/// Metres that it steps on beyond a bare line of sight.
const PEEK_MARGIN: f32 = 0.3;
/// More room than this, in metres, is no better.
pub const MAX_ROOM: f32 = 10.0;

/// With the direction of its wall.
impl AsCandidate for (Cover, Vec3) {
    fn position(self) -> Vec3 {
        self.0.position
    }

    fn facts(self) -> [(&'static str, f32); 3] {
        [("walk", self.0.walk), ("room", self.0.room), ("exposure", self.0.exposure.into())]
    }
}

impl Npc<'_> {
    /// The best by `score` of the free cover from its best threat, within a walk of `reach` metres.
    /// A score of minus infinity rules a place out. To save rays each is first scored as if it had
    /// a `peek` and no `exposure`, so neither fault may raise a score. Call it to decide, not every
    /// tick.
    pub fn find_cover(&self, reach: f32, score: impl Fn(&Npc, Cover) -> f32) -> Option<Cover> {
        if !self.can_move() {
            return None;
        }
        let threat = self.best_threat()?;
        let me = self.observer();
        let target = threat.last_known_position;
        let near = me.friends_near(self.position(), reach + MAX_ROOM);
        let claims = Vec::from_iter(
            near.filter_map(|friend| Some(self.squads.claims.get(&friend.entity)?.position)),
        );
        self.count_plans(1);
        let standing =
            me.friends_near(self.position(), reach + TAKEN).filter(|friend| !friend.is_moving);
        let taken =
            Vec::from_iter(standing.map(|friend| friend.feet()).chain(claims.iter().copied()));
        let rejection = |position: Vec3, wall: Vec3| {
            let is_near = |other: Vec3| other.distance_squared(position) <= TAKEN * TAKEN;
            if wall.dot((target - position).normalize_or_zero()) <= 0.1 {
                Some("on the threat's side of a wall")
            } else if position.distance(target) <= TOO_NEAR {
                Some("too near the threat")
            } else if self.mind.failed_cover.is_some_and(is_near) {
                Some("where it last failed")
            } else if taken.iter().copied().any(is_near) {
                Some("taken by a friend")
            } else {
                self.reason_to_avoid(position)
            }
        };
        let estimate = |place: &Reached| {
            let position = place.position;
            let wall = place.wall?;
            let rejection = rejection(position, wall);
            let others = if rejection.is_none() { &claims[..] } else { &[] };
            let room = others
                .iter()
                .map(|other| room_between(position, *other, target))
                .fold(f32::MAX, f32::min);
            let room = room.sqrt().min(MAX_ROOM);
            let cover = Cover {
                position,
                peek: Some(position),
                walk: place.cost,
                room,
                ..Cover::default()
            };
            Some(((cover, wall), rejection))
        };
        let flood =
            self.terrain()?.flood(self.position(), reach, Links::Skipped, self.danger_cost(reach));
        let examine = |(cover, wall)| Ok((self.examine(cover, wall, &threat)?, wall));
        let mut recorder = ChoiceRecorder::open(self, "cover");
        let estimates = flood.iter().filter_map(estimate);
        let best = best_of(
            &mut recorder,
            estimates,
            MAX_EXAMINED,
            |(cover, _)| score(self, cover),
            examine,
        );
        recorder.close(self, best).map(|(cover, _)| cover)
    }

    /// Whether a threat would see none of it, crouched or standing at `feet`. `margin` is how far
    /// to each side, in metres, must be hidden too.
    pub(super) fn is_hidden_at(
        &self,
        feet: Vec3,
        is_low: bool,
        threat: &PerceptionEntry,
        margin: f32,
    ) -> bool {
        let height =
            self.body.standing_height() * if is_low { self.body.crouch_share } else { 1.0 };
        let aside = (threat.last_known_position - feet).cross(Vec3::Y).normalize_or_zero() * margin;
        let outline = [(Vec3::ZERO, 0.97), (aside, 0.7), (-aside, 0.7), (Vec3::ZERO, 0.3)];
        !outline
            .into_iter()
            .any(|(side, share)| self.is_in_view_of(threat, feet + side + Vec3::Y * height * share))
    }

    fn examine(
        &self,
        cover: Cover,
        wall: Vec3,
        threat: &PerceptionEntry,
    ) -> Result<Cover, &'static str> {
        let position = cover.position;
        let margin = self.body.radius;
        // The narrower margin is the one that it will keep checking once it is there.
        let hides = |margin| self.is_hidden_at(position, true, threat, margin);
        if !hides(margin) || !hides(margin / 2.0) {
            return Err("in the threat's view, even crouched");
        }
        let path = self.around.host.find_path(self.body, self.position(), position);
        // A locked door makes the real way longer.
        if !path.is_some_and(|path| path.reaches_goal && path.length() < 1.3 * cover.walk + 2.0) {
            return Err("with no short way there");
        }

        let is_low = !self.is_hidden_at(position, false, threat, margin);
        let others =
            self.threats().iter().skip(1).filter(|other| other.is_recent).take(OTHER_THREATS);
        Ok(Cover {
            is_low,
            peek: self.find_peek(position, wall, threat),
            exposure: others
                .filter(|other| !self.is_hidden_at(position, is_low, other, 0.0))
                .count() as u8,
            ..cover
        })
    }

    pub(super) fn find_peek(
        &self,
        position: Vec3,
        wall: Vec3,
        threat: &PerceptionEntry,
    ) -> Option<Vec3> {
        if self.has_line_from(position, threat) {
            return Some(position);
        }
        let terrain = self.terrain()?;
        let across = (threat.last_known_position - position).with_y(0.0);
        let sides = [wall, across].map(|direction| direction.cross(Vec3::Y).normalize_or_zero());
        let mut steps = PEEKS
            .into_iter()
            .flat_map(|far| sides.into_iter().flat_map(move |side| [side * far, side * -far]));
        steps.find_map(|step| {
            let beyond = position + step + step.normalize_or_zero() * PEEK_MARGIN;
            let end = terrain
                .walk_toward(position, beyond)
                .filter(|end| (*end - beyond).with_y(0.0).length() < 0.05)?;
            let end = end.with_y(
                position.y + end.y - terrain.walk_toward(position, position).unwrap_or(end).y,
            );
            [position + step, end]
                .into_iter()
                .all(|feet| self.has_line_from(feet, threat))
                .then_some(end)
        })
    }

    /// Whether it could shoot the threat from `feet`, once that stood up.
    pub(super) fn has_line_from(&self, feet: Vec3, threat: &PerceptionEntry) -> bool {
        let host = self.around.host;
        let eye = self.eye_at(feet);
        let mark = self.eye_at(threat.last_known_position) - Vec3::Y * 0.15;
        // Glass is in the way only where it is known to be.
        host.seems_clear(self.body.eye(), eye, mark)
            && (host.is_shot_clear(eye, mark) || !host.is_sight_clear(eye, mark))
    }
}

/// The squared room between two who fire on `target`. Standing near the other's line of fire counts
/// as near.
fn room_between(one: Vec3, other: Vec3, target: Vec3) -> f32 {
    let [a, b] = [one - target, other - target];
    let off_line = a.cross(b).length_squared() / a.length_squared().max(b.length_squared());
    one.distance_squared(other).min(if a.dot(b) > 0.0 { 4.0 * off_line } else { f32::MAX })
}
