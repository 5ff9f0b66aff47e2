//! The orders that a level has given an NPC.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::state::Mind;
use crate::api::{EntityId, Routine, Script};

/// One that holds a place goes no further from it than this, in metres.
const POST_RADIUS: f32 = 2.0;

/// An order to go somewhere.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct MoveOrder {
    pub goal: Vec3,
    /// Whether it breaks off while it has a recent threat.
    pub gives_way: bool,
    /// Seconds that it has stood with no way on.
    #[serde(rename = "balked")]
    pub blocked_for: f32,
}

/// An order to chase someone, whose position it is told from time to time.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hunt {
    /// `None` is the nearest player.
    #[serde(rename = "quarry")]
    pub target: Option<EntityId>,
    /// The earliest that it is told again; `None` until it has been told once.
    #[serde(rename = "next_telling")]
    pub next_update: Option<f64>,
}

/// What the level has told one NPC to do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Duty {
    pub routine: Option<Routine>,
    /// Seconds left of a pause in the routine.
    pub pause: Option<f32>,
    #[serde(rename = "errand")]
    pub move_order: Option<MoveOrder>,
    pub hunt: Option<Hunt>,
    /// The place that it holds, even in a fight.
    #[serde(rename = "ground")]
    pub post: Option<Vec3>,
    #[serde(rename = "performance")]
    pub running_script: Option<RunningScript>,
    /// The script that begins in its next tick.
    pub next_script: Option<Script>,
}

/// A script in progress.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunningScript {
    pub script: Script,
    /// Seconds that it has stood with no path to its mark.
    #[serde(rename = "balked")]
    pub blocked_for: f32,
    /// Seconds that it has spent turning.
    pub turning: f32,
    /// Seconds since its clip began, once it has.
    pub acting: Option<f32>,
    /// The name of the state to go back to, and whether that is a combat state.
    pub resumes: (String, bool),
}

impl Duty {
    pub fn is_scripted(&self) -> bool {
        self.running_script.is_some() || self.next_script.is_some()
    }

    /// Whether it has something to finish.
    pub fn is_busy(&self) -> bool {
        self.move_order.is_some() || self.is_scripted()
    }

    pub fn set_routine(&mut self, routine: Option<Routine>) {
        self.routine = routine;
        self.pause = None;
    }

    /// The nearest to `goal` that it may go.
    pub fn clamp_to_post(&self, goal: Vec3) -> Vec3 {
        self.post
            .map_or(goal, |post| post + (goal - post).with_y(0.0).clamp_length_max(POST_RADIUS))
    }
}

impl Mind {
    /// Whether its duty, and not its controller, says where it goes.
    pub fn is_under_orders(&self) -> bool {
        let is_at_ease =
            || !self.is_in_combat && self.state == self.resting_state && !self.is_alert();
        self.sleep.is_waiting()
            || self.active_move_order().is_some()
            || self.duty.routine.is_some() && is_at_ease()
    }

    pub fn active_move_order(&self) -> Option<MoveOrder> {
        self.duty.move_order.filter(|order| {
            !order.gives_way || !self.memory.threats.iter().any(|threat| threat.is_recent)
        })
    }

    /// Makes where it stands its home.
    pub fn settle_at(&mut self, position: Vec3, facing: Vec3) {
        self.wanderer.home = Some(position);
        self.wanderer.outlook = Some(facing);
        if self.duty.post.is_some() {
            self.duty.post = Some(position);
        }
    }
}
