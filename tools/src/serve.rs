//! `serve`: a host with no graphics, and no player of its own.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use engine_core::interrupt;
use game_sim::{Failure, Options, Progress, Request, Script, Session, TraceFile};

#[derive(clap::Args)]
pub struct Arguments {
    /// A bundled map, or one at a path
    map: String,
    /// Where to listen. By default, port 27715 of every network
    #[arg(long, value_name = "ADDRESS:PORT")]
    bind: Option<String>,
    /// What guests must give. By default it is random, and printed
    #[arg(long)]
    code: Option<String>,
    /// Commands to run as it serves. It goes on after them, unless one is `quit`
    #[arg(long, value_name = "SCRIPT")]
    exec: Option<PathBuf>,
    /// Writes every tick as a line of JSON
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Decides every random choice
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Keeps its saves and checkpoints here. Otherwise checkpoints last only as long as it runs
    #[arg(long, value_name = "DIR")]
    user_dir: Option<PathBuf>,
}

/// Serves until Ctrl-C or `quit`. Returns whether every `expect` held.
pub fn run(arguments: &Arguments) -> Result<bool> {
    let trace = arguments.trace.as_deref().map(TraceFile::create).transpose()?;
    let options = Options {
        seed: arguments.seed,
        trace,
        user_dir: arguments.user_dir.clone(),
        ..Options::default()
    };
    let mut session = Session::new(&crate::game().registry, &options)?;
    let mut script =
        arguments.exec.as_deref().map(Script::from_file).transpose()?.unwrap_or_default();
    session.load_map(&arguments.map, Path::new(""))?;
    session
        .listen(arguments.bind.as_deref(), arguments.code.as_deref(), true)
        .map_err(|cause| anyhow!(cause))?;
    interrupt::catch();
    while session.is_shared() {
        let progress = script.advance(&mut session);
        for line in session.take_output() {
            line.print();
        }
        match progress {
            Ok(Progress::Asks(Request::Quit, _)) => break,
            Ok(Progress::Asks(..)) => continue,
            Ok(_) => session.keep_pace(),
            Err(Failure::BadInput(problem)) => return Err(problem.into()),
            Err(unmet) => {
                eprintln!("error: {unmet}");
                return Ok(false);
            }
        }
        match session.tick() {
            Err(_) if interrupt::has_come() => break,
            ticked => drop(ticked?),
        }
    }
    Ok(true)
}
