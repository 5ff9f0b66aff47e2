//! Sound through kira: to the speakers, to a file, or nowhere.

mod bank;
mod mixer;
mod recorder;

use std::path::Path;

use engine_core::Problem;
use glam::{Quat, Vec3};
use kira::DefaultBackend;

pub use bank::Bank;
use mixer::Mixer;
use recorder::Recorder;

/// Where a sound comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// The listener's own body or weapon.
    Listener,
    /// A point in the world.
    At {
        /// In metres.
        position: Vec3,
        /// It fades to silence over this many metres.
        range: f32,
        /// Whether a wall is in the way, which makes it duller and quieter.
        is_muffled: bool,
    },
}

/// A sound that plays again and again.
#[derive(Clone, Copy, Debug)]
pub struct Loop<'a> {
    /// Tells two of the same sound apart.
    pub id: u32,
    /// As for [`Audio::play`].
    pub name: &'a str,
    /// It stays where it began.
    pub source: Source,
}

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

/// Runs `$body` on whichever mixer there is; the two differ in type.
macro_rules! with_mixer {
    ($audio:expr, $mixer:ident => $body:expr) => {
        match &mut $audio.0 {
            Output::Silent => {}
            Output::Speakers($mixer) => $body,
            Output::File($mixer) => $body,
        }
    };
}

impl Audio {
    /// Plays through the default device. The error says why there is none.
    pub fn speakers(bank: Bank) -> Result<Self, String> {
        // ALSA would print a line of its own for each device that it tries.
        #[cfg(target_os = "linux")]
        drop(alsa::Output::local_error_handler());
        let mixer = Mixer::new(bank, Default::default())
            .map_err(|error: kira::backend::cpal::Error| error.to_string())?;
        Ok(Self(Output::Speakers(Box::new(mixer))))
    }

    /// Writes the mix to a WAV file, as time is passed to [`record`](Self::record).
    pub fn to_file(bank: Bank, path: &Path) -> Result<Self, Problem> {
        Ok(Self(Output::File(Box::new(Mixer::new(bank, path.to_owned())?))))
    }

    /// Moves the ears. `rotation` turns +Z to the way they face, and `volume` is from 0 to 1.
    pub fn listen_from(&mut self, position: Vec3, rotation: Quat, volume: f32) {
        with_mixer!(self, mixer => mixer.listen_from(position, rotation, volume));
    }

    /// Plays the next variation of a sound. Nothing happens if every voice is busy or there is
    /// no such sound.
    pub fn play(&mut self, name: &str, source: Source) {
        with_mixer!(self, mixer => mixer.play(name, source));
    }

    /// Fades in those of `loops` that are not playing, and fades out any other.
    pub fn keep_playing(&mut self, loops: &[Loop]) {
        with_mixer!(self, mixer => mixer.keep_playing(loops));
    }

    /// When writing to a file, mixes this many more seconds into it.
    pub fn record(&mut self, seconds: f64) -> Result<(), Problem> {
        match &mut self.0 {
            Output::File(mixer) => mixer.backend().record(seconds),
            _ => Ok(()),
        }
    }
}
