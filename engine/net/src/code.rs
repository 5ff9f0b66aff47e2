//! The secret that admits a guest.

use std::fmt;

/// No two of these look alike.
const LETTERS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

/// A game's code. Case, spaces and dashes do not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    /// One of 60 bits, from the system's own random numbers.
    pub fn random() -> Self {
        let letters = renetcode::generate_random_bytes::<12>()
            .map(|byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()]));
        Self(Vec::from_iter(letters.chunks(4).map(String::from_iter)).join("-"))
    }

    /// `None` if there is nothing in it.
    pub fn new(text: &str) -> Option<Self> {
        Some(Self(text.to_owned())).filter(|code| !code.letters().is_empty())
    }

    pub(crate) fn key(&self) -> [u8; 32] {
        blake3::derive_key("Sightline co-op code", self.letters().as_bytes())
    }

    fn letters(&self) -> String {
        self.0.replace(['-', ' '], "").to_uppercase()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
