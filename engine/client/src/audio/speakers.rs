//! The default sound device, which may come and go while the game runs.

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use kira::DefaultBackend;

use super::mixer::Mixer;

/// A device that takes no sound for this long is gone. It is also the time between two tries for one.
const DEVICE_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Speakers {
    pub mixer: Option<Mixer<DefaultBackend>>,
    /// Opening a device can take a good part of a second, so it is done on another thread.
    attempt: Option<JoinHandle<Result<Mixer<DefaultBackend>, String>>>,
    checked: Instant,
    /// The seconds that the mixer had played by then.
    played: f64,
}

impl Speakers {
    /// Opens the default device. The text says why there is none yet.
    pub fn open() -> (Self, Option<String>) {
        let opened = open_device();
        let failure = opened.as_ref().err().cloned();
        (Self { mixer: opened.ok(), attempt: None, checked: Instant::now(), played: 0.0 }, failure)
    }

    /// Returns whether there is a device, when that changes.
    ///
    /// kira moves to a new default device by itself, but gives up for good if at any time there is
    /// none. Whatever the cause, its clock then stops.
    pub fn reconnect(&mut self) -> Option<bool> {
        if let Some(attempt) = self.attempt.take_if(|attempt| attempt.is_finished()) {
            self.mixer = attempt.join().ok().and_then(Result::ok);
            self.checked = Instant::now();
            self.played = 0.0;
            return self.mixer.is_some().then_some(true);
        }
        if self.attempt.is_some() || self.checked.elapsed() < DEVICE_TIMEOUT {
            return None;
        }
        self.checked = Instant::now();
        match self.mixer.as_ref().map(Mixer::seconds_played) {
            Some(played) if played > self.played => {
                self.played = played;
                None
            }
            Some(_) => {
                self.mixer = None;
                Some(false)
            }
            None => {
                self.attempt = Some(std::thread::spawn(open_device));
                None
            }
        }
    }
}

fn open_device() -> Result<Mixer<DefaultBackend>, String> {
    // ALSA would print a line of its own for each device that it tries.
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
    Mixer::<DefaultBackend>::new(Default::default()).map_err(|error| error.to_string())
}
