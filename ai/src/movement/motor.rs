//! Follows a path, mixes in the steering votes, and turns the hips.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::avoidance::Neighbours;
use super::dodge::Evasion;
use super::turn_limit::MoveLimit;
use crate::api::{Body, EntityId, Locomotion, SpeedPreset};
use crate::host::Host;
use crate::perception::Observer;

/// A goal that moves no more than this, in metres, is the same goal.
const SAME_GOAL: f32 = 0.5;
/// A corner this near, in metres, has been reached.
const CORNER_REACH: f32 = 0.25;
/// A point of a route this near, in metres, has been passed.
const VIA_REACH: f32 = 1.2;
/// A drop is over when it is within this many metres of the height of the landing.
const LANDED: f32 = 0.3;
/// The share of a change of swerve that it takes up in a second. All at once, it would zigzag.
const SWERVE_RATE: f32 = 10.0;
/// The share of a change of course that the hips take up in a second.
const COURSE_RATE: f32 = 6.0;
/// Crouched, it goes no faster than this many times its walk.
const CROUCH_PACE: f32 = 1.4;
/// If it is pushed this many metres from where it arrived, it walks back.
const DISPLACED: f32 = 1.0;
/// Seconds between plans for one goal, since doors change and crowds push.
const REPLAN_INTERVAL: f32 = 1.0;
/// Without half a metre of progress for this many seconds, the goal is given up.
const STUCK_TIMEOUT: f32 = 3.0;
/// Seconds after which a ride on a lift is given up, the wait included.
const RIDE_TIMEOUT: f32 = 30.0;
/// Below this speed, in m/s, it can go a few ticks without steering.
const STEADY: f32 = 2.5;
/// Within this many metres of a landing it is waiting there, or has got off.
const LANDING: f32 = 1.0;

/// How the last [`move_to`](crate::Npc::move_to) is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PathStatus {
    /// It has no goal.
    #[default]
    Idle,
    /// It is on its way.
    Moving,
    /// It is there.
    Arrived,
    /// It has got as near as it can, or has been stuck for three seconds.
    Unreachable,
}

/// A point of a path.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Corner {
    pub point: Vec3,
    /// Whether it is reached by stepping off a ledge.
    is_drop: bool,
    /// Where it waits for the lift that reaches it, if one does.
    ride_from: Option<Vec3>,
}

/// How it is to move while its duty has taken over from its controller.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct MoveOverride {
    pub speed: SpeedPreset,
    /// The direction to face once it has stopped.
    pub facing: Option<Vec3>,
}

/// What pushed it in one tick, each as a share of its speed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Votes {
    pub path: Vec3,
    sidestep: Vec3,
    separation: Vec3,
    controller: Vec3,
    grenade: Vec3,
}

impl Votes {
    /// The pushes that are not negligible, each with its source.
    pub fn cast(self) -> impl Iterator<Item = (&'static str, Vec3)> {
        let all = [
            ("its path", self.path),
            ("going round someone", self.sidestep),
            ("elbow room", self.separation),
            ("its controller", self.controller),
            ("a grenade", self.grenade),
        ];
        all.into_iter().filter(|(_, push)| push.length() >= 0.01)
    }
}

/// One NPC's path follower.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Motor {
    pub status: PathStatus,
    pub speed: SpeedPreset,
    pub goal: Option<Vec3>,
    /// Whoever the goal is kept on.
    pub following: Option<EntityId>,
    /// The points that it is to go by on the way, the nearest last. `corners` leads to that one.
    via: Vec<Vec3>,
    /// The corners still ahead, the nearest last.
    pub corners: Vec<Corner>,
    /// The hips face this, or else the way that it is moving.
    pub face: Option<Vec3>,
    /// The sum of this tick's interests and dangers.
    pub votes: Vec3,
    /// Only for debuggers.
    #[serde(skip)]
    pub last_votes: Votes,
    /// It keeps its goal, but does not move.
    pub is_held: bool,
    #[serde(rename = "lead")]
    pub move_override: Option<MoveOverride>,
    /// For this tick.
    pub wants_to_crouch: bool,
    pub dash: Option<Vec3>,
    pub was_crouching: bool,
    /// Whether it has left the landing of a ride, which it then sees through.
    is_aboard: bool,
    reaches_goal: bool,
    /// Whether its path goes through the air.
    flies: bool,
    since_plan: f32,
    velocity: Vec3,
    /// The way that it has lately been going, which the hips follow.
    pub course: Vec3,
    #[serde(rename = "footing")]
    move_limit: MoveLimit,
    /// The push round whoever is in the way.
    swerve: Vec3,
    /// Where it last made progress, and how many seconds ago.
    progress: (Vec3, f32),
}

impl Motor {
    pub fn move_to(&mut self, host: &dyn Host, body: &Body, goal: Vec3) {
        let from = body.position;
        let is_same = self.goal.is_some_and(|old| old.distance(goal) <= SAME_GOAL);
        let try_again = match self.status {
            PathStatus::Unreachable => self.since_plan > REPLAN_INTERVAL,
            PathStatus::Arrived => self.progress.0.distance(from) > DISPLACED,
            PathStatus::Idle | PathStatus::Moving => false,
        };
        if !is_same || try_again {
            self.goal = Some(goal);
            self.via.clear();
            // A moving goal must not reset the stuck timer.
            if self.status != PathStatus::Moving {
                self.progress = (from, 0.0);
            }
            self.plan(host, body);
        }
    }

    pub fn take_route(&mut self, host: &dyn Host, body: &Body, via: Vec<Vec3>, goal: Vec3) {
        self.goal = Some(goal);
        self.via = via;
        self.move_override = None;
        self.progress = (body.position, 0.0);
        self.plan(host, body);
    }

    pub fn stop(&mut self) {
        self.via.clear();
        self.goal = None;
        self.following = None;
        self.status = PathStatus::Idle;
        // A ride cannot be left halfway, so its corner stays.
        let kept = usize::from(self.is_aboard);
        self.corners.drain(..self.corners.len().saturating_sub(kept));
    }

    /// Stops dead, and keeps its goal.
    pub fn halt(&mut self) {
        self.velocity = Vec3::ZERO;
    }

    /// Forgets its way, for a body that has been put somewhere else.
    pub fn reset(&mut self) {
        self.is_aboard = false;
        self.halt();
        self.stop();
    }

    pub fn ride(&self) -> Option<[Vec3; 2]> {
        if self.is_held {
            return None;
        }
        let corner = self.corners.last()?;
        Some([corner.ride_from?, corner.point])
    }

    /// The points of the way ahead, from its end back to `position`.
    pub fn way_from(&self, position: Vec3) -> impl Iterator<Item = Vec3> {
        // With no route, the goal is already the last corner.
        let goal = if self.via.is_empty() { None } else { self.goal };
        let beyond = goal.into_iter().chain(self.via.iter().copied());
        beyond.chain(self.corners.iter().map(|corner| corner.point)).chain([position])
    }

    /// Its velocity, if that can be kept for a few ticks with nobody steering: at a walk, on the
    /// level.
    pub fn steady_velocity(&self) -> Option<Vec3> {
        let is_steady =
            self.velocity.length() < STEADY && !self.is_dropping() && self.ride().is_none();
        is_steady.then_some(self.velocity)
    }

    pub fn is_dropping(&self) -> bool {
        self.corners.last().is_some_and(|corner| corner.is_drop)
    }

    /// This tick's velocity.
    pub fn steer(&mut self, me: Observer, evasion: Option<Evasion>) -> Vec3 {
        let definition = me.definition;
        let dt = me.around.dt;
        self.since_plan += dt;
        let votes = std::mem::take(&mut self.votes);
        self.last_votes = Votes { controller: votes, ..Votes::default() };
        if let Some(way) = self.dash.take().filter(|_| !self.is_held && self.ride().is_none()) {
            // It comes out of it at a run, and its path will not start from here.
            self.velocity = way * definition.run_speed;
            self.since_plan = self.since_plan.max(REPLAN_INTERVAL);
            return way * definition.lunge_speed;
        }
        let wanted = match evasion {
            _ if self.is_held || definition.locomotion == Locomotion::Fixed => Vec3::ZERO,
            Some(Evasion::Run(velocity)) if !self.is_aboard => {
                // Its path will not start from here.
                self.since_plan = self.since_plan.max(REPLAN_INTERVAL);
                self.last_votes.grenade = velocity.normalize_or_zero();
                velocity
            }
            Some(Evasion::Avoid(danger)) => {
                let wanted = self.wanted_velocity(me, votes);
                self.last_votes.grenade = -danger.normalize_or_zero();
                wanted * f32::from(wanted.dot(danger) < 0.0)
            }
            _ => self.wanted_velocity(me, votes),
        };
        let Some(wanted) = self.move_limit.allow(me.body.position, wanted, me.around.now) else {
            self.halt();
            return Vec3::ZERO;
        };
        let is_slowing = wanted.length() < self.velocity.length() * 0.9;
        let rate = if is_slowing { definition.ground_friction } else { definition.move_accel };
        self.velocity = self.velocity.move_towards(wanted, rate * dt);
        self.course = self.course.lerp(self.velocity, (COURSE_RATE * dt).min(1.0));
        self.velocity
    }

    /// The level direction that the hips should turn to, if there is one.
    pub fn wanted_facing(&self, position: Vec3) -> Option<Vec3> {
        // Being jostled is no reason to turn round.
        let is_travelling = self.status == PathStatus::Moving && self.velocity.length() > 0.5;
        let riding = self.ride().map(|[_, to]| to - position);
        let course = riding.or(is_travelling.then_some(self.course));
        let direction = match self.move_override {
            Some(move_override) => course.or(move_override.facing),
            None => self.face.map(|point| point - position).or(course),
        };
        level(direction?).try_normalize()
    }

    fn wanted_velocity(&mut self, me: Observer, votes: Vec3) -> Vec3 {
        let definition = me.definition;
        let position = me.body.position;
        let neighbours =
            Neighbours::around(me, self.status == PathStatus::Moving || !self.corners.is_empty());
        let top_speed =
            definition.speed(self.move_override.map_or(self.speed, |order| order.speed));
        let top_speed = if me.body.is_crouching {
            top_speed.min(definition.walk_speed * CROUCH_PACE)
        } else {
            top_speed
        };
        if let Some(ends) = self.ride() {
            self.follow_ride(me, ends);
            return neighbours.separation().clamp_length_max(1.0) * definition.creep_speed;
        } else if self.status == PathStatus::Moving {
            self.advance(me, top_speed);
        }
        let room = match self.corners[..] {
            [Corner { point, is_drop: false, ride_from: None }] if self.via.is_empty() => {
                neighbours.room_before(point).unwrap_or(f32::MAX)
            }
            _ => f32::MAX,
        };
        if room < CORNER_REACH {
            self.reach_end(position);
        }
        let mut wish = votes;
        if let Some(corner) = self.corners.last() {
            let line = travel(corner.point - position, self.flies);
            let must_stop = self.corners.len() == 1 && self.via.is_empty() || corner.is_drop;
            let heading = line.normalize_or_zero();
            let to_go = if must_stop { line.length() } else { f32::MAX };
            let braking_speed =
                (2.0 * definition.ground_friction * to_go.min(room)).sqrt().max(0.5);
            let step = SWERVE_RATE * me.around.dt;
            self.swerve = self.swerve.lerp(neighbours.sidestep(heading, to_go), step.min(1.0));
            let way_round = (heading + self.swerve).normalize_or(heading);
            let pace = (braking_speed / top_speed).min(1.0);
            self.last_votes.path = heading * pace;
            self.last_votes.sidestep = self.swerve;
            wish += way_round * pace;
        }
        self.last_votes.separation = neighbours.separation();
        (wish.clamp_length_max(1.0) * top_speed
            + self.last_votes.separation * definition.walk_speed)
            .clamp_length_max(top_speed)
    }

    fn plan(&mut self, host: &dyn Host, body: &Body) {
        // There is no path from mid-air; the next plan is made on landing.
        if self.is_dropping() || self.is_aboard {
            self.status = PathStatus::Moving;
            return;
        }
        let path_to = |goal: Vec3| host.find_path(body, body.position, goal);
        let leg =
            self.via.last().and_then(|point| path_to(*point)).filter(|path| path.reaches_goal);
        if leg.is_none() {
            self.via.clear();
        }
        let path = leg.or_else(|| path_to(self.goal?)).unwrap_or_default();
        let corner = |(index, &point): (usize, _)| Corner {
            point,
            is_drop: path.drops.contains(&index),
            ride_from: if path.rides.contains(&index) {
                path.corners[..index].last().copied()
            } else {
                None
            },
        };
        self.corners = path.corners.iter().enumerate().rev().map(corner).collect();
        self.status = PathStatus::Moving;
        self.reaches_goal = path.reaches_goal;
        self.flies = body.locomotion == Locomotion::Fly;
        self.since_plan = 0.0;
        self.pass_corners(body.position);
    }

    fn advance(&mut self, me: Observer, top_speed: f32) {
        let position = me.body.position;
        let (mark, waited) = self.progress;
        let stride = (top_speed * STUCK_TIMEOUT / 2.0).min(0.5);
        let has_moved = mark.distance(position) > stride;
        self.progress = if has_moved { (position, 0.0) } else { (mark, waited + me.around.dt) };
        if self.progress.1 > STUCK_TIMEOUT {
            self.since_plan = 0.0;
            self.reaches_goal = false;
            self.reach_end(position);
            return;
        }
        let is_passed = |point: &mut Vec3| point.distance(position) < VIA_REACH;
        let is_due = self.via.pop_if(is_passed).is_some() || self.since_plan > REPLAN_INTERVAL;
        if is_due && !self.is_dropping() {
            self.plan(me.around.host, me.body);
        } else {
            let was_dropping = self.is_dropping();
            self.pass_corners(position);
            if was_dropping && !self.is_dropping() {
                self.plan(me.around.host, me.body);
            }
        }
    }

    /// The engine is moving it. It only watches for the end.
    fn follow_ride(&mut self, me: Observer, [from, to]: [Vec3; 2]) {
        let position = me.body.position;
        self.progress.1 += me.around.dt;
        self.is_aboard |= position.distance(from) > LANDING;
        let has_arrived = level(to - position).length() < 2.0 * CORNER_REACH
            && (to.y - position.y).abs() < LANDING;
        if has_arrived || self.progress.1 > RIDE_TIMEOUT {
            self.is_aboard = false;
            self.progress = (position, 0.0);
            self.corners.clear();
            match self.goal {
                Some(_) if has_arrived => self.plan(me.around.host, me.body),
                Some(_) => {
                    self.status = PathStatus::Unreachable;
                    self.since_plan = 0.0;
                }
                None => {}
            }
        }
    }

    fn pass_corners(&mut self, position: Vec3) {
        // Others may be standing on the very spot.
        let is_at_landing =
            |corner: &Corner| corner.ride_from.is_some_and(|at| at.distance(position) < LANDING);
        if let Some(ride) = self
            .corners
            .iter()
            .rposition(is_at_landing)
            .filter(|index| index + 3 >= self.corners.len())
        {
            self.corners.truncate(ride + 1);
            return;
        }
        let is_reached = |corner: &mut Corner| match corner.is_drop {
            _ if corner.ride_from.is_some() => false,
            true => position.y - corner.point.y < LANDED,
            false => travel(corner.point - position, self.flies).length() < CORNER_REACH,
        };
        while self.corners.pop_if(is_reached).is_some() {}
        // At speed a corner may be overshot; going back for it would look foolish.
        if let [.., next, corner @ Corner { is_drop: false, ride_from: None, .. }] =
            self.corners[..]
        {
            let past = travel(position - corner.point, self.flies);
            let onward = travel(next.point - corner.point, self.flies);
            if past.length() < 1.0 && past.normalize_or_zero().dot(onward.normalize_or_zero()) > 0.5
            {
                self.corners.pop();
            }
        }
        if self.corners.is_empty() && self.via.pop().is_some() {
            self.since_plan = REPLAN_INTERVAL;
        } else if self.corners.is_empty() {
            self.reach_end(position);
        }
    }

    fn reach_end(&mut self, position: Vec3) {
        self.corners.clear();
        self.via.clear();
        self.swerve = Vec3::ZERO;
        self.progress = (position, 0.0);
        self.status = if self.reaches_goal { PathStatus::Arrived } else { PathStatus::Unreachable };
    }
}

fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// The part of a line that a body travels by itself. One that walks leaves the rise and the fall to the ground.
fn travel(line: Vec3, flies: bool) -> Vec3 {
    if flies { line } else { level(line) }
}
