//! A session with its scripts, picture and sound: all that the window and `--offscreen` share.

mod crash;
mod hot_reload;
mod screens;
mod timings;

use std::ops::ControlFlow;
use std::time::Instant;

use engine_client::Graphics;
use engine_client::audio::Audio;
use engine_client::render::Layer;
use engine_core::Problem;
use game_sim::{
    Destination, Failure, Line, Progress, Request, Script, Session, TICK_RATE, Verdict, World,
};

use crate::canvas::Canvas;
use crate::extensions::Extensions;
use crate::ui::{self, Console, Devices, Inspector, Keys, Menu, MenuAction, Page, Skin};
use crate::view::View;
use screens::LoadingScreen;

pub use crash::{last_panic, listen_for_panics};

/// Ticks that a footnote stays.
const FOOTNOTE_LIFE: u32 = 4 * TICK_RATE;
/// Ticks into a game that a notice stays.
const NOTICE_LIFE: u64 = 6 * TICK_RATE as u64;
/// Seconds from the start of a map.
const HINT_DURATION: f32 = 20.0;
const HINT: &str =
    "The key left of 1 opens the console. Try ai_debug 1 there, to see what the NPCs are thinking.";

pub struct Game {
    pub session: Session,
    pub console: Console,
    pub menu: Menu,
    pub inspector: Inspector,
    /// Whether the right button is held, to look around while the inspector has the mouse.
    pub is_looking: bool,
    /// Whether the `pause` command has stopped time.
    pub is_paused: bool,
    pub devices: Devices,
    /// Whether a person has taken over from the command line.
    pub is_played: bool,
    audio: Audio,
    pub view: View,
    skin: Skin,
    timings: timings::Timings,
    hot_reload: hot_reload::HotReload,
    pub scripts: Vec<(Script, OnFailure)>,
    /// What is to be loaded, and whether the title screen is to follow.
    destination: Option<(Destination, bool)>,
    loading_screen: Option<LoadingScreen>,
    /// The game that the menu and these counts belong to.
    game_number: u64,
    ticks_lost: u32,
    saves_made: u64,
    /// The line at the foot of the screen, with the ticks that it has left.
    footnote: Option<(Line, u32)>,
    /// A warning about the machine, which is shown until the game has been played for a while.
    notice: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum OnFailure {
    Print,
    Exit,
}

impl Game {
    /// A failure in `script` ends the program.
    pub fn new(
        session: Session,
        audio: Audio,
        script: Option<Script>,
        extensions: Extensions,
    ) -> Self {
        let scripts = script.map(|script| (script, OnFailure::Exit)).into_iter().collect();
        Self {
            session,
            console: Console::default(),
            menu: Menu::new(extensions.pages.clone()),
            inspector: Inspector::default(),
            is_looking: false,
            is_paused: false,
            devices: Devices::default(),
            is_played: false,
            audio,
            view: View::new(extensions),
            skin: Skin::default(),
            timings: Default::default(),
            hot_reload: Default::default(),
            scripts,
            destination: None,
            loading_screen: None,
            game_number: 0,
            ticks_lost: 0,
            saves_made: 0,
            footnote: None,
            notice: None,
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

    fn has_console(&self) -> bool {
        self.session.content().interface.console
    }

    /// Opens or closes the console, if the game has one.
    pub fn toggle_console(&mut self) {
        if self.has_console() || self.console.is_open {
            self.console.toggle();
        }
    }

    /// Whether the start-up script is still running.
    pub fn is_scripted(&self) -> bool {
        self.scripts.iter().any(|(_, on_failure)| *on_failure == OnFailure::Exit)
    }

    /// Whether the inspector has the mouse, but for a look around.
    pub fn is_inspecting(&self) -> bool {
        self.session.cvars().ai_inspect && self.is_paused && !self.menu.is_open()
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
        let began = Instant::now();
        let events = self.session.tick()?;
        let simulated = Instant::now();
        self.ticks_lost +=
            u32::from(self.session.world().and_then(World::verdict) == Some(Verdict::Lost));
        self.footnote =
            self.footnote.take().and_then(|(line, left)| Some((line, left.checked_sub(1)?)));
        if self.session.world().is_some_and(|world| world.ticks() > NOTICE_LIFE) {
            self.notice = None;
        }
        self.follow_game();
        self.view.after_tick(&self.session, &events, &mut self.audio);
        self.timings.note_tick([began, simulated]);
        self.flush_output();
        self.audio.record(1.0 / f64::from(TICK_RATE))
    }

    /// Warns of something about the machine, on the screen as well as in the console.
    pub fn show_notice(&mut self, text: String) {
        self.session.warn(format!("warning: {text}"));
        // A script's pictures are to be the same on any machine.
        self.notice = if self.is_scripted() { None } else { Some(text) };
    }

    /// Follows the sound device as it comes and goes. Call it once a frame.
    pub fn poll_sound_device(&mut self) {
        match self.audio.reconnect() {
            Some(true) => self.session.print("a sound device was found"),
            Some(false) => self.session.warn("warning: the sound device is gone"),
            None => {}
        }
    }

    /// Bakes an unbaked level in the background. Offscreen nothing does, so that pictures repeat.
    pub fn keep_baking(&mut self, graphics: &Graphics) {
        if self.loading_screen.is_none() {
            self.view.keep_baking(&mut self.session, &graphics.gpu);
        }
    }

    /// Draws the moment that is `blend` of the way from the tick before last to the last.
    pub fn draw(&mut self, graphics: &mut Graphics, blend: f32) -> Result<(), Problem> {
        self.skin.follow(&mut self.session, &graphics.ui);
        if self.draw_loading_screen(graphics) {
            return Ok(());
        }
        self.prepare_view(graphics)?;
        self.flush_output();
        let Some((mut frame, overlay)) =
            self.view.frame(&self.session, blend, self.menu.root() == Some(Page::Title))
        else {
            return Ok(());
        };
        if self.menu.is_open() {
            frame.items.remove(Layer::Held);
        }
        let keys = Keys { session: &self.session, devices: &self.devices };
        let is_hinted = self.is_played
            && self.has_console()
            && self.session.cvars().hint
            && self.session.cvars().hud;
        let is_inspecting = self.is_inspecting();
        let is_shown = self.session.cvars().ai_inspect && !self.menu.is_open();
        let world = if frame.is_timed { self.session.world() } else { None };
        let stats = world.map(|world| self.timings.report(world, &graphics.stats));
        let mut typed = None;
        let mut action = None;
        let mut clicked = Vec::new();
        graphics.draw(Some(&frame), |ui| {
            let canvas = Canvas::new(ui, Some(frame.camera), &self.session);
            let pointer = ui.input(|input| input.pointer.clone());
            if self.menu.is_open() {
                action = action.take().or(self.menu.show(
                    &canvas,
                    if self.console.is_open { None } else { Some(&pointer) },
                    keys,
                    self.skin.logo.as_ref(),
                ));
            } else {
                ui::draw_overlay(&canvas, &overlay, keys, &self.view.extensions, is_inspecting);
                match &self.footnote {
                    _ if is_inspecting => {}
                    _ if self.is_paused && !self.session.is_shared() => {
                        ui::footnote(&canvas, &self.session.tr("Paused"), false)
                    }
                    Some((line, _)) if self.session.cvars().hud => {
                        ui::footnote(&canvas, &line.text, line.is_warning)
                    }
                    _ if is_hinted && frame.time < HINT_DURATION => {
                        ui::footnote(&canvas, &self.session.tr(HINT), false)
                    }
                    _ => {}
                }
            }
            let faults = self.hot_reload.faults().map(Problem::to_string);
            if let Some(faults) = faults.reduce(|all, fault| format!("{all}\n{fault}")) {
                ui::banner(&canvas, format!("{faults}\nThe last good version is still in use."));
            } else if let Some(text) = &self.notice {
                ui::banner(&canvas, text.clone());
            }
            if let Some(stats) = &stats {
                ui::stats(&canvas, stats);
            }
            if is_shown {
                let has_mouse = is_inspecting && !self.is_looking && !self.console.is_open;
                clicked.extend(self.inspector.show(
                    ui,
                    &self.session,
                    frame.camera,
                    self.is_paused,
                    has_mouse,
                ));
            }
            typed = typed.take().or(self.console.show(ui, &self.session));
        });
        drop(frame);
        if let Some(action) = action {
            self.perform(action);
        }
        if !clicked.is_empty() {
            self.queue(Script::from_text(&clicked.join(";")));
        }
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
                Progress::Asks(Request::ToggleConsole, _) => self.toggle_console(),
                Progress::Asks(Request::Refresh, _) => self.refresh(graphics)?,
                Progress::Asks(Request::Pause, _) => self.is_paused = !self.is_paused,
                Progress::Asks(Request::Inspect, _) => {
                    self.is_paused = !self.is_inspecting();
                    self.perform(MenuAction::Run(format!(
                        "ai_inspect {}",
                        u8::from(self.is_paused)
                    )));
                }
                Progress::Asks(Request::Step(ticks), _) => {
                    self.is_paused = true;
                    for _ in 0..ticks {
                        self.tick(graphics)?;
                    }
                }
                Progress::Asks(Request::Seek(tick), origin) => {
                    self.seek(tick, graphics).map_err(|cause| origin.problem(cause))?
                }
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

    /// Goes to a tick of the history. The view follows the ticks that lead there, in silence, so that poses and
    /// tracers are as they were.
    fn seek(&mut self, tick: u64, graphics: &Graphics) -> Result<(), String> {
        let mut silence = Audio::default();
        self.session.seek(tick, |session, events| {
            // Whatever cannot be read has been reported already.
            let _ = self.view.prepare(session, &graphics.gpu);
            self.view.after_tick(session, events, &mut silence);
        })
    }

    /// A map that cannot be loaded ends the program at the start or in a script, but never in the middle of play.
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
        self.menu.error = Some(text.clone());
        if !self.console.is_open && !self.menu.is_open() {
            self.footnote = Some((Line { text: text.clone(), is_warning: true }, FOOTNOTE_LIFE));
        }
        self.session.warn(text);
        self.flush_output();
    }

    pub fn flush_output(&mut self) {
        for problem in self.audio.take_warnings() {
            self.session.warn(format!("warning: {problem}"));
        }
        for line in self.session.take_output() {
            self.show_line(line);
        }
        if let Some(text) = self.session.take_alert() {
            self.menu.error = Some(text.clone());
            self.footnote = Some((Line { text, is_warning: true }, FOOTNOTE_LIFE));
        }
    }

    fn show_line(&mut self, line: Line) {
        self.inspector.last_line = self.is_inspecting().then(|| line.clone());
        line.print();
        self.console.add(line);
    }
}
