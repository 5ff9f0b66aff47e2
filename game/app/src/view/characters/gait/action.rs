//! Telling from an actor when it is doing something other than standing or walking.

use ai::Locomotion;
use engine_core::nav::Way;
use game_sim::{Actor, TICK};

use super::track::Posture;
use super::trajectory::Motion;
use crate::view::characters::figure::MindState;
use crate::view::ease;

/// Metres of ladder in one play of `climb`, and of the way onto a ledge in `mantle`.
const CLIMB_LENGTH: f32 = 1.2;
const MANTLE_LENGTH: f32 = 2.0;
/// One that rises or falls faster than this, in m/s, is in a jump, whose clip starts and ends at that speed.
const JUMP_SPEEDS: [f32; 2] = [1.5, 6.0];
/// One that crouches while going ahead at this many m/s slides, for that many seconds.
const SLIDE_SPEED: f32 = 2.6;
const SLIDE_TIME: f32 = 0.55;

#[derive(Clone, Copy, PartialEq)]
pub struct Action {
    pub posture: Posture,
    /// How far through its clip it is, unless that goes by time.
    pub share: Option<f32>,
}

#[derive(Default)]
pub struct Actions {
    /// In m/s, over the last moments.
    speed_ahead: f32,
    was_standing: bool,
    /// Seconds that are left of a slide.
    sliding: f32,
    is_in_a_jump: bool,
}

impl Actions {
    pub fn advance(&mut self, actor: &Actor, mind: MindState, motion: Motion) -> Option<Action> {
        self.speed_ahead = ease(self.speed_ahead, motion.velocity.z, 0.15);
        let drops = std::mem::replace(&mut self.was_standing, !actor.is_crouching)
            && self.speed_ahead > SLIDE_SPEED;
        self.sliding =
            if drops { SLIDE_TIME } else { self.sliding - TICK } * f32::from(actor.is_crouching);
        let is_aloft = actor.ground.is_none() && actor.locomotion() == Locomotion::Walk;
        self.is_in_a_jump =
            is_aloft && (self.is_in_a_jump || actor.velocity.y.abs() > JUMP_SPEEDS[0]);

        let (posture, share) = match &actor.crossing {
            _ if mind.is_seized => (Posture::TakenDown, None),
            _ if actor.revival.is_some() => (Posture::Down, None),
            Some(crossing)
                if crossing.way == Way::Mantle
                    || crossing.way == Way::Ladder
                        && crossing.points.len() == 1
                        && actor.velocity.y > -0.5 =>
            {
                let points = Vec::from_iter(crossing.points.iter().copied().chain([actor.feet]));
                let left: f32 = points.array_windows().map(|[a, b]| a.distance(*b)).sum();
                (Posture::Mantle, Some(1.0 - left / MANTLE_LENGTH))
            }
            crossing
                if mind.is_on_ladder
                    || crossing.as_ref().is_some_and(|crossing| crossing.way == Way::Ladder) =>
            {
                (Posture::Climb, Some(actor.feet.y / CLIMB_LENGTH))
            }
            _ if self.is_in_a_jump => {
                (Posture::Jump, Some(0.5 - actor.velocity.y / JUMP_SPEEDS[1] / 2.0))
            }
            _ if self.sliding > 0.0 => (Posture::Slide, None),
            _ => return None,
        };
        Some(Action { posture, share })
    }
}
