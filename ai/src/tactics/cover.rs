//! Finding cover, and keeping it to one NPC.

use glam::Vec3;

use super::best::best_of;
use crate::host::{Links, Reached};
use crate::npc::{AsCandidate, ChoiceRecorder, Npc};
use crate::perception::PerceptionEntry;
use crate::social::Cover;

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
pub const MOST_ROOM: f32 = 10.0;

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
    /// The best by `score` of the free cover from its best threat, within a walk of `reach` metres. A score
    /// of minus infinity rules a place out. To save rays each is first scored as if it had a `peek` and no
    /// `exposure`, so neither fault may raise a score. Call it to decide, not every tick.
    pub fn find_cover(&self, reach: f32, score: impl Fn(&Npc, Cover) -> f32) -> Option<Cover> {
        let (threat, me) = (self.best_threat().filter(|_| self.can_move())?, self.observer());
        let target = threat.last_known_position;
        let near = me.friends_near(self.position(), reach + MOST_ROOM);
        let claims = Vec::from_iter(
            near.filter_map(|it| Some(self.squads.claims.get(&it.entity)?.position)),
        );
        self.spend_effort(1);
        let standing = me.friends_near(self.position(), reach + TAKEN).filter(|it| !it.is_moving);
        let taken = Vec::from_iter(standing.map(|it| it.feet()).chain(claims.iter().copied()));
        let fault = |position: Vec3, wall: Vec3| {
            let is_near = |other: Vec3| other.distance_squared(position) <= TAKEN * TAKEN;
            if wall.dot((target - position).normalize_or_zero()) <= 0.1 {
                Some("on the threat's side of a wall")
            } else if position.distance(target) <= TOO_NEAR {
                Some("too near the threat")
            } else if self.mind.spoilt_cover.is_some_and(is_near) {
                Some("where it last failed")
            } else if taken.iter().copied().any(is_near) {
                Some("taken by a friend")
            } else {
                self.bar_to(position)
            }
        };
        let hope = |it: &Reached| {
            let (position, wall) = (it.position, it.wall?);
            let fault = fault(position, wall);
            let others = claims.iter().take_while(|_| fault.is_none());
            let room =
                others.map(|other| room_between(position, *other, target)).fold(f32::MAX, f32::min);
            let room = room.sqrt().min(MOST_ROOM);
            let cover =
                Cover { position, peek: Some(position), walk: it.cost, room, ..Cover::default() };
            Some(((cover, wall), fault))
        };
        let flood =
            self.terrain()?.flood(self.position(), reach, Links::Shunned, self.peril_within(reach));
        let examine = |(cover, wall)| Ok((self.examine(cover, wall, &threat)?, wall));
        let (mut ballot, hopes) =
            (ChoiceRecorder::open(self, "cover"), flood.iter().filter_map(hope));
        let best = best_of(&mut ballot, hopes, MOST_EXAMINED, |it| score(self, it.0), examine);
        ballot.close(self, best).map(|it| it.0)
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

    fn examine(
        &self,
        cover: Cover,
        wall: Vec3,
        threat: &PerceptionEntry,
    ) -> Result<Cover, &'static str> {
        let (position, margin) = (cover.position, self.body.radius);
        // The second is what it will check when it is there.
        [margin, margin / 2.0]
            .iter()
            .all(|it| self.is_hidden_at(position, true, threat, *it))
            .then_some(())
            .ok_or("in the threat's view, even crouched")?;
        let path = self.around.host.find_path(self.body, self.position(), position);
        // A locked door makes the real way longer.
        path.filter(|it| it.reaches_goal && it.length() < 1.3 * cover.walk + 2.0)
            .ok_or("with no short way there")?;

        let is_low = !self.is_hidden_at(position, false, threat, margin);
        let others = self.threats().iter().skip(1).filter(|it| it.is_recent).take(OTHER_THREATS);
        Ok(Cover {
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

/// Two that fire on `target` are crowded by being near, and by one's being in the other's line. It is squared.
fn room_between(one: Vec3, other: Vec3, target: Vec3) -> f32 {
    let [a, b] = [one - target, other - target];
    let off_line = a.cross(b).length_squared() / a.length_squared().max(b.length_squared());
    one.distance_squared(other).min(if a.dot(b) > 0.0 { 4.0 * off_line } else { f32::MAX })
}
