//! Sightline, the program: it shows the simulation, and passes a person's input to it.

mod bench;
mod fatal;
mod game;
mod offscreen;
mod sound_bank;
mod ui;
mod view;
mod windowed;

use std::panic::{catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use engine_client::audio::Audio;
use engine_core::assets::GameFolder;
use engine_core::files::BuiltIn;
use game_sim::console::{Line, Options, Script, Session, TraceFile};
use glam::UVec2;

use fatal::Fatal;
use game::Game;

/// It keeps each NPC's small allocations together, which takes about a twelfth off a great battle's tick.
#[global_allocator]
static HEAP: mimalloc::MiMalloc = mimalloc::MiMalloc;

static BUILT_IN: BuiltIn = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The widest and tallest offscreen picture; every adapter can make one this large.
const LARGEST_PICTURE: u32 = 8192;

/// A small first-person shooter whose NPCs fight as a squad.
#[derive(Parser)]
#[command(version)]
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
    /// Times a preset, from 0 to 2, along the sample level, against the same views drawn unlit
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

fn main() -> ExitCode {
    engine_client::desktop::attach_terminal();
    game::listen_for_panics();
    let arguments = Arguments::parse();
    let announce = |message: &str| {
        if arguments.offscreen.is_none() {
            fatal::announce(message, arguments.user_dir.as_deref());
        }
    };
    match catch_unwind(|| run(&arguments)) {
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

fn run(arguments: &Arguments) -> Result<(), Fatal> {
    let script = arguments.exec.as_deref().map(Script::from_file).transpose()?;
    let trace = arguments.trace.as_deref().map(TraceFile::create).transpose()?;
    let mut session = Session::new(&Options {
        seed: arguments.seed,
        trace,
        user_dir: arguments.user_dir.clone(),
        keeps_checkpoints: arguments.offscreen.is_none(),
        folder: Some(GameFolder::locate_with(BUILT_IN)?),
    })?;
    // Otherwise the window shows how the loading is getting on.
    if let Some(map) =
        arguments.map.as_ref().filter(|_| script.is_some() || arguments.offscreen.is_some())
    {
        session.load_map(map, Path::new(""))?;
    }

    let bank = sound_bank::load(&mut session)?;
    let audio = match (&arguments.wav, arguments.offscreen) {
        (Some(file), _) => Audio::to_file(bank, file)?,
        (None, Some(_)) => Audio::default(),
        (None, None) => {
            let (audio, failure) = Audio::speakers(bank)?;
            if let Some(cause) = failure {
                session.warn(format!("warning: no sound until there is a device: {cause}"));
            }
            audio
        }
    };
    let game = Game::new(session, audio, script);
    match (arguments.offscreen, arguments.bench) {
        (Some(size), Some(quality)) => bench::run(game, size, quality),
        (Some(size), None) => offscreen::run(game, size),
        (None, _) => windowed::run(game, arguments.map.as_deref()),
    }
}

fn picture_size(text: &str) -> Result<UVec2, String> {
    let side = |side: &str| side.parse().ok().filter(|it| (1..=LARGEST_PICTURE).contains(it));
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or(format!("expected a size such as 1280x720, with sides up to {LARGEST_PICTURE}"))
}
