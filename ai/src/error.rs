//! Mistakes in a data file or a controller, in words for whoever made them.

use std::fmt;

/// No stat, weight or time may be larger, which keeps their products finite.
const LARGEST: f32 = 1_000_000.0;
/// Pairs of letters that are compared in looking for a hint: enough for some 800 names.
const HINT_EFFORT: usize = 100_000;

/// A mistake. Prints as `subject:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The file or the NPC at fault; empty if it is only the caller's argument.
    pub subject: String,
    /// In that file, counted from 1.
    pub line: Option<u32>,
    /// What is wrong. For an unknown name it gives the nearest known one.
    pub cause: String,
}

impl Error {
    pub(crate) fn new(subject: &str, cause: impl fmt::Display) -> Self {
        Self { subject: subject.to_owned(), line: None, cause: cause.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.subject.as_str(), self.line) {
            ("", _) => write!(f, "{}", self.cause),
            (subject, None) => write!(f, "{subject}: {}", self.cause),
            (subject, Some(line)) => write!(f, "{subject}:{line}: {}", self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// The cause for a name that is not among `known`.
pub(crate) fn unknown(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = impl AsRef<str>>,
) -> String {
    let likeness = |it: &str| strsim::normalized_damerau_levenshtein(&name.to_lowercase(), it);
    let (mut known, mut effort) = (known.into_iter().peekable(), HINT_EFFORT);
    if known.peek().is_none() {
        return format!("unknown {kind} {name:?}; there are none");
    }
    let compared = known.take_while(|it| {
        effort = effort.saturating_sub((name.len() + 1) * (it.as_ref().len() + 1));
        effort > 0
    });
    let scored = compared.map(|it| (likeness(&it.as_ref().to_lowercase()), it));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, nearest)) => {
            format!("unknown {kind} {name:?}; did you mean {}?", nearest.as_ref())
        }
        None => format!("unknown {kind} {name:?}"),
    }
}

/// Refuses a number that is negative, huge or not a number.
pub(crate) fn amount(name: &str, value: f32) -> Result<f32, String> {
    let refusal = || format!("{name} must be a number from 0 to {LARGEST}, not {value}");
    (0.0..=LARGEST).contains(&value).then_some(value).ok_or_else(refusal)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_hint_is_looked_for_among_only_so_many_names() {
        let after = |others| {
            super::unknown(
                "side",
                "rebles",
                std::iter::repeat_n("xxxxxxxxxx", others).chain(["rebels"]),
            )
        };
        assert!(after(800).ends_with("mean rebels?") && after(5000).ends_with("mean xxxxxxxxxx?"));
    }
}
