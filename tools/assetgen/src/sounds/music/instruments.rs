//! What the music is played on. Each makes one note, from its frequency in Hz and its seconds.

use std::f32::consts::TAU;

use fastrand::Rng;

use crate::sounds::wave::{Pass, Wave, glide};

/// Three saws, a little apart.
fn chorus(hz: impl Fn(f32) -> f32, seconds: f32, random: &mut Rng) -> Wave {
    let mut saw = |detuning: f32| {
        let detuning = 1.0 + detuning * (0.6 + 0.8 * random.f32());
        Wave::saw(seconds, random.f32(), |t| hz(t) * detuning)
    };
    saw(-0.004).plus(&saw(0.0)).plus(&saw(0.004))
}

/// It opens to `brightest` Hz and closes again, and hangs on into the next chord.
pub fn pad(hz: f32, seconds: f32, brightest: f32, random: &mut Rng) -> Wave {
    let length = seconds + 1.4;
    let cutoff = |t: f32| brightest * (0.7 - 0.3 * (TAU * t / length).cos());
    chorus(|_| hz, length, random).filtered(Pass::Low, 0.7, cutoff).faded(0.6, 1.8)
}

pub fn pluck(hz: f32, brightest: f32) -> Wave {
    let string = Wave::saw(0.7, 0.0, |_| hz).plus(&Wave::saw(0.7, 0.3, |_| hz * 1.003));
    string.filtered(Pass::Low, 1.3, glide([brightest, hz], 0.07)).falling(0.13).faded(0.002, 0.1)
}

/// An electric piano: a sine whose phase is bent by another, less and less.
pub fn keys(hz: f32, seconds: f32) -> Wave {
    let note = Wave::from_fn(seconds + 0.8, |t| {
        let phase = TAU * hz * t;
        let tine = 0.25 * (-t / 0.04).exp() * (7.0 * phase).sin();
        (phase + 1.5 * (-t / 0.45).exp() * phase.sin() + tine).sin()
    });
    note.falling(0.9).faded(0.003, 0.8)
}

pub fn lead(hz: f32, seconds: f32, random: &mut Rng) -> Wave {
    let vibrato = |t: f32| hz * (1.0 + 0.007 * (t / 0.5).min(1.0) * (TAU * 5.5 * t).sin());
    let voice = chorus(vibrato, seconds + 0.12, random);
    voice.filtered(Pass::Low, 1.1, glide([4200.0, 1900.0], 0.25)).faded(0.012, 0.15)
}

pub fn stab(hz: f32, random: &mut Rng) -> Wave {
    let voice = chorus(|_| hz, 0.4, random).filtered(Pass::Low, 1.0, glide([5000.0, 600.0], 0.08));
    voice.falling(0.12).faded(0.003, 0.1)
}

/// Its octave is what small speakers will play of it.
pub fn sub_bass(hz: f32, seconds: f32) -> Wave {
    let octave = Wave::sine(seconds, |_| 2.0 * hz).times(|_| 0.3);
    Wave::sine(seconds, |_| hz).plus(&octave).driven(1.2).falling(2.5).faded(0.02, 0.2)
}

pub fn growl(hz: f32, seconds: f32, brightest: f32) -> Wave {
    let cutoff = glide([brightest, 200.0], 0.06);
    let saw = Wave::saw(seconds, 0.5, |_| hz).filtered(Pass::Low, 1.6, cutoff);
    saw.plus(&Wave::sine(seconds, |_| hz)).driven(1.6).faded(0.002, 0.03)
}

/// A drum's skin, which sounds sharp while it is stretched by the blow.
pub fn skin(hz: f32, decay: f32, random: &mut Rng) -> Wave {
    let stick = Wave::noise(0.03, random).between([1000.0, 5000.0]).falling(0.004);
    let skin = Wave::sine(6.0 * decay, glide([hz + 130.0, hz], 0.022)).falling(decay);
    skin.plus(&stick).driven(1.7).faded(0.0005, decay)
}

pub fn snare(random: &mut Rng) -> Wave {
    let shell = Wave::sine(0.2, glide([290.0, 175.0], 0.015)).falling(0.035);
    let wires = Wave::noise(0.45, random).between([900.0, 8000.0]).falling(0.065);
    wires.times(|_| 1.4).plus(&shell).driven(1.6).faded(0.0005, 0.1)
}

/// A hi-hat, or with a long `decay` a crash.
pub fn cymbal(decay: f32, random: &mut Rng) -> Wave {
    let noise = Wave::noise(6.0 * decay, random).filtered(Pass::High, 0.7, |_| 4500.0);
    noise.between([4500.0, 11_000.0]).falling(decay).faded(0.001, decay)
}

/// Noise that climbs toward what comes next.
pub fn riser(seconds: f32, random: &mut Rng) -> Wave {
    let climb = |t: f32| 300.0 * 18.0_f32.powf(t / seconds);
    let noise = Wave::noise(seconds, random).filtered(Pass::Band, 2.5, climb);
    noise.times(|t| (t / seconds).powi(2)).faded(0.01, 0.03)
}
