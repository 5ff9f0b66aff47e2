//! What a level asks of an NPC, whatever its controller: routines, errands, hunts and scripts.

mod routine;
mod script;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use routine::{Routine, Waypoint};
pub use script::Script;

use crate::mind::Mind;
use crate::motor::Lead;
use crate::{Body, EntityId, Knowledge, Npc, PathStatus, SpeedPreset};

/// One that holds a place goes no further from it than this, in metres.
const LEASH: f32 = 2.0;
/// A hunter is told again this many seconds before it would lose its target.
const COLD_TRAIL: f32 = 0.5;
/// Seconds between looks for a way to a quarry.
const HUNT_INTERVAL: f64 = 2.0;
/// Seconds that an errand or a script waits for a way to open, such as a door that is on the move.
const PATIENCE: f32 = 3.0;

/// A walk that it has been sent on.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Errand {
    pub goal: Vec3,
    /// Whether it breaks off while it has a recent threat.
    pub gives_way: bool,
    /// Seconds that it has stood with no way on.
    pub balked: f32,
}

/// It is kept informed of where someone is.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hunt {
    /// `None` is the nearest player.
    pub quarry: Option<EntityId>,
    /// The earliest that it is told again; `None` until it has been told once.
    pub next_telling: Option<f64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Duty {
    pub routine: Option<Routine>,
    /// Seconds left of a pause in the routine.
    pause: Option<f32>,
    pub errand: Option<Errand>,
    pub hunt: Option<Hunt>,
    /// The place that it holds, even in a fight.
    pub ground: Option<Vec3>,
    performance: Option<script::Performance>,
    /// The script that begins in its next tick.
    pub next_script: Option<Script>,
}

impl Duty {
    pub fn is_scripted(&self) -> bool {
        self.performance.is_some() || self.next_script.is_some()
    }

    /// Whether it has something to finish.
    pub fn is_busy(&self) -> bool {
        self.errand.is_some() || self.is_scripted()
    }

    pub fn set_routine(&mut self, routine: Option<Routine>) {
        (self.routine, self.pause) = (routine, None);
    }

    /// The nearest to `goal` that it may go.
    pub fn leashed(&self, goal: Vec3) -> Vec3 {
        self.ground.map_or(goal, |post| post + (goal - post).with_y(0.0).clamp_length_max(LEASH))
    }
}

impl Mind {
    /// Whether its duty, and not its controller, says where it goes.
    pub fn is_led(&self) -> bool {
        let is_at_ease =
            || !self.is_in_combat && self.state == self.resting_state && !self.is_uneasy();
        self.slumber.is_waiting()
            || self.pressing_errand().is_some()
            || self.duty.routine.is_some() && is_at_ease()
    }

    fn pressing_errand(&self) -> Option<Errand> {
        self.duty
            .errand
            .filter(|it| !it.gives_way || !self.memory.threats.iter().any(|it| it.is_recent))
    }

    /// Makes where it stands its home.
    pub fn settle(&mut self, position: Vec3, facing: Vec3) {
        (self.wanderer.home, self.wanderer.outlook) = (Some(position), Some(facing));
        self.duty.ground = self.duty.ground.map(|_| position);
    }
}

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
    fn strive_for(
        &mut self,
        goal: Vec3,
        speed: SpeedPreset,
        facing: Option<Vec3>,
        balked: &mut f32,
    ) -> bool {
        let has_stopped = self.lead_to(goal, speed, facing);
        *balked += self.around.dt * f32::from(has_stopped);
        self.path_status() == PathStatus::Arrived || *balked > PATIENCE
    }

    /// True once it is there, or as near as it can get.
    fn lead_to(&mut self, goal: Vec3, speed: SpeedPreset, facing: Option<Vec3>) -> bool {
        let motor = &mut self.mind.motor;
        (motor.lead, motor.following) = (Some(Lead { speed, facing }), None);
        motor.move_to(self.around.host, self.body, goal);
        self.is_path_completed()
    }
}
