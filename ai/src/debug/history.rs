//! The recent past of a deterministic game: a snapshot now and then, and every tick's input.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// Ticks between snapshots.
const INTERVAL: u64 = 60;
/// For each time that a snapshot is this many bytes, the next comes an interval later. That bounds
/// the memory and the time that a history takes, however large the world.
const BYTES_PER_INTERVAL: u64 = 512 * 1024;

/// What it takes to go back to any recent tick. `I` is whatever the game gives its simulation for
/// one tick, and a snapshot is the game's state with [`AiWorld::save`](crate::AiWorld::save), in
/// any format.
///
/// ```
/// // The whole game is one number, and its input is what to add to that.
/// let (mut history, mut total) = (ai::History::new(600), 0_u64);
/// for tick in 0..1000 {
///     history.record(tick, tick, || total.to_le_bytes().to_vec());
///     total += tick;
/// }
/// let (snapshot, inputs) = history.way_to(750).unwrap();
/// let restored = u64::from_le_bytes(snapshot.try_into().unwrap());
/// assert_eq!(restored + inputs.sum::<u64>(), (0..750).sum());
/// ```
#[derive(Clone, Debug)]
pub struct History<I> {
    /// It reaches back at least this many ticks. Change it at any time.
    pub span: u64,
    /// Each with the number of ticks that had run, the oldest first.
    snapshots: VecDeque<(u64, Vec<u8>)>,
    /// From the oldest snapshot on.
    inputs: VecDeque<I>,
}

impl<I> History<I> {
    /// An empty one that will keep `span` ticks.
    pub fn new(span: u64) -> Self {
        Self { span, snapshots: VecDeque::new(), inputs: VecDeque::new() }
    }

    /// Call it before each tick, with the number that have run. `snapshot` is called once in 60
    /// ticks, or less often if snapshots are over 512 kB. After going back, this drops the old
    /// future.
    pub fn record(&mut self, ticks_run: u64, input: I, snapshot: impl FnOnce() -> Vec<u8>) {
        let known = self.ticks().filter(|ticks| ticks.contains(&ticks_run));
        self.inputs
            .truncate(known.as_ref().map_or(0, |ticks| (ticks_run - ticks.start()) as usize));
        while self
            .snapshots
            .pop_back_if(|(tick, _)| known.is_none() || *tick >= ticks_run)
            .is_some()
        {}

        let next = self.snapshots.back().map_or(0, |(tick, bytes)| {
            tick + INTERVAL * (1 + bytes.len() as u64 / BYTES_PER_INTERVAL)
        });
        if ticks_run >= next {
            let mut bytes = snapshot();
            bytes.shrink_to_fit();
            self.snapshots.push_back((ticks_run, bytes));
        }
        self.inputs.push_back(input);
        while let Some(&(second, _)) = self.snapshots.get(1)
            && second + self.span < ticks_run
            && let Some((first, _)) = self.snapshots.pop_front()
        {
            self.inputs.drain(..(second - first) as usize);
        }
    }

    /// Those that can be gone to. `None` until something is recorded.
    pub fn ticks(&self) -> Option<RangeInclusive<u64>> {
        self.snapshots.front().map(|(first, _)| *first..=first + self.inputs.len() as u64)
    }

    /// The snapshot to restore, and the input of each tick to run then, to be where `tick` ticks
    /// have run. There is at least one unless `tick` is the oldest, so whatever shows the game has
    /// something to go on.
    pub fn way_to(&self, tick: u64) -> Option<(&[u8], impl ExactSizeIterator<Item = &I>)> {
        let first = *self.ticks().filter(|ticks| ticks.contains(&tick))?.start();
        let (from, bytes) = &self.snapshots
            [self.snapshots.partition_point(|(taken, _)| *taken < tick).saturating_sub(1)];
        Some((&bytes[..], self.inputs.range((from - first) as usize..(tick - first) as usize)))
    }

    /// The oldest snapshot, and every input since.
    pub fn whole(&self) -> Option<(&[u8], impl ExactSizeIterator<Item = &I>)> {
        Some((&self.snapshots.front()?.1[..], self.inputs.iter()))
    }
}
