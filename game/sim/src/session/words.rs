//! Saying things in the player's language.

use super::Session;

impl Session {
    /// A line of English in the player's `language`, or as it is if that lacks it.
    pub fn tr(&self, english: &str) -> String {
        self.tr_with(english, &[])
    }

    /// Like [`tr`](Self::tr), for a line such as `Saved: {name}`, with the value of each name.
    pub fn tr_with(&self, english: &str, names: &[(&str, &str)]) -> String {
        self.content.languages.translate(&self.cvars.language, english, names)
    }
}
