//! Carries out move orders and hunts.

use glam::Vec3;

use crate::api::{Body, SpeedPreset};
use crate::mind::Hunt;
use crate::movement::{MoveOverride, PathStatus};
use crate::npc::Npc;
use crate::perception::Knowledge;

/// A hunter is told again this many seconds before it would lose its target.
const REMINDER_LEAD: f32 = 0.5;
/// Seconds between a hunter's checks for a path to its target.
const HUNT_INTERVAL: f64 = 2.0;
/// Seconds that a move order or a script waits for a blocked path to open, as a door might.
pub const PATH_WAIT: f32 = 3.0;

impl Npc<'_> {
    /// Moves it as its duty says, after its controller has had its turn.
    pub(crate) fn tick_duty(&mut self) {
        if let Some(mut move_order) = self.mind.active_move_order() {
            let is_over = self.override_goal_and_wait(
                move_order.goal,
                SpeedPreset::Run,
                None,
                &mut move_order.blocked_for,
            );
            self.mind.duty.move_order = Some(move_order);
            if is_over {
                self.mind.duty.move_order = None;
                self.mind.settle_at(self.position(), self.mind.facing);
            }
        } else if self.mind.is_under_orders() {
            self.tick_routine();
        } else if self.mind.motor.move_override.take().is_some() {
            self.mind.motor.stop();
        }
    }

    /// Tells a hunter where its target is: at first, and again just before it would lose track.
    /// A hunter with no path there is not told again.
    pub(crate) fn hunt(&mut self) {
        let Some(Hunt { target, next_update }) = self.mind.duty.hunt else { return };
        let reminder_age = self.definition().lost_target_timeout - REMINDER_LEAD;
        let has_fresh_news = self
            .threats()
            .iter()
            .any(|threat| threat.is_currently_visible || threat.age < reminder_age);
        if has_fresh_news
            || !self.mind.is_attentive()
            || next_update.is_some_and(|time| self.now() < time)
        {
            return;
        }
        let me = self.observer();
        let around = self.around;
        let distance = |body: &Body| body.position.distance(me.body.position);
        let players = around.bodies.players.iter().copied().filter(|player| me.is_target(player));
        let nearest = || players.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let has_path = |body: &&Body| {
            let path = around.host.find_path(me.body, me.body.position, body.position);
            next_update.is_none() || path.is_some_and(|path| path.reaches_goal)
        };
        let named = target.and_then(|target| around.body(target)).filter(|body| me.is_target(body));
        if let Some(body) = named.or_else(nearest).filter(has_path) {
            self.mind.memory.learn(body.entity, body.position, Knowledge::Told, 0.0);
        }
        self.mind.duty.hunt = Some(Hunt { target, next_update: Some(self.now() + HUNT_INTERVAL) });
    }

    /// As [`override_goal`](Self::override_goal), but waits a little for a blocked path, counting
    /// in `blocked_for`.
    pub(super) fn override_goal_and_wait(
        &mut self,
        goal: Vec3,
        speed: SpeedPreset,
        facing: Option<Vec3>,
        blocked_for: &mut f32,
    ) -> bool {
        let has_stopped = self.override_goal(goal, speed, facing);
        if has_stopped {
            *blocked_for += self.around.dt;
        }
        self.path_status() == PathStatus::Arrived || *blocked_for > PATH_WAIT
    }

    /// Overrides its controller's goal. Returns true once it is there, or as near as it can get.
    pub(super) fn override_goal(
        &mut self,
        goal: Vec3,
        speed: SpeedPreset,
        facing: Option<Vec3>,
    ) -> bool {
        let motor = &mut self.mind.motor;
        motor.move_override = Some(MoveOverride { speed, facing });
        motor.following = None;
        motor.move_to(self.around.host, self.body, goal);
        self.is_path_completed()
    }
}
