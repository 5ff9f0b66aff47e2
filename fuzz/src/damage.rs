//! Changing a file by a word or two, so that it is often still well formed.

use std::collections::BTreeMap;

use fastrand::Rng;

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "-1",
    "2",
    "0.0001",
    "1e-40",
    "99",
    "255",
    "65536",
    "100000",
    "1000000",
    "4294967295",
    "18446744073709551615",
    "3e38",
    "inf",
    "NaN",
];
const JUNK: [&str; 10] = ["", "(", ")", "[", "{", "}", "\"", "\n", "é", "\0"];

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.-".contains(byte)
}

fn is_number(piece: &[u8]) -> bool {
    str::from_utf8(piece).is_ok_and(|it| it.parse::<f64>().is_ok())
}

/// Its words, and each byte between them.
fn pieces(file: &[u8]) -> Vec<&[u8]> {
    file.chunk_by(|a, b| is_in_word(a) && is_in_word(b)).collect()
}

/// Copies of `file` in which the first number after each distinct word is each of `values`, with that word.
pub fn extremes<'a>(file: &'a [u8], values: &'a [&str]) -> impl Iterator<Item = (String, Vec<u8>)> {
    let (pieces, mut firsts, mut key) = (pieces(file), BTreeMap::new(), &b""[..]);
    for (place, piece) in pieces.iter().enumerate().filter(|it| is_in_word(&it.1[0])) {
        if is_number(piece) {
            firsts.entry(key).or_insert(place);
        } else {
            key = piece;
        }
    }
    let cases =
        firsts.into_iter().flat_map(move |first| values.iter().map(move |value| (first, value)));
    cases.map(move |((key, place), value)| {
        let changed = [&pieces[..place], &[value.as_bytes()], &pieces[place + 1..]].concat();
        (format!("{} {value}", String::from_utf8_lossy(key)), changed.concat())
    })
}

/// A copy of `file` with from one to three changes.
pub fn damage(file: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut pieces = pieces(file);
    let words = (0..pieces.len()).filter(|it| is_in_word(&pieces[*it][0]));
    let (numbers, names): (Vec<_>, Vec<_>) = words.partition(|it| is_number(pieces[*it]));

    for _ in 0..random.usize(1..=3) {
        let (kind, anywhere) = (random.u8(..10), random.choice(0..pieces.len()));
        let (place, piece) = match kind {
            0..5 => (random.choice(&numbers).copied(), random.choice(NUMBERS).map(str::as_bytes)),
            5..7 => {
                (random.choice(&numbers).copied(), random.choice(&numbers).map(|it| pieces[*it]))
            }
            7..9 => (random.choice(&names).copied(), random.choice(&names).map(|it| pieces[*it])),
            _ => (anywhere, random.choice(JUNK).map(str::as_bytes)),
        };
        place.zip(piece).into_iter().for_each(|(place, piece)| pieces[place] = piece);
    }
    pieces.concat()
}
