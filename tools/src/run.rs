//! `run`: scripts against the simulation alone.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use game_sim::{Failure, Line, Options, Script, Session, TraceFile};

#[derive(clap::Args)]
pub struct Arguments {
    /// Each is run in a game of its own
    #[arg(required = true)]
    scripts: Vec<PathBuf>,
    /// Decides every random choice
    #[arg(long, default_value_t = 0, conflicts_with = "seeds")]
    seed: u64,
    /// Runs each script with the seeds from 0 to N - 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    seeds: Option<u64>,
    /// Writes every tick as a line of JSON, one run after another
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Replaces the platform's folder for your own files
    #[arg(long, value_name = "DIR")]
    user_dir: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> ExitCode {
    let seeds = arguments.seeds.map_or(arguments.seed..=arguments.seed, |count| 0..=count - 1);
    let mut options = Options { user_dir: arguments.user_dir.clone(), ..Options::default() };
    match arguments.trace.as_deref().map(TraceFile::create).transpose() {
        Ok(trace) => options.trace = trace,
        Err(problem) => return ExitCode::from(report(&problem.into(), "")),
    }

    let mut status = 0;
    for script in &arguments.scripts {
        let mut passed = 0;
        let mut tried = 0;
        for seed in seeds.clone() {
            tried += 1;
            let Err(failure) = play(script, &Options { seed, ..options.clone() }) else {
                passed += 1;
                continue;
            };
            status = status.max(report(&failure, &format!(" (seed {seed})")));
            if matches!(failure, Failure::BadInput(_)) {
                break;
            }
        }
        Line {
            text: format!("{}: {passed} of {tried} passed", script.display()),
            is_warning: false,
        }
        .print();
    }
    ExitCode::from(status)
}

fn report(failure: &Failure, note: &str) -> u8 {
    Line { text: format!("error: {failure}{note}"), is_warning: true }.print();
    failure.exit_status()
}

fn play(path: &Path, options: &Options) -> Result<(), Failure> {
    Script::from_file(path)?
        .play(&mut Session::new(&crate::game().registry, options)?, |line| line.print())
}
