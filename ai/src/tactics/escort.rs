//! Going along with a leader without being in the way.

use glam::Vec3;

use crate::api::Body;
use crate::npc::Npc;

/// Metres from the leader back to the first row of a formation.
const FORMATION_BACK: f32 = 2.0;
/// Metres to each side of the leader.
const FORMATION_SIDE: f32 = 1.6;
/// Metres between rows.
const ROW_SPACING: f32 = 1.4;
/// The share of a change of the leader's course that the formation takes up in a second.
const WHEEL_RATE: f32 = 2.0;
/// A place that walls bring nearer to the leader than this, in metres, is no place.
const CRAMPED: f32 = 1.5;
/// The gap that it leaves beside a line of fire, and beside someone who walks by, in metres.
const LANE_MARGIN: f32 = 0.4;
/// No further ahead of someone than this, in metres, it is beside them.
const ABREAST: f32 = 0.5;
/// It gives way to someone who is this many metres off and walking at it.
const ONCOMING: f32 = 3.5;
/// How far it steps aside, in metres.
const SIDESTEP: f32 = 1.6;

impl Npc<'_> {
    /// Its place in a loose wedge behind `leader`, by its rank in its squad; in single file where
    /// there is no room. The wedge turns with the leader's course, not the view. If the leader is
    /// on a lift, it is the far landing. Call it every tick.
    pub fn formation_place(&mut self, leader: &Body) -> Vec3 {
        if let Some(landing) = leader.bound_for {
            return landing;
        }
        let escort = &mut self.mind.escort;
        let step = (WHEEL_RATE * self.around.dt).min(1.0);
        if leader.is_moving() {
            escort.heading =
                escort.heading.lerp(leader.velocity.with_y(0.0).normalize_or_zero(), step);
        }
        let ahead = escort.heading.normalize_or(leader.look.with_y(0.0).normalize_or(Vec3::Z));
        let rank = self
            .squad()
            .and_then(|squad| squad.members().position(|member| member == self.body.entity))
            .unwrap_or(0);

        let wing = ahead.cross(Vec3::Y)
            * if rank.is_multiple_of(2) { FORMATION_SIDE } else { -FORMATION_SIDE };
        let offsets = [
            wing - ahead * (FORMATION_BACK + ROW_SPACING * (rank / 2) as f32),
            -ahead * (FORMATION_BACK + ROW_SPACING * rank as f32),
        ];
        let mut places = offsets
            .into_iter()
            .filter_map(|offset| self.straight_walk(leader.position, leader.position + offset));
        places.find(|place| place.distance(leader.position) > CRAMPED).unwrap_or(leader.position)
    }

    /// Whether it would be in a friend's line of fire or path if it stood at `feet`.
    pub fn is_in_the_way(&self, feet: Vec3, friend: &Body) -> bool {
        self.blocked_lane(feet, friend).is_some()
    }

    /// Steps out of a friend's line of fire or path: to one side, or else back past them. True,
    /// having set its goal, until it has. Call it every tick.
    pub fn give_way(&mut self, friend: &Body) -> bool {
        let here = self.position();
        let is_under_way =
            !self.is_path_completed() && self.mind.motor.goal == self.mind.escort.aside;
        let is_still_good =
            self.mind.escort.aside.is_some_and(|place| !self.is_in_the_way(place, friend));
        if is_under_way && is_still_good {
            return true;
        }
        let Some(lane) = self.blocked_lane(here, friend) else { return false };
        let right = lane.cross(Vec3::Y);
        let near_side = right * (here - friend.position).dot(right).signum() * SIDESTEP;
        let behind = friend.position - lane * SIDESTEP;
        let tries = [here + near_side, here - near_side, behind + near_side, behind];
        let mut places =
            tries.into_iter().map(|goal| self.straight_walk(here, goal).unwrap_or(goal));
        let place =
            places.find(|place| !self.is_in_the_way(*place, friend) && place.distance(here) > 0.5);
        self.move_to(place.unwrap_or(behind));
        self.mind.escort.aside = self.mind.motor.goal;
        true
    }

    /// The level direction of the line that it would block.
    fn blocked_lane(&self, feet: Vec3, friend: &Body) -> Option<Vec3> {
        let line = feet + Vec3::Y * self.body.height / 2.0 - friend.eye();
        let is_along = |direction: Vec3, width: f32| {
            let ahead = direction.with_y(0.0).normalize_or_zero();
            line.dot(ahead) > ABREAST
                && line.dot(ahead.cross(Vec3::Y)).abs() < self.body.radius + width
        };
        let is_walked_at = friend.is_moving()
            && line.length() < ONCOMING
            && is_along(friend.velocity, friend.radius);
        let over = friend.look.y * line.length() - line.y;
        let is_aimed_at = is_along(friend.look, LANE_MARGIN)
            && over.abs() < self.body.height / 2.0 + LANE_MARGIN
            && self.around.host.is_sight_clear(friend.eye(), friend.eye() + line);
        let lane = is_walked_at.then_some(friend.velocity).or(is_aimed_at.then_some(friend.look));
        lane?.with_y(0.0).try_normalize()
    }
}
