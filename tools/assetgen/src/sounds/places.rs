//! Machines, and the sound of a place.

use fastrand::Rng;

use super::wave::{Pass, Wave, drift};
use super::{Recipe, Sound};

pub const MACHINES: &[Recipe] = &[
    // The latch, and then the air that drives it.
    ("door", 2, 0.9, 0.4, |sound| {
        sound.clack(0.0, 0.8, 800.0).tone(0.0, 0.7, 0.04, [150.0, 70.0]).clack(0.06, 0.5, 1500.0);
        sound.hiss(0.05, 0.4, 0.13, [2500.0, 8000.0]).swish(0.08, 0.4, 0.7, [300.0, 900.0]);
        sound.whine(0.06, 0.2, 0.55, [70.0, 190.0]);
    }),
    ("machine", 1, 0.9, 0.4, |sound| {
        sound.tone(0.0, 1.0, 0.07, [110.0, 48.0]).clack(0.0, 0.6, 600.0).ring(0.0, 0.3, 0.1, 190.0);
        sound.whine(0.04, 0.4, 0.8, [40.0, 125.0]);
    }),
    ("machine_stop", 2, 0.7, 0.42, |sound| {
        sound.tone(0.0, 1.0, 0.06, [125.0, 50.0]).roar(0.0, 0.5, 0.02, [1800.0, 300.0]);
        sound.ring(0.0, 0.3, 0.09, 230.0).clack(0.08, 0.3, 1100.0);
        sound.hiss(0.1, 0.08, 0.08, [3000.0, 8000.0]);
    }),
    ("button", 1, 0.35, 0.3, |sound| {
        sound.clack(0.0, 1.0, 1700.0).clack(0.07, 0.4, 2400.0).tone(0.06, 0.5, 0.05, [1320.0; 2]);
    }),
    ("page", 1, 0.4, 0.14, |sound| {
        sound.swish(0.0, 0.5, 0.14, [1500.0, 4000.0]).tone(0.08, 0.6, 0.04, [880.0; 2]).tone(
            0.15,
            0.6,
            0.05,
            [1320.0; 2],
        );
    }),
];

/// Each tone has a whole number of cycles in its loop, so that the ends meet.
pub const LOOPS: &[Recipe] = &[
    ("wind", 1, 20.0, 0.1, |sound| {
        let seconds = sound.seconds;
        let gusts = drift(&mut sound.random, 7, sound.seconds);
        let gust = |t| 0.4 + 0.7 * gusts(t);
        sound.spread(0.0, 1.0, |random| {
            let eddy = drift(random, 31, seconds);
            let rush = |t| 180.0 + 620.0 * gust(t) * (0.7 + 0.5 * eddy(t));
            endless(seconds, random).filtered(Pass::Low, 0.8, rush).times(gust)
        });
        // It whistles in the masts, and stirs the dust, only in a gust.
        for (level, q, hz) in [(0.22, 25.0, 520.0), (0.1, 30.0, 910.0), (0.07, 0.7, 3000.0)] {
            sound.spread(0.0, level, |random| {
                let pitch = |t| hz * (0.75 + 0.45 * gust(t));
                endless(seconds, random).filtered(Pass::Band, q, pitch).times(|t| gust(t).powi(3))
            });
        }
    }),
    // Ducts, and the mains.
    ("room", 1, 10.0, 0.05, |sound| {
        let seconds = sound.seconds;
        sound.spread(0.0, 1.0, |random| endless(seconds, random).between([45.0, 190.0]));
        sound.spread(0.0, 0.25, |random| endless(seconds, random).between([350.0, 1300.0]));
        drone(sound, &[(0.2, 73.4), (0.12, 146.8), (0.06, 147.1), (0.03, 440.3)]);
    }),
    ("hum", 1, 4.0, 0.25, |sound| {
        drone(sound, &[(1.0, 55.0), (0.6, 110.0), (0.3, 110.25), (0.3, 165.0), (0.1, 330.5)]);
        let air = endless(sound.seconds, &mut sound.random).between([200.0, 1100.0]);
        sound.put(0.0, 0.3, air);
    }),
    ("motor", 1, 2.0, 0.2, |sound| {
        drone(sound, &[(0.5, 62.0), (0.5, 124.0), (0.3, 186.5), (0.15, 372.0), (0.08, 745.0)]);
        let rattle = drift(&mut sound.random, 44, sound.seconds);
        let rollers = endless(sound.seconds, &mut sound.random).between([150.0, 1400.0]);
        sound.put(0.0, 1.0, rollers.times(|t| 0.4 + rattle(t)));
    }),
    ("rotors", 1, 2.0, 0.2, |sound| {
        drone(
            sound,
            &[
                (0.6, 196.0),
                (0.5, 201.5),
                (0.3, 392.0),
                (0.3, 403.0),
                (0.15, 588.0),
                (0.08, 1209.0),
            ],
        );
        let air = endless(sound.seconds, &mut sound.random).between([600.0, 3200.0]);
        sound.put(0.0, 0.7, air);
    }),
    // For a map's rules to name, where they want no music.
    ("silence", 1, 0.1, 0.0, |_| {}),
];

/// Noise that runs on past the end of a loop, and fades out there as evenly as it fades in.
fn endless(seconds: f32, random: &mut Rng) -> Wave {
    const OVERLAP: f32 = 0.5;
    let power = |t: f32| (t.min(seconds + OVERLAP - t) / OVERLAP).clamp(0.0, 1.0);
    Wave::noise(seconds + OVERLAP, random).times(|t| power(t).sqrt())
}

/// Steady tones, each with its level and frequency.
fn drone(sound: &mut Sound, tones: &[(f32, f32)]) {
    for &(level, hz) in tones {
        let cycle = |t: f32| (f64::from(t) * f64::from(hz) * std::f64::consts::TAU).sin() as f32;
        sound.put(0.0, level, Wave::from_fn(sound.seconds, cycle));
    }
}
