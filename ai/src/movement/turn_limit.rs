//! Keeps an NPC from jittering. Its movement and its view may each reverse at most twice in about a
//! second, and a third reversal waits.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// Two reversals within this many seconds block a third.
const WINDOW: f64 = 1.1;
/// In radians: a turn back counts as a reversal from `start`, and its time is updated until `end`.
const SWING: std::ops::Range<f32> = 0.5..0.7;
/// Its course is judged over steps of this many metres.
const STEP: f32 = 0.1;
/// While it may not double back, it also makes no turn with a smaller cosine than this.
const SHARPEST: f32 = 0.8;

/// The times of the last two reversals, the earlier first.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Reversals([Option<f64>; 2]);

impl Reversals {
    fn is_spent(self, now: f64) -> bool {
        self.0[0].is_some_and(|time| now - time < WINDOW)
    }

    fn add(&mut self, now: f64) {
        self.0 = [self.0[1], Some(now)];
    }
}

/// Limits how often an NPC's movement reverses.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct MoveLimit {
    /// Where its last step ended, and the direction of that.
    mark: Option<Vec3>,
    course: Vec3,
    reversals: Reversals,
}

impl MoveLimit {
    /// `wanted`, or else no velocity at all; `None` if a wall is turning it, and it must stop dead.
    pub fn allow(&mut self, feet: Vec3, wanted: Vec3, now: f64) -> Option<Vec3> {
        let (step, length) =
            (feet - *self.mark.get_or_insert(feet)).with_y(0.0).normalize_and_length();
        if length > STEP {
            self.mark = Some(feet);
            if self.course.dot(step) < 0.0 {
                self.reversals.add(now);
            }
            self.course = step;
        }
        let is_deflected = length > STEP / 5.0 && step.dot(self.course) < 1.0 - SHARPEST;
        match self.reversals.is_spent(now) {
            true if is_deflected => None,
            true if wanted.dot(self.course) < SHARPEST * wanted.length() => Some(Vec3::ZERO),
            _ => Some(wanted),
        }
    }
}

/// Limits how often an NPC's view swings back.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TurnLimit {
    /// As far as its view has swung, and the sign of that swing.
    furthest: Option<Vec2>,
    sense: f32,
    /// Radians since it last swung back.
    swung: f32,
    reversals: Reversals,
}

impl TurnLimit {
    /// Whether its view may come to `look`.
    pub fn allow(&mut self, look: Vec3, now: f64) -> bool {
        let Some(look) = look.xz().try_normalize() else { return true };
        let turn = self.furthest.get_or_insert(look).angle_to(look);
        if turn * self.sense < -SWING.start {
            if self.reversals.is_spent(now) {
                return false;
            }
            self.reversals.add(now);
            self.swung = 0.0;
        } else if turn * self.sense <= 0.0 && turn.abs() <= SWING.start {
            return true;
        } else if self.swung < SWING.end {
            self.reversals.0[1] = self.reversals.0[1].map(|_| now);
        }
        self.swung += turn.abs();
        self.furthest = Some(look);
        self.sense = turn.signum();
        true
    }
}
