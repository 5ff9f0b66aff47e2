//! Taking the steps of a plan, with a player's controls.

use game_sim::{Prop, TICK, is_afloat};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::step::{Gait, Step};
use super::{Context, Controls, Motion};
use crate::movers::train::TRAIN;

/// A step this near, in metres, has been taken.
const REACHED: f32 = 0.35;
/// A step must be this near, in metres, if the one after it needs care.
const REACHED_EXACTLY: f32 = 0.12;
/// A step must also be this near in height, in metres.
const REACHED_HEIGHT: f32 = 0.6;
/// It closes on a place at this many m/s for each metre that is left.
const APPROACH_GAIN: f32 = 9.0;
/// A deck this near to a stop, in metres, is there.
const DOCKED: f32 = 0.4;
/// It is off the trail if it is this many metres further from a step than the step before was.
const MAX_STRAY: f32 = 2.0;
/// It sets off for a train this many seconds before that is there.
const BOARDING_LEAD: f32 = 0.75;
/// The seconds allowed for a step.
const STEP_TIMEOUT: f32 = 2.0;
/// The seconds allowed for a step while something near may be clearing the way.
const BLOCKED_TIMEOUT: f32 = 12.0;
/// The seconds allowed for a step that waits for a deck.
const DECK_TIMEOUT: f32 = 120.0;
/// Seconds after which a run-up that has come to a stop ends in a jump.
const RUN_UP: f32 = 0.15;
/// It jumps at once for a ledge that is within this many metres.
const LEDGE: f32 = 1.6;
/// What moves within this many metres may be about to clear the way.
const NEIGHBOURHOOD: f32 = 3.0;

pub enum Progress {
    Going(Controls),
    Arrived,
    /// It could not take the step to this place.
    Failed(Vec3),
}

/// How far a step has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
enum Phase {
    /// Waiting for the step's deck, or for a train to pass.
    #[default]
    Waiting,
    Begun,
    Airborne,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Trail {
    /// The steps still to take, in reverse order.
    steps: Vec<Step>,
    /// The step that was last taken.
    from: Step,
    /// Seconds spent on the next step: with nothing to wait for, and in all.
    spent: (f32, f32),
    phase: Phase,
    has_seen_a_train: bool,
}

impl Trail {
    pub fn new(mut steps: Vec<Step>) -> Self {
        // Of a run of rides only the last matters, and a fast train might pass the first before it is boarded.
        steps.dedup_by(|earlier, later| earlier.gait == Gait::Ride && later.gait == Gait::Ride);
        let starts_aboard = steps.last().is_some_and(|step| step.gait == Gait::Ride);
        if starts_aboard {
            steps.push(steps[steps.len() - 1]);
        }
        Self { from: steps.pop().unwrap_or_default(), steps, ..Self::default() }
    }

    /// Whether it could stop here and come to no harm.
    pub fn can_interrupt(&self) -> bool {
        self.steps.iter().rev().take(2).all(Step::is_plain)
    }

    pub fn follow(&mut self, context: Context, motion: &Motion) -> Progress {
        let Context { world, me } = context;
        // A train may have pushed it on.
        let exposed = self
            .steps
            .iter()
            .rev()
            .take_while(|step| step.is_on_a_track && self.from.is_on_a_track);
        let passed = exposed
            .enumerate()
            .filter(|(_, step)| step.feet.distance(me.feet) < 2.0 * REACHED)
            .map(|(index, _)| index)
            .last();
        self.steps.truncate(self.steps.len() - passed.unwrap_or_default());
        while let Some(step) =
            self.steps.last().copied().filter(|step| self.has_taken(*step, context))
        {
            self.steps.pop();
            *self = Self { steps: std::mem::take(&mut self.steps), from: step, ..Self::default() };
        }
        let Some(step) = self.steps.last().copied() else { return Progress::Arrived };

        let velocity = step.deck.map_or(Vec3::ZERO, |deck| motion.of(deck.part));
        let is_aboard = step.deck.is_some_and(|deck| me.ground == Some(deck.part));
        if self.phase == Phase::Waiting && (is_aboard || self.may_begin(step, context, motion)) {
            self.phase = Phase::Begun;
            self.spent = (0.0, 0.0);
        }
        let is_moving_nearby = |prop: &Prop| {
            motion.moves(prop.part) && world.space_of(prop).distance_to(me.feet) < NEIGHBOURHOOD
        };
        let is_due_a_wait = self.phase == Phase::Waiting || step.gait == Gait::Ride;
        let may_wait = is_due_a_wait || me.ground.is_none() || world.props().any(is_moving_nearby);
        self.spent = (self.spent.0 + TICK * f32::from(!may_wait), self.spent.1 + TICK);
        let place = place_of(step, context);
        let furthest = step.feet.distance(self.from.feet) + MAX_STRAY;
        let has_strayed = match step.gait {
            Gait::Ride => !is_aboard && place.distance(me.feet) > MAX_STRAY,
            Gait::Board => self.from.feet.distance(me.feet) > furthest,
            _ => place.distance(me.feet) > furthest,
        };
        let is_landed = me.ground.is_some() || is_afloat(&world.scene(), me.size(), me.feet);
        let has_missed = self.phase == Phase::Airborne && me.velocity.y <= 0.0;
        let limit = if is_due_a_wait { DECK_TIMEOUT } else { BLOCKED_TIMEOUT };
        if is_landed && (has_strayed || has_missed)
            || self.spent.0 > STEP_TIMEOUT
            || self.spent.1 > limit
        {
            return Progress::Failed(step.feet);
        }
        let waits = self.phase == Phase::Waiting && me.ground.is_some();
        Progress::Going(if waits {
            Controls::default()
        } else {
            self.controls(step, place, velocity, context)
        })
    }

    /// Whether its deck is there; or, at the edge of a track, whether a train has just gone by.
    fn may_begin(&mut self, step: Step, context: Context, motion: &Motion) -> bool {
        if let Some(deck) = step.deck {
            let lead = motion.of(deck.part) * BOARDING_LEAD * f32::from(step.gait == Gait::Board);
            return step.gait == Gait::Ride
                || [Vec3::ZERO, lead].iter().any(|shift| is_docked(step, context, *shift));
        }
        let world = context.world;
        let space = context.me.standing.at(step.feet).grown(Vec3::splat(REACHED));
        let is_passing = world
            .props()
            .any(|prop| prop.class == TRAIN.name && world.space_of(prop).touches(space));
        let has_passed = std::mem::replace(&mut self.has_seen_a_train, is_passing) && !is_passing;
        !self.is_at_a_track(step) || has_passed || self.spent.1 > BLOCKED_TIMEOUT
    }

    /// Whether a step is the first onto a train's track.
    fn is_at_a_track(&self, step: Step) -> bool {
        step.is_on_a_track && !self.from.is_on_a_track && self.from.deck.is_none()
    }

    /// Whether the step after the next has to be begun from just the right place.
    fn needs_care(&self) -> bool {
        let [.., after, next] = self.steps[..] else { return true };
        let meets_a_track = after.is_on_a_track && !next.is_on_a_track;
        meets_a_track
            || after.gait == Gait::Jump && !next.is_on_a_track
            || after.deck != next.deck
            || after.feet.y < next.feet.y - REACHED_HEIGHT
    }

    fn has_taken(&self, step: Step, context: Context) -> bool {
        let me = context.me;
        let line = place_of(step, context) - context.me.feet;
        let is_level = line.y.abs() < REACHED_HEIGHT;
        let is_within = |reach: f32| line.with_y(0.0).length() < reach && is_level;
        let enters_next = matches!(self.steps[..], [.., Step { gait: Gait::Enter(_), .. }, _]);
        match step.gait {
            Gait::Ride => is_docked(step, context, Vec3::ZERO),
            Gait::Board => step.deck.is_some_and(|deck| me.ground == Some(deck.part)),
            Gait::Enter(_) => me.ground.is_some() && is_within(MAX_STRAY),
            _ if self.is_at_a_track(step) && self.phase == Phase::Waiting => false,
            _ if enters_next => is_within(2.0 * REACHED),
            Gait::Swim => is_within(REACHED),
            Gait::Climb(_) => me.ground.is_some() && is_within(REACHED),
            Gait::Jump => {
                self.phase == Phase::Airborne && me.ground.is_some() && is_within(3.0 * REACHED)
            }
            _ if self.needs_care() => me.ground.is_some() && is_within(REACHED_EXACTLY),
            _ if step.is_on_a_track => is_within(2.0 * REACHED),
            _ => is_within(REACHED),
        }
    }

    /// The controls that take a step. `drift` is the velocity of the step's deck.
    fn controls(
        &mut self,
        step: Step,
        place: Vec3,
        drift: Vec3,
        Context { world, me }: Context,
    ) -> Controls {
        let stats = &world.level().content.player;
        let is_swimming = is_afloat(&world.scene(), me.size(), me.feet);
        let is_hanging = me.ground.is_none() && world.level().ladder_at(me.bounds()).is_some();
        let is_falling = me.ground.is_none() && !is_swimming;
        let is_leap = matches!(step.gait, Gait::Jump | Gait::Board);
        // The seconds until it comes down to the place's height.
        let up =
            if is_leap && self.phase < Phase::Airborne { stats.jump_speed } else { me.velocity.y };
        let gravity = world.level().content.bodies.gravity;
        let flight =
            (up + (up * up - 2.0 * gravity * (place.y - me.feet.y)).max(0.0).sqrt()) / gravity;
        let line =
            place - me.feet + drift.with_y(0.0) * flight * f32::from(step.gait == Gait::Board);
        let way = line.with_y(0.0).normalize_or_zero();
        let distance = line.with_y(0.0).length();
        let arriving = distance / flight.max(1.0 / APPROACH_GAIN);
        let ducks = step.gait == Gait::Crawl || is_hanging && line.y < -REACHED_HEIGHT;
        let mut controls = Controls { ducks, ..Controls::default() };
        let toward =
            |point: Vec3| (point - me.feet).with_y(0.0).normalize_or_zero() * stats.run_speed;
        let is_careful = self.needs_care() || line.y < -REACHED_HEIGHT || is_swimming;
        let speed = match step.gait {
            Gait::Ride => (distance * APPROACH_GAIN).min(stats.run_speed),
            Gait::Enter(_) if is_falling => 0.0,
            // A push that it has brushed against knows better where to come down.
            _ if is_falling && me.velocity.with_y(0.0).length() > 1.1 * stats.sprint_speed => 0.0,
            Gait::Enter(middle) => return Controls { movement: toward(middle), ..controls },
            Gait::Climb(hold) if line.y > 0.0 => {
                let jumps = world.level().ladder_at(me.bounds()).is_some();
                return Controls { movement: toward(hold), jumps, ..controls };
            }
            _ if is_leap && self.phase < Phase::Airborne => {
                // It runs up until it is fast enough, or has no floor left, or is against the ledge.
                controls.jumps = me.ground.is_none()
                    || me.velocity.dot(way) > 0.95 * arriving
                    || self.spent.0 > RUN_UP && me.velocity.length() < 1.0;
                controls.jumps |= line.y > REACHED_HEIGHT && distance < LEDGE;
                if controls.jumps {
                    self.phase = Phase::Airborne;
                }
                arriving
            }
            // Against the side of a ledge, it keeps pushing.
            _ if is_leap => arriving.max(2.0 * f32::from(line.y > -REACHED_EXACTLY)),
            _ if is_falling && line.y < -REACHED_HEIGHT => arriving,
            _ if is_careful => (distance * APPROACH_GAIN).min(stats.run_speed),
            _ if step.is_on_a_track => stats.sprint_speed,
            _ => stats.run_speed,
        };
        controls.jumps |= is_swimming && line.y > 0.0;
        Controls { movement: way * speed.min(stats.sprint_speed), ..controls }
    }
}

/// Where a step is now. It moves with a deck that is being ridden or boarded.
fn place_of(step: Step, Context { world, me }: Context) -> Vec3 {
    let ridden = step.deck.filter(|deck| {
        me.ground == Some(deck.part) || matches!(step.gait, Gait::Board | Gait::Ride)
    });
    step.feet
        + ridden
            .and_then(|deck| Some(world.offsets().get(deck.part)? - deck.offset))
            .unwrap_or_default()
}

/// Whether its deck would be there after a further `shift`.
fn is_docked(step: Step, context: Context, shift: Vec3) -> bool {
    let offset = |part: usize| context.world.offsets().get(part);
    step.deck.is_none_or(|deck| {
        offset(deck.part).is_some_and(|now| (now + shift).distance(deck.offset) < DOCKED)
    })
}
