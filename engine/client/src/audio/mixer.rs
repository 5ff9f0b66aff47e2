//! Places sounds around a listener.

use std::collections::BTreeMap;
use std::f32::consts::PI;
use std::time::Duration;

use glam::{Quat, Vec3};
use kira::backend::Backend;
use kira::effect::compressor::CompressorBuilder;
use kira::effect::filter::FilterBuilder;
use kira::listener::ListenerHandle;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::{MainTrackBuilder, SpatialTrackBuilder};
use kira::{AudioManager, AudioManagerSettings, Capacities, Decibels, Easing, Tween};

use super::{Bank, Loop, Source};

/// Sounds from the world that can play at once; each costs about half a percent of a core.
const VOICES: usize = 40;
/// A sound is at full volume within this many metres.
const FULL_VOLUME_RANGE: f32 = 1.5;
/// A wall takes away what is above this many Hz, and this much of the rest.
const MUFFLING: (f64, Decibels) = (700.0, Decibels(-6.0));
/// Room left for many sounds to add up without clipping.
const HEADROOM: f32 = -1.0;
/// How long a loop takes to come in and to go out.
const LOOP_FADE: Duration = Duration::from_millis(400);

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    listener: ListenerHandle,
    ears: Vec3,
    bank: Bank,
    /// By id and name.
    loops: BTreeMap<(u32, String), StaticSoundHandle>,
}

impl<B: Backend> Mixer<B> {
    pub fn new(bank: Bank, backend_settings: B::Settings) -> Result<Self, B::Error> {
        let limiter = CompressorBuilder::new()
            .threshold(-8.0)
            .ratio(10.0)
            .attack_duration(Duration::from_micros(200));
        let mut manager = AudioManager::new(AudioManagerSettings {
            capacities: Capacities { sub_track_capacity: VOICES, ..Default::default() },
            main_track_builder: MainTrackBuilder::new().volume(HEADROOM).with_effect(limiter),
            internal_buffer_size: 128,
            backend_settings,
        })?;
        let listener = manager
            .add_listener(Vec3::ZERO, Quat::IDENTITY)
            .expect("there is room for the first listener");
        Ok(Self { manager, listener, ears: Vec3::ZERO, bank, loops: BTreeMap::new() })
    }

    pub fn backend(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    pub fn listen_from(&mut self, position: Vec3, rotation: Quat, volume: f32) {
        self.ears = position;
        self.listener.set_position(position, Tween::default());
        // kira's listener faces -Z.
        self.listener.set_orientation(rotation * Quat::from_rotation_y(PI), Tween::default());
        let gain = (HEADROOM + 20.0 * volume.log10()).max(Decibels::SILENCE.0);
        self.manager.main_track().set_volume(gain, Tween::default());
    }

    pub fn play(&mut self, name: &str, source: Source) {
        if let Some(sound) = self.bank.next(name) {
            self.start(sound, source);
        }
    }

    pub fn keep_playing(&mut self, wanted: &[Loop]) {
        let fade = Tween { duration: LOOP_FADE, ..Tween::default() };
        let is_over = |(id, name): &(u32, String), _: &mut _| {
            !wanted.iter().any(|it| it.id == *id && it.name == name)
        };
        self.loops.extract_if(.., is_over).for_each(|(_, mut sound)| sound.stop(fade));
        for Loop { id, name, source } in wanted {
            let key = (*id, name.to_string());
            if !self.loops.contains_key(&key) {
                let sound = self.bank.next(name).map(|it| it.loop_region(..).fade_in_tween(fade));
                let started = sound.and_then(|it| self.start(it, *source));
                self.loops.extend(started.map(|handle| (key, handle)));
            }
        }
    }

    fn start(&mut self, sound: StaticSoundData, source: Source) -> Option<StaticSoundHandle> {
        let Source::At { position, range, is_muffled } = source else {
            return self.manager.play(sound).ok();
        };
        if position.distance(self.ears) >= range {
            return None;
        }
        let mut track = SpatialTrackBuilder::new()
            .distances((FULL_VOLUME_RANGE.min(range / 2.0), range))
            .attenuation_function(Easing::Linear)
            .spatialization_strength(0.8)
            .sound_capacity(1)
            .persist_until_sounds_finish(true);
        if is_muffled {
            track = track.volume(MUFFLING.1).with_effect(FilterBuilder::new().cutoff(MUFFLING.0));
        }
        self.manager.add_spatial_sub_track(&self.listener, position, track).ok()?.play(sound).ok()
    }
}
