//! Sightline's command-line tools, which need no graphics.

mod generate;
mod run;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// Sightline's command-line tools.
#[derive(Parser)]
#[command(version)]
enum Tool {
    /// Plays scripts with no graphics. Exits with 1 if an `expect` fails, and 2 for unusable input.
    Run(run::Arguments),
    /// Makes the models, textures, sounds and maps again, replacing those in the folder.
    Generate {
        /// The folder to put assets/ and maps/ in
        #[arg(default_value = ".")]
        folder: PathBuf,
    },
}

fn main() -> ExitCode {
    match Tool::parse() {
        Tool::Run(arguments) => run::run(&arguments),
        Tool::Generate { folder } => match generate::write_all(&folder) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                eprintln!("error: {error:#}");
                ExitCode::from(2)
            }
        },
    }
}
