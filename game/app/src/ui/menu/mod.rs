//! The title, pause, death and end screens, and the pages under them. A mouse, the keyboard and a
//! gamepad all work them, and they change the game only by console commands.

mod coop;
mod dials;
mod look;
mod pages;
#[cfg(all(test, feature = "sample-tests"))]
mod tests;

use engine_core::console::join;
use game_sim::{SavedGame, Session};

use super::keys::{Keys, is_pad};
use crate::canvas::Canvas;
use crate::extensions::MenuPage;
use look::Pointing;
use pages::{NAMED, Row, RowAction};

pub use look::loading_screen;
pub use pages::{Page, save_label};

/// What the menu wants done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MenuAction {
    /// Runs console commands that take no time.
    Run(String),
    /// Starts console commands that take some.
    Queue(String),
    /// Loads the save of this name.
    Load(String),
    /// Starts the first map, at this difficulty.
    NewGame(u8),
    /// Starts the bundled map of this name.
    Start(String),
    DefaultKeys,
    Quit,
}

#[derive(Default)]
pub struct Menu {
    /// The pages that the game has added.
    pages: Vec<MenuPage>,
    /// The open pages with the chosen row of each, the innermost last.
    stack: Vec<(Page, usize)>,
    /// The command that the next key is for.
    rebinding: Option<String>,
    /// A click that has been taken as a key must not press a row as well.
    is_click_spent: bool,
    /// Whether the mouse went down on the chosen row's slider, and is still down.
    is_sliding: bool,
    /// The menu's scale. It is held while a slider is dragged, or the slider of `ui_scale` would run from the
    /// mouse.
    scale: f32,
    /// The first row that there is room to show.
    scroll: usize,
    saves: Vec<SavedGame>,
    joining: coop::Joining,
    /// Why the last thing chosen could not be done.
    pub error: Option<String>,
}

impl Menu {
    pub fn new(pages: Vec<MenuPage>) -> Self {
        Self { pages, ..Self::default() }
    }

    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn is_rebinding(&self) -> bool {
        self.rebinding.is_some()
    }

    /// The page that the others were opened from.
    pub fn root(&self) -> Option<Page> {
        self.stack.first().map(|(page, _)| *page)
    }

    /// The page that is showing.
    pub fn page(&self) -> Option<Page> {
        self.stack.last().map(|(page, _)| *page)
    }

    /// Keeps up the list of games on the local network, while the Join page is showing.
    pub fn look_for_games(&mut self, seconds: f32) {
        self.joining.look(self.page() == Some(Page::Join), seconds);
    }

    pub fn open(&mut self, page: Page, session: &Session) {
        self.close();
        self.stack.push((page, 0));
        self.list_saves(session);
    }

    pub fn open_named(&mut self, name: &str, session: &Session) -> Result<(), String> {
        let added =
            self.pages.iter().map(|page| (page.title.to_lowercase(), Page::Added(page.title)));
        let named = Vec::from_iter(
            NAMED.map(|(name, page)| (name.to_owned(), page)).into_iter().chain(added),
        );
        let unknown = || ai::unknown("page", name, named.iter().map(|(name, _)| name));
        let (_, page) = named.iter().find(|(known, _)| known == name).ok_or_else(unknown)?;
        self.open(*page, session);
        Ok(())
    }

    pub fn close(&mut self) {
        *self = Self::new(std::mem::take(&mut self.pages));
    }

    pub fn list_saves(&mut self, session: &Session) {
        self.saves = session.saved_games();
    }

    /// Goes back one page. There is no game to go back to behind the title, a death or the end.
    pub fn back(&mut self) {
        if self.rebinding.take().is_none() && self.joining.editing.take().is_none() {
            let is_inner = self.stack.len() > 1;
            self.stack.pop_if(|(page, _)| {
                is_inner || !matches!(page, Page::Title | Page::Death | Page::End)
            });
            self.error = None;
        }
    }

    /// Takes a key, by the name that `bind` has for it.
    pub fn press(&mut self, key: &str, keys: Keys) -> Option<MenuAction> {
        if let Some(command) = self.rebinding.take() {
            self.is_click_spent = key == "mouse1";
            return Some(MenuAction::Run(rebind_commands(keys.session, key, &command)));
        }
        if self.joining.editing.is_some() {
            self.joining
                .editing
                .take_if(|_| ["enter", "tab", "mouse1", "pad_a", "pad_b"].contains(&key));
            // Each field of a form leads to the next, and the last to its button.
            if let Some((Page::Join, chosen)) = self.stack.last_mut() {
                *chosen += usize::from(["enter", "tab", "pad_a"].contains(&key));
            }
            return None;
        }
        let rows = self.rows(keys);
        let chosen = &mut self.stack.last_mut()?.1;
        *chosen = (*chosen).min(rows.len() - 1);
        let turned = |row: &Row, steps| match row.action {
            RowAction::Turn(dial) => Some(MenuAction::Run(dial.turned(keys.session, steps))),
            _ => None,
        };
        match key {
            "uparrow" | "w" | "pad_up" => *chosen = (*chosen + rows.len() - 1) % rows.len(),
            "downarrow" | "s" | "pad_down" => *chosen = (*chosen + 1) % rows.len(),
            "mwheelup" => *chosen = chosen.saturating_sub(1),
            "mwheeldown" => *chosen = (*chosen + 1).min(rows.len() - 1),
            "leftarrow" | "a" | "pad_left" => return turned(&rows[*chosen], -1.0),
            "rightarrow" | "d" | "pad_right" => return turned(&rows[*chosen], 1.0),
            "enter" | "space" | "pad_a" => {
                let action = rows[*chosen].action.clone();
                return self.choose(action, keys.session);
            }
            "pad_b" | "backspace" | "mouse2" => self.back(),
            _ => {}
        }
        None
    }

    /// `pointer` is `None` while something else has the mouse.
    pub fn show(
        &mut self,
        canvas: &Canvas,
        pointer: Option<&egui::PointerState>,
        keys: Keys,
        logo: Option<&egui::TextureHandle>,
    ) -> Option<MenuAction> {
        self.scale = if self.is_sliding { self.scale } else { canvas.scale };
        let canvas = &Canvas { scale: self.scale, ..*canvas };
        if pointer.is_some() {
            canvas.painter.ctx().input(|input| self.joining.type_in(&input.events));
        }
        let rows = self.rows(keys);
        let &(page, _) = self.stack.last()?;
        let pointed = look::draw(
            self,
            canvas,
            page,
            &rows,
            keys.session,
            logo,
            pointer.and_then(|pointer| pointer.latest_pos()),
        );
        if self.is_rebinding() {
            return None;
        }
        let pointer = pointer?;
        let is_click = pointer.primary_pressed() && !std::mem::take(&mut self.is_click_spent);
        let chosen = &mut self.stack.last_mut()?.1;
        self.is_sliding &= pointer.primary_down();
        let Pointing { row, share } = pointed?;
        if let Some(row) = row
            && !self.is_sliding
            && (is_click || pointer.delta() != egui::Vec2::ZERO)
        {
            *chosen = row;
        }
        let action = rows.get(*chosen)?.action.clone();
        let is_click = is_click && row.is_some();
        match action {
            RowAction::Turn(dial) if dial.share(keys.session).is_some() => {
                self.is_sliding |= is_click && (-0.1..1.1).contains(&share);
                if self.is_sliding { dial.slid(share).map(MenuAction::Run) } else { None }
            }
            _ if is_click => self.choose(action, keys.session),
            _ => None,
        }
    }

    fn rows(&self, keys: Keys) -> Vec<Row> {
        self.stack.last().map_or(Vec::new(), |(page, _)| page.rows(self, keys))
    }

    fn choose(&mut self, action: RowAction, session: &Session) -> Option<MenuAction> {
        self.error = None;
        match action {
            RowAction::Open(Page::NewGame) => {
                self.stack.push((Page::NewGame, session.difficulty() as usize))
            }
            RowAction::Open(page) => self.stack.push((page, 0)),
            RowAction::Back => self.back(),
            RowAction::Perform(action) => return Some(action),
            RowAction::Turn(dial) => return Some(MenuAction::Run(dial.turned(session, 1.0))),
            RowAction::Edit(field) => self.joining.editing = Some(field),
            RowAction::Pick(address) => {
                self.joining.pick(address);
                self.stack.last_mut()?.1 = coop::CODE_ROW;
            }
            RowAction::Close => self.close(),
            RowAction::Nothing => {}
            RowAction::Rebind(command) => self.rebinding = Some(command),
        }
        None
    }
}

/// The commands that put `key` in place of the command's others on the same device.
fn rebind_commands(session: &Session, key: &str, command: &str) -> String {
    let old = session
        .keys_for(command)
        .filter(|bound| is_pad(bound) == is_pad(key))
        .map(|bound| (bound, ""));
    let bind = |(key, command)| join(&["bind", key, command].map(str::to_owned));
    Vec::from_iter(old.chain([(key, command)]).map(bind)).join("; ")
}
