//! Feet and bullets on each substance. A step is a heel and then a toe.

use super::wave::Wave;
use super::{Recipe, Sound};

pub const SOUNDS: &[Recipe] = &[
    ("step_concrete", 5, 0.25, 0.18, |sound| {
        step(sound, |sound, start, level| {
            sound.hiss(start, level, 0.015, [160.0, 1300.0]);
            sound.hiss(start, 0.2 * level, 0.005, [1200.0, 4000.0]);
            sound.grit(start, 0.12 * level, 0.04, 5, 3000.0);
        });
    }),
    ("step_metal", 5, 0.45, 0.17, |sound| {
        step(sound, |sound, start, level| {
            sound.clack(start, 0.8 * level, 1900.0).ring(start, 0.6 * level, 0.07, 330.0);
            sound.ring(start, 0.5 * level, 0.045, 1150.0);
        });
        sound.chinks(0.02, 0.08, 0.1, 3, 1800.0);
    }),
    ("step_glass", 4, 0.25, 0.14, |sound| {
        step(sound, |sound, start, level| {
            sound.hiss(start, level, 0.004, [1800.0, 9000.0]).ring(
                start,
                0.5 * level,
                0.014,
                2100.0,
            );
            sound.hiss(start, 0.4 * level, 0.008, [300.0, 1500.0]);
        });
    }),
    ("step_earth", 4, 0.3, 0.13, |sound| {
        step(sound, |sound, start, level| {
            sound.hiss(start, 0.6 * level, 0.022, [70.0, 350.0]);
            sound.grit(start, 0.6 * level, 0.12, 45, 2000.0);
        });
    }),
    ("impact_concrete", 4, 0.45, 0.42, |sound| {
        sound.hiss(0.0, 1.0, 0.004, [1200.0, 9000.0]).roar(0.0, 0.6, 0.013, [4000.0, 700.0]);
        sound.hiss(0.005, 0.12, 0.05, [900.0, 5000.0]).grit(0.04, 0.2, 0.33, 22, 3200.0);
    }),
    ("impact_metal", 4, 0.55, 0.45, |sound| {
        let plate = 900.0 * sound.about(0.3);
        let ricochet = 4200.0 * sound.about(0.3);
        sound.clack(0.0, 1.0, 2200.0).ring(0.0, 0.7, 0.075, plate);
        let is_glancing = sound.random.bool();
        let whine = Wave::sine(0.4, |t| ricochet * (1.0 - 1.3 * t));
        sound.put(0.015, 0.16 * f32::from(is_glancing), whine.falling(0.12).faded(0.01, 0.2));
    }),
    ("impact_glass", 3, 0.6, 0.42, |sound| {
        sound.hiss(0.0, 1.0, 0.006, [3000.0, 14_000.0]).ring(0.0, 0.6, 0.04, 2600.0);
        sound.chinks(0.04, 0.25, 0.4, 12, 4800.0);
    }),
    ("impact_earth", 3, 0.45, 0.36, |sound| {
        sound.roar(0.0, 1.0, 0.018, [1400.0, 260.0]).tone(0.0, 0.6, 0.02, [180.0, 80.0]);
        sound.grit(0.03, 0.18, 0.35, 40, 1500.0);
    }),
];

fn step(sound: &mut Sound, strike: impl Fn(&mut Sound, f32, f32)) {
    let toe = 0.06 * sound.about(0.25);
    let weight = 0.45 * sound.about(0.3);
    sound.tone(0.0, 0.22, 0.012, [190.0, 95.0]);
    strike(sound, 0.0, 1.0);
    strike(sound, toe, weight);
}
