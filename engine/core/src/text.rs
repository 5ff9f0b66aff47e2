//! Text as people really save it, and the words in it.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::Problem;

/// Reads a text file through [`decode`].
pub fn read(path: &Path) -> Result<String, Problem> {
    crate::files::read(path).map(|bytes| decode(&bytes))
}

/// Decodes text in any encoding, and turns every line ending into `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let mut encoding = encoding_rs::UTF_8;
    if str::from_utf8(bytes).is_err() {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        encoding = detector.guess(None, Utf8Detection::Deny);
    }
    // A byte-order mark overrides the guess.
    let (text, ..) = encoding.decode(bytes);
    // DOS editors end a file with Ctrl-Z, and some tools with NUL.
    text.trim_end_matches(['\0', '\x1a']).replace("\r\n", "\n").replace('\r', "\n")
}

/// Splits a name into words in lower case: `RightHand` and `right_hand2` both give `right` and `hand`.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut letters = name.chars().peekable();
    let mut last = ' ';
    while let Some(letter) = letters.next() {
        let starts_word = last.is_lowercase()
            || last.is_uppercase() && letters.peek().is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && starts_word || letter.is_numeric() && last.is_alphabetic() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
        last = letter;
    }
    spaced.to_lowercase().split_whitespace().map(str::to_owned).collect()
}

/// Parses a finite number.
pub fn number(word: &str) -> Result<f32, String> {
    let parsed = word.trim().parse::<f32>().ok().filter(|value| value.is_finite());
    parsed.ok_or_else(|| format!("expected a number, found {}", quote(word)))
}

/// Parses 0 or 1.
pub fn switch(word: &str) -> Result<bool, String> {
    match word {
        "0" | "1" => Ok(word == "1"),
        _ => Err(format!("expected 0 or 1, found {}", quote(word))),
    }
}

/// How many arguments a usage line allows. Its first word is the name; `[` marks an optional one.
pub fn arity(usage: &str) -> std::ops::RangeInclusive<usize> {
    let arguments = || usage.split(' ').skip(1);
    arguments().filter(|word| !word.starts_with('[')).count()..=arguments().count()
}

/// Whether `name` is `pattern`, or starts with what comes before a final `*` in it.
pub fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start))
}

/// Quotes a user's word for a message: escaped, and cut short if it is long.
pub fn quote(word: &str) -> String {
    const MAX_LETTERS: usize = 60;
    let mut shown: String = word.chars().take(MAX_LETTERS).collect();
    if shown.len() < word.len() {
        shown.push('…');
    }
    format!("{shown:?}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_alike() {
        let utf16: Vec<u8> =
            "\u{feff}café\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in
            ["café\nb".as_bytes(), "\u{feff}café\r\nb".as_bytes(), b"caf\xe9\rb\x1a", &utf16]
        {
            assert_eq!(decode(saved), "café\nb");
        }
    }
}
