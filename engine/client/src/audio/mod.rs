//! Sound through kira: to the speakers, to a file, or nowhere.

mod acoustics;
mod bank;
mod limiter;
mod mixer;
mod music;
mod recorder;
mod soundtrack;
mod voices;

use std::path::Path;
use std::time::Duration;

use engine_core::Problem;
use kira::{DefaultBackend, Tween};

pub use acoustics::Room;
pub use bank::Bank;
use mixer::Mixer;
use recorder::Recorder;
pub use soundtrack::{Kind, Listener, Sound, Soundtrack, Source};

/// The sound output. The default is silence.
#[derive(Default)]
pub struct Audio(Output);

#[derive(Default)]
enum Output {
    #[default]
    Silent,
    Speakers(Box<Mixer<DefaultBackend>>),
    File(Box<Mixer<Recorder>>),
}

impl Audio {
    /// Plays through the default device. The outer error is a broken sound, and the inner one says
    /// why there is no device.
    pub fn speakers(bank: Bank) -> Result<Result<Self, String>, Problem> {
        // ALSA would print a line of its own for each device that it tries.
        #[cfg(target_os = "linux")]
        drop(alsa::Output::local_error_handler());
        Ok(match Mixer::<DefaultBackend>::new(bank, Default::default()) {
            Ok(mut mixer) => {
                mixer.bank.decode_all()?;
                Ok(Self(Output::Speakers(Box::new(mixer))))
            }
            Err(error) => Err(error.to_string()),
        })
    }

    /// Writes the mix to a WAV file, as time is passed to [`record`](Self::record). A file can
    /// wait, so each sound is decoded only when it is first played.
    pub fn to_file(bank: Bank, path: &Path) -> Result<Self, Problem> {
        Ok(Self(Output::File(Box::new(Mixer::new(bank, path.to_owned())?))))
    }

    /// Plays other sounds from now on; a loop that is playing goes on as it was. On an error the old ones stay.
    pub fn set_bank(&mut self, mut bank: Bank) -> Result<(), Problem> {
        bank.decode_all()?;
        match &mut self.0 {
            Output::Silent => {}
            Output::Speakers(mixer) => mixer.bank = bank,
            Output::File(mixer) => mixer.bank = bank,
        }
        Ok(())
    }

    /// The sounds that it can play. `None` if it is silent.
    pub fn bank(&self) -> Option<&Bank> {
        match &self.0 {
            Output::Silent => None,
            Output::Speakers(mixer) => Some(&mixer.bank),
            Output::File(mixer) => Some(&mixer.bank),
        }
    }

    /// Call it once a tick.
    pub fn play(&mut self, soundtrack: &Soundtrack) {
        match &mut self.0 {
            Output::Silent => {}
            Output::Speakers(mixer) => mixer.play(soundtrack),
            Output::File(mixer) => mixer.play(soundtrack),
        }
    }

    /// Sets the loudness of everything and of the music, from 0 to 1, while no tick is doing so.
    pub fn set_volumes(&mut self, all: f32, music: f32) {
        if let Output::Speakers(mixer) = &mut self.0 {
            mixer.set_volumes(all, music);
        }
    }

    /// When writing to a file, mixes this many more seconds into it.
    pub fn record(&mut self, seconds: f64) -> Result<(), Problem> {
        let Output::File(mixer) = &mut self.0 else { return Ok(()) };
        mixer.bank.check()?;
        mixer.backend().record(seconds)
    }
}

/// A change that takes this many seconds.
fn over(seconds: f32) -> Tween {
    Tween { duration: Duration::from_secs_f32(seconds), ..Tween::default() }
}

/// An amplitude in dB, no lower than what kira takes for silence.
fn decibels(amplitude: f32) -> f32 {
    (20.0 * amplitude.log10()).max(kira::Decibels::SILENCE.0)
}
