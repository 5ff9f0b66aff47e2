//! Loops one piece of music, and changes to another on a bar line.

use kira::clock::{ClockHandle, ClockTime};
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::TrackHandle;
use kira::{StartTime, Tween};

use super::{Bank, tween_over};

/// A change waits for the next bar line that is at least this many seconds off, since the audio
/// thread is ahead of the clock as it is read here.
const MIN_LEAD_TIME: f64 = 0.05;
/// Seconds for which a piece dies away under the next.
const FADE: f32 = 1.5;

pub struct Music {
    pub track: TrackHandle,
    /// It ticks once a second.
    clock: ClockHandle,
    piece: Piece,
}

#[derive(Default)]
struct Piece {
    name: String,
    sound: Option<StaticSoundHandle>,
    /// The time of its first bar line, which may be yet to come.
    begins: f64,
}

impl Music {
    pub fn new(track: TrackHandle, mut clock: ClockHandle) -> Self {
        clock.start();
        Self { track, clock, piece: Piece::default() }
    }

    /// Seconds since the mixer began.
    pub fn now(&self) -> f64 {
        let ClockTime { ticks, fraction, .. } = self.clock.time();
        ticks as f64 + fraction
    }

    /// A change that has been set for a bar line goes ahead, and any other waits for the bar after.
    pub fn play(&mut self, name: &str, bank: &mut Bank) {
        let now = self.now();
        let last = &mut self.piece;
        if last.name == name || now < last.begins {
            return;
        }
        let earliest = now + MIN_LEAD_TIME;
        let bar_line = |bar: f64| last.begins + ((earliest - last.begins) / bar).ceil() * bar;
        let begins = bank.bar(&last.name).map_or(earliest, bar_line);
        let start_time = StartTime::from(ClockTime::from_ticks_f64(self.clock.id(), begins));
        if let Some(sound) = &mut last.sound {
            sound.stop(Tween { start_time, ..tween_over(FADE) });
        }
        let data =
            bank.next(name).map(|recording| recording.data.loop_region(..).start_time(start_time));
        let sound = data.and_then(|data| self.track.play(data).ok());
        self.piece = Piece { name: name.to_owned(), sound, begins };
    }
}
