//! Keeping a queue of ticks no longer than the network's jitter makes it need to be.

use crate::time::TICK_RATE;

/// Ticks over which a queue is watched.
const WINDOW: u32 = 3 * TICK_RATE;
/// A queue that is longer than this is cut at once.
const MAX_LENGTH: usize = 12;

#[derive(Default)]
pub struct Slack {
    shortest: Option<usize>,
    ticks: u32,
}

impl Slack {
    /// Notes a queue's length in one tick. Returns how many more than one should be taken from it.
    pub fn spare(&mut self, length: usize) -> usize {
        let shortest = self.shortest.map_or(length, |shortest| shortest.min(length));
        self.shortest = Some(shortest);
        self.ticks += 1;
        let spare = match length {
            MAX_LENGTH.. => length - 2,
            _ if self.ticks >= WINDOW => shortest.saturating_sub(1),
            _ => return 0,
        };
        *self = Self::default();
        spare
    }
}
