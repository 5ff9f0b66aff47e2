//! A session with its scripts, picture and sound: all that the window and `--offscreen` share.

use std::ops::ControlFlow;
use std::path::Path;

use engine_client::Graphics;
use engine_client::audio::Audio;
use engine_client::render::Layer;
use engine_core::Problem;
use game_sim::TICK_RATE;
use game_sim::console::{Failure, Line, Loading, Progress, Request, Script, Session};

use crate::ui::{self, Canvas, Console, Keys, Menu, Page, Wish};
use crate::view::View;

/// What a new game plays.
pub const FIRST_MAP: &str = "relay";
/// Ticks from the player's death to its screen, in which a key that is being hammered chooses nothing.
const MOURNING: u32 = 40;
/// Ticks that a footnote stays.
const FOOTNOTE_LIFE: u32 = 4 * TICK_RATE;
/// Seconds from the start of a map.
const HINT_DURATION: f32 = 20.0;
const HINT: &str = "The key left of 1 opens the console. Try ai_debug 1 there, to see what the robots are thinking.";

pub struct Game {
    pub session: Session,
    pub console: Console,
    pub menu: Menu,
    /// By the `pause` command.
    pub is_paused: bool,
    /// Whether a gamepad was the last thing touched.
    pub uses_pad: bool,
    /// Whether a person has taken over from the command line.
    pub is_played: bool,
    audio: Audio,
    view: View,
    scripts: Vec<(Script, OnFailure)>,
    curtain: Option<Curtain>,
    /// The game that the menu and these counts belong to.
    round: u64,
    ticks_dead: u32,
    saves_made: u64,
    /// With the ticks that it has left.
    footnote: Option<(Line, u32)>,
}

/// Why the loading screen is up.
enum Curtain {
    /// A map is on its way, and then the title screen if this is true.
    Map(Loading, bool),
    /// This command is to be run, once the screen has been drawn.
    Command(String, bool),
}

#[derive(Clone, Copy, PartialEq)]
enum OnFailure {
    Print,
    Exit,
}

impl Game {
    /// A failure in `script` ends the program.
    pub fn new(session: Session, audio: Audio, script: Option<Script>) -> Self {
        let scripts = script.map(|script| (script, OnFailure::Exit)).into_iter().collect();
        Self {
            session,
            console: Console::default(),
            menu: Menu::default(),
            is_paused: false,
            uses_pad: false,
            is_played: false,
            audio,
            view: View::default(),
            scripts,
            curtain: None,
            round: 0,
            ticks_dead: 0,
            saves_made: 0,
            footnote: None,
        }
    }

    /// Puts up the loading screen until a map is ready.
    pub fn begin_loading(&mut self, map: &str, base: &Path, then_title: bool) {
        self.curtain = Some(Curtain::Map(self.session.begin_loading(map, base), then_title));
    }

    /// Whether time stands still.
    pub fn is_stopped(&self) -> bool {
        self.is_paused
            || self.curtain.is_some()
            || self.menu.root().is_some_and(|it| it != Page::Death)
    }

    /// Goes on with whatever the loading screen is up for, and says whether it still is.
    pub fn keep_loading(&mut self, graphics: &Graphics) -> Result<bool, Problem> {
        match self.curtain.take() {
            Some(Curtain::Map(mut loading, then_title)) => match loading.poll(&mut self.session) {
                Ok(false) => self.curtain = Some(Curtain::Map(loading, then_title)),
                Ok(true) => {
                    // One tick starts the music.
                    self.tick(graphics)?;
                    if then_title {
                        self.menu.open(Page::Title, &self.session);
                    }
                }
                Err(problem) if self.session.world().is_none() => return Err(problem),
                Err(problem) => self.print_failure(problem),
            },
            Some(Curtain::Command(line, true)) => self.grant(Wish::Run(line)),
            other => self.curtain = other,
        }
        Ok(self.curtain.is_some())
    }

    /// Does what the menu asks.
    pub fn grant(&mut self, wish: Wish) {
        let folder = self.session.content().folder.clone();
        let is_fresh = |world: &game_sim::World| {
            world.ticks() <= 1
                && *world.level().file.file == *folder.map(FIRST_MAP, &folder.root().join("maps"))
        };
        match wish {
            Wish::Run(line) => self.run_now(Script::from_text(&line)),
            Wish::Begin(line) => self.curtain = Some(Curtain::Command(line, false)),
            Wish::NewGame if self.session.world().is_some_and(is_fresh) => {
                self.grant(Wish::Begin("restart".to_owned()))
            }
            Wish::NewGame => self.begin_loading(FIRST_MAP, &folder.root().join("maps"), false),
            Wish::DefaultKeys => self.run_now(Script::from_file(&folder.asset("default.cfg"))),
            Wish::Quit => self.queue(Script::from_text("quit")),
        }
    }

    /// For commands that need no graphics.
    pub fn run_now(&mut self, script: Result<Script, Problem>) {
        let mut lines = Vec::new();
        let outcome = script
            .map_err(Failure::from)
            .and_then(|it| it.play(&mut self.session, |line| lines.push(line)));
        lines.into_iter().for_each(|it| self.show_line(it));
        if let Err(Failure::Unmet(problem) | Failure::BadInput(problem)) = outcome {
            self.print_failure(problem);
        }
        self.menu.list_saves(&self.session);
        self.follow_game();
        let cvars = self.session.cvars();
        self.audio.set_volumes(cvars.volume, cvars.music_volume);
    }

    /// Closes the menu for a new game, and opens it at a death or the end.
    fn follow_game(&mut self) {
        if std::mem::replace(&mut self.round, self.session.games_begun()) != self.round {
            self.menu.close();
            self.ticks_dead = 0;
        }
        if std::mem::replace(&mut self.saves_made, self.session.saves_made()) != self.saves_made {
            let text = format!("Saved: {}", self.session.last_save().unwrap_or_default());
            self.footnote =
                Some((Line { text, is_warning: false }, FOOTNOTE_LIFE)).filter(|_| self.is_played);
        }
        let is_finished = self.session.world().is_some_and(|it| it.score().finished.is_some());
        let page = [(is_finished, Page::End), (self.ticks_dead > MOURNING, Page::Death)]
            .into_iter()
            .find(|it| it.0);
        if let Some((_, page)) = page.filter(|_| !self.menu.is_open() && self.session.cvars().hud) {
            self.menu.open(page, &self.session);
        }
    }

    /// Queues commands whose failure is only printed. They run before the start-up script goes on.
    pub fn queue(&mut self, script: Result<Script, Problem>) {
        let place = self.scripts.partition_point(|(_, on_failure)| *on_failure == OnFailure::Print);
        match script {
            Ok(script) => self.scripts.insert(place, (script, OnFailure::Print)),
            Err(problem) => self.print_failure(problem),
        }
    }

    /// Whether the start-up script is still running.
    pub fn is_scripted(&self) -> bool {
        self.scripts.iter().any(|(_, on_failure)| *on_failure == OnFailure::Exit)
    }

    /// Runs every script until it ends or needs a tick. `Break` means `quit`.
    pub fn run_scripts(&mut self, graphics: &mut Graphics) -> Result<ControlFlow<()>, Failure> {
        for (mut script, on_failure) in std::mem::take(&mut self.scripts) {
            let progress = self.run_script(&mut script, graphics);
            self.flush_output();
            match progress {
                Ok(Progress::NeedsTick) => self.scripts.push((script, on_failure)),
                Ok(Progress::Finished) => {}
                Ok(Progress::Asks(..)) => return Ok(ControlFlow::Break(())),
                Err(failure) if on_failure == OnFailure::Exit => return Err(failure),
                Err(Failure::Unmet(problem) | Failure::BadInput(problem)) => {
                    self.print_failure(problem)
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    pub fn tick(&mut self, graphics: &Graphics) -> Result<(), Problem> {
        self.prepare_view(graphics)?;
        let events = self.session.tick()?;
        self.ticks_dead += u32::from(self.session.player().is_some_and(|it| it.hp <= 0.0));
        self.footnote =
            self.footnote.take().and_then(|(line, left)| Some((line, left.checked_sub(1)?)));
        self.follow_game();
        self.view.after_tick(&self.session, &events, &mut self.audio);
        self.flush_output();
        self.audio.record(1.0 / f64::from(TICK_RATE))
    }

    /// Bakes an unbaked level in the background. Offscreen nothing does, so that pictures repeat.
    pub fn keep_baking(&mut self, graphics: &Graphics) {
        if self.curtain.is_none() {
            self.view.keep_baking(&mut self.session, &graphics.gpu);
        }
    }

    /// Draws the moment that is `blend` of the way from the tick before last to the last.
    pub fn draw(&mut self, graphics: &mut Graphics, blend: f32) -> Result<(), Problem> {
        let ui_scale = self.session.cvars().ui_scale;
        if let Some(curtain) = &mut self.curtain {
            let (step, share) = match curtain {
                Curtain::Map(loading, _) => loading.progress(),
                Curtain::Command(_, is_drawn) => {
                    *is_drawn = true;
                    ("Loading", 0.5)
                }
            };
            graphics
                .draw(None, |ui| ui::loading_screen(&Canvas::new(ui, None, ui_scale), step, share));
            return Ok(());
        }
        self.prepare_view(graphics)?;
        self.flush_output();
        let Some((mut frame, overlay)) =
            self.view.frame(&self.session, blend, self.menu.root() == Some(Page::Title))
        else {
            return Ok(());
        };
        frame.items.retain(|it| it.layer != Layer::Held || !self.menu.is_open());
        let keys = Keys { session: &self.session, uses_pad: self.uses_pad };
        let is_hinted = self.is_played && self.session.cvars().hint && self.session.cvars().hud;
        let (mut typed, mut wish) = (None, None);
        graphics.draw(Some(&frame), |ui| {
            let (canvas, pointer) =
                (Canvas::new(ui, Some(frame.camera), ui_scale), ui.input(|it| it.pointer.clone()));
            if self.menu.is_open() {
                wish = wish.take().or(self.menu.show(
                    &canvas,
                    Some(&pointer).filter(|_| !self.console.is_open),
                    keys,
                ));
            } else {
                ui::draw_overlay(&canvas, &overlay, keys);
                match &self.footnote {
                    _ if self.is_paused => ui::footnote(&canvas, "Paused", false),
                    Some((line, _)) if self.session.cvars().hud => {
                        ui::footnote(&canvas, &line.text, line.is_warning)
                    }
                    _ if is_hinted && frame.time < HINT_DURATION => {
                        ui::footnote(&canvas, HINT, false)
                    }
                    _ => {}
                }
            }
            typed = typed.take().or(self.console.show(ui, self.session.content()));
        });
        wish.into_iter().for_each(|it| self.grant(it));
        if let Some(line) = typed {
            self.session.print(format!("> {line}"));
            self.queue(Script::from_text(&line));
        }
        Ok(())
    }

    /// Carries out every request but `Quit`, which it returns.
    fn run_script(
        &mut self,
        script: &mut Script,
        graphics: &mut Graphics,
    ) -> Result<Progress, Failure> {
        loop {
            let progress = script.advance(&mut self.session);
            self.follow_game();
            match progress? {
                Progress::Asks(Request::Screenshot(path), origin) => {
                    self.draw(graphics, 1.0)?;
                    graphics.save_picture(&path).map_err(|problem| origin.problem(problem))?;
                }
                Progress::Asks(Request::ToggleConsole, _) => self.console.toggle(),
                Progress::Asks(Request::Pause, _) => self.is_paused ^= true,
                Progress::Asks(Request::Menu(page), origin) => {
                    self.session.ensure_world()?;
                    self.follow_game();
                    let opened =
                        self.menu.open_named(page.as_deref().unwrap_or("pause"), &self.session);
                    opened.map_err(|cause| origin.problem(cause))?;
                }
                other => return Ok(other),
            }
        }
    }

    /// A broken asset ends the program at the start or in a script, but never in the middle of play.
    fn prepare_view(&mut self, graphics: &Graphics) -> Result<(), Problem> {
        match self.view.prepare(&mut self.session, &graphics.gpu) {
            Err(problem) if self.is_played => self.print_failure(problem),
            other => other?,
        }
        Ok(())
    }

    fn print_failure(&mut self, problem: Problem) {
        let text =
            if Script::is_typed(&problem.origin) { problem.cause } else { problem.to_string() };
        self.menu.complaint = Some(text.clone());
        if !self.console.is_open && !self.menu.is_open() {
            self.footnote = Some((Line { text: text.clone(), is_warning: true }, FOOTNOTE_LIFE));
        }
        self.session.warn(text);
        self.flush_output();
    }

    pub fn flush_output(&mut self) {
        self.session.take_output().into_iter().for_each(|it| self.show_line(it));
    }

    fn show_line(&mut self, line: Line) {
        line.print();
        self.console.add(line);
    }
}
