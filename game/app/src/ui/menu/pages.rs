//! What each page of the menu offers.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::SystemTime;

use engine_core::console::join;
use game_sim::{SavedGame, Session};

use super::coop::Field;
use super::dials::{self, Dial};
use super::{Menu, MenuAction};
use crate::extensions::MenuItem;
use crate::ui::keys::Keys;

const SLOTS: [&str; 6] = ["slot 1", "slot 2", "slot 3", "slot 4", "slot 5", "slot 6"];

/// What can be rebound, with its command.
const ACTIONS: &[(&str, &str)] = &[
    ("Forward", "+forward"),
    ("Backward", "+back"),
    ("Left", "+moveleft"),
    ("Right", "+moveright"),
    ("Jump", "+jump"),
    ("Crouch", "+duck"),
    ("Sprint", "+speed"),
    ("Fire", "+attack"),
    ("Aim", "+aim"),
    ("Reload", "+reload"),
    ("Grenade", "+grenade"),
    ("Next grenade", "+nextgrenade"),
    ("Strike", "+melee"),
    ("Use", "+use"),
    ("Give an order", "order"),
];
/// The actions that are listed after the game's own buttons and its weapons.
const LAST_ACTIONS: &[(&str, &str)] = &[
    ("Next weapon", "invnext"),
    ("Last weapon", "invprev"),
    ("Holster", "holster"),
    ("Flashlight", "flashlight"),
    ("Ping", "ping"),
    ("Quick save", "save quick"),
    ("Quick load", "load quick"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Pause,
    Death,
    End,
    Coop,
    Join,
    NewGame,
    Levels,
    Save,
    Load,
    Settings,
    Game,
    Video,
    Audio,
    Controls,
    Keys,
    /// The game's own page with this title.
    Added(&'static str),
}

/// The pages that the `menu` command can open.
pub const NAMED: [(&str, Page); 12] = [
    ("title", Page::Title),
    ("pause", Page::Pause),
    ("coop", Page::Coop),
    ("new", Page::NewGame),
    ("levels", Page::Levels),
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
    pub action: RowAction,
}

#[derive(Clone)]
pub enum RowAction {
    Open(Page),
    Back,
    Perform(MenuAction),
    Turn(Dial),
    /// The next key is bound to this command.
    Rebind(String),
    /// What is typed next goes into this.
    Edit(Field),
    /// Chooses a game to join.
    Pick(SocketAddr),
    Close,
    Nothing,
}

impl Page {
    pub fn heading(self, session: &Session) -> String {
        let heading = match self {
            Self::Title => &session.identity().title,
            Self::Pause => "PAUSED",
            Self::Death if session.player().is_some_and(|player| player.hp > 0.0) => "FAILED",
            Self::Death => "YOU DIED",
            Self::Added(title) => title,
            Self::End => "COMPLETE",
            Self::Coop => "CO-OP",
            Self::Join => "JOIN",
            Self::NewGame => "NEW GAME",
            Self::Levels => "LEVELS",
            Self::Save => "SAVE",
            Self::Load => "LOAD",
            Self::Settings => "SETTINGS",
            Self::Game => "GAME",
            Self::Video => "VIDEO",
            Self::Audio => "SOUND",
            Self::Controls => "CONTROLS",
            Self::Keys => "KEYS",
        };
        session.tr(heading).to_uppercase()
    }

    pub fn rows(self, menu: &Menu, keys: Keys) -> Vec<Row> {
        let Menu { pages: added, saves, .. } = menu;
        let session = keys.session;
        let row =
            |label: &str, action| Row { label: session.tr(label), note: String::new(), action };
        let open = |label, page| row(label, RowAction::Open(page));
        let begin =
            |label, line: &str| row(label, RowAction::Perform(MenuAction::Run(line.to_owned())));
        let load = |label: String, save: &SavedGame| Row {
            label,
            note: age(save, session),
            action: RowAction::Perform(MenuAction::Load(save.name.clone())),
        };
        let dial = |dial: Dial| Row {
            note: dial.reading(session),
            ..row(dial.label, RowAction::Turn(dial))
        };
        let turn = |dials: &[Dial]| Vec::from_iter(dials.iter().copied().map(dial));
        let settings = open("Settings", Self::Settings);
        let quit = row("Quit", RowAction::Perform(MenuAction::Quit));
        let loads = (!saves.is_empty()).then(|| open("Load", Self::Load));
        let title = open("Title screen", Self::Title);

        let levels = |on_title: bool| {
            let listed = session
                .content()
                .interface
                .levels
                .iter()
                .filter(move |level| level.on_title == on_title);
            listed.map(move |level| {
                row(&level.title, RowAction::Perform(MenuAction::Start(level.map.clone())))
            })
        };

        let mut rows = match self {
            Self::Title => {
                let start = saves.first().map(|save| load(session.tr("Continue"), save));
                let start = start.into_iter().chain([open("New game", Self::NewGame)]);
                let has_levels = levels(false).next().is_some();
                return start
                    .chain(loads)
                    .chain(has_levels.then(|| open("Levels", Self::Levels)))
                    .chain(levels(true))
                    .chain([open("Co-op", Self::Coop), settings, quit])
                    .collect();
            }
            Self::Pause => {
                let added = added.iter().map(|page| open(page.title, Self::Added(page.title)));
                let start = [row("Resume", RowAction::Back)]
                    .into_iter()
                    .chain(added)
                    .chain([open("Save", Self::Save)]);
                return start
                    .chain(loads)
                    .chain([
                        settings,
                        begin("Restart the level", "restart"),
                        open("Co-op", Self::Coop),
                        title,
                        quit,
                    ])
                    .collect();
            }
            Self::Death => {
                let last =
                    saves.iter().find(|save| Some(save.name.as_str()) == session.last_save());
                let start = last
                    .map(|save| load(session.tr("Try again"), save))
                    .into_iter()
                    .chain([begin("Restart the level", "restart")]);
                return start.chain(loads).chain([settings, title, quit]).collect();
            }
            Self::End => return vec![begin("Play again", "restart"), title, quit],
            Self::Coop | Self::Join => menu.joining.rows(self, session),
            Self::NewGame => {
                let start = |(name, difficulty)| {
                    row(name, RowAction::Perform(MenuAction::NewGame(difficulty)))
                };
                dials::DIFFICULTIES.into_iter().zip(0..).map(start).collect()
            }
            Self::Levels => levels(false).collect(),
            Self::Save => Vec::from_iter(SLOTS.map(|slot| {
                Row {
                    note: saves
                        .iter()
                        .find(|save| save.name == slot)
                        .map_or(session.tr("Empty"), |save| age(save, session)),
                    label: save_label(slot, session),
                    action: RowAction::Perform(MenuAction::Run(command("save", slot))),
                }
            })),
            Self::Load => {
                saves.iter().map(|save| load(save_label(&save.name, session), save)).collect()
            }
            Self::Settings => vec![
                open("Game", Self::Game),
                open("Video", Self::Video),
                open("Sound", Self::Audio),
                open("Controls", Self::Controls),
                open("Keys", Self::Keys),
            ],
            Self::Game => {
                let has_languages = session.content().languages.codes().count() > 1;
                turn(dials::GAME)
                    .into_iter()
                    .chain(has_languages.then(|| dial(dials::LANGUAGE)))
                    .collect()
            }
            Self::Video => turn(dials::VIDEO),
            Self::Audio => turn(dials::AUDIO),
            Self::Controls => turn(dials::CONTROLS),
            Self::Keys => {
                let bound = |(label, command): (String, String)| Row {
                    note: keys.all_for(&command),
                    label,
                    action: RowAction::Rebind(command),
                };
                let reset =
                    row("Restore the defaults", RowAction::Perform(MenuAction::DefaultKeys));
                actions(session).into_iter().map(bound).chain([reset]).collect()
            }
            Self::Added(title) => {
                let page = added.iter().filter(|page| page.title == title);
                let rows = page.flat_map(|page| (page.items)(session)).map(|item| match item {
                    MenuItem::Command(label, line) => {
                        row(&label, RowAction::Perform(MenuAction::Run(line)))
                    }
                    MenuItem::Slider(label, variable, step) => {
                        dial(Dial::of(label, variable, step))
                    }
                });
                rows.collect()
            }
        };
        rows.push(row("Back", RowAction::Back));
        rows
    }
}

/// The label and the command of all that can be rebound.
fn actions(session: &Session) -> Vec<(String, String)> {
    let owned = |&(label, command): &(&str, &str)| (session.tr(label), command.to_owned());
    let mut actions = Vec::from_iter(ACTIONS.iter().map(owned));
    for button in session.registry().buttons().filter(|button| button.key.is_some()) {
        actions.push((
            capitalised(&session.tr(&button.name.replace('_', " "))),
            format!("+{}", button.name),
        ));
    }
    let mut slots = BTreeMap::<_, Vec<_>>::new();
    for (name, weapon) in &session.content().weapons {
        slots.entry(weapon.slot).or_default().push(session.tr(name));
    }
    for (slot, names) in slots {
        let label = session.tr_with(
            "Weapon {slot}: {names}",
            &[("slot", &slot.to_string()), ("names", &names.join(", "))],
        );
        actions.push((label, format!("slot {slot}")));
    }
    actions.extend(LAST_ACTIONS.iter().map(owned));
    actions
}

/// A file may have any name, and it must stay one word.
fn command(verb: &str, name: &str) -> String {
    join(&[verb.to_owned(), name.to_owned()])
}

pub fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// What a save is called on the screen.
pub fn save_label(name: &str, session: &Session) -> String {
    match name.strip_prefix("slot ") {
        Some(number) => session.tr_with("Slot {number}", &[("number", number)]),
        None => capitalised(&session.tr(name)),
    }
}

fn age(save: &SavedGame, session: &Session) -> String {
    let (line, count) =
        match SystemTime::now().duration_since(save.written).unwrap_or_default().as_secs() / 60 {
            0 => ("Just now", 0),
            minutes @ ..120 => ("{count} min ago", minutes),
            minutes @ ..2880 => ("{count} hours ago", minutes / 60),
            minutes => ("{count} days ago", minutes / 1440),
        };
    session.tr_with(line, &[("count", &count.to_string())])
}
