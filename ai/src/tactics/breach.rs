//! Taking a doorway that a threat may be waiting beside: stack up, throw grenades in, and go in together.

use glam::{Quat, Vec3};

use super::doorways::NEAR_THREAT;
use super::route::Position;
use crate::mind::BreachJob;
use crate::npc::Npc;
use crate::perception::PerceptionEntry;
use crate::social::Breach;

/// Seconds between looks for such a doorway, and between tries at a throw.
const INTERVAL: f64 = 0.4;
/// It walks no further than this to its place, in metres.
const REACH: f32 = 40.0;
/// Seconds that they wait for the last to be in place, and then for the grenades to be thrown.
const GATHER_TIME: f64 = 7.0;
const THROW_TIME: f64 = 1.5;
/// Seconds that too few wait for the threat to come out, before they go in anyway.
const WAIT_TIME: f64 = 25.0;
/// Seconds that the rush lasts.
const RUSH_TIME: f64 = 6.0;
/// With no grenade, fewer than this do not go in.
const ENOUGH: usize = 3;
const MAX_THROWERS: u8 = 2;
const MAX_FLANKERS: u8 = 2;
/// How far from the doorway the stack stands, and a thrower, in metres.
const STACK_DISTANCE: f32 = 2.5;
const THROW_DISTANCE: f32 = 6.5;
/// They run this many metres into the room.
const DEPTH: f32 = 4.0;

impl Npc<'_> {
    /// If its best threat is a player who has gone out of sight just beyond a doorway, or has killed there, does its part for this tick in the squad's
    /// plan to take it, and returns that. Its controller should then do nothing else. It barks `grenade` when it throws.
    pub fn breach(&mut self) -> Option<BreachJob> {
        let is_player = |threat: &PerceptionEntry| {
            self.around.body(threat.entity).is_some_and(|body| body.is_player)
        };
        let job = self
            .best_threat()
            .filter(|threat| self.can_move() && is_player(threat))
            .and_then(|threat| self.do_part(threat));
        if job.is_some() {
            self.leave_cover();
            self.change_approach();
        }
        job
    }

    fn do_part(&mut self, threat: PerceptionEntry) -> Option<BreachJob> {
        let (me, now) = (self.body.entity, self.now());
        let has_left = |plan: &Breach| {
            let target = threat.last_known_position;
            threat.age < 1.0
                && (plan.depth(target) < -1.0
                    || target.distance(plan.door) > NEAR_THREAT + NEAR_THREAT / 2.0)
        };
        self.plan().take_if(|plan| now > plan.ends || has_left(plan));
        if self.plan().is_none() && now >= self.mind.breacher.next_try {
            self.mind.breacher.next_try = now + INTERVAL;
            let found = self.find_feared_doorway(threat)?;
            *self.plan() = Some(Breach {
                began: now,
                ends: now + GATHER_TIME + WAIT_TIME + RUSH_TIME,
                ..found
            });
        }
        let plan = self.plan().clone()?;
        if self.mind.breacher.joined != Some(plan.began) {
            let is_outside =
                plan.depth(self.position()) < 1.5 && self.position().distance(plan.door) < REACH;
            if !is_outside || plan.goes.is_some_and(|time| now >= time) {
                return None;
            }
            self.take_job(&plan, threat);
        }
        self.set_speed(crate::api::SpeedPreset::Run);
        if plan.goes.is_some_and(|time| now >= time) {
            return self.rush(&plan, threat);
        }
        let is_in_place = self.is_path_completed();
        if threat.is_currently_visible {
            self.fire_at(threat);
        } else if is_in_place || self.position().distance(plan.door) < 2.0 * THROW_DISTANCE {
            self.aim_at(plan.door + plan.inward + Vec3::Y * self.body.eye_height * 0.8);
        } else {
            self.face_movement_direction();
        }
        let mut plan = self.plan().take()?;
        if is_in_place {
            plan.ready.insert(me);
        }
        let job = self.prepare(&mut plan, threat);
        *self.plan() = Some(plan);
        Some(job)
    }

    /// Throws when all are in place, and settles when they will go.
    fn prepare(&mut self, plan: &mut Breach, threat: PerceptionEntry) -> BreachJob {
        let now = self.now();
        let job = self.mind.breacher.job;
        plan.members.retain(|member| self.around.body(*member).is_some());
        let waited = now - plan.began;
        if waited < 1.0 || waited < GATHER_TIME && !plan.members.is_subset(&plan.ready) {
            return job;
        }
        let fuse = f64::from(self.body.grenade_kind.fuse);
        // A late grenade would go off among them.
        let is_in_time = plan.goes.is_none_or(|time| time - now > fuse - THROW_TIME / 2.0);
        if job == BreachJob::Throw && is_in_time && now >= self.mind.breacher.next_try {
            self.mind.breacher.next_try = now + INTERVAL;
            let inside = |(depth, share): (f32, f32)| {
                (plan.door + plan.inward * depth).lerp(threat.last_known_position, share)
            };
            let mut marks =
                [(0.0, 1.0), (1.5, 0.5), (2.0, 0.2), (1.5, 0.0)].into_iter().map(inside);
            if marks.any(|mark| self.throw(|_| mark, true)) {
                self.bark("grenade");
                self.mind.breacher.job = BreachJob::Stack;
                plan.goes = Some(now + fuse);
                self.stand_by(plan, threat, false);
            }
        }
        let is_throw_coming = plan.throwers > 0 && waited < GATHER_TIME + THROW_TIME;
        if plan.goes.is_none() && !is_throw_coming {
            if plan.is_deadly && plan.members.len() < ENOUGH && waited < GATHER_TIME + WAIT_TIME {
                return BreachJob::Wait;
            }
            plan.goes = Some(now);
        }
        if let Some(time) = plan.goes {
            plan.ends = time + RUSH_TIME;
        }
        job
    }

    fn take_job(&mut self, plan: &Breach, threat: PerceptionEntry) {
        let can_throw =
            self.body.grenades > 0 && self.now() + GATHER_TIME / 2.0 > self.mind.gunner.next_throw;
        let is_spare = plan.members.len() >= 2 && plan.flankers < MAX_FLANKERS;
        let job = if is_spare && self.go_round(plan, threat) {
            BreachJob::GoRound
        } else if can_throw && plan.throwers < MAX_THROWERS && self.stand_by(plan, threat, true) {
            BreachJob::Throw
        } else {
            if !self.stand_by(plan, threat, false) {
                self.stop_moving();
            }
            BreachJob::Stack
        };
        self.mind.breacher.job = job;
        self.mind.breacher.is_closing = false;
        self.mind.breacher.joined = Some(plan.began);
        let me = self.body.entity;
        if let Some(plan) = self.plan() {
            plan.members.insert(me);
            plan.throwers += u8::from(job == BreachJob::Throw);
            plan.flankers += u8::from(job == BreachJob::GoRound);
        }
    }

    /// Sets off for a hidden place outside the doorway: in front of it to throw, or else beside it.
    fn stand_by(&mut self, plan: &Breach, threat: PerceptionEntry, throws: bool) -> bool {
        let inside = plan.door + plan.inward * 1.5 + Vec3::Y * 0.5;
        let route = self.find_position(REACH, |npc, place: Position| {
            let line = place.position - plan.door;
            let (out, distance) = (-line.dot(plan.inward), line.length());
            let is_good = out > 0.5
                && distance < 2.0 * THROW_DISTANCE
                && place.room > 1.0
                && npc.has_view(place.position, plan.door - plan.inward * 0.5 + Vec3::Y)
                && !npc.is_in_view_of(&threat, npc.eye_at(place.position))
                && (!throws
                    || distance > THROW_DISTANCE - 1.5 && npc.has_view(place.position, inside));
            let fault = if throws {
                (distance - THROW_DISTANCE).abs() + 2.0 * (distance - out)
            } else {
                (distance - STACK_DISTANCE).abs() + out
            };
            if is_good {
                -fault - 0.1 * place.walk - 0.3 * place.exposed
            } else {
                f32::NEG_INFINITY
            }
        });
        route.map(|route| self.take_route(route)).is_some()
    }

    /// Sets off for the last hidden place on another way in, if there is one.
    fn go_round(&mut self, plan: &Breach, threat: PerceptionEntry) -> bool {
        let Some(way) = self.way_round(threat.last_known_position, plan.door, REACH) else {
            return false;
        };
        let is_hidden = |feet: &Vec3| !self.is_in_view_of(&threat, self.eye_at(*feet));
        let mut hidden = Vec::from_iter(way.into_iter().take_while(is_hidden));
        // It keeps a step back from the corner, and another from whoever is there first.
        hidden.truncate(hidden.len().saturating_sub(usize::from(plan.flankers)));
        let Some(end) = hidden.pop().filter(|end| end.distance(plan.door) > STACK_DISTANCE) else {
            return false;
        };
        hidden.reverse();
        self.stop_moving();
        self.mind.motor.take_route(self.around.host, self.body, hidden, end);
        true
    }

    /// Each runs in to a place of its own, so that none stops in the doorway.
    fn rush(&mut self, plan: &Breach, threat: PerceptionEntry) -> Option<BreachJob> {
        match std::mem::replace(&mut self.mind.breacher.job, BreachJob::Rush) {
            BreachJob::Rush if self.is_path_completed() && threat.is_gone => return None,
            BreachJob::Rush if self.is_path_completed() || self.mind.breacher.is_closing => {
                self.bear_down(threat)
            }
            BreachJob::Rush => {}
            BreachJob::GoRound => self.mind.breacher.is_closing = true,
            _ => {
                let rank =
                    plan.members.iter().position(|member| *member == self.body.entity).unwrap_or(0);
                let way =
                    Quat::from_rotation_y([0.0, 0.6, -0.6, 0.3, -0.3][rank % 5]) * plan.inward;
                let inside = plan.door + plan.inward;
                self.move_to(
                    self.straight_walk(inside, inside + way * DEPTH)
                        .unwrap_or(threat.last_known_position),
                );
            }
        }
        if threat.is_currently_visible {
            self.fire_at(threat)
        } else {
            self.aim_at(threat)
        }
        Some(BreachJob::Rush)
    }

    /// Once inside, it goes for the threat until it cannot miss.
    fn bear_down(&mut self, threat: PerceptionEntry) {
        self.mind.breacher.is_closing = true;
        let is_near = self.position().distance(threat.last_known_position)
            < self.definition().point_blank_range - 1.0;
        if is_near && threat.is_currently_visible && self.has_shot(threat) {
            self.stop_moving()
        } else {
            self.move_to(threat.last_known_position)
        }
        if self.is_in_reach(threat.entity) {
            self.melee();
        }
    }

    fn plan(&mut self) -> &mut Option<Breach> {
        self.squads
            .of_mut(self.body.entity)
            .map_or(&mut self.mind.breacher.plan, |squad| &mut squad.breach)
    }
}
