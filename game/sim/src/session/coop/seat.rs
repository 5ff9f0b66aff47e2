//! One guest, as the host sees them.

use std::collections::BTreeMap;

use super::packing::PackedCommand;
use super::slack::Slack;
use crate::time::TICK_RATE;

/// The most commands that are kept waiting.
const MAX_QUEUE: usize = 60;
/// A guest whose commands stop coming is held still for this many ticks, and then falls and stands like anyone.
const MAX_WAIT: u32 = TICK_RATE / 4;

pub struct Seat {
    pub nickname: String,
    /// The same whenever one program connects.
    pub token: u64,
    pub needs_state: bool,
    /// The number of the tick before which they are sent no more states.
    pub next_state: u32,
    /// The tick from which they have asked to be sent all again.
    pub missing: Option<u32>,
    /// By their numbers, each with the tick that was being seen.
    queue: BTreeMap<u32, (u32, PackedCommand)>,
    /// The number of the last command that was played, and how it was.
    played: u32,
    last: PackedCommand,
    waited: u32,
    slack: Slack,
}

impl Seat {
    /// One who joins before the tick with this number.
    pub fn new(nickname: String, token: u64, tick: u32) -> Self {
        let last = PackedCommand::default().stamped(0, tick, tick.wrapping_sub(1));
        let (queue, slack) = Default::default();
        Self {
            nickname,
            token,
            needs_state: true,
            next_state: 0,
            missing: None,
            queue,
            played: 0,
            last,
            waited: MAX_WAIT,
            slack,
        }
    }

    pub fn receive(&mut self, first: u32, commands: Vec<(u32, PackedCommand)>) {
        let numbered = (first..=u32::MAX).zip(commands);
        self.queue.extend(numbered.filter(|(number, _)| *number > self.played));
        while self.queue.len() > MAX_QUEUE {
            self.queue.pop_first();
        }
    }

    /// Their command for the tick with this number. It is never more than one, so that nobody can run ahead of time.
    pub fn command(&mut self, tick: u32) -> PackedCommand {
        let spare = self.slack.spare(self.queue.len());
        let passed = Vec::from_iter((0..spare).filter_map(|_| self.queue.pop_first()));
        self.last = match self.queue.pop_first() {
            Some((number, (seen, mut command))) => {
                for (_, (_, earlier)) in passed.iter().rev() {
                    command.absorb(earlier);
                }
                self.played = number;
                self.waited = 0;
                command.stamped(number, seen, tick)
            }
            None => {
                self.waited = self.waited.saturating_add(1);
                self.last.missing(self.waited > MAX_WAIT)
            }
        };
        self.last
    }
}
