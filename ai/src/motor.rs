//! Follows a path, steps around other bodies, and turns the hips.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::mind::Surroundings;
use crate::{Body, Host, NpcDefinition, SpeedPreset};

/// A goal that moves less than this, in metres, is the same goal.
const SAME_GOAL: f32 = 0.5;
/// A corner this near, in metres, has been reached.
const CORNER_REACH: f32 = 0.25;
/// Seconds between plans for one goal, since doors change and crowds push.
const REPLAN_INTERVAL: f32 = 1.0;
/// Without half a metre of progress for this many seconds, the goal is given up.
const PATIENCE: f32 = 3.0;
/// How far ahead other bodies are stepped around, in metres.
const AVOIDANCE_RANGE: f32 = 2.0;
/// The gap that it likes between itself and another body, in metres.
const ELBOW_ROOM: f32 = 0.2;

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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Motor {
    pub status: PathStatus,
    pub speed: SpeedPreset,
    pub goal: Option<Vec3>,
    /// The corners still ahead, the nearest last.
    pub corners: Vec<Vec3>,
    /// The hips face this, or else the way that it is moving.
    pub face: Option<Vec3>,
    /// The sum of this tick's interests and dangers.
    pub votes: Vec3,
    reaches_goal: bool,
    since_plan: f32,
    velocity: Vec3,
    /// Where it last made progress, and how many seconds ago.
    progress: (Vec3, f32),
}

impl Motor {
    pub fn move_to(&mut self, host: &dyn Host, from: Vec3, goal: Vec3) {
        let is_same = self.goal.is_some_and(|old| old.distance(goal) <= SAME_GOAL);
        let try_again = self.status == PathStatus::Unreachable && self.since_plan > REPLAN_INTERVAL;
        if !is_same || try_again {
            self.goal = Some(goal);
            self.progress = (from, 0.0);
            self.plan(host, from);
        }
    }

    pub fn stop(&mut self) {
        self.goal = None;
        self.finish(PathStatus::Idle);
    }

    /// This tick's velocity.
    pub fn steer(
        &mut self,
        body: &Body,
        definition: &NpcDefinition,
        around: &Surroundings,
        dt: f32,
    ) -> Vec3 {
        self.since_plan += dt;
        if self.status == PathStatus::Moving {
            self.advance(around.host, body.position, dt);
        }
        // Someone is standing on the goal, and beside them is as near as it will get.
        if let [end] = self.corners[..]
            && neighbours(body, around).any(|(other, line, clearance)| {
                line.length() < clearance + 0.1 && level(other.position - end).length() < clearance
            })
        {
            self.reach_end();
        }
        let top_speed = definition.speed(self.speed);
        let mut wish = std::mem::take(&mut self.votes).with_y(0.0);
        if let Some(&corner) = self.corners.last() {
            let (heading, distance) = level(corner - body.position).normalize_and_length();
            let to_go = if self.corners.len() == 1 { distance } else { f32::MAX };
            let braking_speed = (2.0 * definition.ground_friction * to_go).sqrt();
            let way_round =
                (heading + sidestep(body, heading, to_go, around)).normalize_or(heading);
            wish += way_round * (braking_speed / top_speed).min(1.0);
        }
        let wanted = wish.clamp_length_max(1.0) * top_speed
            + separation(body, around) * definition.walk_speed;
        let is_slowing = wanted.length() < self.velocity.length() * 0.9;
        let rate = if is_slowing { definition.ground_friction } else { definition.move_accel };
        self.velocity = self.velocity.move_towards(wanted.clamp_length_max(top_speed), rate * dt);
        self.velocity
    }

    /// The level direction that the hips should turn to, if there is one.
    pub fn wanted_facing(&self, position: Vec3) -> Option<Vec3> {
        // Being jostled is no reason to turn round.
        let is_travelling = self.status == PathStatus::Moving && self.velocity.length() > 0.5;
        let direction =
            self.face.map(|point| point - position).or(is_travelling.then_some(self.velocity));
        level(direction?).try_normalize()
    }

    fn plan(&mut self, host: &dyn Host, from: Vec3) {
        self.since_plan = 0.0;
        let Some(path) = self.goal.and_then(|goal| host.find_path(from, goal)) else {
            return self.finish(PathStatus::Unreachable);
        };
        self.corners = path.corners.into_iter().rev().collect();
        self.reaches_goal = path.reaches_goal;
        self.status = PathStatus::Moving;
        self.pass_corners(from);
    }

    fn advance(&mut self, host: &dyn Host, position: Vec3, dt: f32) {
        let (mark, waited) = self.progress;
        self.progress =
            if mark.distance(position) > 0.5 { (position, 0.0) } else { (mark, waited + dt) };
        if self.progress.1 > PATIENCE {
            self.since_plan = 0.0;
            self.finish(PathStatus::Unreachable);
        } else if self.since_plan > REPLAN_INTERVAL {
            self.plan(host, position);
        } else {
            self.pass_corners(position);
        }
    }

    fn pass_corners(&mut self, position: Vec3) {
        while self
            .corners
            .pop_if(|corner| level(*corner - position).length() < CORNER_REACH)
            .is_some()
        {}
        // At speed a corner may be overshot; going back for it would look foolish.
        if let [.., next, corner] = self.corners[..] {
            let past = level(position - corner);
            if past.length() < 1.0
                && past.normalize_or_zero().dot(level(next - corner).normalize_or_zero()) > 0.5
            {
                self.corners.pop();
            }
        }
        if self.corners.is_empty() {
            self.reach_end();
        }
    }

    fn reach_end(&mut self) {
        self.finish(if self.reaches_goal { PathStatus::Arrived } else { PathStatus::Unreachable });
    }

    fn finish(&mut self, status: PathStatus) {
        self.corners.clear();
        self.status = status;
    }
}

fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// Bodies on the same floor, each with the level line to it and the distance to keep from it.
/// A hostile counts only when it is touching, since to walk round one unseen would be to know of it.
fn neighbours<'a>(
    body: &'a Body,
    around: &'a Surroundings,
) -> impl Iterator<Item = (&'a Body, Vec3, f32)> {
    around.bodies().filter(|other| other.entity != body.entity).filter_map(|other| {
        let line = other.position - body.position;
        let clearance = body.radius + other.radius + ELBOW_ROOM;
        let range = if around.are_hostile(body.faction, other.faction) {
            clearance
        } else {
            AVOIDANCE_RANGE
        };
        (line.y.abs() < body.height && level(line).length() < range).then_some((
            other,
            level(line),
            clearance,
        ))
    })
}

/// A push to one side of whoever is in the way.
fn sidestep(body: &Body, heading: Vec3, to_go: f32, around: &Surroundings) -> Vec3 {
    let right = heading.cross(Vec3::Y);
    let push = |(other, line, clearance): (&Body, Vec3, f32)| {
        let (ahead, beside) = (line.dot(heading), line.dot(right));
        let is_being_caught =
            (body.velocity - other.velocity).dot(heading) > 0.3 || !other.is_moving();
        let is_in_the_way =
            is_being_caught && ahead > 0.0 && ahead < to_go + clearance && beside.abs() < clearance;
        // Two that meet head on both keep right.
        let side = if beside > 0.1 { -1.0 } else { 1.0 };
        is_in_the_way.then(|| right * side * 1.5 * (1.0 - ahead / AVOIDANCE_RANGE))
    };
    neighbours(body, around).filter_map(push).sum()
}

/// A push away from whoever is too close.
fn separation(body: &Body, around: &Surroundings) -> Vec3 {
    let push = |(other, line, clearance): (&Body, Vec3, f32)| {
        let apart = if other.entity < body.entity { Vec3::X } else { Vec3::NEG_X };
        (-line).normalize_or(apart) * ((clearance - line.length()) / ELBOW_ROOM).clamp(0.0, 1.0)
    };
    neighbours(body, around).map(push).sum()
}
