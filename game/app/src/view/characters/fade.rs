//! Weights that change without a jerk.

use game_sim::TICK;

use crate::view::ease;

/// Something that comes and goes over time.
#[derive(Clone, Copy, Default)]
pub struct Fade {
    progress: f32,
    /// From -1, going at full speed, to 1, coming. It takes a moment to turn round.
    speed: f32,
}

impl Fade {
    pub fn new(is_on: bool) -> Self {
        Self { progress: f32::from(is_on), speed: 0.0 }
    }

    /// Lets a tick pass. The whole way takes `seconds`.
    pub fn advance(&mut self, is_on: bool, seconds: f32) {
        self.speed = ease(self.speed, if is_on { 1.0 } else { -1.0 }, 0.035);
        let progress = self.progress + self.speed * TICK / seconds;
        self.progress = progress.clamp(0.0, 1.0);
        self.speed *= f32::from(self.progress == progress);
    }

    /// From 0 to 1, at an even pace.
    pub fn progress(self) -> f32 {
        self.progress
    }

    pub fn weight(self) -> f32 {
        ramp(0.0, 1.0, self.progress)
    }
}

/// From 0 to 1 as `value` goes from `from` to `to`, gently at both ends.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
