//! Going to one thing, trying it, and waiting to see what comes of it.

use game_sim::{Affordance, Prop, TICK};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::lures::{Attempt, Deed};
use super::step::Step;
use super::trail::{Progress, Trail};
use super::{Leg, Memory, Motion, Outlook, search};
use crate::movers::button::BUTTON;

/// The seconds that it gives to a deed.
const DEED: f32 = 0.7;
/// The seconds that it waits for something to move, and then at most for that to stop.
const WAIT: f32 = 2.0;
const WATCH: f32 = 20.0;
/// It backs off this many steps from a button, which it would otherwise hold in.
const RETREAT: usize = 2;
/// In m/s.
const PRESSING_SPEED: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    Going,
    Doing,
    /// Onto the floor that the deed has set going, or else a little way back.
    Withdrawing,
    /// For something to move.
    Waiting,
    /// Until it has stopped.
    Watching,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Errand {
    attempt: Attempt,
    trail: Trail,
    /// The way back from the end of the first trail.
    retreat: Vec<Step>,
    stage: Stage,
    /// Since the stage began.
    seconds: f32,
}

impl Errand {
    pub fn new(attempt: Attempt, steps: Vec<Step>) -> Self {
        let is_level = |it: &&Step| it.is_plain() && (it.feet.y - steps[0].feet.y).abs() < 0.1;
        let mut retreat =
            Vec::from_iter(steps.iter().take(RETREAT + 1).take_while(is_level).copied());
        retreat.reverse();
        Self { attempt, trail: Trail::new(steps), retreat, stage: Stage::Going, seconds: 0.0 }
    }

    /// Whether it could be dropped here with no harm done.
    pub fn is_at_ease(&self) -> bool {
        self.stage == Stage::Going && self.trail.is_at_ease()
    }

    /// `None` once it is over.
    pub fn pursue(
        &mut self,
        outlook: Outlook,
        motion: &Motion,
        memory: &mut Memory,
    ) -> Option<Leg> {
        let Outlook { world, me } = outlook;
        let prop = world.props().find(|it| it.id == self.attempt.on);
        let is_unmoved = prop.is_some_and(|it| !motion.moves(it.part));
        // A pickup or a trigger goes as it is touched, which may be before the last step.
        let is_gone = prop.is_none() && world.actor(self.attempt.on).is_none_or(|it| it.hp <= 0.0);
        let is_pressing = prop.is_some_and(|it| it.class == BUTTON.name)
            && matches!(self.attempt.deed, Deed::Touch(_));
        self.seconds += TICK;
        self.stage = match self.stage {
            Stage::Going if is_gone && me.ground.is_some() => Stage::Doing,
            Stage::Going => match self.trail.follow(outlook, motion) {
                Progress::Going(leg) => return Some(leg),
                Progress::Arrived => Stage::Doing,
                Progress::Failed(place) => return self.fail(place, memory),
            },
            Stage::Doing if is_unmoved && self.seconds < DEED => return Some(self.deed(me.feet)),
            // Its frame may be in the way from here.
            Stage::Doing if is_unmoved && is_pressing => return self.fail(me.feet, memory),
            Stage::Doing => {
                memory.note_try(self.attempt.subject());
                let floor = world.props().find(|it| Some(it.id) == self.attempt.ride);
                let retreat = is_pressing.then(|| std::mem::take(&mut self.retreat));
                let steps = floor.and_then(|it| search::board(it, outlook, motion, memory));
                self.trail = Trail::new(steps.or(retreat).unwrap_or_default());
                Stage::Withdrawing
            }
            // Once it is being carried, the steps are left behind.
            Stage::Withdrawing if motion.moves(me.ground) => Stage::Watching,
            Stage::Withdrawing => match self.trail.follow(outlook, motion) {
                Progress::Going(leg) => return Some(leg),
                _ => Stage::Waiting,
            },
            Stage::Waiting if is_stirring(outlook, motion) => Stage::Watching,
            Stage::Waiting => return (self.seconds < WAIT).then(Leg::default),
            Stage::Watching => {
                return (self.seconds < WATCH && is_stirring(outlook, motion)).then(Leg::default);
            }
        };
        self.seconds = 0.0;
        Some(Leg::default())
    }

    fn deed(&self, feet: Vec3) -> Leg {
        match self.attempt.deed {
            Deed::Touch(point) => Leg { movement: toward(point - feet), ..Leg::default() },
            Deed::Shoot(point) => Leg { mark: Some(point), ..Leg::default() },
            Deed::Face => Leg::default(),
        }
    }

    fn fail(&self, place: Vec3, memory: &mut Memory) -> Option<Leg> {
        memory.note_mishap(self.attempt.subject(), place);
        None
    }
}

/// Whether anything moves, but for buttons and the trains that never stop.
fn is_stirring(Outlook { world, me }: Outlook, motion: &Motion) -> bool {
    let mut circling = world.affordances(me);
    circling.retain(|it| matches!(it.1, Affordance::Circles(_)));
    let counts =
        |prop: &Prop| prop.class != BUTTON.name && circling.iter().all(|it| it.0.id != prop.id);
    world.props().any(|it| motion.moves(it.part) && counts(it))
}

/// A velocity along a line, which does not overshoot its end.
fn toward(line: Vec3) -> Vec3 {
    (line.with_y(0.0) / (8.0 * TICK)).clamp_length_max(PRESSING_SPEED)
}
