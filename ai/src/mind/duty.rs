//! The orders that a level has given an NPC.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::state::Mind;
use crate::api::{EntityId, Routine, Script};

/// One that holds a place goes no further from it than this, in metres.
const LEASH: f32 = 2.0;

/// A walk that it has been sent on.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct MoveOrder {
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
    pub pause: Option<f32>,
    pub errand: Option<MoveOrder>,
    pub hunt: Option<Hunt>,
    /// The place that it holds, even in a fight.
    pub ground: Option<Vec3>,
    pub performance: Option<RunningScript>,
    /// The script that begins in its next tick.
    pub next_script: Option<Script>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunningScript {
    pub script: Script,
    /// Seconds that it has spent with no way to its mark, turning, and acting.
    pub balked: f32,
    pub turning: f32,
    pub acting: Option<f32>,
    /// The name of the state to go back to, and whether that is a combat state.
    pub resumes: (String, bool),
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

    pub fn pressing_errand(&self) -> Option<MoveOrder> {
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
