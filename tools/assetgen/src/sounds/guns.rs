//! Weapons. A shot is a transient, a body, its mechanism and a tail; from far off it has lost the
//! mechanism and most of the transient, and is mostly tail.

use super::{Recipe, Sound};

pub const SHOTS: &[Recipe] = &[
    ("smg", 5, 0.75, 0.6, |sound| {
        sound.hiss(0.0, 1.0, 0.002, [2000.0, 14_000.0]);
        sound
            .roar(0.0, 0.9, 0.022, [7000.0, 900.0])
            .tone(0.0, 0.8, 0.024, [260.0, 72.0])
            .crush(1.8);
        sound.clack(0.038, 0.28, 2300.0).clack(0.066, 0.22, 1500.0);
        sound.roll(0.01, 0.36, 0.15, [3600.0, 500.0]);
    }),
    ("smg_far", 3, 0.9, 0.55, |sound| distant(sound, 0.016, 1500.0, 0.2)),
    // It is silenced, so the slide is as loud as the shot.
    ("pistol", 4, 0.4, 0.4, |sound| {
        sound.hiss(0.0, 0.7, 0.0015, [3000.0, 12_000.0]);
        sound
            .roar(0.0, 0.7, 0.013, [3200.0, 700.0])
            .tone(0.0, 0.7, 0.018, [420.0, 110.0])
            .crush(1.3);
        sound.clack(0.022, 0.45, 2700.0).clack(0.075, 0.55, 1700.0);
        sound.hiss(0.004, 0.22, 0.04, [2500.0, 7000.0]).roll(0.01, 0.07, 0.07, [2000.0, 600.0]);
    }),
    ("pistol_far", 2, 0.4, 0.3, |sound| distant(sound, 0.009, 2200.0, 0.07)),
    ("shotgun", 3, 1.5, 0.8, |sound| {
        sound.hiss(0.0, 1.0, 0.004, [1200.0, 11_000.0]);
        sound.roar(0.0, 1.0, 0.06, [6000.0, 420.0]).tone(0.0, 0.9, 0.06, [190.0, 48.0]).crush(2.2);
        pump(sound, 0.36, 0.4);
        sound.roll(0.02, 0.6, 0.3, [2600.0, 240.0]);
    }),
    ("shotgun_far", 2, 1.5, 0.75, |sound| distant(sound, 0.04, 850.0, 0.32)),
    ("rifle", 3, 2.0, 0.75, |sound| {
        sound.hiss(0.0, 1.5, 0.005, [2600.0, 16_000.0]).ring(0.0, 0.15, 0.05, 1150.0);
        sound
            .roar(0.0, 1.0, 0.042, [11_000.0, 800.0])
            .tone(0.0, 0.8, 0.045, [300.0, 56.0])
            .crush(2.4);
        sound.clack(0.4, 0.22, 2500.0);
        bolt(sound, 0.48, 0.36);
        sound.roll(0.02, 0.55, 0.42, [4200.0, 300.0]).roar(0.19, 0.08, 0.04, [2400.0, 600.0]);
    }),
    ("rifle_far", 2, 2.0, 0.8, |sound| distant(sound, 0.028, 1900.0, 0.45)),
    // A thump, and the motor going away.
    ("launcher", 2, 1.6, 0.75, |sound| {
        sound.roar(0.0, 1.0, 0.05, [3000.0, 300.0]).tone(0.0, 1.0, 0.07, [150.0, 45.0]).crush(2.0);
        sound.hiss(0.02, 0.5, 0.3, [700.0, 6000.0]).swish(0.03, 0.5, 0.8, [2600.0, 500.0]);
        bolt(sound, 0.48, 0.3);
    }),
    ("launcher_far", 1, 1.6, 0.7, |sound| distant(sound, 0.05, 700.0, 0.35)),
    ("explosion", 3, 3.2, 0.9, |sound| {
        sound.hiss(0.0, 0.9, 0.012, [900.0, 12_000.0]).roar(0.0, 1.0, 0.2, [5000.0, 170.0]);
        sound.tone(0.0, 1.0, 0.22, [130.0, 34.0]).roar(0.07, 0.5, 0.09, [2200.0, 400.0]).crush(2.2);
        sound.grit(0.3, 0.16, 1.7, 90, 2400.0).chinks(0.5, 0.05, 1.3, 9, 1500.0);
        sound.roll(0.05, 0.8, 0.7, [1500.0, 110.0]);
    }),
    ("explosion_far", 2, 3.2, 0.85, |sound| distant(sound, 0.15, 480.0, 0.8)),
    ("near_miss", 5, 0.3, 0.5, |sound| {
        let whistle = 3600.0 * sound.about(0.25);
        sound.swish(0.0, 0.35, 0.05, [5000.0, 7000.0]).hiss(0.025, 1.0, 0.002, [2500.0, 15_000.0]);
        sound.swish(0.02, 0.7, 0.2, [whistle * 1.5, 800.0]).tone(
            0.03,
            0.16,
            0.05,
            [whistle, 1100.0],
        );
    }),
];

pub const HANDLING: &[Recipe] = &[
    ("draw", 2, 0.4, 0.2, |sound| {
        sound.swish(0.0, 0.5, 0.22, [700.0, 2600.0]).grit(0.04, 0.2, 0.15, 6, 3000.0);
        sound.clack(0.19, 0.6, 1100.0).clack(0.25, 0.8, 2100.0);
    }),
    ("reload", 2, 0.3, 0.08, |sound| {
        sound.swish(0.0, 1.0, 0.25, [1700.0, 700.0]).chinks(0.03, 0.4, 0.15, 3, 2400.0);
    }),
    ("reload_out", 2, 0.3, 0.24, |sound| {
        sound.clack(0.0, 1.0, 2600.0).swish(0.015, 0.45, 0.15, [3400.0, 1500.0]);
        sound.clack(0.11, 0.35, 1200.0);
    }),
    ("reload_in", 2, 0.3, 0.34, |sound| {
        sound.swish(0.0, 0.3, 0.04, [1400.0, 3000.0]).clack(0.025, 1.0, 950.0);
        sound.tone(0.025, 0.6, 0.018, [260.0, 120.0]).clack(0.05, 0.55, 2400.0);
    }),
    ("reload_bolt", 2, 0.35, 0.34, |sound| bolt(sound, 0.0, 1.0)),
    ("reload_shell", 3, 0.25, 0.26, |sound| {
        sound.clack(0.0, 0.4, 1900.0).swish(0.005, 0.4, 0.07, [900.0, 2000.0]);
        sound.clack(0.06, 1.0, 800.0).tone(0.06, 0.5, 0.015, [420.0, 240.0]);
    }),
    ("reload_pump", 1, 0.4, 0.38, |sound| pump(sound, 0.0, 1.0)),
    ("casing", 5, 0.5, 0.12, |sound| {
        let hz = 3900.0 * sound.about(0.12);
        bounces(sound, 0.13, |sound, start, level| {
            sound.ring(start, level, 0.022, hz);
        });
    }),
    ("casing_shell", 2, 0.5, 0.15, |sound| {
        bounces(sound, 0.15, |sound, start, level| {
            sound.ring(start, level, 0.007, 1050.0).hiss(start, level, 0.004, [500.0, 3000.0]);
        });
    }),
    ("smoke", 2, 1.4, 0.14, |sound| {
        sound.swish(0.0, 1.0, 1.4, [4200.0, 3400.0]).swish(0.0, 0.4, 1.4, [900.0, 700.0]);
    }),
    ("decoy", 1, 0.6, 0.4, |sound| {
        sound.clack(0.0, 0.8, 1100.0).tone(0.02, 0.6, 0.05, [1760.0; 2]);
        sound.clack(0.16, 0.6, 1400.0).tone(0.18, 0.6, 0.07, [1175.0; 2]);
    }),
    ("bounce", 3, 0.4, 0.55, |sound| {
        sound.clack(0.0, 1.0, 1500.0).ring(0.0, 0.6, 0.055, 1250.0);
        sound.tone(0.0, 0.5, 0.015, [300.0, 170.0]).clack(0.04, 0.2, 2600.0);
    }),
];

/// A dull thud that lasts `decay`, two echoes of it, and thunder that lasts `tail`.
fn distant(sound: &mut Sound, decay: f32, brightest: f32, tail: f32) {
    sound.roar(0.0, 1.0, decay, [brightest, brightest / 4.0]);
    sound.tone(0.0, 0.5, decay * 1.3, [brightest / 7.0, 55.0]).crush(1.2);
    for (when, level) in [(0.55, 0.3), (1.3, 0.14)] {
        let start = when * tail * sound.about(0.2);
        sound.roar(start, level, decay * 1.4, [brightest / 2.0, brightest / 5.0]);
    }
    sound.roll(0.01, 0.65, tail, [brightest * 0.8, brightest / 6.0]);
}

/// Back, and home again.
fn bolt(sound: &mut Sound, start: f32, level: f32) {
    sound.swish(start, 0.4 * level, 0.06, [1800.0, 3800.0]).clack(
        start + 0.04,
        0.7 * level,
        2100.0,
    );
    sound.swish(start + 0.1, 0.35 * level, 0.06, [3600.0, 2000.0]).clack(
        start + 0.15,
        level,
        1300.0,
    );
    sound.tone(start + 0.15, 0.4 * level, 0.015, [280.0, 150.0]);
}

fn pump(sound: &mut Sound, start: f32, level: f32) {
    for (start, hz) in [(start, 820.0), (start + 0.15, 1150.0)] {
        sound.swish(start, 0.55 * level, 0.07, [hz * 1.4, hz * 2.8]).clack(start + 0.05, level, hz);
        sound.tone(start + 0.05, 0.5 * level, 0.016, [hz / 4.0, hz / 7.0]);
    }
}

/// Strikes again and again, each time sooner and softer.
fn bounces(sound: &mut Sound, first_gap: f32, strike: impl Fn(&mut Sound, f32, f32)) {
    let (mut start, mut size) = (0.0, 1.0);
    for _ in 0..5 {
        strike(sound, start, size);
        start += first_gap * size * sound.about(0.3);
        size *= 0.6;
    }
}
