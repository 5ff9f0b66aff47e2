//! Turning the time that frames take into whole ticks.

use crate::time::TICK;

/// After a stall, no more than this many seconds are caught up.
const MAX_FRAME_TIME: f32 = 0.25;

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
    /// Adds a frame that took `seconds`. Of any ticks that the last one left, only one is still owed.
    pub fn pass(&mut self, seconds: f32, timescale: f32) {
        self.owed = self.owed.min(TICK) + seconds.min(MAX_FRAME_TIME) * timescale;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_that_frames_have_no_time_for_do_not_pile_up() {
        let mut clock = Clock::default();
        for _ in 0..100 {
            clock.pass(10.5 * TICK, 1.0);
        }
        assert_eq!((0..).take_while(|_| clock.take_tick()).count(), 11);
    }
}
