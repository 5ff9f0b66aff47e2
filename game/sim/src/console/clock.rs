//! Turning the time that frames take into whole ticks.

use crate::TICK;

/// After a stall, no more than this many seconds are caught up.
const LONGEST_FRAME: f32 = 0.25;

/// The time that has passed but has not yet been simulated. It starts with one tick.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    owed: f32,
}

impl Default for Clock {
    fn default() -> Self {
        Self { owed: TICK }
    }
}

impl Clock {
    /// Adds a frame that took `seconds`.
    pub fn pass(&mut self, seconds: f32, timescale: f32) {
        self.owed += seconds.min(LONGEST_FRAME) * timescale;
    }

    /// Whether a tick is due, which the caller must then run.
    pub fn take_tick(&mut self) -> bool {
        let is_due = self.owed >= TICK;
        self.owed -= TICK * f32::from(is_due);
        is_due
    }

    /// How far the present is from the tick before last to the last, from 0 to 1.
    pub fn blend(&self) -> f32 {
        (self.owed / TICK).min(1.0)
    }
}
