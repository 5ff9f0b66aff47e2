//! Mistakes in a data file or a controller, in words for whoever made them.

use std::collections::BTreeSet;
use std::fmt;

/// No stat, weight or time may be larger, which keeps their products finite.
const MAX_AMOUNT: f32 = 1_000_000.0;
/// A message lists at most this many choices.
const MAX_CHOICES: usize = 64;
/// A message shows at most this many letters of a name.
const MAX_LETTERS: usize = 60;

/// A mistake. Prints as `subject:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The file or the NPC at fault; empty if it is only the caller's argument.
    pub subject: String,
    /// In that file, counted from 1.
    pub line: Option<u32>,
    /// What is wrong. For an unknown name it gives a near miss, or the choices.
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

/// The message for a `name` that is not among the `known` ones of its `kind`. It suggests one that
/// is a slip of the finger away, and otherwise lists them.
pub fn unknown(kind: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known = BTreeSet::from_iter(known.into_iter().map(|choice| choice.as_ref().to_owned()));
    let typos_allowed = match name.chars().count() {
        0..3 => 0,
        3..9 => 1,
        _ => 2,
    };
    let lower_case = name.to_lowercase();
    let near_miss = known
        .iter()
        .filter(|choice| choice.len().abs_diff(name.len()) <= typos_allowed)
        .map(|choice| (strsim::osa_distance(&lower_case, &choice.to_lowercase()), choice))
        .filter(|(typos, _)| *typos <= typos_allowed)
        .min();
    let listed = || Vec::from_iter(known.iter().take(MAX_CHOICES).map(String::as_str)).join(", ");
    let hint = match (near_miss, known.len().saturating_sub(MAX_CHOICES)) {
        (Some((_, choice)), _) => format!("did you mean {choice}?"),
        _ if known.is_empty() => "there are none".to_owned(),
        (None, 0) => format!("the choices are {}", listed()),
        (None, more) => format!("the choices are {} and {more} more", listed()),
    };
    let mut shown: String = name.chars().take(MAX_LETTERS).collect();
    if shown.len() < name.len() {
        shown.push('…');
    }
    format!("unknown {kind} {shown:?}; {hint}")
}

/// Refuses a number that is negative, huge or not a number.
pub fn amount(name: &str, value: f32) -> Result<f32, String> {
    if (0.0..=MAX_AMOUNT).contains(&value) {
        Ok(value)
    } else {
        Err(format!("{name} must be a number from 0 to {MAX_AMOUNT}, not {value}"))
    }
}

#[cfg(test)]
mod tests {
    use super::unknown;

    #[test]
    fn a_near_miss_is_suggested_and_anything_else_gets_the_choices() {
        let hint = |name| unknown("leaf", name, ["wander", "melee", "take_cover"]);
        assert_eq!(hint("Mlee"), "unknown leaf \"Mlee\"; did you mean melee?");
        assert!(hint("tkae_covre").ends_with("did you mean take_cover?"));
        assert!(hint("flee").ends_with("; the choices are melee, take_cover, wander"));
        assert!(
            unknown("tag", "x", (0..100).map(|number| number.to_string()))
                .ends_with(" and 36 more")
        );
    }
}
