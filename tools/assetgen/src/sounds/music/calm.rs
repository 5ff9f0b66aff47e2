//! For creeping about: chords and a slow arpeggio, then a pulse and a tune, which rises and rests.

use super::notation::{BAR, beats, chord, strokes, tune};
use super::{Sound, echoed, hall, instruments as play};

const CHORDS: [[&str; 4]; 4] = [
    ["d2 f3 a3 c4 e4", "bb1 f3 a3 d4 f4", "f2 g3 a3 c4 f4", "c2 g3 c4 d4 e4"],
    ["d2 f3 a3 d4 e4", "bb1 f3 a3 d4 f4", "g1 f3 bb3 d4 a4", "a1 e3 a3 d4 e4"],
    ["bb1 f3 a3 d4 f4", "c2 g3 c4 e4 g4", "d2 a3 d4 f4 a4", "a1 a3 c4 f4 a4"],
    ["g1 g3 bb3 d4 f4", "bb1 f3 a3 d4 f4", "a1 e3 a3 d4 e4", "a1 e3 a3 c#4 e4"],
];

/// It comes in with the second part.
const TUNE: &str = "
    a4 - - - d5 - e5 - | f5 - - - - - e5 d5 | d5 - - - - - a4 - | - - - - . . . . |
    bb4 - - - d5 - f5 - | a5 - - - - - g5 f5 | e5 - - - - - d5 - | e5 - - - . . . . |
    f5 - - - a5 - bb5 - | a5 - - - - - f5 - | g5 - - - - - e5 - | c5 - - - d5 - e5 - |
    f5 - - - - - e5 d5 | a5 - - - - - g5 f5 | f5 - - - - - c5 - | - - - - . . . . |
    d5 - - - - - bb4 - | - - - - . . . . | d5 - - - - - a4 - | - - - - . . . . |
    e5 - - - - - d5 - | - - - - . . . . | c#5 - - - - - - - | . . . . . . . .";

/// For each part, two bars of which note of the chord is plucked.
const ARPEGGIOS: [&str; 4] = [
    "0..2 ..3. .... 1... 0..2 ..3. .... ....",
    "0..2 ..1. 3..2 ..1. 0..2 ..1. 3... 2...",
    "0.2. 1.3. 2.1. 3.2. 0.2. 1.3. 2.3. 1.2.",
    "0..2 ..3. .... 1... 0..2 ..1. .... ....",
];
const KICKS: [&str; 4] = ["", "7... .... .... ....", "8... .... ..5. ....", "6... .... .... ...."];
const HATS: [&str; 4] = ["", "..4. ..6. ..4. ..62", "3.62 3.82 3.62 3.84", "..3. .... ..3. ...."];
/// For each part, how far the filters open, in Hz.
const BRIGHTNESS: [f32; 4] = [750.0, 1000.0, 1500.0, 850.0];

pub fn play(sound: &mut Sound) {
    let chords = || CHORDS.as_flattened().iter().enumerate();
    let chords =
        || chords().map(|(index, name)| (index / 4, 2.0 * BAR * index as f32, chord(name)));
    for (part, start, (_, notes)) in chords() {
        for hz in &notes {
            sound.spread(start, 0.16, |random| play::pad(*hz, 2.0 * BAR, BRIGHTNESS[part], random));
        }
        for (start, note) in strokes(start, ARPEGGIOS[part]) {
            let level = 0.24 * sound.about(0.2);
            echoed(sound, start, level, play::pluck(2.0 * notes[note], 2.2 * BRIGHTNESS[part]));
        }
    }
    for (start, hz, seconds) in tune(TUNE) {
        echoed(sound, 8.0 * BAR + start, 0.19, play::keys(hz, seconds));
    }
    hall(sound, 0.5, 3.2);

    for (part, start, (bass, _)) in chords() {
        for (bar, level, bars) in [(0.0, 0.19, 1.375), (1.375, 0.13, 0.625)] {
            sound.put(start + bar * BAR, level, play::sub_bass(bass, bars * BAR));
        }
        for bar in [start, start + BAR] {
            for (start, force) in beats(bar, KICKS[part]) {
                let kick = play::skin(50.0, 0.09, &mut sound.random);
                sound.put(start, 0.45 * force, kick.between([30.0, 700.0]));
            }
            for (start, force) in beats(bar, HATS[part]) {
                sound.spread(start, 0.11 * force, |random| play::cymbal(0.02, random));
            }
        }
    }
}
