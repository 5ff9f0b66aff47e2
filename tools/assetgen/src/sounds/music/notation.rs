//! Notes and rhythms, written as text.

/// Seconds in a bar of four beats at 120 a minute, as `assets/sound.ron` has it.
pub const BAR: f32 = 2.0;
/// A sixteenth.
pub const STEP: f32 = BAR / 16.0;

/// The frequency of a note such as `a4`, `bb2` or `c#5`.
fn hz(note: &str) -> f32 {
    const NAMES: [&str; 12] = ["c", "c#", "d", "eb", "e", "f", "f#", "g", "ab", "a", "bb", "b"];
    let (name, octave) = note.split_at(note.len() - 1);
    let semitone = NAMES.iter().position(|known| *known == name).expect("a note has a known name");
    let octave: f32 = octave.parse().expect("a note ends in its octave");
    440.0 * (octave - 4.0 + (semitone as f32 - 9.0) / 12.0).exp2()
}

/// The bass note of a chord, and the notes over it.
pub fn chord(notes: &str) -> (f32, Vec<f32>) {
    let mut notes: Vec<f32> = notes.split(' ').map(hz).collect();
    (notes.remove(0), notes)
}

/// The start, frequency and seconds of each note of a tune in eighths. `-` holds a note, `.` is a
/// rest, and `|` is a bar line.
pub fn tune(text: &str) -> Vec<(f32, f32, f32)> {
    let eighths: Vec<&str> = text.split_whitespace().filter(|word| *word != "|").collect();
    let note = |(index, name): (usize, &&str)| {
        let held = eighths[index + 1..].iter().take_while(|word| **word == "-").count();
        (index as f32 * 2.0 * STEP, hz(name), (held + 1) as f32 * 2.0 * STEP)
    };
    eighths.iter().enumerate().filter(|(_, word)| !["-", "."].contains(word)).map(note).collect()
}

/// The start and the digit of each stroke of a rhythm in sixteenths, in which `.` is a rest.
pub fn strokes(start: f32, rhythm: &str) -> impl Iterator<Item = (f32, usize)> {
    let steps = rhythm.chars().filter(|letter| *letter != ' ').enumerate();
    steps.filter_map(move |(step, letter)| {
        Some((start + step as f32 * STEP, letter.to_digit(10)? as usize))
    })
}

/// The same, with the digit as a force from 0 to 1.
pub fn beats(start: f32, rhythm: &str) -> impl Iterator<Item = (f32, f32)> {
    strokes(start, rhythm).map(|(start, digit)| (start, digit as f32 / 9.0))
}
