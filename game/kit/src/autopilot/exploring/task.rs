//! Going to one thing, trying it, and waiting to see what comes of it.

use game_sim::{Affordance, Prop, TICK};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::interests::{Action, Attempt};
use super::step::Step;
use super::trail::{Progress, Trail};
use super::{Context, Controls, Memory, Motion, search};
use crate::movers::button::BUTTON;

/// The seconds that it gives to an action.
const ACTION_DURATION: f32 = 0.7;
/// The seconds that the explorer waits for something to move.
const WAIT_DURATION: f32 = 2.0;
/// The most seconds that it then waits for that to stop.
const MAX_WATCH: f32 = 20.0;
/// It backs off this many steps from a button, which it would otherwise hold in.
const RETREAT_STEPS: usize = 2;
/// In m/s.
const PRESSING_SPEED: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    Going,
    Doing,
    /// Stepping onto the floor that the action has set going, or else a little way back.
    Withdrawing,
    /// Waiting for something to move.
    Waiting,
    /// Waiting for what moves to stop.
    Watching,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    attempt: Attempt,
    trail: Trail,
    /// The way back from the end of the first trail.
    retreat: Vec<Step>,
    stage: Stage,
    /// Seconds since the stage began.
    seconds: f32,
}

impl Task {
    pub fn new(attempt: Attempt, steps: Vec<Step>) -> Self {
        let is_level =
            |step: &&Step| step.is_plain() && (step.feet.y - steps[0].feet.y).abs() < 0.1;
        let mut retreat =
            Vec::from_iter(steps.iter().take(RETREAT_STEPS + 1).take_while(is_level).copied());
        retreat.reverse();
        Self { attempt, trail: Trail::new(steps), retreat, stage: Stage::Going, seconds: 0.0 }
    }

    /// Whether it could be dropped here with no harm done.
    pub fn can_interrupt(&self) -> bool {
        self.stage == Stage::Going && self.trail.can_interrupt()
    }

    /// Does one tick of the task. Returns `None` once it is over.
    pub fn pursue(
        &mut self,
        context: Context,
        motion: &Motion,
        memory: &mut Memory,
    ) -> Option<Controls> {
        let Context { world, me } = context;
        let prop = world.props().find(|prop| prop.id == self.attempt.on);
        let is_unmoved = prop.is_some_and(|prop| !motion.moves(prop.part));
        // A pickup or a trigger goes as it is touched, which may be before the last step.
        let is_gone =
            prop.is_none() && world.actor(self.attempt.on).is_none_or(|actor| actor.hp <= 0.0);
        let is_pressing = prop.is_some_and(|prop| prop.class == BUTTON.name)
            && matches!(self.attempt.action, Action::Touch(_));
        self.seconds += TICK;
        self.stage = match self.stage {
            Stage::Going if is_gone && me.ground.is_some() => Stage::Doing,
            Stage::Going => match self.trail.follow(context, motion) {
                Progress::Going(controls) => return Some(controls),
                Progress::Arrived => Stage::Doing,
                Progress::Failed(place) => return self.fail(place, memory),
            },
            Stage::Doing if is_unmoved && self.seconds < ACTION_DURATION => {
                return Some(self.action(me.feet));
            }
            // Its frame may be in the way from here.
            Stage::Doing if is_unmoved && is_pressing => return self.fail(me.feet, memory),
            Stage::Doing => {
                memory.note_try(self.attempt.subject());
                let floor = world.props().find(|prop| Some(prop.id) == self.attempt.ride);
                let retreat = is_pressing.then(|| std::mem::take(&mut self.retreat));
                let steps = floor.and_then(|floor| search::board(floor, context, motion, memory));
                self.trail = Trail::new(steps.or(retreat).unwrap_or_default());
                Stage::Withdrawing
            }
            // Once it is being carried, the steps are left behind.
            Stage::Withdrawing if motion.moves(me.ground) => Stage::Watching,
            Stage::Withdrawing => match self.trail.follow(context, motion) {
                Progress::Going(controls) => return Some(controls),
                _ => Stage::Waiting,
            },
            Stage::Waiting if is_anything_moving(context, motion) => Stage::Watching,
            Stage::Waiting => return (self.seconds < WAIT_DURATION).then(Controls::default),
            Stage::Watching => {
                return (self.seconds < MAX_WATCH && is_anything_moving(context, motion))
                    .then(Controls::default);
            }
        };
        self.seconds = 0.0;
        Some(Controls::default())
    }

    fn action(&self, feet: Vec3) -> Controls {
        match self.attempt.action {
            Action::Touch(point) => {
                Controls { movement: toward(point - feet), ..Controls::default() }
            }
            Action::Shoot(point) => Controls { mark: Some(point), ..Controls::default() },
            Action::Face => Controls::default(),
        }
    }

    fn fail(&self, place: Vec3, memory: &mut Memory) -> Option<Controls> {
        memory.note_failure(self.attempt.subject(), place);
        None
    }
}

/// Whether anything moves, but for buttons and the trains that never stop.
fn is_anything_moving(Context { world, me }: Context, motion: &Motion) -> bool {
    let mut circling = world.affordances(me);
    circling.retain(|(_, how)| matches!(how, Affordance::Circles(_)));
    let counts = |prop: &Prop| {
        prop.class != BUTTON.name && circling.iter().all(|(train, _)| train.id != prop.id)
    };
    world.props().any(|prop| motion.moves(prop.part) && counts(prop))
}

/// A velocity along a line, which does not overshoot its end.
fn toward(line: Vec3) -> Vec3 {
    (line.with_y(0.0) / (8.0 * TICK)).clamp_length_max(PRESSING_SPEED)
}
