//! One channel of sound, and the ways to make and shape it. Times are in seconds and
//! frequencies in Hz.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;

/// Samples in a second.
pub const RATE: f32 = 44_100.0;

#[derive(Clone, PartialEq)]
pub struct Wave(pub Vec<f32>);

/// What a filter lets through.
#[derive(Clone, Copy)]
pub enum Pass {
    Low,
    Band,
    High,
}

pub fn samples(seconds: f32) -> usize {
    (f64::from(seconds) * f64::from(RATE)).round() as usize
}

/// Goes from one value toward another, closing two thirds of the gap in `seconds`.
pub fn glide([from, to]: [f32; 2], seconds: f32) -> impl Fn(f32) -> f32 {
    move |t| to + (from - to) * (-t / seconds).exp()
}

/// Wanders smoothly between 0 and 1, with so many turns in a `period`, and then repeats.
pub fn drift(random: &mut Rng, turns: usize, period: f32) -> impl Fn(f32) -> f32 + use<> {
    let points: Vec<f32> = (0..turns).map(|_| random.f32()).collect();
    move |t| {
        let place = t / period * turns as f32;
        let [from, to] = [0, 1].map(|next| points[(place as usize + next) % turns]);
        from + (to - from) * (0.5 - 0.5 * (PI * place.fract()).cos())
    }
}

impl Wave {
    pub fn from_fn(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Self {
        Self((0..samples(seconds)).map(|index| sample(index as f32 / RATE)).collect())
    }

    pub fn noise(seconds: f32, random: &mut Rng) -> Self {
        Self::from_fn(seconds, |_| random.f32() * 2.0 - 1.0)
    }

    pub fn sine(seconds: f32, hz: impl Fn(f32) -> f32) -> Self {
        let mut phase = 0.0_f32;
        Self::from_fn(seconds, |t| {
            phase = (phase + hz(t) / RATE).fract();
            (TAU * phase).sin()
        })
    }

    /// Its jump is rounded off over two samples, which keeps it from aliasing.
    pub fn saw(seconds: f32, mut phase: f32, hz: impl Fn(f32) -> f32) -> Self {
        Self::from_fn(seconds, |t| {
            let step = hz(t) / RATE;
            phase = (phase + step).fract();
            let [after, before] =
                [phase, 1.0 - phase].map(|distance| (1.0 - distance / step).max(0.0).powi(2));
            2.0 * phase - 1.0 + after - before
        })
    }

    pub fn plus(mut self, other: &Self) -> Self {
        for (sample, other) in self.0.iter_mut().zip(&other.0) {
            *sample += other;
        }
        self
    }

    /// Replaces each sample, given the time and the sample.
    fn map(mut self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        for (index, sample) in self.0.iter_mut().enumerate() {
            *sample = change(index as f32 / RATE, *sample);
        }
        self
    }

    pub fn times(self, gain: impl Fn(f32) -> f32) -> Self {
        self.map(|t, sample| sample * gain(t))
    }

    /// Falls to a third in each `decay`.
    pub fn falling(self, decay: f32) -> Self {
        self.times(|t| (-t / decay).exp())
    }

    /// Comes in over `attack`, and goes out over the last `release`.
    pub fn faded(self, attack: f32, release: f32) -> Self {
        let end = self.0.len() as f32 / RATE;
        self.times(|t| (t / attack).min(1.0) * ((end - t) / release).min(1.0).powi(2))
    }

    /// A state-variable filter, of 12 dB an octave. It rings at a `q` over 0.7.
    pub fn filtered(self, pass: Pass, q: f32, hz: impl Fn(f32) -> f32) -> Self {
        let mut state = [0.0; 2];
        self.map(|t, sample| {
            let g = (PI * (hz(t) / RATE).min(0.45)).tan();
            let band = (state[0] + g * (sample - state[1])) / (1.0 + g * (g + 1.0 / q));
            let low = state[1] + g * band;
            state = [2.0 * band - state[0], 2.0 * low - state[1]];
            match pass {
                Pass::Low => low,
                Pass::Band => band / q,
                Pass::High => sample - band / q - low,
            }
        })
    }

    pub fn between(self, [low, high]: [f32; 2]) -> Self {
        self.filtered(Pass::High, 0.7, |_| low).filtered(Pass::Low, 0.7, |_| high)
    }

    /// Squashes its peaks, more so the higher `drive` is. They were and are about 1.
    pub fn driven(self, drive: f32) -> Self {
        self.map(|_, sample| (sample * drive).tanh())
    }

    pub fn peak(&self) -> f32 {
        self.0.iter().fold(f32::MIN_POSITIVE, |most, sample| sample.abs().max(most))
    }

    /// With a peak of 1.
    pub fn normalised(self) -> Self {
        let peak = self.peak();
        self.map(|_, sample| sample / peak)
    }
}
