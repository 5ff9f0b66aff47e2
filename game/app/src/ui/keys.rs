//! Telling the player which key does something.

use std::collections::BTreeMap;

use game_sim::Session;

/// What a gamepad does with its left stick, which is not bound.
const MOVES: [&str; 4] = ["+forward", "+back", "+moveleft", "+moveright"];

/// What the player plays with.
#[derive(Default)]
pub struct Devices {
    /// Whether a gamepad was the last thing touched.
    pub uses_pad: bool,
    /// What is printed on the keyboard's keys, by their names.
    pub labels: BTreeMap<String, char>,
}

#[derive(Clone, Copy)]
pub struct Keys<'a> {
    pub session: &'a Session,
    pub devices: &'a Devices,
}

pub fn is_pad(key: &str) -> bool {
    key.starts_with("pad_")
}

impl Keys<'_> {
    /// The label of a key for a command: on the device in use, or else on any.
    fn one_for(self, command: &str) -> Option<String> {
        if self.devices.uses_pad && MOVES.contains(&command) {
            return Some(self.session.tr("Left stick").to_uppercase());
        }
        let keys = self.session.keys_for(command);
        keys.min_by_key(|key| is_pad(key) != self.devices.uses_pad).map(|key| self.label(key))
    }

    /// The labels of all the keys for a command on the device in use.
    pub fn all_for(self, command: &str) -> String {
        let keys =
            self.session.keys_for(command).filter(|key| is_pad(key) == self.devices.uses_pad);
        Vec::from_iter(keys.map(|key| self.label(key))).join(", ")
    }

    /// Translates a line, and then [fills it in](Self::fill_in).
    pub fn say(self, english: &str) -> String {
        self.fill_in(&self.session.tr(english))
    }

    /// Puts a key in place of each `{COMMAND}` that has one. The same key twice running is named once.
    pub fn fill_in(self, text: &str) -> String {
        let fill = |piece: &str| {
            let (command, rest) = piece.split_once('}')?;
            Some(format!("[{}]{rest}", self.one_for(command)?))
        };
        let mut pieces = text.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        let mut rest = pieces.map(|piece| fill(piece).unwrap_or(format!("{{{piece}"))).peekable();
        while let Some(piece) = rest.next() {
            let is_repeated =
                piece.ends_with("] ") && rest.peek().is_some_and(|next| next.starts_with(&piece));
            if !is_repeated {
                filled += &piece;
            }
        }
        filled
    }

    fn label(self, key: &str) -> String {
        let session = self.session;
        let words = match (key, self.devices.labels.get(key)) {
            // Its capital is two letters.
            (_, Some('ß')) => return "ß".to_owned(),
            (_, Some(label)) => label.to_string(),
            ("mouse1", _) => session.tr("Left click"),
            ("mouse2", _) => session.tr("Right click"),
            ("mwheelup", _) => session.tr("Wheel up"),
            ("mwheeldown", _) => session.tr("Wheel down"),
            _ => session.tr(&key.replace('_', " ")),
        };
        words.to_uppercase()
    }
}

#[cfg(all(test, feature = "sample-tests"))]
mod tests {
    use game_sim::Script;

    use super::*;

    #[test]
    fn a_lesson_names_the_controls_of_the_device_in_use() {
        let folder = tempfile::tempdir().unwrap();
        let mut session = crate::tests::session_in(folder.path());
        let defaults = Script::from_file(&session.content().folder.asset("default.cfg"));
        defaults.unwrap().play(&mut session, drop).unwrap();
        let session = &session;
        let lesson = "{+forward} {+moveleft} {+back} to move, {+jump} to jump, {unbound} {";
        let french = [("w".to_owned(), 'z'), ("a".to_owned(), 'q')].into();
        let all_devices = [
            Devices::default(),
            Devices { uses_pad: false, labels: french },
            Devices { uses_pad: true, ..Devices::default() },
        ];
        assert_eq!(
            all_devices.each_ref().map(|devices| Keys { session, devices }.fill_in(lesson)),
            [
                "[W] [A] [S] to move, [SPACE] to jump, {unbound} {",
                "[Z] [Q] [S] to move, [SPACE] to jump, {unbound} {",
                "[LEFT STICK] to move, [PAD A] to jump, {unbound} {"
            ]
        );
    }
}
