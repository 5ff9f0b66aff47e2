//! The mixing desk.
//!
//! ```text
//! voices ─┬─► effects ─► dip ─┐
//!         ├─► speech ─────────┤
//!         └─► reverb ─────────┼─► limiter ─► volume
//! music ───────────────► dip ─┘
//! ```

use kira::backend::Backend;
use kira::clock::ClockSpeed;
use kira::effect::eq_filter::{EqFilterBuilder, EqFilterHandle, EqFilterKind};
use kira::effect::filter::{FilterBuilder, FilterMode};
use kira::effect::reverb::{ReverbBuilder, ReverbHandle};
use kira::effect::volume_control::{VolumeControlBuilder, VolumeControlHandle};
use kira::track::{MainTrackBuilder, SendTrackBuilder, SendTrackHandle, TrackBuilder};
use kira::{AudioManager, AudioManagerSettings, Capacities, Mix, Tween};

use super::limiter::Limiter;
use super::music::Music;
use super::voices::{Buses, MAX_TRACKS, Voices};
use super::{Bank, Room, Soundtrack, decibels, tween_over};

/// Under speech, everything else loses this many dB, and this many more where the words are.
const DUCKING: f32 = -3.0;
const DIP: f32 = -9.0;
/// The middle of that band in Hz, and its Q.
const SPEECH_FREQUENCY: f64 = 1500.0;
const SPEECH_Q: f64 = 0.45;
/// Speech that arrives at this amplitude or more gets all of that.
const CLEAR_SPEECH: f32 = 0.35;
/// Seconds that a sound takes to go once round kira's reverb.
const REVERB_LOOP_TIME: f32 = 0.031;
/// Nothing below this many Hz echoes, or a fight would boom.
const REVERB_FLOOR: f64 = 180.0;

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    buses: Buses,
    voices: Voices,
    music: Music,
    music_volume: VolumeControlHandle,
    echoes: SendTrackHandle,
    reverb: ReverbHandle,
    dips: [EqFilterHandle; 2],
}

impl<B: Backend> Mixer<B> {
    pub fn new(backend_settings: B::Settings) -> Result<Self, B::Error> {
        const HAS_CAPACITY: &str = "a new manager has room for a few tracks and a clock";
        let limiter = Box::new(Limiter::default());
        let mut manager = AudioManager::new(AudioManagerSettings {
            capacities: Capacities::default(),
            main_track_builder: MainTrackBuilder::new().with_built_effect(limiter),
            internal_buffer_size: 128,
            backend_settings,
        })?;
        let floor = FilterBuilder::new().mode(FilterMode::HighPass).cutoff(REVERB_FLOOR);
        let mut echoes = SendTrackBuilder::new().with_effect(floor);
        let reverb = echoes.add_effect(ReverbBuilder::new().damping(0.4).mix(Mix::WET));
        let echoes = manager.add_send_track(echoes).expect(HAS_CAPACITY);

        let [mut effects, speech, mut music] =
            [(); 3].map(|()| TrackBuilder::new().sub_track_capacity(MAX_TRACKS));
        let dip = || EqFilterBuilder::new(EqFilterKind::Bell, SPEECH_FREQUENCY, 0.0, SPEECH_Q);
        let dips = [effects.add_effect(dip()), music.add_effect(dip())];
        let music_volume = music.add_effect(VolumeControlBuilder::new(0.0));
        let [effects, speech, music] =
            [effects, speech, music].map(|track| manager.add_sub_track(track).expect(HAS_CAPACITY));
        let buses = Buses { effects, speech, reverb: echoes.id() };
        let clock = manager.add_clock(ClockSpeed::TicksPerSecond(1.0)).expect(HAS_CAPACITY);
        let music = Music::new(music, clock);
        let voices = Voices::default();
        Ok(Self { manager, buses, voices, music, music_volume, echoes, reverb, dips })
    }

    pub fn backend(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    /// Seconds of sound that the backend has taken from the mixer.
    pub fn seconds_played(&self) -> f64 {
        self.music.now()
    }

    pub fn play(&mut self, soundtrack: &Soundtrack, bank: &mut Bank) {
        self.voices.play(soundtrack, bank, &mut self.buses);
        self.music.play(soundtrack.music, bank);
        self.balance(soundtrack);
    }

    fn balance(&mut self, soundtrack: &Soundtrack) {
        let speech = (self.voices.speech() / CLEAR_SPEECH).min(1.0);
        // Quickly out of the way, and slowly back.
        let ducking = DUCKING * speech;
        let tween = tween_over(if speech > 0.0 { 0.04 } else { 0.25 });
        for dip in &mut self.dips {
            dip.set_gain(DIP * speech, tween);
        }
        self.buses.effects.set_volume(ducking, tween);
        self.echoes.set_volume(decibels(soundtrack.listener.room.wetness()) + 2.0 * ducking, tween);
        self.reverb.set_feedback(feedback(soundtrack.listener.room), tween);
        self.music.track.set_volume(ducking, tween);
        self.set_volumes(soundtrack.volume, soundtrack.music_volume);
    }

    pub fn set_volumes(&mut self, all: f32, music: f32) {
        self.music_volume.set_volume(decibels(music), Tween::default());
        self.manager.main_track().set_volume(decibels(all), Tween::default());
    }
}

/// The share of a sound that is left after each loop of the reverb.
fn feedback(room: Room) -> f64 {
    0.001_f32.powf(REVERB_LOOP_TIME / room.reverb_time()).into()
}
