//! Sound through kira: to the speakers, to a file, or nowhere.

mod acoustics;
mod bank;
mod limiter;
mod mixer;
mod music;
mod recorder;
mod soundtrack;
mod speakers;
mod voices;
mod wav;

use std::path::Path;
use std::time::Duration;

use engine_core::Problem;
use kira::Tween;

pub use acoustics::Room;
pub use bank::Bank;
use mixer::Mixer;
use recorder::Recorder;
pub use soundtrack::{Kind, Listener, Sound, Soundtrack, Source};
use speakers::Speakers;

/// The sound output. The default is silence.
#[derive(Default)]
pub struct Audio {
    bank: Bank,
    output: Output,
}

#[derive(Default)]
enum Output {
    #[default]
    Silent,
    Speakers(Box<Speakers>),
    File(Box<Mixer<Recorder>>),
}

impl Audio {
    /// Plays through the default device, whenever there is one. The text says why there is none yet.
    pub fn speakers(mut bank: Bank) -> (Self, Option<String>) {
        bank.decode_all();
        let (speakers, failure) = Speakers::open();
        (Self { bank, output: Output::Speakers(Box::new(speakers)) }, failure)
    }

    /// Writes the mix to a WAV file, as time is passed to [`record`](Self::record). A file can
    /// wait, so each sound is decoded only when it is first played.
    pub fn to_file(bank: Bank, path: &Path) -> Result<Self, Problem> {
        Ok(Self { bank, output: Output::File(Box::new(Mixer::new(path.to_owned())?)) })
    }

    /// Looks for a device while there is none. Call it once a frame. When one comes or goes, it
    /// returns whether there is one.
    pub fn reconnect(&mut self) -> Option<bool> {
        let Output::Speakers(speakers) = &mut self.output else { return None };
        speakers.reconnect()
    }

    /// Plays other sounds from now on; a loop that is playing goes on as it was.
    pub fn set_bank(&mut self, mut bank: Bank) {
        bank.decode_all();
        self.bank = bank;
    }

    /// The files that have turned out not to be sounds since the last call.
    pub fn take_warnings(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.bank.warnings)
    }

    /// The sounds that it can play. `None` while it is silent.
    pub fn bank(&self) -> Option<&Bank> {
        match &self.output {
            Output::Silent => None,
            Output::Speakers(speakers) if speakers.mixer.is_none() => None,
            _ => Some(&self.bank),
        }
    }

    /// Call it once a tick.
    pub fn play(&mut self, soundtrack: &Soundtrack) {
        match &mut self.output {
            Output::Silent => {}
            Output::Speakers(speakers) => {
                if let Some(mixer) = &mut speakers.mixer {
                    mixer.play(soundtrack, &mut self.bank);
                }
            }
            Output::File(mixer) => mixer.play(soundtrack, &mut self.bank),
        }
    }

    /// Sets the loudness of everything and of the music, from 0 to 1, while no tick is doing so.
    pub fn set_volumes(&mut self, all: f32, music: f32) {
        if let Output::Speakers(speakers) = &mut self.output
            && let Some(mixer) = &mut speakers.mixer
        {
            mixer.set_volumes(all, music);
        }
    }

    /// When writing to a file, mixes this many more seconds into it.
    pub fn record(&mut self, seconds: f64) -> Result<(), Problem> {
        let Output::File(mixer) = &mut self.output else { return Ok(()) };
        mixer.backend().record(seconds)
    }
}

/// A change that takes this many seconds.
fn tween_over(seconds: f32) -> Tween {
    Tween { duration: Duration::from_secs_f32(seconds), ..Tween::default() }
}

/// An amplitude in dB, no lower than what kira takes for silence.
fn decibels(amplitude: f32) -> f32 {
    (20.0 * amplitude.log10()).max(kira::Decibels::SILENCE.0)
}
