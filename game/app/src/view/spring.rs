//! Springs, which give things weight.

use std::ops::{Add, Mul, Sub};

use game_sim::TICK;

/// Follows a target, overshooting it a little. `RATE` is its natural one, in radians a second.
#[derive(Default)]
pub struct Spring<T, const RATE: u8> {
    pub at: T,
    velocity: T,
}

impl<T, const RATE: u8> Spring<T, RATE>
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    /// A share of what would just stop it overshooting.
    const DAMPING: f32 = 0.6;

    /// Sends it out by about `peak`.
    pub fn knock(&mut self, peak: T) {
        self.velocity = self.velocity + peak * (2.2 * f32::from(RATE));
    }

    pub fn follow(&mut self, target: T) -> T {
        // A whole tick is too long a step for a stiff one.
        let rate = f32::from(RATE);
        let step = TICK / 4.0;
        for _ in 0..4 {
            let pull = (target - self.at) * rate - self.velocity * (2.0 * Self::DAMPING);
            self.velocity = self.velocity + pull * (rate * step);
            self.at = self.at + self.velocity * step;
        }
        self.at
    }
}
