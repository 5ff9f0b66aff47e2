//! The sounds that are playing, of which there may be only so many.

use std::time::Duration;

use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{SendTrackId, TrackBuilder, TrackHandle};
use kira::{Decibels, Panning};

use super::acoustics::Arrival;
use super::bank::Recording;
use super::{Bank, Kind, Listener, Sound, Soundtrack, Source, tween_over};

/// Sounds that can play at once, apart from the music.
const MAX_VOICES: usize = 32;
/// Voices that have been stopped keep their tracks while they fade.
pub const MAX_TRACKS: usize = 4 * MAX_VOICES;
/// Seconds in which a loop comes in and goes out, and in which any other sound is cut off.
const LOOP_FADE: f32 = 0.4;
const CUT_FADE: f32 = 0.04;
/// Seconds in which a voice follows a change of place.
const FOLLOW_TIME: f32 = 0.05;
/// Speech counts as this many dB louder than it is, and a sound as this many quieter by its end.
const SPEECH_BONUS: f32 = 40.0;
const END_PENALTY: f32 = 40.0;
/// Each playing of a sound is detuned by the next of these, so that no two in a row are alike.
const DETUNING: [f32; 7] = [1.0, 1.02, 0.975, 1.01, 0.99, 1.03, 0.98];

/// The tracks that voices play on.
pub struct Buses {
    pub effects: TrackHandle,
    pub speech: TrackHandle,
    pub reverb: SendTrackId,
}

#[derive(Default)]
pub struct Voices {
    playing: Vec<Voice>,
    begun: usize,
}

struct Voice {
    sound: Sound,
    recording: Recording,
    arrival: Arrival,
    handle: StaticSoundHandle,
    filter: FilterHandle,
    /// Dropping it frees the track, once the sound has ended.
    _track: TrackHandle,
}

impl Voices {
    pub fn play(&mut self, soundtrack: &Soundtrack, bank: &mut Bank, buses: &mut Buses) {
        self.playing.retain_mut(|voice| voice.follow(soundtrack));
        for sound in &soundtrack.sounds {
            if !self.playing.iter().any(|voice| is_same_loop(&voice.sound, sound)) {
                self.start(sound, &soundtrack.listener, bank, buses);
            }
        }
    }

    /// The amplitude at which the loudest speech arrives.
    pub fn speech(&self) -> f32 {
        let speech =
            self.playing.iter().filter(|voice| matches!(voice.sound.kind, Kind::Speech(_)));
        speech.map(|voice| Decibels(voice.arrival.gain).as_amplitude()).fold(0.0, f32::max)
    }

    fn start(&mut self, sound: &Sound, listener: &Listener, bank: &mut Bank, buses: &mut Buses) {
        let Some(arrival) = Arrival::of(sound, listener) else { return };
        let Some(recording) = bank.next(&sound.name) else { return };
        if self.make_room(importance(sound.kind, recording.peak + arrival.gain, 0.0)) {
            self.begun += 1;
            let detuning = DETUNING[self.begun % DETUNING.len()];
            self.playing.extend(Voice::start(sound, recording, arrival, detuning, buses));
        }
    }

    /// If every voice is taken, stops the least important. False if that would be the new one.
    fn make_room(&mut self, importance: f32) -> bool {
        if self.playing.len() < MAX_VOICES {
            return true;
        }
        let ranked = self.playing.iter().map(Voice::importance).enumerate();
        let least =
            ranked.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, lowest)| lowest < importance);
        let Some((index, _)) = least else { return false };
        self.playing.swap_remove(index).handle.stop(tween_over(CUT_FADE));
        true
    }
}

impl Voice {
    fn start(
        sound: &Sound,
        recording: Recording,
        arrival: Arrival,
        detuning: f32,
        buses: &mut Buses,
    ) -> Option<Self> {
        let data = recording.data.volume(arrival.gain).panning(Panning(arrival.pan));
        let (bus, data, pitch) = match sound.kind {
            Kind::Once => {
                let delay = Duration::try_from_secs_f32(sound.delay + arrival.delay).ok()?;
                (&mut buses.effects, data.start_time(delay), sound.pitch * detuning)
            }
            Kind::Loop(_) => {
                let looped = data.loop_region(..).fade_in_tween(tween_over(LOOP_FADE));
                (&mut buses.effects, looped, sound.pitch)
            }
            Kind::Speech(_) => (&mut buses.speech, data, sound.pitch),
        };
        let mut track = TrackBuilder::new()
            .sound_capacity(1)
            .sub_track_capacity(1)
            .persist_until_sounds_finish(true)
            .with_send(buses.reverb, arrival.echo);
        let filter = track.add_effect(FilterBuilder::new().cutoff(f64::from(arrival.cutoff)));
        let mut track = bus.add_sub_track(track).ok()?;
        let handle = track.play(data.playback_rate(f64::from(pitch))).ok()?;
        Some(Self { sound: sound.clone(), recording, arrival, handle, filter, _track: track })
    }

    /// Keeps up with its source and the listener. False once it is over.
    fn follow(&mut self, soundtrack: &Soundtrack) -> bool {
        let is_wanted = match self.sound.kind {
            Kind::Once => true,
            Kind::Loop(_) => {
                let wanted =
                    soundtrack.sounds.iter().find(|sound| is_same_loop(sound, &self.sound));
                if let Some(sound) = wanted {
                    self.sound.clone_from(sound);
                }
                wanted.is_some()
            }
            Kind::Speech(speaker) => {
                let mouth = (soundtrack.mouths)(speaker);
                if let (Source::At { position, .. }, Some(mouth)) = (&mut self.sound.source, mouth)
                {
                    *position = mouth;
                }
                mouth.is_some()
            }
        };
        let Some(arrival) = Arrival::of(&self.sound, &soundtrack.listener).filter(|_| is_wanted)
        else {
            let is_loop = matches!(self.sound.kind, Kind::Loop(_));
            self.handle.stop(tween_over(if is_loop { LOOP_FADE } else { CUT_FADE }));
            return false;
        };
        self.arrival = arrival;
        self.handle.set_volume(arrival.gain, tween_over(FOLLOW_TIME));
        self.handle.set_panning(Panning(arrival.pan), tween_over(FOLLOW_TIME));
        self.filter.set_cutoff(f64::from(arrival.cutoff), tween_over(FOLLOW_TIME));
        self.handle.state() != PlaybackState::Stopped
    }

    fn importance(&self) -> f32 {
        let played = self.handle.position() / self.recording.data.duration().as_secs_f64();
        importance(self.sound.kind, self.recording.peak + self.arrival.gain, played as f32)
    }
}

/// In dB, for a sound of some `loudness` at the listener, of which a share has been `played`.
fn importance(kind: Kind, loudness: f32, played: f32) -> f32 {
    match kind {
        Kind::Once => loudness - END_PENALTY * played,
        Kind::Loop(_) => loudness,
        Kind::Speech(_) => loudness + SPEECH_BONUS,
    }
}

fn is_same_loop(a: &Sound, b: &Sound) -> bool {
    matches!(a.kind, Kind::Loop(_)) && a.kind == b.kind && a.name == b.name
}
