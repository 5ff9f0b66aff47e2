//! Two pieces in D minor at one tempo, so that either can follow the other from any bar. Each has
//! four parts of eight bars, and a chord to every two bars.

mod calm;
mod combat;
mod instruments;
mod notation;

use super::wave::{Pass, Wave, samples};
use super::{Recipe, Sound};
use notation::{BAR, STEP};

pub const PIECES: &[Recipe] = &[
    ("music_calm", 1, 32.0 * BAR, 0.4, calm::play),
    ("music_combat", 1, 32.0 * BAR, 0.6, combat::play),
    ("drums", 1, 8.0 * BAR, 0.6, combat::play_rhythm),
];

/// A note with echoes, a dotted eighth apart, that go from side to side.
fn echoed(sound: &mut Sound, start: f32, level: f32, note: Wave) {
    let dull = note.clone().between([250.0, 2400.0]);
    let quiet = dull.clone().times(|_| 0.2);
    let gain = level / note.peak();
    for (echo, strength) in [(1.0, 0.45), (2.0, 0.27), (3.0, 0.14), (4.0, 0.07)] {
        let sides = if echo % 2.0 == 0.0 { [&dull, &quiet] } else { [&quiet, &dull] };
        sound.mix(start + echo * 3.0 * STEP, gain * strength, sides);
    }
    sound.put(start, level, note);
}

/// Adds the reverb of a hall, in which a sound takes `seconds` to die, to all that is there so far.
fn hall(sound: &mut Sound, level: f32, seconds: f32) {
    // For each ear, the seconds round each loop: four that blur the sound, and eight that hold it.
    let ears = [1.0, 1.07].map(|spread| {
        let blurs = [0.0047, 0.0083, 0.0131, 0.0223].map(|lap| lap * spread);
        (
            blurs,
            [0.043, 0.0491, 0.0557, 0.0613, 0.0677, 0.0739, 0.0811, 0.0893].map(|lap| lap * spread),
        )
    });
    let [left, right] = [0, 1].map(|ear| {
        let mut sound = sound.channels[ear].clone();
        let (blurs, holds) = ears[ear];
        sound.0.resize(sound.0.len() + samples(seconds), 0.0);
        let sound = blurs.into_iter().fold(sound.between([220.0, 5000.0]), blurred);
        let held = holds.map(|lap| held(sound.clone(), lap, 0.001_f32.powf(lap / seconds)));
        let sum = held.into_iter().reduce(|sum, wave| sum.plus(&wave)).expect("there are eight");
        sum.filtered(Pass::Low, 0.6, |_| 4000.0)
    });
    sound.mix(0.0, level / 4.0, [&left, &right]);
}

/// A comb filter: the sound comes round again after each `lap`.
fn held(Wave(mut sound): Wave, lap: f32, feedback: f32) -> Wave {
    let lap = samples(lap);
    sound.rotate_right(lap);
    for index in lap..sound.len() {
        sound[index] += feedback * sound[index - lap];
    }
    Wave(sound)
}

/// An all-pass filter, which smears a sound in time and leaves its colour alone.
fn blurred(sound: Wave, lap: f32) -> Wave {
    const FEEDBACK: f32 = 0.6;
    let late = held(sound.clone(), lap, FEEDBACK).times(|_| 1.0 - FEEDBACK * FEEDBACK);
    sound.times(|_| -FEEDBACK).plus(&late)
}
