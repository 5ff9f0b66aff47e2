//! Going between play, the menu and the loading screen.

use std::sync::mpsc::{Receiver, channel};

use engine_client::Graphics;
use engine_core::Problem;
use game_sim::{Destination, Failure, Line, Loading, Script, Verdict, World};

use super::{FOOTNOTE_LIFE, Game};
use crate::canvas::Canvas;
use crate::ui::{self, MenuAction, Page};
use crate::view::Scenery;

/// Ticks from losing until the death screen opens, so that a key that is being hammered chooses nothing.
const DEATH_SCREEN_DELAY: u32 = 40;

/// What the loading screen is waiting for.
pub struct LoadingScreen {
    loading: Loading,
    scenery: Receiver<Scenery>,
    then_title: bool,
}

impl Game {
    /// Puts up the loading screen, from the next frame until a map or a save is ready.
    pub fn load(&mut self, destination: Destination, then_title: bool) {
        self.destination = Some((destination, then_title));
    }

    fn begin_loading(&mut self, graphics: &Graphics) -> Result<(), Problem> {
        let asked = self.session.take_destination().map(|destination| (destination, false));
        let Some((destination, then_title)) = self.destination.take().or(asked) else {
            return Ok(());
        };
        let (sender, scenery) = channel();
        let (gpu, debris) = (graphics.gpu.clone(), self.view.extensions.debris);
        let cache = self.session.cache_dir().map(ToOwned::to_owned);
        let rehearse = move |world: &World| {
            drop(sender.send(Scenery::new(world, debris, cache.as_deref(), &gpu)))
        };
        let loading = self.session.begin_loading(destination, rehearse)?;
        self.loading_screen = Some(LoadingScreen { loading, scenery, then_title });
        Ok(())
    }

    /// Whether time stands still.
    pub fn is_stopped(&self) -> bool {
        let is_held = self.is_paused || self.menu.root().is_some_and(|page| page != Page::Death);
        self.loading_screen.is_some()
            || self.destination.is_some()
            || is_held && !self.session.is_shared()
    }

    /// Goes on with whatever the loading screen is up for, and says whether it still is.
    pub fn keep_loading(&mut self, graphics: &Graphics) -> Result<bool, Problem> {
        if let Err(problem) = self.begin_loading(graphics) {
            self.print_failure(problem);
        }
        let Some(mut loading_screen) = self.loading_screen.take() else { return Ok(false) };
        match loading_screen.loading.poll(&mut self.session) {
            Ok(false) => self.loading_screen = Some(loading_screen),
            Ok(true) => {
                if let Ok(scenery) = loading_screen.scenery.try_recv() {
                    self.view.take_up(scenery, &mut self.session);
                }
                // One tick starts the music.
                self.tick(graphics)?;
                if loading_screen.then_title {
                    self.menu.open(Page::Title, &self.session);
                }
            }
            Err(problem) if self.session.world().is_none() => return Err(problem),
            Err(problem) => self.print_failure(problem),
        }
        Ok(self.loading_screen.is_some())
    }

    /// Does what the menu asks.
    pub fn perform(&mut self, action: MenuAction) {
        let folder = self.session.content().folder.clone();
        let first_map = self.session.identity().first_map.clone();
        let is_fresh = |world: &World| {
            world.ticks() <= 1
                && *world.level().file.file == *folder.map(&first_map, &folder.maps())
        };
        match action {
            MenuAction::Run(line) => self.run_now(Script::from_text(&line)),
            MenuAction::Load(name) => self.load(Destination::Save(name), false),
            MenuAction::NewGame(difficulty) => {
                let is_loaded = self.session.world().is_some_and(is_fresh)
                    && self.session.difficulty() as u8 == difficulty;
                self.perform(MenuAction::Run(format!("difficulty {difficulty}")));
                self.perform(if is_loaded {
                    MenuAction::Run("restart".to_owned())
                } else {
                    MenuAction::Start(first_map.clone())
                });
            }
            MenuAction::Start(map) => self.load(Destination::Map(map, folder.maps()), false),
            MenuAction::DefaultKeys => {
                self.session.clear_keys();
                let script = Script::forgiving(&folder.asset("default.cfg"), &mut self.session);
                self.run_now(script);
            }
            MenuAction::Queue(line) => self.queue(Script::from_text(&line)),
            MenuAction::Quit => self.queue(Script::from_text("quit")),
        }
    }

    /// Runs commands at once. They must need no graphics.
    fn run_now(&mut self, script: Result<Script, Problem>) {
        let mut lines = Vec::new();
        self.session.work_in_background(false);
        let outcome = script
            .map_err(Failure::from)
            .and_then(|script| script.play(&mut self.session, |line| lines.push(line)));
        for line in lines {
            self.show_line(line);
        }
        if let Err(Failure::Unmet(problem) | Failure::BadInput(problem)) = outcome {
            self.print_failure(problem);
        }
        self.follow_game();
        let cvars = self.session.cvars();
        self.audio.set_volumes(cvars.volume, cvars.music_volume);
    }

    /// Closes the menu for a new game, and opens it at a death or the end.
    pub(super) fn follow_game(&mut self) {
        if self.game_number != self.session.games_begun() {
            self.game_number = self.session.games_begun();
            // A host is yet to read its code.
            if self.menu.page() != Some(Page::Coop) || self.session.code().is_none() {
                self.menu.close();
            }
            self.ticks_lost = 0;
        }
        if self.saves_made != self.session.saves_made() {
            self.saves_made = self.session.saves_made();
            self.menu.list_saves(&self.session);
            let name = ui::save_label(self.session.last_save().unwrap_or_default(), &self.session);
            let text = self.session.tr_with("Saved: {name}", &[("name", &name)]);
            self.footnote =
                self.is_played.then_some((Line { text, is_warning: false }, FOOTNOTE_LIFE));
        }
        let is_finished =
            self.session.world().is_some_and(|world| world.verdict() == Some(Verdict::Won));

        let cvars = self.session.cvars();
        // A replay may go on to a restart, and the inspector is for looking at how it ended.
        let is_watched = !cvars.hud || cvars.ai_inspect || self.session.is_replaying();
        if self.menu.is_open() || is_watched {
            return;
        }
        if is_finished {
            self.menu.open(Page::End, &self.session);
        } else if self.ticks_lost > DEATH_SCREEN_DELAY && !self.session.is_shared() {
            self.menu.open(Page::Death, &self.session);
        }
    }

    /// Draws the loading screen, and returns whether there is one.
    pub(super) fn draw_loading_screen(&mut self, graphics: &mut Graphics) -> bool {
        if let Some((step, share)) =
            self.loading_screen.as_ref().map(|screen| screen.loading.progress())
        {
            graphics.draw(None, |ui| {
                ui::loading_screen(
                    &Canvas::new(ui, None, &self.session),
                    &self.session,
                    self.skin.logo.as_ref(),
                    step,
                    share,
                )
            });
        }
        self.loading_screen.is_some()
    }
}
