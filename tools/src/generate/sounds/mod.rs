//! Synthesised sounds. Files named `NAME_1`, `NAME_2` and so on are variations of one sound.

use std::f32::consts::TAU;
use std::num::NonZero;

use anyhow::Result;
use fastrand::Rng;
use vorbis_rs::VorbisEncoderBuilder;

const RATE: u32 = 44_100;

/// Name, variations, seconds, peak level, and the layers that make it.
type Recipe = (&'static str, u64, f32, f32, fn(&mut Sound));

const RECIPES: [Recipe; 21] = [
    // These two are looped.
    ("hum", 1, 4.0, 0.25, |it| {
        // Whole numbers of cycles, so that the ends meet.
        it.pitch = 1.0;
        it.tone(0.0, 1.0, f32::MAX, [55.0; 2]).tone(0.0, 0.5, f32::MAX, [110.25; 2]).tone(
            0.0,
            0.2,
            f32::MAX,
            [165.0; 2],
        );
        it.hiss(0.0, 0.3, f32::MAX, [200.0, 900.0]);
    }),
    ("drums", 1, 4.0, 0.35, |it| {
        for step in 0..32_u8 {
            let start = f32::from(step) / 8.0;
            it.hiss(start, if step % 2 == 0 { 0.12 } else { 0.05 }, 0.015, [5000.0, 12000.0]);
            match step % 16 {
                0 | 3 | 6 | 10 => it.tone(start, 1.0, 0.09, [120.0, 45.0]),
                4 | 12 => it.hiss(start, 0.7, 0.05, [300.0, 4000.0]),
                _ => it.tone(start, 0.2, 0.07, [if step < 16 { 82.4 } else { 73.4 }; 2]),
            };
        }
    }),
    ("smg", 3, 0.6, 0.85, |it| {
        it.hiss(0.0, 1.0, 0.012, [1500.0, 9000.0]).hiss(0.0, 1.8, 0.035, [200.0, 1800.0]);
        it.tone(0.0, 0.9, 0.04, [190.0, 50.0])
            .hiss(0.02, 0.4, 0.14, [120.0, 900.0])
            .ring(0.035, 0.06, 0.015, 2300.0);
    }),
    ("pistol", 2, 0.3, 0.35, |it| {
        it.hiss(0.0, 1.0, 0.025, [500.0, 3500.0]).tone(0.0, 0.4, 0.02, [320.0, 120.0]);
        it.ring(0.05, 0.1, 0.012, 2800.0);
    }),
    ("shotgun", 2, 0.85, 0.9, |it| {
        it.hiss(0.0, 1.0, 0.02, [1000.0, 8000.0]).hiss(0.0, 2.6, 0.08, [80.0, 1200.0]);
        it.tone(0.0, 1.1, 0.07, [140.0, 38.0]).hiss(0.03, 0.5, 0.2, [80.0, 600.0]);
        it.ring(0.42, 0.1, 0.02, 900.0).ring(0.56, 0.12, 0.02, 1300.0);
    }),
    ("rifle", 2, 1.2, 0.9, |it| {
        it.hiss(0.0, 1.6, 0.015, [2000.0, 12000.0]).hiss(0.0, 1.8, 0.05, [150.0, 2200.0]);
        it.tone(0.0, 0.9, 0.05, [220.0, 45.0]).hiss(0.04, 0.45, 0.3, [100.0, 1100.0]);
    }),
    ("explosion", 2, 2.2, 0.9, |it| {
        it.hiss(0.0, 1.0, 0.04, [600.0, 7000.0]).hiss(0.0, 5.0, 0.25, [35.0, 420.0]);
        it.tone(0.0, 1.2, 0.2, [95.0, 28.0]).hiss(0.15, 1.2, 0.5, [40.0, 300.0]);
    }),
    ("swing", 2, 0.35, 0.3, |it| {
        for (start, level) in [(0.0, 0.2), (0.05, 0.4), (0.1, 0.7), (0.15, 1.0)] {
            it.hiss(start, level, 0.05, [300.0, 900.0 + 6000.0 * start]);
        }
    }),
    ("bounce", 2, 0.3, 0.5, |it| {
        it.ring(0.0, 1.0, 0.05, 1250.0).hiss(0.0, 0.6, 0.008, [400.0, 4000.0]);
    }),
    ("draw", 1, 0.35, 0.22, |it| {
        it.hiss(0.0, 0.5, 0.05, [600.0, 3000.0]).ring(0.16, 0.4, 0.02, 1400.0);
    }),
    ("impact", 3, 0.25, 0.4, |it| {
        it.hiss(0.0, 1.0, 0.012, [900.0, 6000.0]).hiss(0.01, 0.25, 0.05, [400.0, 3000.0]);
    }),
    ("hit", 3, 0.35, 0.55, |it| {
        it.hiss(0.0, 1.0, 0.006, [1000.0, 8000.0]).ring(0.0, 0.5, 0.05, 820.0);
    }),
    ("hurt", 2, 0.35, 0.7, |it| {
        it.tone(0.0, 1.0, 0.07, [130.0, 45.0]).hiss(0.0, 1.2, 0.03, [100.0, 900.0]);
    }),
    ("death", 2, 1.3, 0.6, |it| {
        it.tone(0.0, 0.35, 0.25, [900.0, 70.0]).hiss(0.0, 0.3, 0.1, [2000.0, 7000.0]);
        it.hiss(0.66, 2.0, 0.05, [60.0, 700.0])
            .ring(0.67, 0.25, 0.08, 310.0)
            .ring(0.8, 0.12, 0.05, 540.0);
    }),
    ("step", 4, 0.2, 0.2, |it| {
        it.hiss(0.0, 2.0, 0.018, [70.0, 500.0]).hiss(0.03, 0.25, 0.02, [800.0, 4000.0]);
    }),
    ("land", 1, 0.3, 0.4, |it| {
        it.hiss(0.0, 2.0, 0.04, [50.0, 400.0]).tone(0.0, 0.5, 0.05, [110.0, 50.0]);
    }),
    ("reload", 1, 1.7, 0.35, |it| {
        for (start, pitch) in [(0.15, 1500.0), (0.95, 900.0), (1.35, 1900.0), (1.47, 1200.0)] {
            it.hiss(start, 1.0, 0.012, [500.0, 6000.0]).ring(start, 0.25, 0.02, pitch);
        }
    }),
    ("pickup", 1, 0.5, 0.35, |it| {
        it.tone(0.0, 1.0, 0.06, [660.0; 2]).tone(0.08, 1.0, 0.09, [990.0; 2]);
    }),
    ("machine", 1, 1.2, 0.45, |it| {
        it.ring(0.0, 0.3, 0.04, 240.0).hiss(0.02, 0.5, 0.25, [1500.0, 5000.0]).tone(
            0.03,
            0.3,
            0.35,
            [70.0, 130.0],
        );
    }),
    ("radio", 3, 0.5, 0.25, |it| {
        for beep in 0..4_u8 {
            let pitch = 700.0 + 900.0 * it.random.f32();
            it.tone(0.07 * f32::from(beep), 1.0, 0.022, [pitch, pitch * 0.8]);
        }
        it.hiss(0.0, 0.3, 0.1, [1000.0, 3000.0]);
    }),
    ("confirm", 1, 0.1, 0.2, |it| {
        it.tone(0.0, 1.0, 0.012, [2100.0, 1700.0]);
    }),
];

pub fn all() -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    for (name, variations, seconds, peak, layers) in RECIPES {
        for variation in 1..=variations {
            let mut random = Rng::with_seed(variation);
            let pitch = 0.92 + 0.16 * random.f32();
            let mut sound =
                Sound { samples: vec![0.0; (seconds * RATE as f32) as usize], random, pitch };
            layers(&mut sound);
            files.push((format!("{name}_{variation}"), sound.encode(peak)?));
        }
    }
    Ok(files)
}

/// Each layer has a start in seconds, a level, and the seconds in which it falls to a third.
struct Sound {
    samples: Vec<f32>,
    random: Rng,
    /// Multiplies every frequency, to tell the variations apart.
    pitch: f32,
}

impl Sound {
    /// Noise between two frequencies in Hz.
    fn hiss(&mut self, start: f32, level: f32, decay: f32, band: [f32; 2]) -> &mut Self {
        let [low, high] = band.map(|hz| 1.0 - (-TAU * hz * self.pitch / RATE as f32).exp());
        let (mut random, mut once, mut twice, mut rumble) = (self.random.fork(), 0.0, 0.0, 0.0);
        self.layer(start, level * 2.0, decay, |_| {
            once += (random.f32() * 2.0 - 1.0 - once) * high;
            twice += (once - twice) * high;
            rumble += (twice - rumble) * low;
            twice - rumble
        })
    }

    /// A sine that glides from one frequency to another.
    fn tone(&mut self, start: f32, level: f32, decay: f32, [from, to]: [f32; 2]) -> &mut Self {
        let (pitch, mut phase) = (self.pitch, 0.0_f32);
        self.layer(start, level, decay, |t| {
            phase += TAU * pitch * (to + (from - to) * (-t / decay).exp()) / RATE as f32;
            phase.sin()
        })
    }

    /// Struck metal, whose overtones are not in tune.
    fn ring(&mut self, start: f32, level: f32, decay: f32, hz: f32) -> &mut Self {
        for ratio in [1.0_f32, 1.59, 2.76, 4.07] {
            self.tone(start, level / ratio, decay / ratio.sqrt(), [hz * ratio; 2]);
        }
        self
    }

    fn layer(
        &mut self,
        start: f32,
        level: f32,
        decay: f32,
        mut wave: impl FnMut(f32) -> f32,
    ) -> &mut Self {
        const ATTACK: f32 = 0.0008;
        for (index, sample) in
            self.samples.iter_mut().skip((start * RATE as f32) as usize).enumerate()
        {
            let t = index as f32 / RATE as f32;
            *sample += wave(t) * level * (t / ATTACK).min(1.0) * (-t / decay).exp();
        }
        self
    }

    fn encode(self, peak: f32) -> Result<Vec<u8>> {
        const FADE_SAMPLES: f32 = 1000.0;
        let loudest = self.samples.iter().fold(f32::MIN_POSITIVE, |most, it| it.abs().max(most));
        let left = (0..self.samples.len()).rev().map(|left| (left as f32 / FADE_SAMPLES).min(1.0));
        let samples: Vec<f32> =
            self.samples.iter().zip(left).map(|(it, fade)| it / loudest * peak * fade).collect();

        let (rate, mono) = (NonZero::new(RATE).expect("it is not zero"), NonZero::<u8>::MIN);
        let mut encoder =
            VorbisEncoderBuilder::new_with_serial(rate, mono, Vec::new(), 1).build()?;
        for block in samples.chunks(1024) {
            encoder.encode_audio_block([block])?;
        }
        Ok(encoder.finish()?)
    }
}
