//! Carries out move orders and hunts.

use glam::Vec3;

use crate::api::{Body, SpeedPreset};
use crate::mind::Hunt;
use crate::movement::{MoveOverride, PathStatus};
use crate::npc::Npc;
use crate::perception::Knowledge;

/// A hunter is told again this many seconds before it would lose its target.
const COLD_TRAIL: f32 = 0.5;
/// Seconds between looks for a way to a quarry.
const HUNT_INTERVAL: f64 = 2.0;
/// Seconds that an errand or a script waits for a way to open, such as a door that is on the move.
pub const PATH_WAIT: f32 = 3.0;

impl Npc<'_> {
    /// Moves it as its duty says, after its controller has had its turn.
    pub(crate) fn do_duty(&mut self) {
        if let Some(mut errand) = self.mind.pressing_errand() {
            let is_over = self.strive_for(errand.goal, SpeedPreset::Run, None, &mut errand.balked);
            self.mind.duty.errand = (!is_over).then_some(errand);
            if is_over {
                self.mind.settle(self.position(), self.mind.facing);
            }
        } else if self.mind.is_led() {
            self.keep_routine();
        } else if self.mind.motor.lead.take().is_some() {
            self.mind.motor.stop();
        }
    }

    /// Tells a hunter where its quarry is as it sets out, and again when the trail is going cold. One
    /// that cannot get there is left to lose interest.
    pub(crate) fn hunt(&mut self) {
        let Some(Hunt { quarry, next_telling }) = self.mind.duty.hunt else { return };
        let cold = self.definition().lost_target_timeout - COLD_TRAIL;
        let is_on_trail = self.threats().iter().any(|it| it.is_currently_visible || it.age < cold);
        if is_on_trail
            || !self.mind.is_attentive()
            || next_telling.is_some_and(|it| self.now() < it)
        {
            return;
        }
        let (me, around) = (self.observer(), self.around);
        let distance = |it: &Body| it.position.distance(me.body.position);
        let players = around.bodies.players.iter().copied().filter(|it| me.is_target(it));
        let nearest = || players.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let has_way = |it: &&Body| {
            let path = around.host.find_path(me.body, me.body.position, it.position);
            next_telling.is_none() || path.is_some_and(|path| path.reaches_goal)
        };
        let named = quarry.and_then(|it| around.body(it)).filter(|it| me.is_target(it));
        if let Some(body) = named.or_else(nearest).filter(has_way) {
            self.mind.memory.learn(body.entity, body.position, Knowledge::Told, 0.0);
        }
        self.mind.duty.hunt = Some(Hunt { quarry, next_telling: Some(self.now() + HUNT_INTERVAL) });
    }

    /// As [`lead_to`](Self::lead_to), but it waits a little for a way, counting the seconds in `balked`.
    pub(super) fn strive_for(
        &mut self,
        goal: Vec3,
        speed: SpeedPreset,
        facing: Option<Vec3>,
        balked: &mut f32,
    ) -> bool {
        let has_stopped = self.lead_to(goal, speed, facing);
        *balked += self.around.dt * f32::from(has_stopped);
        self.path_status() == PathStatus::Arrived || *balked > PATH_WAIT
    }

    /// True once it is there, or as near as it can get.
    pub(super) fn lead_to(&mut self, goal: Vec3, speed: SpeedPreset, facing: Option<Vec3>) -> bool {
        let motor = &mut self.mind.motor;
        (motor.lead, motor.following) = (Some(MoveOverride { speed, facing }), None);
        motor.move_to(self.around.host, self.body, goal);
        self.is_path_completed()
    }
}
