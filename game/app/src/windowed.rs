//! Playing in a window: real time becomes ticks, and keys become commands.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use engine_client::window::{self, App, Display, Input};
use engine_client::{Graphics, driver_advice};
use engine_core::console::parse_line;
use game_sim::{Clock, Destination, Failure, Script, Settings};
use glam::{Vec2, Vec3};

use crate::fatal::Fatal;
use crate::game::Game;
use crate::ui::{Keys, MenuAction, Page, is_pad};

/// A stick turns the view by no more than this many seconds' worth in a frame.
const MAX_TURN_TIME: f32 = 0.1;
/// A frame begins no tick after this long, so that the window answers however slow they are.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);
/// A stick stands in for an arrow key once it is pushed this far.
const ARROW_THRESHOLD: f32 = 0.6;
/// The button that is held to look around while the inspector has the mouse.
const LOOK_BUTTON: &str = "mouse2";
/// A command that is toggled on is held by this and its name, in place of a key.
const LATCH: &str = "toggled ";
/// The save that is written when the graphics device is lost.
const RESCUE_SAVE: &str = "interrupted";

/// Plays in a window. With no script, it loads `map`, or else shows the title screen.
pub fn run(game: Game, map: Option<&str>) -> Result<(), Fatal> {
    let identity = game.session.identity().clone();
    let mut app = Windowed::new(game);
    if !app.game.is_scripted() {
        let maps = app.game.session.content().folder.maps();
        let base = if map.is_some() { PathBuf::new() } else { maps };
        app.game.load(
            Destination::Map(map.unwrap_or(&identity.first_map).to_owned(), base),
            map.is_none(),
        );
    }
    let icon = app.game.session.content().folder.icon().unwrap_or_else(|problem| {
        app.game.session.warn(format!("warning: {problem}"));
        None
    });
    window::run(&identity.title, icon, &mut app)?;
    app.failure.map_or(Ok(()), Err)
}

pub struct Windowed {
    pub game: Game,
    settings: Settings,
    /// The left stick and the right stick.
    sticks: [Vec2; 2],
    clock: Clock,
    /// Each key that holds a `+command`, with the command that lets go of it.
    releases: BTreeSet<(String, String)>,
    /// Each key that flies the free camera, with its `+command`.
    flying: BTreeSet<(String, String)>,
    has_had_focus: bool,
    pub failure: Option<Fatal>,
}

impl App for Windowed {
    fn start(&mut self, graphics: &Graphics, is_x11: bool) {
        let game = &mut self.game;
        if is_x11 {
            self.settings.migrate_x11_mouse(&mut game.session);
        }
        game.session.print(format!("drawing with {}", graphics.adapter_name()));
        if graphics.is_software() {
            if !self.settings.has_chosen("r_quality") {
                game.perform(MenuAction::Run("r_quality 0".to_owned()));
                // It is for this run alone: the driver may be there next time.
                self.settings.overlook(&game.session);
            }
            let slow = game.session.tr_with(
                "The game is drawn without a graphics card, by {name}, and will be slow.",
                &[("name", &graphics.adapter_name())],
            );
            game.show_notice(format!("{slow} {}", game.session.tr(&driver_advice())));
        }
    }

    fn input(&mut self, input: Input) {
        let is_playing = self.wants_mouse();
        let game = &mut self.game;
        match input {
            Input::ConsoleKey => {
                game.toggle_console();
                game.perform(MenuAction::Run("hint 0".to_owned()));
            }
            Input::Escape if game.console.is_open => game.console.toggle(),
            Input::Escape if game.menu.is_open() => game.menu.back(),
            Input::Escape => self.pause(),
            Input::Focus(true) => self.has_had_focus = true,
            // A script that is being watched goes on while its author looks elsewhere.
            Input::Focus(false) => {
                if self.has_had_focus && !game.is_scripted() && !game.menu.is_open() {
                    self.pause();
                }
                self.sticks = [Vec2::ZERO; 2];
                self.flying.clear();
                self.release_all();
            }
            Input::Mouse(counts) if is_playing => game.session.turn(counts.x, counts.y),
            Input::Sticks { movement, look } => {
                let before = std::mem::replace(&mut self.sticks, [movement, look]);
                game.devices.uses_pad |= movement != Vec2::ZERO;
                if let Some(key) = arrow(movement).filter(|key| Some(*key) != arrow(before[0])) {
                    self.press_in_menu(key, true);
                }
            }
            Input::Key(key, true) if !game.console.is_open => {
                game.devices.uses_pad = is_pad(&key);
                let is_inspect = game.session.binding(&key) == Some("inspect");
                if is_inspect && game.menu.root() == Some(Page::Death) && !game.menu.is_rebinding()
                {
                    game.menu.close();
                }
                if game.menu.is_open() { self.press_in_menu(&key, false) } else { self.press(key) }
            }
            Input::KeyLabel(key, label) => {
                game.devices.labels.insert(key, label);
            }
            Input::Key(key, false) => self.release(&key),
            _ => {}
        }
        if !self.wants_mouse() {
            self.release_all();
        }
        if self.game.console.is_open || self.game.menu.is_open() {
            self.flying.clear();
        }
    }

    fn update(&mut self, graphics: &mut Graphics, seconds: f32) -> ControlFlow<()> {
        if let Err(loss) = graphics.check() {
            self.failure = Some(Fatal::Interrupted(loss, self.rescue_game()));
        }
        if self.failure.is_some() || engine_core::interrupt::has_come() {
            return ControlFlow::Break(());
        }
        let flow = self.pass_time(graphics, seconds).unwrap_or_else(|failure| {
            self.failure = Some(failure.into());
            ControlFlow::Break(())
        });
        if self.game.is_played || self.game.menu.is_open() {
            self.settings.keep(&mut self.game.session)
        } else {
            self.settings.overlook(&self.game.session)
        }
        flow
    }

    fn draw(&mut self, graphics: &mut Graphics) {
        self.failure = self.game.draw(graphics, self.clock.blend()).err().map(Fatal::from);
        self.game.keep_baking(graphics);
        self.game.is_played = !self.game.is_scripted() && self.game.session.world().is_some();
    }

    fn wants_mouse(&self) -> bool {
        !self.game.console.is_open
            && !self.game.menu.is_open()
            && (!self.game.is_inspecting() || self.game.is_looking)
            && self.game.session.world().is_some()
    }

    fn display(&self) -> Display {
        let cvars = self.game.session.cvars();
        Display { is_fullscreen: cvars.fullscreen, has_vsync: cvars.vsync }
    }
}

impl Windowed {
    pub fn new(mut game: Game) -> Self {
        game.perform(MenuAction::DefaultKeys);
        let settings = Settings::load(&mut game.session);
        let autoexec = game.session.user_dir().map(|folder| folder.join("autoexec.cfg"));
        if let Some(path) = autoexec.filter(|path| path.is_file()) {
            let script = Script::forgiving(&path, &mut game.session);
            game.queue(script);
        }

        Self {
            game,
            settings,
            sticks: [Vec2::ZERO; 2],
            clock: Clock::default(),
            releases: BTreeSet::new(),
            flying: BTreeSet::new(),
            has_had_focus: false,
            failure: None,
        }
    }

    fn pass_time(
        &mut self,
        graphics: &mut Graphics,
        seconds: f32,
    ) -> Result<ControlFlow<()>, Failure> {
        self.game.poll_sound_device();
        if self.game.keep_loading(graphics)? {
            return Ok(ControlFlow::Continue(()));
        }
        self.game.reload_edited_files(graphics);
        self.game.menu.look_for_games(seconds);
        let [movement, look] = if self.wants_mouse() { self.sticks } else { [Vec2::ZERO; 2] };
        self.game.session.push_sticks(movement, look, seconds.min(MAX_TURN_TIME));
        self.game.session.fly(self.flight(), seconds.min(MAX_TURN_TIME));
        if !self.game.is_stopped() {
            self.clock.pass(seconds, self.game.session.cvars().timescale);
        }
        let began = Instant::now();
        self.game.session.poll_saving();
        self.game.session.work_in_background(self.game.is_played);
        while self.game.run_scripts(graphics)?.is_continue() {
            if self.game.keep_loading(graphics)?
                || self.game.is_stopped()
                || began.elapsed() > MAX_CATCH_UP
                || !self.clock.take_tick()
            {
                return Ok(ControlFlow::Continue(()));
            }
            if self.game.is_played {
                let is_held =
                    |name: &str| self.releases.iter().any(|(_, release)| release[1..] == *name);
                self.game.session.reclaim_controls(is_held);
            }
            self.game.tick(graphics)?;
        }
        Ok(ControlFlow::Break(()))
    }

    /// Saves a game that cannot go on, and says how that went.
    fn rescue_game(&mut self) -> String {
        let game = &mut self.game;
        if !game.is_played || game.menu.root() == Some(Page::Title) {
            return "Start the game again.".to_owned();
        }
        match game.session.save_game(RESCUE_SAVE) {
            Ok(_) => "Your game was saved: start it again, and choose Continue.".to_owned(),
            Err(problem) => format!("Your game could not be saved: {problem}"),
        }
    }

    fn pause(&mut self) {
        if self.game.session.world().is_some() {
            // Otherwise the menu's Resume would leave the game paused.
            self.game.is_paused = false;
            self.game.menu.open(Page::Pause, &self.game.session);
        }
    }

    /// Passes a key to the menu. A stick that stands in for an arrow cannot be bound.
    fn press_in_menu(&mut self, key: &str, is_stick: bool) {
        let game = &mut self.game;
        if !(is_stick && game.menu.is_rebinding()) {
            let keys = Keys { session: &game.session, devices: &game.devices };
            if let Some(action) = game.menu.press(key, keys) {
                game.perform(action);
            }
        }
    }

    fn press(&mut self, key: String) {
        let game = &mut self.game;
        if game.is_inspecting()
            && (game.inspector.is_typing || key.starts_with("mouse") || key.starts_with("mwheel"))
        {
            game.is_looking |= key == LOOK_BUTTON;
            return;
        }
        let command = game.session.binding(&key).unwrap_or_default();
        if command.starts_with('+')
            && (game.is_inspecting() || game.session.free_camera().is_some())
        {
            self.flying.insert((key, command.to_owned()));
            return;
        }
        let cvars = game.session.cvars();
        let is_toggle =
            command == "+duck" && cvars.toggle_crouch || command == "+aim" && cvars.toggle_aim;
        let latch = format!("{LATCH}{command}");
        if self.releases.iter().any(|(holder, _)| *holder == latch) {
            return self.release(&latch);
        }
        let key = if is_toggle { latch } else { key };
        for words in parse_line(command).unwrap_or_default() {
            if let Some(held) = words[0].strip_prefix('+') {
                self.releases.insert((key.clone(), format!("-{held}")));
            }
        }
        game.queue(Script::from_text(command));
    }

    /// The push on the free camera: to its right, upward and forward.
    fn flight(&self) -> Vec3 {
        let is_held = |command| f32::from(self.flying.iter().any(|(_, held)| held == command));
        let push = [["+moveright", "+moveleft"], ["+jump", "+duck"], ["+forward", "+back"]];
        Vec3::from(push.map(|[more, less]| is_held(more) - is_held(less)))
            * (1.0 + 2.0 * is_held("+speed"))
    }

    fn release(&mut self, key: &str) {
        self.game.is_looking &= key != LOOK_BUTTON;
        self.flying.retain(|(holder, _)| holder != key);
        let released: Vec<_> = self.releases.extract_if(.., |(holder, _)| holder == key).collect();
        for (_, command) in released {
            // Two keys may hold the same command.
            if !self.releases.iter().any(|(_, other)| *other == command) {
                self.game.queue(Script::from_text(&command));
            }
        }
    }

    fn release_all(&mut self) {
        for (_, command) in self.releases.extract_if(.., |(holder, _)| !holder.starts_with(LATCH)) {
            self.game.queue(Script::from_text(&command));
        }
    }
}

fn arrow(stick: Vec2) -> Option<&'static str> {
    let ways = [
        (stick.y, "pad_up"),
        (-stick.y, "pad_down"),
        (-stick.x, "pad_left"),
        (stick.x, "pad_right"),
    ];
    ways.into_iter().find(|way| way.0 > ARROW_THRESHOLD).map(|(_, key)| key)
}
