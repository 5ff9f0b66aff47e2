//! The pages for hosting and joining.

use std::net::SocketAddr;
use std::time::Duration;

use engine_core::console::join;
use game_sim::Session;
use game_sim::engine_net::discovery::Finder;

use super::MenuAction;
use super::pages::{Page, Row, RowAction};

/// The most letters in a field.
const MAX_LENGTH: usize = 60;
/// Where the code is, on the Join page.
pub const CODE_ROW: usize = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Name,
    Address,
    Code,
}

/// What has been typed, and the games that have been found.
#[derive(Default)]
pub struct Joining {
    /// In the order of [`Field`].
    fields: [String; 3],
    pub editing: Option<Field>,
    finder: Option<Finder>,
    games: Vec<(SocketAddr, String)>,
}

impl Joining {
    pub fn look(&mut self, is_looking: bool, seconds: f32) {
        self.finder = if is_looking {
            self.finder.take().or_else(|| Finder::broadcasting().ok())
        } else {
            None
        };
        self.games = self
            .finder
            .as_mut()
            .map(|finder| finder.update(Duration::from_secs_f32(seconds)))
            .unwrap_or_default();
    }

    /// Chooses a game, and goes on to its code.
    pub fn pick(&mut self, address: SocketAddr) {
        self.fields[Field::Address as usize] = address.to_string();
        self.editing = Some(Field::Code);
    }

    pub fn type_in(&mut self, events: &[egui::Event]) {
        let Some(text) = self.editing.map(|field| &mut self.fields[field as usize]) else { return };
        for event in events {
            match event {
                egui::Event::Text(more) | egui::Event::Paste(more) => {
                    let room = MAX_LENGTH.saturating_sub(text.chars().count());
                    text.extend(
                        more.chars()
                            .filter(|letter| !letter.is_whitespace() && !letter.is_control())
                            .take(room),
                    );
                }
                egui::Event::Key { key: egui::Key::Backspace, pressed: true, .. } => _ = text.pop(),
                _ => {}
            }
        }
    }

    pub fn rows(&self, page: Page, session: &Session) -> Vec<Row> {
        let row = |label: &str, note: &str, action| Row {
            label: session.tr(label),
            note: note.to_owned(),
            action,
        };
        let [typed, address, code] = &self.fields;
        let name = if typed.is_empty() && self.editing != Some(Field::Name) {
            &session.cvars().player_name
        } else {
            typed
        };
        let field = |label, text: &str, field| {
            let cursor = if self.editing == Some(field) { "_" } else { "" };
            row(label, &format!("{text}{cursor}"), RowAction::Edit(field))
        };
        let command = |words: &[&str]| {
            let lines = [&["player_name", name], words]
                .map(|words| join(&Vec::from_iter(words.iter().map(|word| word.to_string()))));
            RowAction::Perform(MenuAction::Queue(lines.join("; ")))
        };
        match page {
            Page::Join if session.is_joining() => vec![
                row("Connecting", address, RowAction::Nothing),
                row("Cancel", "", command(&["disconnect"])),
            ],
            Page::Join => {
                let found = |(address, text): &(SocketAddr, String)| Row {
                    label: text.clone(),
                    note: address.ip().to_string(),
                    action: RowAction::Pick(*address),
                };
                let form = [
                    field("Address", address, Field::Address),
                    field("Code", code, Field::Code),
                    row("Join", "", command(&["connect", address, code])),
                ];
                form.into_iter().chain(self.games.iter().map(found)).collect()
            }
            _ if session.is_shared() => {
                let code =
                    session.code().map(|code| row("Code", &code.to_string(), RowAction::Nothing));
                let party = session.world().into_iter().flat_map(|world| world.party());
                let players = party.map(|name| Row {
                    label: name.clone(),
                    note: String::new(),
                    action: RowAction::Nothing,
                });
                let play = row("Play", "", RowAction::Close);
                code.into_iter()
                    .chain([play])
                    .chain(players)
                    .chain([row("Disconnect", "", command(&["disconnect"]))])
                    .collect()
            }
            _ => vec![
                row("Host", "", command(&["host"])),
                row("Join", "", RowAction::Open(Page::Join)),
                field("Name", name, Field::Name),
            ],
        }
    }
}
