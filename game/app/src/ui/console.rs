//! The console's panel: output, a line to type in, history and completion.

use std::collections::VecDeque;

use egui::text::{CCursor, CCursorRange};
use egui::{Color32, Event, Key, RichText, ScrollArea, TextEdit, TextStyle, Ui, UiBuilder};
use game_sim::{Line, Session, complete};

use crate::ui::tool_colours::{DANGER, WHITE};

/// The keys that the console acts on, rather than its text field.
const OWN_KEYS: [Key; 4] = [Key::Enter, Key::Tab, Key::ArrowUp, Key::ArrowDown];
const MAX_LINES: usize = 500;
/// The share of the screen's height that it covers.
const HEIGHT: f32 = 0.45;
const BACKGROUND: Color32 = Color32::from_rgba_premultiplied(12, 14, 18, 235);

#[derive(Default)]
pub struct Console {
    pub is_open: bool,
    lines: VecDeque<Line>,
    typed: String,
    history: Vec<String>,
    /// How many entries back the line being shown is; 0 for a new one.
    recalled: usize,
    /// Input that came after Enter, Tab or an arrow in one frame, and waits for the next.
    backlog: Vec<Event>,
    /// It has been closed, but may not yet have seen all that was typed before that.
    is_closing: bool,
}

impl Console {
    pub fn toggle(&mut self) {
        self.is_closing = self.is_open;
        self.is_open = !self.is_open;
    }

    pub fn add(&mut self, line: Line) {
        self.lines.push_back(line);
        if self.lines.len() > MAX_LINES {
            self.lines.pop_front();
        }
    }

    /// The latest lines that have been printed.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| line.text.as_str())
    }

    /// Returns a line when Enter is pressed.
    pub fn show(&mut self, ui: &mut Ui, session: &Session) -> Option<String> {
        if !self.is_open {
            if !std::mem::take(&mut self.is_closing) && self.backlog.is_empty() {
                return None;
            }
            ui.set_opacity(0.0);
        }
        let panel = ui.max_rect().with_max_y(ui.max_rect().height() * HEIGHT);
        ui.painter().rect_filled(panel, 0.0, BACKGROUND);
        let inside = panel.shrink(8.0_f32.min(panel.size().min_elem() / 2.0));
        let (output, prompt) =
            inside.split_top_bottom_at_y((inside.bottom() - 20.0).max(inside.top()));
        ui.scope_builder(UiBuilder::new().max_rect(output), |ui| self.show_output(ui));
        ui.scope_builder(UiBuilder::new().max_rect(prompt), |ui| self.show_prompt(ui, session))
            .inner
    }

    fn show_output(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).animated(false).show(
            ui,
            |ui| {
                for line in &self.lines {
                    ui.label(RichText::new(&line.text).monospace().color(if line.is_warning {
                        DANGER
                    } else {
                        WHITE
                    }));
                }
            },
        );
    }

    fn show_prompt(&mut self, ui: &mut Ui, session: &Session) -> Option<String> {
        let key = ui.input_mut(|input| self.take_up_to_key(&mut input.events));
        let id = egui::Id::unique("console prompt");
        // Focus is taken first, so that keys typed in the frame that it opens are not lost.
        ui.memory_mut(|memory| memory.request_focus(id));
        let editor = TextEdit::singleline(&mut self.typed)
            .id(id)
            .font(TextStyle::Monospace)
            .lock_focus(true);
        let mut state = editor
            .hint_text("help, find TEXT, or Tab to complete")
            .desired_width(f32::INFINITY)
            .show(ui)
            .state;

        match key? {
            Key::Enter => return self.submit(),
            Key::Tab => self.complete(session),
            arrow => self.recall(arrow == Key::ArrowUp),
        }
        let end = CCursor::new(self.typed.chars().count());
        state.cursor.set_char_range(Some(CCursorRange::one(end)));
        state.store(ui.ctx(), id);
        None
    }

    /// Leaves in `events` what comes before the first of `OWN_KEYS`, and returns that key, so that
    /// a slow frame does not run two lines together.
    fn take_up_to_key(&mut self, events: &mut Vec<Event>) -> Option<Key> {
        events.splice(..0, self.backlog.drain(..));
        let (index, key) = events.iter().enumerate().find_map(|(index, event)| match event {
            Event::Key { key, pressed: true, .. } if OWN_KEYS.contains(key) => Some((index, *key)),
            _ => None,
        })?;
        self.backlog = events.drain(index..).skip(1).collect();
        Some(key)
    }

    fn submit(&mut self) -> Option<String> {
        let line = std::mem::take(&mut self.typed);
        if line.trim().is_empty() {
            return None;
        }
        self.history.retain(|earlier| *earlier != line);
        self.history.push(line.clone());
        self.recalled = 0;
        Some(line)
    }

    fn recall(&mut self, older: bool) {
        self.recalled = if older {
            (self.recalled + 1).min(self.history.len())
        } else {
            self.recalled.saturating_sub(1)
        };
        self.typed =
            self.history.get(self.history.len() - self.recalled).cloned().unwrap_or_default();
    }

    /// Types as much as all the candidates share, and lists them if there are several.
    fn complete(&mut self, session: &Session) {
        match &complete(&self.typed, session)[..] {
            [] => {}
            [only] => self.typed = format!("{only} "),
            all @ [first, .., last] => {
                self.typed = first
                    .chars()
                    .zip(last.chars())
                    .take_while(|(a, b)| a == b)
                    .map(|(shared, _)| shared)
                    .collect();
                let words: Vec<&str> =
                    all.iter().filter_map(|line| line.rsplit([' ', ';']).next()).collect();
                self.add(Line { text: words.join("  "), is_warning: false });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(feature = "sample-tests")]
    #[test]
    fn tab_types_what_the_candidates_share() {
        let folder = tempfile::tempdir().unwrap();
        let session = crate::tests::session_in(folder.path());
        let after_tab = |typed: &str| {
            let mut console = Console { typed: typed.to_owned(), ..Console::default() };
            console.complete(&session);
            console.typed
        };
        assert_eq!(after_tab("god 1; ai_deb"), "god 1; ai_debug");
        assert_eq!(after_tab("spawn npc_g"), "spawn npc_grunt ");
        assert_eq!(after_tab("zzz"), "zzz");
    }

    #[test]
    fn history_goes_back_to_the_oldest_line_and_forward_to_an_empty_one() {
        let mut console = Console::default();
        for line in ["one", "two"] {
            console.typed = line.to_owned();
            console.submit();
        }
        let shown = [true, true, true, false, false].map(|older| {
            console.recall(older);
            console.typed.clone()
        });
        assert_eq!(shown, ["two", "one", "one", "two", ""]);
    }
}
