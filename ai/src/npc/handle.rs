//! The handle itself: its body, its state, its toggles and its errors.

use std::fmt::Display;
use std::sync::atomic::Ordering::Relaxed;

use glam::Vec3;

use crate::api::{Action, Body, Event, Locomotion, NpcDefinition, Output, Transition};
use crate::error::Error;
use crate::mind::Mind;
use crate::perception::{Observer, Surroundings};
use crate::random::Random;
use crate::social::{BarkLines, Mail, Squads};

/// An NPC reports at most this many different errors.
const MAX_REPORTED_ERRORS: usize = 16;

/// At most this many NPCs plan in one tick, in a small world.
const PLANS_PER_TICK: u32 = 8;
/// One more may plan for each this many actors that are awake.
const ACTORS_PER_EXTRA_PLAN: u32 = 50;

/// One NPC, as its controller sees it. It gives the truth about itself, its friends and the
/// level; about hostiles it gives only what the NPC has seen, heard, felt or been told.
///
/// It has no way to reach the world's bodies, so this does not compile:
///
/// ```compile_fail,E0616
/// fn cheat(npc: &ai::Npc) -> usize {
///     npc.around.bodies.players.len()
/// }
/// ```
pub struct Npc<'a> {
    pub(crate) mind: &'a mut Mind,
    pub(crate) body: &'a Body,
    pub(crate) around: &'a Surroundings<'a>,
    pub(crate) lines: &'a BarkLines,
    pub(crate) squads: &'a mut Squads,
    pub(crate) output: &'a mut Output,
    pub(crate) mail: &'a mut Vec<Mail>,
}

impl Npc<'_> {
    /// Its own body, as it was when the tick began.
    pub fn body(&self) -> &Body {
        self.body
    }

    /// Where its feet are.
    pub fn position(&self) -> Vec3 {
        self.body.position
    }

    /// Its stats.
    pub fn definition(&self) -> &NpcDefinition {
        &self.mind.definition
    }

    /// Seconds that the NPCs have been running; the clock stands still while they are disabled.
    pub fn now(&self) -> f64 {
        self.around.now
    }

    /// The name of its state, or the one that its tree gives with
    /// [`Tree::state`](crate::Tree::state).
    pub fn current_state(&self) -> &str {
        &self.mind.shown_state
    }

    /// Seconds since that state began.
    pub fn time_in_state(&self) -> f32 {
        (self.now() - self.mind.state_began) as f32
    }

    /// Whether that state is marked [`combat`](crate::State::combat).
    pub fn is_in_combat(&self) -> bool {
        self.mind.is_in_combat
    }

    /// Changes state as soon as the running hook returns. It takes a name, or
    /// `to(name).because(…)`.
    pub fn go_to(&mut self, state: impl Into<Transition>) {
        self.mind.next_state = Some(state.into());
    }

    /// While false it stands where it is and keeps its goal, but still thinks, turns and fires.
    pub fn set_can_move(&mut self, can_move: bool) {
        self.mind.motor.is_held = !can_move;
    }

    /// False while it is held by that or by the engine, and for one that is fixed. It then finds no cover or position.
    pub fn can_move(&self) -> bool {
        !self.mind.motor.is_held && self.definition().locomotion != Locomotion::Fixed
    }

    /// While false it still aims, but does not fire, strike or throw.
    pub fn set_can_fire(&mut self, can_fire: bool) {
        self.mind.gunner.is_held = !can_fire;
    }

    /// While true it feels wounds but loses no health.
    pub fn set_invincible(&mut self, is_invincible: bool) {
        self.mind.is_invincible = is_invincible;
    }

    /// False while so many others have planned in this tick that a costly choice, such as
    /// [`find_cover`](Self::find_cover), had better wait. That takes a crowd, and even then each NPC
    /// has a turn in every second.
    pub fn may_plan(&self) -> bool {
        let Surroundings { plans_made, bodies, now, dt, .. } = *self.around;
        let turn = (now + f64::from(self.body.entity.0 % 64) / 64.0).fract() < f64::from(dt);
        turn || plans_made.load(Relaxed)
            < PLANS_PER_TICK + bodies.all().len() as u32 / ACTORS_PER_EXTRA_PLAN
    }

    /// Its own random numbers. Any other source would make the world unrepeatable.
    pub fn random(&mut self) -> &mut Random {
        &mut self.mind.random
    }

    pub(crate) fn observer(&self) -> Observer<'_> {
        self.mind.observer(self.body, self.around)
    }

    pub(crate) fn count_plans(&self, plans: u32) {
        self.around.plans_made.fetch_add(plans, Relaxed);
    }

    pub(crate) fn request(&mut self, action: Action) {
        self.output.actions.push((self.body.entity, action));
    }

    pub(crate) fn emit(&mut self, event: Event) {
        self.output.events.push((self.body.entity, event));
    }

    pub(crate) fn show_state(&mut self, state: &str, why: &str) {
        let from = std::mem::replace(&mut self.mind.shown_state, state.to_owned());
        self.mind.state_began = self.now();
        self.emit(Event::StateChanged { from, to: state.to_owned(), why: why.to_owned() });
    }

    pub(crate) fn report_error(&mut self, cause: impl Display) {
        let error = Error::new(&self.mind.name, cause);
        let earlier = &mut self.mind.reported_errors;
        if earlier.len() < MAX_REPORTED_ERRORS && !earlier.contains(&error.cause) {
            earlier.push(error.cause.clone());
            self.emit(Event::Error(error));
        }
    }

    /// Keeps a vector that is not a number from spreading through the NPC's state.
    pub(super) fn check_finite(&mut self, method: &str, vector: Vec3) -> bool {
        let is_finite = vector.length_squared().is_finite();
        if !is_finite {
            self.report_error(format_args!("{method} was given a number that is not finite"));
        }
        is_finite
    }
}
