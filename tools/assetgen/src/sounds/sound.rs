//! A stereo sound that is built up in layers.
//!
//! A layer has a start in seconds, a peak level, and mostly a decay: the seconds in which it falls
//! to a third. Its frequencies are in Hz.

use std::num::NonZero;

use anyhow::Result;
use fastrand::Rng;
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoderBuilder};

use super::wave::{Pass, RATE, Wave, drift, glide, samples};

/// A layer is over after this many decays.
const DECAYS: f32 = 7.0;
/// The Vorbis encoder's quality, from 0 to 1.
const QUALITY: f32 = 0.3;

pub struct Sound {
    pub channels: [Wave; 2],
    pub random: Rng,
    pub seconds: f32,
    /// Multiplies every frequency, to tell the variations apart.
    pub pitch: f32,
    /// If so, what runs past the end comes in at the start.
    is_loop: bool,
}

impl Sound {
    pub fn new(seconds: f32, seed: u64, is_loop: bool) -> Self {
        let mut random = Rng::with_seed(seed);
        let pitch = if is_loop { 1.0 } else { 0.93 + 0.14 * random.f32() };
        let channels = [(); 2].map(|()| Wave::from_fn(seconds, |_| 0.0));
        Self { channels, random, seconds, pitch, is_loop }
    }

    /// Adds a wave to each channel, as it is but for its `level`.
    pub fn mix(&mut self, start: f32, level: f32, waves: [&Wave; 2]) -> &mut Self {
        for (Wave(channel), Wave(wave)) in self.channels.iter_mut().zip(waves) {
            let length = channel.len();
            for (index, sample) in (samples(start)..).zip(wave) {
                if index < length || self.is_loop {
                    channel[index % length] += sample * level;
                }
            }
        }
        self
    }

    /// A layer in the middle.
    pub fn put(&mut self, start: f32, level: f32, wave: Wave) -> &mut Self {
        self.mix(start, level / wave.peak(), [&wave, &wave])
    }

    /// A layer that is made once for each ear, and so is all round the listener.
    pub fn spread(&mut self, start: f32, level: f32, make: impl Fn(&mut Rng) -> Wave) -> &mut Self {
        let [left, right] = [(); 2].map(|()| make(&mut self.random));
        self.mix(start, level / left.peak().max(right.peak()), [&left, &right])
    }

    /// A burst of noise within a band.
    pub fn hiss(&mut self, start: f32, level: f32, decay: f32, band: [f32; 2]) -> &mut Self {
        let noise = Wave::noise(DECAYS * decay, &mut self.random).between(self.tuned(band));
        self.put(start, level, noise.falling(decay).faded(0.0003, decay))
    }

    /// A sine that glides from one frequency to another.
    pub fn tone(&mut self, start: f32, level: f32, decay: f32, hz: [f32; 2]) -> &mut Self {
        let sine = Wave::sine(DECAYS * decay, glide(self.tuned(hz), decay / 2.0));
        self.put(start, level, sine.falling(decay).faded(0.001, decay))
    }

    /// Something struck, whose overtones are not in tune and are never twice the same.
    pub fn ring(&mut self, start: f32, level: f32, decay: f32, hz: f32) -> &mut Self {
        let mut sum = Wave::from_fn(DECAYS * decay, |_| 0.0);
        for ratio in [1.0_f32, 1.47, 2.09, 2.56, 3.37, 4.21, 5.43, 6.8] {
            let overtone = hz * self.pitch * ratio * self.about(0.04);
            let strength = self.about(0.6) / ratio.sqrt() * f32::from(overtone < 16_000.0);
            let sine = Wave::sine(DECAYS * decay, |_| overtone).times(|_| strength);
            sum = sum.plus(&sine.falling(decay / ratio.sqrt()));
        }
        self.put(start, level, sum.faded(0.0003, decay))
    }

    /// Two pieces of metal meeting.
    pub fn clack(&mut self, start: f32, level: f32, hz: f32) -> &mut Self {
        self.hiss(start, level, 0.003, [hz, 11_000.0]).ring(start, 0.5 * level, 0.014, hz);
        self.hiss(start, 0.6 * level, 0.012, [hz / 6.0, hz])
    }

    /// So many small things falling, most of them early in the `seconds`.
    pub fn grit(&mut self, start: f32, level: f32, seconds: f32, count: u8, hz: f32) -> &mut Self {
        for _ in 0..count {
            let when = self.random.f32().powi(2);
            let hz = hz * self.about(0.6);
            let level = level * (1.0 - 0.85 * when) * (0.2 + 0.8 * self.random.f32().powi(2));
            self.hiss(start + when * seconds, level, 0.0025, [hz, hz * 1.6]);
        }
        self
    }

    /// The same, of things that ring.
    pub fn chinks(
        &mut self,
        start: f32,
        level: f32,
        seconds: f32,
        count: u8,
        hz: f32,
    ) -> &mut Self {
        for _ in 0..count {
            let when = self.random.f32().powf(1.5);
            let hz = hz * self.about(0.5);
            let level = level * (1.0 - 0.8 * when) * self.about(0.4);
            self.ring(start + when * seconds, level, 0.025, hz);
        }
        self
    }

    /// Noise that swells and fades as its pitch sweeps: air, cloth, or something sliding.
    pub fn swish(&mut self, start: f32, level: f32, seconds: f32, hz: [f32; 2]) -> &mut Self {
        let sweep = glide(self.tuned(hz), seconds / 2.0);
        let noise = Wave::noise(seconds, &mut self.random).filtered(Pass::Band, 1.8, sweep);
        self.put(start, level, noise.between([60.0, 9000.0]).faded(seconds * 0.4, seconds * 0.6))
    }

    /// A small motor that changes speed.
    pub fn whine(&mut self, start: f32, level: f32, seconds: f32, hz: [f32; 2]) -> &mut Self {
        let speed = glide(self.tuned(hz), seconds / 2.5);
        let motor = Wave::saw(seconds, 0.0, &speed).filtered(Pass::Band, 1.5, |t| 3.0 * speed(t));
        self.put(start, level, motor.faded(seconds * 0.15, seconds * 0.6))
    }

    /// A wall of noise, overdriven, that darkens from one frequency to another as it dies.
    pub fn roar(&mut self, start: f32, level: f32, decay: f32, hz: [f32; 2]) -> &mut Self {
        let cutoff = glide(self.tuned(hz), decay * 0.6);
        let noise = Wave::noise(DECAYS * decay, &mut self.random).filtered(Pass::Low, 0.9, &cutoff);
        // A narrower band of noise is a quieter one, which is made up for.
        let even = noise.times(|t| cutoff(t).powf(-0.4)).between([45.0, 16_000.0]).normalised();
        self.put(start, level, even.falling(decay).driven(3.0).faded(0.0005, decay))
    }

    /// Thunder: a report coming back unevenly from all round, duller the later it comes.
    pub fn roll(&mut self, start: f32, level: f32, decay: f32, hz: [f32; 2]) -> &mut Self {
        let seconds = DECAYS * decay;
        let cutoff = glide(self.tuned(hz), decay * 1.5);
        self.spread(start, level, |random| {
            let swell = drift(random, (seconds * 16.0) as usize + 1, seconds);
            let noise = Wave::noise(seconds, random).filtered(Pass::Low, 0.6, &cutoff);
            let uneven = noise.between([50.0, 9000.0]).times(|t| 0.35 + swell(t));
            uneven.falling(decay).faded(0.02, decay)
        })
    }

    /// Overdrives all that is there so far, which binds the layers into one sound.
    pub fn crush(&mut self, drive: f32) -> &mut Self {
        let peak = self.peak();
        self.channels = self.channels.clone().map(|channel| channel.driven(drive / peak));
        self
    }

    /// A random factor, within `spread` of 1.
    pub fn about(&mut self, spread: f32) -> f32 {
        1.0 + spread * (2.0 * self.random.f32() - 1.0)
    }

    /// As Ogg Vorbis with this `peak`, and in mono if both channels are the same.
    pub fn encode(self, peak: f32) -> Result<Vec<u8>> {
        let (gain, release) = (peak / self.peak(), self.seconds / 8.0);
        let mut channels = Vec::from(self.channels.map(|channel| {
            let whole = if self.is_loop { channel } else { channel.faded(1.0 / RATE, release) };
            whole.times(|_| gain).0
        }));
        channels.dedup();
        let rate = NonZero::try_from(RATE as u32)?;
        let count = (channels.len() as u8).try_into()?;
        let quality = VorbisBitrateManagementStrategy::QualityVbr { target_quality: QUALITY };
        let mut encoder = VorbisEncoderBuilder::new_with_serial(rate, count, Vec::new(), 1)
            .bitrate_management_strategy(quality)
            .build()?;
        let length = channels[0].len();
        for block in (0..length).step_by(1024).map(|start| start..length.min(start + 1024)) {
            encoder.encode_audio_block(Vec::from_iter(
                channels.iter().map(|channel| &channel[block.clone()]),
            ))?;
        }
        Ok(encoder.finish()?)
    }

    fn peak(&self) -> f32 {
        self.channels[0].peak().max(self.channels[1].peak())
    }

    fn tuned(&self, frequencies: [f32; 2]) -> [f32; 2] {
        frequencies.map(|hz| hz * self.pitch)
    }
}
