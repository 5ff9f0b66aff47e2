//! A session with its scripts, picture and sound: all that the window and `--offscreen` share.

use std::ops::ControlFlow;

use engine_client::Graphics;
use engine_client::audio::Audio;
use engine_core::Problem;
use game_sim::TICK_RATE;
use game_sim::console::{Failure, Progress, Request, Script, Session};

use crate::ui::{self, Console};
use crate::view::View;

pub struct Game {
    pub session: Session,
    pub console: Console,
    pub is_paused: bool,
    /// Whether a person has taken over from the command line.
    pub is_played: bool,
    audio: Audio,
    view: View,
    scripts: Vec<(Script, OnFailure)>,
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
            is_paused: false,
            is_played: false,
            audio,
            view: View::default(),
            scripts,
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
        self.view.after_tick(&self.session, &events, &mut self.audio);
        self.flush_output();
        self.audio.record(1.0 / f64::from(TICK_RATE))
    }

    /// Bakes an unbaked level in the background. Offscreen nothing does, so that pictures repeat.
    pub fn keep_baking(&mut self, graphics: &Graphics) {
        self.view.keep_baking(&mut self.session, &graphics.gpu);
    }

    /// Draws the moment that is `blend` of the way from the tick before last to the last.
    pub fn draw(&mut self, graphics: &mut Graphics, blend: f32) -> Result<(), Problem> {
        self.prepare_view(graphics)?;
        self.flush_output();
        let Some((frame, overlay)) = self.view.frame(&self.session, blend) else { return Ok(()) };
        let mut typed = None;
        graphics.draw(&frame, |ui| {
            ui::draw_overlay(
                ui,
                &self.session,
                &overlay,
                &frame.camera,
                self.is_paused && !self.console.is_open,
            );
            typed = typed.take().or(self.console.show(ui, self.session.content()));
        });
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
            match script.advance(&mut self.session)? {
                Progress::Asks(Request::Screenshot(path), origin) => {
                    self.draw(graphics, 1.0)?;
                    graphics.save_picture(&path).map_err(|problem| origin.problem(problem))?;
                }
                Progress::Asks(Request::ToggleConsole, _) => self.console.toggle(),
                Progress::Asks(Request::Pause, _) => self.is_paused ^= true,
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
        self.session.warn(if Script::is_typed(&problem.origin) {
            problem.cause
        } else {
            problem.to_string()
        });
        self.flush_output();
    }

    pub fn flush_output(&mut self) {
        for line in self.session.take_output() {
            line.print();
            self.console.add(line);
        }
    }
}
