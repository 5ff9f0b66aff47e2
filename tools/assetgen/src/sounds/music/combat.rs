//! For a fight: a driving bass, then stabs over it, a break that builds, and the calm piece's tune
//! at the full.

use super::notation::{BAR, STEP, beats, chord, strokes, tune};
use super::{Sound, echoed, hall, instruments as play};

const CHORDS: [[&str; 4]; 4] = [
    ["d2 a3 d4 f4 a4", "d2 a3 d4 e4 a4", "bb1 bb3 d4 f4 bb4", "c2 g3 c4 e4 g4"],
    ["d2 a3 d4 f4 a4", "f2 a3 c4 f4 a4", "g1 bb3 d4 g4 bb4", "a1 a3 c#4 e4 a4"],
    ["bb1 f3 bb3 d4 f4", "g1 g3 bb3 d4 g4", "bb1 bb3 d4 f4 a4", "a1 a3 c#4 e4 a4"],
    ["d2 a3 d4 f4 a4", "bb1 bb3 d4 f4 bb4", "g1 bb3 d4 g4 bb4", "a1 a3 c#4 e4 a4"],
];

/// It comes in with the last part.
const TUNE: &str = "
    a4 - - d5 - - e5 - | f5 - - - - - e5 d5 | d5 - - f5 - - d5 - | bb4 - - - - - a4 - |
    bb4 - - d5 - - f5 - | a5 - - - - - g5 f5 | e5 - - f5 - - e5 - | c#5 - - - e5 - - -";

/// A bar of each instrument.
struct Groove {
    kick: &'static str,
    snare: &'static str,
    hat: &'static str,
    bass: &'static str,
    stab: &'static str,
    /// Which note of the chord is plucked.
    arpeggio: &'static str,
}

const DRIVE: Groove = Groove {
    kick: "9... ..7. ..8. ....",
    snare: ".... 9... .... 9...",
    hat: "6.4. 6.4. 6.4. 6.43",
    bass: "9.55 8.95 5.95 8.57",
    stab: "",
    arpeggio: "0..1 ..2. .0.. 3.2.",
};
const PUSH: Groove = Groove {
    kick: "9..6 ..8. ..8. ...5",
    snare: ".... 9..2 .2.. 9...",
    hat: "6383 6383 6383 6393",
    stab: "9..7 ..8. .... ....",
    arpeggio: "0120 1230 2130 2321",
    ..DRIVE
};
const BREAK: Groove = Groove {
    kick: "9... .... ...6 ....",
    snare: ".... .... 8... ....",
    hat: "..5. ..5. ..5. ..5.",
    bass: "7.3. 5.3. 6.3. 5.34",
    stab: "",
    arpeggio: "0.2. 1.3. 2.1. 3.2.",
};
const CLIMAX: Groove = Groove { kick: "9... 8... 9... 8..5", stab: "..7. ..7. ..7. ..7.", ..PUSH };
const GROOVES: [Groove; 4] = [DRIVE, PUSH, BREAK, CLIMAX];

/// The last bar of a part: which of three toms is struck.
const FILL: &str = ".... .... 2.21 1.00";
const TOMS: [f32; 3] = [87.3, 110.0, 146.8];

pub fn play(sound: &mut Sound) {
    for (index, notes) in CHORDS.as_flattened().iter().enumerate() {
        harmony(sound, 2.0 * BAR * index as f32, &GROOVES[index / 4], &chord(notes).1);
    }
    for (start, hz, seconds) in tune(TUNE) {
        let note = play::lead(hz, seconds, &mut sound.random);
        echoed(sound, 24.0 * BAR + start, 0.42, note);
    }
    sound.spread(20.0 * BAR, 0.3, |random| play::riser(4.0 * BAR, random));
    hall(sound, 0.35, 1.8);
    for (part, (groove, chords)) in GROOVES.iter().zip(CHORDS).enumerate() {
        rhythm(sound, 8.0 * BAR * part as f32, groove, chords);
    }
    sound.crush(1.2);
}

/// Its first part, with only the drums and the bass.
pub fn play_rhythm(sound: &mut Sound) {
    rhythm(sound, 0.0, &DRIVE, CHORDS[0]);
    sound.crush(1.2);
}

fn harmony(sound: &mut Sound, start: f32, groove: &Groove, notes: &[f32]) {
    // The chords breathe in after each beat.
    let pumping = |t: f32| 0.35 + 0.65 * (t % (4.0 * STEP) / (3.0 * STEP)).min(1.0);
    let pumping = |t: f32| pumping(t).min(0.35 + (4.0 * STEP - t % (4.0 * STEP)) * 40.0);
    for hz in notes {
        sound
            .spread(start, 0.15, |random| play::pad(*hz, 2.0 * BAR, 2000.0, random).times(pumping));
    }
    for bar in [start, start + BAR] {
        for (start, note) in strokes(bar, groove.arpeggio) {
            let level = 0.24 * sound.about(0.2);
            echoed(sound, start, level, play::pluck(2.0 * notes[note], 4500.0));
        }
        for (start, force) in beats(bar, groove.stab) {
            for hz in notes {
                sound.spread(start, 0.2 * force, |random| play::stab(*hz, random));
            }
        }
    }
}

/// Eight bars of drums and bass, from a crash to a fill.
fn rhythm(sound: &mut Sound, start: f32, groove: &Groove, chords: [&str; 4]) {
    sound.spread(start, 0.3, |random| play::cymbal(0.6, random));
    for index in 0..8 {
        let bar = start + index as f32 * BAR;
        let (root, _) = chord(chords[index / 2]);
        for (start, force) in beats(bar, groove.kick) {
            let kick = play::skin(52.0, 0.07, &mut sound.random);
            sound.put(start, 0.8 * force, kick);
        }
        for (start, force) in beats(bar, groove.snare) {
            let snare = play::snare(&mut sound.random);
            sound.put(start, 0.6 * force, snare);
        }
        for (start, force) in beats(bar, groove.hat) {
            sound.spread(start, 0.25 * force, |random| play::cymbal(0.035 * force, random));
        }
        for (start, force) in beats(bar, groove.bass) {
            // It jumps an octave at the end of every other bar.
            let octave = if index % 2 == 1 && start - bar >= 14.0 * STEP { 2.0 } else { 1.0 };
            let note = play::growl(root * octave, STEP, 2400.0 * force * force + 300.0);
            sound.put(start, 0.2 + 0.14 * force, note);
        }
    }
    for (start, tom) in strokes(start + 7.0 * BAR, FILL) {
        let tom = play::skin(TOMS[tom], 0.08, &mut sound.random);
        sound.put(start, 0.5, tom);
    }
}
