//! Text as people really save it, and help with what they mistype.

use std::fs::File;
use std::path::Path;

use crate::{Origin, Problem};

/// Makes or empties a file, and any folders above it, naming it in any error.
pub fn create(path: &Path) -> Result<File, Problem> {
    let folders = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folders
        .and_then(|()| File::create(path))
        .map_err(|error| Origin::file(path).problem(format!("cannot write: {error}")))
}

/// Has `write` fill a draft, which then takes the file's place. After a failure the old file is whole.
pub fn replace(
    path: &Path,
    write: impl FnOnce(File) -> std::io::Result<File>,
) -> Result<(), Problem> {
    let draft = path.with_extension(format!("{}.part", std::process::id()));
    let written = write(create(&draft)?).and_then(|file| file.sync_all());
    written.and_then(|()| std::fs::rename(&draft, path)).map_err(|error| {
        let _ = std::fs::remove_file(&draft);
        Origin::file(path).problem(format!("cannot write: {error}"))
    })
}

/// Reads a text file through [`decode`].
pub fn read(path: &Path) -> Result<String, Problem> {
    crate::files::read(path).map(|bytes| decode(&bytes))
}

/// Decodes UTF-8, UTF-16 with a byte-order mark, or Latin-1, and turns every line ending into `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => text.to_owned(),
            Err(_) => rest.iter().copied().map(char::from).collect(),
        },
    };
    // DOS editors end a file with Ctrl-Z, and some tools with NUL.
    text.trim_end_matches(['\0', '\x1a']).replace("\r\n", "\n").replace('\r', "\n")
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
    arguments().filter(|it| !it.starts_with('[')).count()..=arguments().count()
}

/// Whether `name` is `pattern`, or starts with what comes before a final `*` in it.
pub fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start))
}

/// Quotes a user's word for a message: escaped, and cut short if it is long.
pub fn quote(word: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown: String = word.chars().take(LONGEST).collect();
    if shown.len() < word.len() {
        shown.push('…');
    }
    format!("{shown:?}")
}

/// The message for a name that is not among `known`, with the nearest one if any is close.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    // Comparing takes time in proportion to both lengths. This is enough for some 2,000 names.
    let mut effort: usize = 250_000;
    let nearest = known
        .into_iter()
        .take_while(|candidate| {
            effort = effort.saturating_sub((name.len() + 1) * (candidate.len() + 1));
            effort > 0
        })
        .map(|candidate| (strsim::normalized_damerau_levenshtein(name, candidate), candidate))
        .filter(|(likeness, _)| *likeness >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let hint = nearest.map(|(_, candidate)| format!("; did you mean {candidate}?"));
    format!("unknown {kind} {}{}", quote(name), hint.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_alike() {
        let utf16: Vec<u8> = "\u{feff}é\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in ["é\nb".as_bytes(), "\u{feff}é\r\nb".as_bytes(), b"\xe9\rb\x1a", &utf16] {
            assert_eq!(decode(saved), "é\nb");
        }
    }

    #[test]
    fn a_hint_is_looked_for_among_only_so_many_names() {
        let after = |others| {
            unknown(
                "cvar",
                "ai_debgu",
                std::iter::repeat_n("xxxxxxxxxx", others).chain(["ai_debug"]),
            )
        };
        assert!(after(2000).ends_with("mean ai_debug?") && !after(5000).contains("mean"));
    }

    #[test]
    fn only_a_close_name_is_suggested() {
        assert!(unknown("cvar", "ai_debgu", ["god", "ai_debug"]).ends_with("mean ai_debug?"));
        assert_eq!(unknown("cvar", "xyzzy", ["god", "ai_debug"]), "unknown cvar \"xyzzy\"");
    }
}
