//! Sightline's command-line tools, which need no graphics.

mod bake;
mod bench;
mod check;
mod gauntlet;
mod generate;
mod model;
mod package;
mod plot;
mod reference;
mod run;
mod tactics;
mod trenchbroom;
mod trial;

use std::process::{Command, ExitCode};

use clap::Parser;

/// Sightline's command-line tools.
#[derive(Parser)]
#[command(version)]
enum Tool {
    /// Plays scripts with no graphics. Exits with 1 if an `expect` fails, and 2 for unusable input.
    Run(run::Arguments),
    /// Finds the mistakes in a map. Exits with 1 if any is an error.
    Check(check::Arguments),
    /// Lists what a glTF file has, and suggests an archetype that makes it an NPC.
    Model(model::Arguments),
    /// Installs the game's configuration in the TrenchBroom level editor.
    Trenchbroom(trenchbroom::Arguments),
    /// Makes an archive of the game that runs from any folder.
    Package(package::Arguments),
    /// Tries a class on the sixteen ways in which NPCs most often fail. Exits with 1 if a row fails.
    Gauntlet(gauntlet::Arguments),
    /// Measures how often a squad of four wins a fight, digs a player out of cover, and finds one who hides.
    Tactics(tactics::Arguments),
    /// Draws a trace from above, as a PNG.
    Plot(plot::Arguments),
    /// Measures what things cost, as ratios in one run.
    Bench(bench::Arguments),
    /// Bakes maps' light, which the game otherwise does in the background.
    Bake(bake::Arguments),
    /// Makes the models, textures, sounds and maps again, but for any that has been edited.
    #[command(disable_help_flag = true)]
    Generate(generate::Arguments),
    /// Writes the manual's reference pages from the declarations.
    Reference,
}

fn main() -> ExitCode {
    run(Tool::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn run(tool: Tool) -> anyhow::Result<ExitCode> {
    let has_passed = match tool {
        Tool::Run(arguments) => return Ok(run::run(&arguments)),
        Tool::Check(arguments) => check::run(&arguments),
        Tool::Model(arguments) => model::run(&arguments).map(|()| true),
        Tool::Trenchbroom(arguments) => trenchbroom::run(&arguments).map(|()| true),
        Tool::Package(arguments) => package::run(&arguments).map(|()| true),
        Tool::Reference => reference::run().map(|()| true),
        Tool::Gauntlet(arguments) => gauntlet::run(&arguments),
        Tool::Tactics(arguments) => tactics::run(&arguments),
        Tool::Plot(arguments) => plot::run(&arguments),
        Tool::Bench(arguments) => bench::run(&arguments).map(|()| true),
        Tool::Bake(arguments) => bake::run(&arguments),
        Tool::Generate(arguments) => return generate::run(&arguments),
    }?;
    Ok(ExitCode::from(u8::from(!has_passed)))
}

/// The cargo that started this program, or else the one on the path.
fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

fn print(text: String) {
    game_sim::console::Line { text, is_warning: false }.print();
}
