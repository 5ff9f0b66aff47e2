//! Going between play, the menu and the loading screen.

use std::path::Path;

use engine_client::Graphics;
use engine_core::Problem;
use game_sim::{Failure, Line, Loading, Script, Verdict};

use super::{FOOTNOTE_LIFE, Game};
use crate::canvas::Canvas;
use crate::ui::{self, Page, Wish};

/// Ticks from losing to its screen, in which a key that is being hammered chooses nothing.
const MOURNING: u32 = 40;

/// Why the loading screen is up.
pub struct Curtain {
    loading: Loading,
    then_title: bool,
}

impl Game {
    /// Puts up the loading screen until a map is ready.
    pub fn begin_loading(&mut self, map: &str, base: &Path, then_title: bool) {
        self.curtain = Some(Curtain { loading: self.session.begin_loading(map, base), then_title });
    }

    /// Whether time stands still.
    pub fn is_stopped(&self) -> bool {
        self.is_paused
            || self.curtain.is_some()
            || self.menu.root().is_some_and(|it| it != Page::Death)
    }

    /// Goes on with whatever the loading screen is up for, and says whether it still is.
    pub fn keep_loading(&mut self, graphics: &Graphics) -> Result<bool, Problem> {
        let Some(mut curtain) = self.curtain.take() else { return Ok(false) };
        match curtain.loading.poll(&mut self.session) {
            Ok(false) => self.curtain = Some(curtain),
            Ok(true) => {
                // One tick starts the music.
                self.tick(graphics)?;
                if curtain.then_title {
                    self.menu.open(Page::Title, &self.session);
                }
            }
            Err(problem) if self.session.world().is_none() => return Err(problem),
            Err(problem) => self.print_failure(problem),
        }
        Ok(self.curtain.is_some())
    }

    /// Does what the menu asks.
    pub fn grant(&mut self, wish: Wish) {
        let (folder, first_map) =
            (self.session.content().folder.clone(), self.session.identity().first_map.clone());
        let is_fresh = |world: &game_sim::World| {
            world.ticks() <= 1
                && *world.level().file.file == *folder.map(&first_map, &folder.maps())
        };
        match wish {
            Wish::Run(line) => self.run_now(Script::from_text(&line)),
            Wish::Load(name) => match self.session.begin_loading_game(&name) {
                Ok(loading) => self.curtain = Some(Curtain { loading, then_title: false }),
                Err(problem) => self.print_failure(problem),
            },
            Wish::NewGame if self.session.world().is_some_and(is_fresh) => {
                self.grant(Wish::Run("restart".to_owned()))
            }
            Wish::NewGame => self.begin_loading(&first_map, &folder.maps(), false),
            Wish::DefaultKeys => {
                self.session.clear_keys();
                let script = Script::forgiving(&folder.asset("default.cfg"), &mut self.session);
                self.run_now(script);
            }
            Wish::Quit => self.queue(Script::from_text("quit")),
        }
    }

    /// For commands that need no graphics.
    fn run_now(&mut self, script: Result<Script, Problem>) {
        let mut lines = Vec::new();
        let outcome = script
            .map_err(Failure::from)
            .and_then(|it| it.play(&mut self.session, |line| lines.push(line)));
        lines.into_iter().for_each(|it| self.show_line(it));
        if let Err(Failure::Unmet(problem) | Failure::BadInput(problem)) = outcome {
            self.print_failure(problem);
        }
        self.follow_game();
        let cvars = self.session.cvars();
        self.audio.set_volumes(cvars.volume, cvars.music_volume);
    }

    /// Closes the menu for a new game, and opens it at a death or the end.
    pub(super) fn follow_game(&mut self) {
        if std::mem::replace(&mut self.round, self.session.games_begun()) != self.round {
            self.menu.close();
            self.ticks_lost = 0;
        }
        if std::mem::replace(&mut self.saves_made, self.session.saves_made()) != self.saves_made {
            self.menu.list_saves(&self.session);
            let text = format!("Saved: {}", self.session.last_save().unwrap_or_default());
            self.footnote =
                Some((Line { text, is_warning: false }, FOOTNOTE_LIFE)).filter(|_| self.is_played);
        }
        let is_finished = self.session.world().is_some_and(|it| it.verdict() == Some(Verdict::Won));
        let page = [(is_finished, Page::End), (self.ticks_lost > MOURNING, Page::Death)]
            .into_iter()
            .find(|it| it.0);
        let cvars = self.session.cvars();
        // A replay may go on to a restart, and the inspector is for looking at how it ended.
        let is_watched = !cvars.hud || cvars.ai_inspect || self.session.is_replaying();
        if let Some((_, page)) = page.filter(|_| !self.menu.is_open() && !is_watched) {
            self.menu.open(page, &self.session);
        }
    }

    /// False if there is none.
    pub(super) fn draw_curtain(&mut self, graphics: &mut Graphics) -> bool {
        let ui_scale = self.session.cvars().ui_scale;
        if let Some((step, share)) = self.curtain.as_ref().map(|it| it.loading.progress()) {
            graphics.draw(None, |ui| {
                ui::loading_screen(&Canvas::new(ui, None, ui_scale), &self.session, step, share)
            });
        }
        self.curtain.is_some()
    }
}
