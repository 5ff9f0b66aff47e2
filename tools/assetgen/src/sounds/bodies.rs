//! Robots, the player's body, and the game's signals to the player.

use super::{Recipe, Sound};

pub const SOUNDS: &[Recipe] = &[
    ("step_robot", 4, 0.4, 0.26, |sound| {
        let servo = 420.0 * sound.about(0.15);
        sound.tone(0.0, 0.8, 0.035, [150.0, 62.0]).roar(0.0, 0.6, 0.018, [1800.0, 400.0]);
        sound.clack(0.012, 0.45, 900.0).ring(0.0, 0.3, 0.03, 260.0).whine(
            0.07,
            0.17,
            0.2,
            [servo, servo * 1.7],
        );
        sound.swish(0.05, 0.04, 0.14, [5000.0, 3500.0]);
    }),
    ("hit", 5, 0.4, 0.5, |sound| {
        let plate = 640.0 * sound.about(0.25);
        sound.clack(0.0, 1.0, 1900.0).ring(0.0, 0.7, 0.035, plate);
        sound.tone(0.0, 0.6, 0.02, [240.0, 120.0]).crush(1.5).grit(0.02, 0.25, 0.16, 14, 5500.0);
    }),
    // It shorts, runs down, and falls.
    ("death", 3, 1.6, 0.6, |sound| {
        sound.roar(0.0, 0.8, 0.03, [6000.0, 700.0]).ring(0.0, 0.5, 0.09, 420.0);
        sound.grit(0.02, 0.45, 0.55, 60, 5000.0).whine(0.03, 0.45, 0.95, [900.0, 35.0]);
        let fall = 0.62 * sound.about(0.1);
        for (start, level) in [(fall - 0.17, 0.4), (fall, 0.9), (fall + 0.14, 0.3)] {
            sound.tone(start, level, 0.045, [130.0, 55.0]).clack(start, 0.6 * level, 700.0);
            sound.ring(start, 0.35 * level, 0.07, 270.0);
        }
        sound.chinks(fall, 0.16, 0.5, 8, 1500.0);
    }),
    ("hurt", 3, 0.35, 0.6, |sound| {
        sound
            .tone(0.0, 1.0, 0.055, [170.0, 52.0])
            .roar(0.0, 0.7, 0.025, [2200.0, 280.0])
            .crush(1.8);
    }),
    // The blow, a ringing in the ears, and two last heartbeats.
    ("death_player", 1, 2.4, 0.6, |sound| {
        sound.roar(0.0, 0.8, 0.2, [1600.0, 90.0]).tone(0.0, 1.0, 0.25, [110.0, 36.0]);
        sound.tone(0.05, 0.03, 0.7, [3100.0; 2]);
        for (start, level) in [(0.8, 0.6), (1.0, 0.4), (1.7, 0.35), (1.93, 0.2)] {
            sound.tone(start, level, 0.045, [95.0, 50.0]);
        }
    }),
    ("land", 2, 0.35, 0.36, |sound| {
        sound.tone(0.0, 1.0, 0.045, [130.0, 52.0]).hiss(0.0, 0.7, 0.03, [80.0, 700.0]);
        sound.swish(0.02, 0.15, 0.2, [1800.0, 800.0]).chinks(0.03, 0.08, 0.1, 4, 2200.0);
    }),
    ("swing", 3, 0.35, 0.3, |sound| {
        sound.swish(0.0, 0.6, 0.2, [250.0, 1300.0]).swish(0.1, 1.0, 0.22, [1700.0, 350.0]);
    }),
    ("pickup", 1, 0.6, 0.2, |sound| {
        sound.clack(0.0, 0.8, 1300.0).swish(0.0, 0.3, 0.1, [900.0, 2400.0]);
        chime(sound, 0.04, 0.06, &[587.3, 880.0]);
    }),
    ("objective", 1, 1.6, 0.2, |sound| chime(sound, 0.0, 0.2, &[587.3, 784.0, 880.0, 1174.7])),
    ("confirm", 1, 0.1, 0.2, |sound| {
        sound.tone(0.0, 1.0, 0.011, [2300.0, 1900.0]).hiss(0.0, 0.4, 0.002, [3000.0, 9000.0]);
    }),
    ("confirm_kill", 1, 0.45, 0.2, |sound| chime(sound, 0.0, 0.05, &[1760.0, 1174.7])),
    // For a bark that has no recording.
    ("radio", 3, 0.5, 0.25, |sound| {
        for beep in 0..4_u8 {
            let pitch = 1150.0 * sound.about(0.4);
            sound.tone(0.07 * f32::from(beep), 1.0, 0.022, [pitch, pitch * 0.8]);
        }
        sound.hiss(0.0, 0.3, 0.1, [1000.0, 3000.0]);
    }),
];

/// One note after another, in tune with the music.
fn chime(sound: &mut Sound, start: f32, decay: f32, notes: &[f32]) {
    sound.pitch = 1.0;
    for (index, hz) in notes.iter().enumerate() {
        let start = start + index as f32 * (0.05 + decay / 4.0);
        sound.tone(start, 0.6, decay, [*hz; 2]).tone(start, 0.15, decay / 2.0, [hz * 3.0; 2]);
    }
}
