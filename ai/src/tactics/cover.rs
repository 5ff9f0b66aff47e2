//! Finding cover, and keeping it to one NPC.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::best_of;
use super::flood::{Links, Reached};
use crate::{EntityId, Npc, PerceptionEntry};

/// One choice casts rays for no more places than this, and for this many threats after the first.
const MOST_EXAMINED: usize = 80;
const OTHER_THREATS: usize = 3;
/// A place within this many metres of a friend, or of a friend's cover, is taken.
const TAKEN: f32 = 1.3;
/// Nothing this near to a threat, in metres, is cover from it.
const TOO_NEAR: f32 = 2.5;
/// The metres that it may lean out of high cover, and that it goes on beyond a bare line of sight.
const PEEKS: [f32; 2] = [0.7, 1.3];
const PEEK_MARGIN: f32 = 0.3;
/// In metres.
pub(super) const MOST_ROOM: f32 = 10.0;

/// A place that hides an NPC from where it believes its best threat to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Cover {
    /// On the ground.
    pub position: Vec3,
    /// Whether it has to crouch there.
    pub is_low: bool,
    /// Where it stands to fire: on the spot at low cover, or a step aside. `None` if there is no line from near by.
    pub peek: Option<Vec3>,
    /// Metres of walking to get there. One within 3.5 m of a threat counts as eight.
    pub walk: f32,
    /// Metres to the nearest friend's cover, or twice those to a shared line of fire; 10 at most.
    pub room: f32,
    /// How many of its next three threats would see it there.
    pub exposure: u8,
}

/// The cover that each NPC of a world holds.
pub type Claims = BTreeMap<EntityId, Cover>;

impl Npc<'_> {
    /// The best by `score` of the free cover from its best threat, within a walk of `reach` metres. A score
    /// of minus infinity rules a place out. To save rays each is first scored as if it had a `peek` and no
    /// `exposure`, so neither fault may raise a score. Call it to decide, not every tick.
    pub fn find_cover(&self, reach: f32, score: impl Fn(&Npc, Cover) -> f32) -> Option<Cover> {
        let (threat, me) = (self.best_threat().filter(|_| self.can_move())?, self.observer());
        let target = threat.last_known_position;
        let is_friends = |it: &EntityId| {
            *it != self.body.entity && self.around.body(*it).is_some_and(|body| me.is_friend(body))
        };
        let claims: Vec<&Cover> =
            self.squads.claims.iter().filter(|it| is_friends(it.0)).map(|it| it.1).collect();
        let is_candidate = |it: &&Reached| {
            it.wall.is_some_and(|wall| wall.dot((target - it.position).normalize_or_zero()) > 0.1)
                && it.position.distance(target) > TOO_NEAR
                && self.mind.spoilt_cover.is_none_or(|spoilt| spoilt.distance(it.position) > TAKEN)
                && self.may_go_to(it.position)
                && !self.mind.dodge.endangers(me, it.position)
                && claims.iter().all(|other| other.position.distance(it.position) > TAKEN)
                && me
                    .friends_near(it.position, TAKEN)
                    .all(|other| other.is_moving() || other.position.distance(it.position) > TAKEN)
        };
        let hope = |it: &Reached| {
            let room = claims.iter().map(|other| room_between(it.position, other.position, target));
            let (position, room) = (it.position, room.fold(MOST_ROOM, f32::min));
            (
                Cover { position, peek: Some(position), walk: it.cost, room, ..Cover::default() },
                it.wall,
            )
        };
        let flood =
            self.terrain()?.flood(self.position(), reach, Links::Shunned, |at| self.peril_at(at));
        let examine = |(cover, wall): (Cover, Option<Vec3>)| {
            Some((self.examine(cover, wall?, &threat)?, wall))
        };
        let hopes = flood.iter().filter(is_candidate).map(hope);
        best_of(hopes, MOST_EXAMINED, |it| score(self, it.0), examine).map(|it| it.0)
    }

    /// Whether a threat would see none of it, crouched or standing at `feet`. `margin` is how far to
    /// each side, in metres, must be hidden too.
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

    fn examine(&self, cover: Cover, wall: Vec3, threat: &PerceptionEntry) -> Option<Cover> {
        let (position, margin) = (cover.position, self.body.radius);
        // The second is what it will check when it is there.
        [margin, margin / 2.0]
            .iter()
            .all(|it| self.is_hidden_at(position, true, threat, *it))
            .then_some(())?;
        let path = self.around.host.find_path(self.body, self.position(), position)?;
        // A locked door makes the real way longer.
        (path.reaches_goal && path.length() < 1.3 * cover.walk + 2.0).then_some(())?;

        let is_low = !self.is_hidden_at(position, false, threat, margin);
        let others = self.threats().iter().skip(1).filter(|it| it.is_recent).take(OTHER_THREATS);
        Some(Cover {
            is_low,
            peek: self.find_peek(position, wall, threat),
            exposure: others.filter(|it| !self.is_hidden_at(position, is_low, it, 0.0)).count()
                as u8,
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
        let (terrain, across) =
            (self.terrain()?, (threat.last_known_position - position).with_y(0.0));
        let sides = [wall, across].map(|it| it.cross(Vec3::Y).normalize_or_zero());
        let mut steps = PEEKS
            .into_iter()
            .flat_map(|far| sides.into_iter().flat_map(move |it| [it * far, it * -far]));
        steps.find_map(|step| {
            let beyond = position + step + step.normalize_or_zero() * PEEK_MARGIN;
            let end = terrain
                .walk_toward(position, beyond)
                .filter(|it| (*it - beyond).with_y(0.0).length() < 0.05)?;
            let end = end.with_y(
                position.y + end.y - terrain.walk_toward(position, position).unwrap_or(end).y,
            );
            [position + step, end]
                .into_iter()
                .all(|it| self.has_line_from(it, threat))
                .then_some(end)
        })
    }

    /// Whether it could shoot the threat from `feet`, once that stood up.
    pub(super) fn has_line_from(&self, feet: Vec3, threat: &PerceptionEntry) -> bool {
        let (host, eye) = (self.around.host, self.eye_at(feet));
        let mark = self.eye_at(threat.last_known_position) - Vec3::Y * 0.15;
        // Glass is in the way only where it is known to be.
        host.seems_clear(self.body.eye(), eye, mark)
            && (host.is_shot_clear(eye, mark) || !host.is_sight_clear(eye, mark))
    }
}

/// Two that fire on `target` are crowded by being near, and by one's being in the other's line.
fn room_between(one: Vec3, other: Vec3, target: Vec3) -> f32 {
    let is_nearer = one.distance(target) < other.distance(target);
    let [front, back] = if is_nearer { [one, other] } else { [other, one] };
    let (line, offset) = ((back - target).normalize_or_zero(), front - target);
    let off_line = if offset.dot(line) > 0.0 {
        offset.reject_from_normalized(line).length()
    } else {
        f32::MAX
    };
    one.distance(other).min(2.0 * off_line)
}
