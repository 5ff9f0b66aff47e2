//! Keeps the mix from clipping, by turning it down just ahead of each peak.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// The highest amplitude that it aims to let through.
const CEILING: f32 = 0.89;
/// Frames by which the sound is held back, and over which the gain falls.
const LOOKAHEAD: usize = 64;
/// Seconds in which the memory of a peak falls to a third.
const RELEASE: f64 = 0.15;

pub struct Limiter {
    /// The latest frames, each with the gain that was wanted as it came in.
    waiting: [(Frame, f32); LOOKAHEAD],
    oldest: usize,
    /// The sum of those gains.
    gains: f64,
    peak: f32,
}

impl Default for Limiter {
    fn default() -> Self {
        let waiting = [(Frame::ZERO, 1.0); LOOKAHEAD];
        Self { waiting, oldest: 0, gains: LOOKAHEAD as f64, peak: CEILING }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let release = (-dt / RELEASE).exp() as f32;
        for frame in frames {
            // Both ears get the same gain, so that nothing seems to move.
            let level = frame.left.abs().max(frame.right.abs());
            self.peak = (self.peak * release).max(level).max(CEILING);
            let wanted = CEILING / self.peak;
            let (leaving, gain) =
                std::mem::replace(&mut self.waiting[self.oldest], (*frame, wanted));
            *frame = leaving * (self.gains / LOOKAHEAD as f64) as f32;
            self.gains += f64::from(wanted) - f64::from(gain);
            self.oldest = (self.oldest + 1) % LOOKAHEAD;
        }
    }
}
