//! The program: its command line, and what a game adds to the picture.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use engine_client::audio::Audio;
use engine_core::assets::GameFolder;
use engine_core::files::BuiltIn;
use game_sim::{Line, Options, Registry, Script, Session, TraceFile, World};
use glam::UVec2;

use crate::extensions::{Drawing, Extensions, Hud, MenuPage};
use crate::fatal::{self, Fatal};
use crate::game::{self, Game};
use crate::{bench, offscreen, sound_bank, windowed};

/// The widest and tallest offscreen picture; every adapter can make one this large.
const MAX_PICTURE_SIZE: u32 = 8192;

/// Plays the game.
#[derive(Parser)]
#[command(name = "game")]
struct Arguments {
    /// A bundled map's name, or the path of a .map file [default: the title screen]
    map: Option<String>,
    /// Runs a script of console commands. A command that fails ends the program
    #[arg(long, value_name = "SCRIPT")]
    exec: Option<PathBuf>,
    /// Decides every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Opens no window, runs as fast as it can, and ends with the script
    #[arg(long, value_name = "WxH", value_parser = picture_size)]
    offscreen: Option<UVec2>,
    /// Times a preset, from 0 to 2, along the first map, against the same views drawn unlit
    #[arg(long, value_name = "QUALITY", requires = "offscreen", conflicts_with_all = ["map", "exec"], value_parser = clap::value_parser!(u8).range(..=2))]
    bench: Option<u8>,
    /// Writes the sound to a file instead of playing it
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Writes every tick as a line of JSON
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Replaces the platform's folder for your own files
    #[arg(long, value_name = "DIR")]
    user_dir: Option<PathBuf>,
}

/// A game's program.
///
/// ```no_run
/// use game_app::{App, Hud, egui::{Align2, Color32}};
///
/// fn clock(hud: &Hud) {
///     let place = hud.canvas.at(Align2::CENTER_TOP, 0.0, 20.0);
///     let seconds = hud.world.ticks() / 60;
///     hud.canvas.text(place, Align2::CENTER_TOP, &seconds.to_string(), 24.0, Color32::WHITE);
/// }
///
/// App::new(|_game| {}, "1.0").hud(clock).run();
/// ```
#[must_use]
pub struct App {
    registry: Registry,
    version: &'static str,
    built_in: BuiltIn,
    extensions: Extensions,
}

impl App {
    /// Makes a game's program. `register` says what the game is made of, and `--version` prints `version`.
    pub fn new(register: fn(&mut Registry), version: &'static str) -> Self {
        Self {
            registry: Registry::new(register),
            version,
            built_in: BuiltIn::Files(&[]),
            extensions: Extensions::default(),
        }
    }

    /// Adds a widget, which is drawn over the picture in each frame of play.
    pub fn hud(mut self, widget: fn(&Hud)) -> Self {
        self.extensions.widgets.push(widget);
        self
    }

    /// Leaves out the usual crosshair, health and ammunition.
    pub fn without_default_hud(mut self) -> Self {
        self.extensions.hides_default_hud = true;
        self
    }

    /// Adds a view, which puts models, lines and lights into each frame. It only reads the game.
    pub fn view(mut self, view: fn(&Session, &World, &mut Drawing)) -> Self {
        self.extensions.views.push(view);
        self
    }

    /// Adds a page to the pause menu.
    pub fn menu_page(mut self, page: MenuPage) -> Self {
        self.extensions.pages.push(page);
        self
    }

    /// Names the glTF files under `assets/` that fly from walls and from bodies when they are hit.
    pub fn debris(mut self, of_walls: &'static str, of_bodies: &'static str) -> Self {
        self.extensions.debris = Some([of_walls, of_bodies]);
        self
    }

    /// Gives files that stand in for any that the game's folder lacks.
    pub fn built_in(self, built_in: BuiltIn) -> Self {
        Self { built_in, ..self }
    }

    /// Reads the command line, and plays until the player quits.
    pub fn run(self) -> ExitCode {
        run_reporting_failure(&self)
    }
}

fn run_reporting_failure(app: &App) -> ExitCode {
    engine_client::desktop::attach_terminal();
    game::listen_for_panics();
    let matches = Arguments::command().version(app.version).get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let announce = |message: &str| {
        if arguments.offscreen.is_none() {
            fatal::announce(message, arguments.user_dir.as_deref());
        }
    };
    match catch_unwind(AssertUnwindSafe(|| play(app, &arguments))) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(fatal)) => {
            let line = Line { text: format!("error: {fatal}"), is_warning: true };
            line.print();
            announce(&line.text);
            ExitCode::from(fatal.exit_status())
        }
        Err(panic) => {
            announce(&game::last_panic());
            resume_unwind(panic)
        }
    }
}

fn play(app: &App, arguments: &Arguments) -> Result<(), Fatal> {
    let script = arguments.exec.as_deref().map(Script::from_file).transpose()?;
    let trace = arguments.trace.as_deref().map(TraceFile::create).transpose()?;
    let mut session = Session::new(
        &app.registry,
        &Options {
            seed: arguments.seed,
            trace,
            user_dir: arguments.user_dir.clone(),
            keeps_checkpoints: arguments.offscreen.is_none(),
            folder: Some(GameFolder::locate_with(app.built_in)?),
        },
    )?;
    // Otherwise the window shows how the loading is getting on.
    if let Some(map) = &arguments.map
        && (script.is_some() || arguments.offscreen.is_some())
    {
        session.load_map(map, Path::new(""))?;
    }

    let bank = sound_bank::load(&mut session)?;
    let audio = match (&arguments.wav, arguments.offscreen) {
        (Some(file), _) => Audio::to_file(bank, file)?,
        (None, Some(_)) => Audio::default(),
        (None, None) => {
            let (audio, failure) = Audio::speakers(bank);
            if let Some(cause) = failure {
                session.warn(format!("warning: no sound until there is a device: {cause}"));
            }
            audio
        }
    };
    let game = Game::new(session, audio, script, app.extensions.clone());
    match (arguments.offscreen, arguments.bench) {
        (Some(size), Some(quality)) => bench::run(game, size, quality),
        (Some(size), None) => offscreen::run(game, size),
        (None, _) => windowed::run(game, arguments.map.as_deref()),
    }
}

fn picture_size(text: &str) -> Result<UVec2, String> {
    let side =
        |side: &str| side.parse().ok().filter(|pixels| (1..=MAX_PICTURE_SIZE).contains(pixels));
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or(format!("expected a size such as 1280x720, with sides up to {MAX_PICTURE_SIZE}"))
}
