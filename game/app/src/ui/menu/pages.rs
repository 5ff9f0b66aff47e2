//! What each page of the menu offers.

use std::time::SystemTime;

use engine_core::console::join;
use game_sim::console::{SavedGame, Session};
use game_sim::{TICK_RATE, World};

use super::Wish;
use super::dials::{self, Dial};
use crate::ui::keys::Keys;

const SLOTS: [&str; 6] = ["slot 1", "slot 2", "slot 3", "slot 4", "slot 5", "slot 6"];

/// What can be rebound, with its command.
const ACTIONS: &[(&str, &str)] = &[
    ("Forward", "+forward"),
    ("Back", "+back"),
    ("Left", "+moveleft"),
    ("Right", "+moveright"),
    ("Jump", "+jump"),
    ("Crouch", "+duck"),
    ("Sprint", "+speed"),
    ("Fire", "+attack"),
    ("Aim", "+aim"),
    ("Reload", "+reload"),
    ("Grenade", "+grenade"),
    ("Strike", "+melee"),
    ("Revive", "+use"),
    ("Give an order", "order"),
    ("Pistol", "slot 1"),
    ("SMG", "slot 2"),
    ("Shotgun", "slot 3"),
    ("Rifle", "slot 4"),
    ("Next weapon", "invnext"),
    ("Last weapon", "invprev"),
    ("Holster", "holster"),
    ("Quick save", "save quick"),
    ("Quick load", "load quick"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Pause,
    Death,
    End,
    Save,
    Load,
    Settings,
    Game,
    Video,
    Audio,
    Controls,
    Keys,
}

/// Those that `menu` can open.
pub const NAMED: [(&str, Page); 9] = [
    ("title", Page::Title),
    ("pause", Page::Pause),
    ("save", Page::Save),
    ("load", Page::Load),
    ("game", Page::Game),
    ("video", Page::Video),
    ("audio", Page::Audio),
    ("controls", Page::Controls),
    ("keys", Page::Keys),
];

pub struct Row {
    pub label: String,
    /// Shown at its right.
    pub note: String,
    pub action: Action,
}

#[derive(Clone)]
pub enum Action {
    Open(Page),
    Back,
    Grant(Wish),
    Turn(&'static Dial),
    /// The next key is bound to this command.
    Rebind(&'static str),
}

impl Page {
    pub fn heading(self, session: &Session) -> String {
        let heading = match self {
            Self::Title => &session.identity().title,
            Self::Pause => "PAUSED",
            Self::Death => "YOU DIED",
            Self::End => "COMPLETE",
            Self::Save => "SAVE",
            Self::Load => "LOAD",
            Self::Settings => "SETTINGS",
            Self::Game => "GAME",
            Self::Video => "VIDEO",
            Self::Audio => "SOUND",
            Self::Controls => "CONTROLS",
            Self::Keys => "KEYS",
        };
        heading.to_uppercase()
    }

    /// Figures to show beside its rows.
    pub fn figures(self, world: &World) -> Vec<(&'static str, String)> {
        let score = world.score();
        let Some(ticks) = score.finished.filter(|_| self == Self::End) else { return Vec::new() };
        let seconds = ticks / u64::from(TICK_RATE);
        let accuracy = (100 * u64::from(score.hits)).checked_div(score.shots.into());
        vec![
            ("TIME", format!("{}:{:02}", seconds / 60, seconds % 60)),
            ("KILLS", score.kills.to_string()),
            ("ALARMS", score.alarms.to_string()),
            ("ACCURACY", accuracy.map_or("No shots".to_owned(), |it| format!("{it}%"))),
        ]
    }

    pub fn rows(self, session: &Session, saves: &[SavedGame], keys: Keys) -> Vec<Row> {
        let row =
            |label: &str, action| Row { label: label.to_owned(), note: String::new(), action };
        let open = |label, page| row(label, Action::Open(page));
        let begin = |label, line: &str| row(label, Action::Grant(Wish::Run(line.to_owned())));
        let load = |label: &str, save: &SavedGame| Row {
            note: age(save),
            ..row(label, Action::Grant(Wish::Load(save.name.clone())))
        };
        let turn = |dials: &'static [Dial]| {
            Vec::from_iter(
                dials
                    .iter()
                    .map(|it| Row { note: it.reading(session), ..row(it.label, Action::Turn(it)) }),
            )
        };
        let (settings, quit) =
            (open("Settings", Self::Settings), row("Quit", Action::Grant(Wish::Quit)));
        let (loads, title) = (
            (!saves.is_empty()).then(|| open("Load", Self::Load)),
            open("Title screen", Self::Title),
        );

        let mut rows = match self {
            Self::Title => {
                let start = saves.first().map(|it| load("Continue", it));
                let start =
                    start.into_iter().chain([row("New game", Action::Grant(Wish::NewGame))]);
                return start.chain(loads).chain([settings, quit]).collect();
            }
            Self::Pause => {
                let start = [row("Resume", Action::Back), open("Save", Self::Save)].into_iter();
                return start
                    .chain(loads)
                    .chain([settings, begin("Restart the level", "restart"), title, quit])
                    .collect();
            }
            Self::Death => {
                let last = saves.iter().find(|it| Some(it.name.as_str()) == session.last_save());
                let start = last
                    .map(|it| load("Try again", it))
                    .into_iter()
                    .chain([begin("Restart the level", "restart")]);
                return start.chain(loads).chain([settings, title, quit]).collect();
            }
            Self::End => return vec![begin("Play again", "restart"), title, quit],
            Self::Save => Vec::from_iter(SLOTS.map(|slot| Row {
                note: saves.iter().find(|it| it.name == slot).map_or("Empty".to_owned(), age),
                ..row(&capitalised(slot), Action::Grant(Wish::Run(command("save", slot))))
            })),
            Self::Load => saves.iter().map(|it| load(&capitalised(&it.name), it)).collect(),
            Self::Settings => vec![
                open("Game", Self::Game),
                open("Video", Self::Video),
                open("Sound", Self::Audio),
                open("Controls", Self::Controls),
                open("Keys", Self::Keys),
            ],
            Self::Game => turn(dials::GAME),
            Self::Video => turn(dials::VIDEO),
            Self::Audio => turn(dials::AUDIO),
            Self::Controls => turn(dials::CONTROLS),
            Self::Keys => {
                let bound = |&(label, command)| Row {
                    note: keys.all_for(command),
                    ..row(label, Action::Rebind(command))
                };
                let reset = row("Restore the defaults", Action::Grant(Wish::DefaultKeys));
                ACTIONS.iter().map(bound).chain([reset]).collect()
            }
        };
        rows.push(row("Back", Action::Back));
        rows
    }
}

/// A file may have any name, and it must stay one word.
fn command(verb: &str, name: &str) -> String {
    join(&[verb.to_owned(), name.to_owned()])
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn age(save: &SavedGame) -> String {
    match SystemTime::now().duration_since(save.written).unwrap_or_default().as_secs() / 60 {
        0 => "Just now".to_owned(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
