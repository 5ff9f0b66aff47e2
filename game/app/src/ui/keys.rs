//! Telling the player which key does something.

use game_sim::console::Session;

#[derive(Clone, Copy)]
pub struct Keys<'a> {
    pub session: &'a Session,
    /// Whether a gamepad was the last thing touched.
    pub uses_pad: bool,
}

pub fn is_pad(key: &str) -> bool {
    key.starts_with("pad_")
}

impl Keys<'_> {
    /// On the device in use, or else on any.
    fn one_for(self, command: &str) -> Option<String> {
        let keys = self.session.keys_for(command);
        keys.min_by_key(|it| is_pad(it) != self.uses_pad).map(spelt)
    }

    /// All of them on the device in use.
    pub fn all_for(self, command: &str) -> String {
        let keys = self.session.keys_for(command).filter(|it| is_pad(it) == self.uses_pad);
        Vec::from_iter(keys.map(spelt)).join(", ")
    }

    /// Puts a key in place of each `{COMMAND}` that has one.
    pub fn fill_in(self, text: &str) -> String {
        let fill = |piece: &str| {
            let (command, rest) = piece.split_once('}')?;
            Some(format!("[{}]{rest}", self.one_for(command)?))
        };
        let mut pieces = text.split('{');
        let first = pieces.next().map(str::to_owned);
        first.into_iter().chain(pieces.map(|it| fill(it).unwrap_or(format!("{{{it}")))).collect()
    }
}

fn spelt(key: &str) -> String {
    match key {
        "mouse1" => "LEFT CLICK".to_owned(),
        "mouse2" => "RIGHT CLICK".to_owned(),
        "mwheelup" => "WHEEL UP".to_owned(),
        "mwheeldown" => "WHEEL DOWN".to_owned(),
        _ => key.replace('_', " ").to_uppercase(),
    }
}
