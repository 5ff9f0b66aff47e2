//! Playing in a window: real time becomes ticks, and keys become commands.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use engine_client::Graphics;
use engine_client::window::{self, App, Input};
use engine_core::console::parse_line;
use game_sim::console::{Clock, Failure, Script};

use crate::{Fatal, Game};

pub fn run(mut game: Game) -> Result<(), Fatal> {
    game.queue(Script::from_file(&game.session.content().folder.asset("default.cfg")));
    let autoexec = game.session.user_dir().map(|folder| folder.join("autoexec.cfg"));
    if let Some(path) = autoexec.filter(|path| path.is_file()) {
        game.queue(Script::from_file(&path));
    }
    let mut app = Windowed {
        game,
        clock: Clock::default(),
        releases: BTreeSet::new(),
        has_had_focus: false,
        failure: None,
    };
    window::run("Sightline", &mut app)?;
    app.failure.map_or(Ok(()), |failure| Err(failure.into()))
}

struct Windowed {
    game: Game,
    clock: Clock,
    /// Each key that holds a `+command`, with the command that lets go of it.
    releases: BTreeSet<(String, String)>,
    has_had_focus: bool,
    failure: Option<Failure>,
}

impl App for Windowed {
    fn input(&mut self, input: Input) {
        let (is_playing, game) = (self.wants_mouse(), &mut self.game);
        match input {
            Input::ConsoleKey => game.console.toggle(),
            Input::Escape if game.console.is_open => game.console.toggle(),
            Input::Escape => game.is_paused ^= true,
            Input::Focus(true) => self.has_had_focus = true,
            // A script that is being watched goes on while its author looks elsewhere.
            Input::Focus(false) => {
                game.is_paused |= self.has_had_focus && !game.is_scripted();
                self.release_all();
            }
            Input::Mouse(counts) if is_playing => game.session.turn(counts.x, counts.y),
            Input::Key(key, true) if !game.console.is_open => self.press(key),
            Input::Key(key, false) => self.release(&key),
            _ => {}
        }
        if !self.wants_mouse() {
            self.release_all();
        }
    }

    fn update(&mut self, graphics: &mut Graphics, seconds: f32) -> ControlFlow<()> {
        if self.failure.is_some() {
            return ControlFlow::Break(());
        }
        self.pass_time(graphics, seconds).unwrap_or_else(|failure| {
            self.failure = Some(failure);
            ControlFlow::Break(())
        })
    }

    fn draw(&mut self, graphics: &mut Graphics) {
        self.failure = self.game.draw(graphics, self.clock.blend()).err().map(Failure::from);
        self.game.keep_baking(graphics);
        self.game.is_played = !self.game.is_scripted();
    }

    fn wants_mouse(&self) -> bool {
        !self.game.console.is_open && !self.game.is_paused
    }
}

impl Windowed {
    fn pass_time(
        &mut self,
        graphics: &mut Graphics,
        seconds: f32,
    ) -> Result<ControlFlow<()>, Failure> {
        if !self.game.is_paused {
            self.clock.pass(seconds, self.game.session.cvars().timescale);
        }
        while self.game.run_scripts(graphics)?.is_continue() {
            if self.game.is_paused || !self.clock.take_tick() {
                return Ok(ControlFlow::Continue(()));
            }
            self.game.tick(graphics)?;
        }
        Ok(ControlFlow::Break(()))
    }

    fn press(&mut self, key: String) {
        let game = &mut self.game;
        let is_dead = game.session.player().is_some_and(|player| player.hp <= 0.0);
        let command = match key.as_str() {
            "mouse1" | "enter" if game.is_paused => "pause",
            "enter" if is_dead => "restart",
            _ => game.session.binding(&key).unwrap_or_default(),
        };
        for words in parse_line(command).unwrap_or_default() {
            if let Some(held) = words[0].strip_prefix('+') {
                self.releases.insert((key.clone(), format!("-{held}")));
            }
        }
        game.queue(Script::from_text(command));
    }

    fn release(&mut self, key: &str) {
        let released: Vec<_> = self.releases.extract_if(.., |(holder, _)| holder == key).collect();
        for (_, command) in released {
            // Two keys may hold the same command.
            if !self.releases.iter().any(|(_, other)| *other == command) {
                self.game.queue(Script::from_text(&command));
            }
        }
    }

    fn release_all(&mut self) {
        for (_, command) in std::mem::take(&mut self.releases) {
            self.game.queue(Script::from_text(&command));
        }
    }
}
