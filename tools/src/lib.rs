//! The command-line tools, for any game. They need no graphics.

mod bake;
mod bench;
pub mod check;
mod game;
mod gauntlet;
mod generate;
mod model;
mod new;
mod package;
mod plot;
pub mod reference;
mod run;
mod serve;
mod tactics;
mod trenchbroom;
mod trial;
mod tricks;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use game::{GAME, Game, cargo, game, load_content, print};
use game_sim::Registry;

/// Sightline's command-line tools.
#[derive(Parser)]
enum Tool {
    /// Plays scripts with no graphics. Exits with 1 if an `expect` fails, and 2 for unusable input.
    Run(run::Arguments),
    /// Hosts a shared game, with no graphics and no player of its own.
    Serve(serve::Arguments),
    /// Makes a separate project: a small game that depends on Sightline.
    New(new::Arguments),
    /// Finds the mistakes in a map. Exits with 1 if any is an error.
    Check(check::Arguments),
    /// Lists what a glTF file has, and suggests an archetype that makes it an NPC.
    Model(model::Arguments),
    /// Installs the game's configuration in the TrenchBroom level editor.
    Trenchbroom(trenchbroom::Arguments),
    /// Makes an archive of the game that runs from any folder.
    Package(package::Arguments),
    /// Tries a class on the ways in which NPCs most often fail. Exits with 1 if a row fails.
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

/// Runs the tool that the command line names, on the game that `register` makes.
/// The game's program must be called `package`, and the one that calls this `PACKAGE-tools`.
pub fn run(register: fn(&mut Registry), package: &'static str, version: &'static str) -> ExitCode {
    GAME.get_or_init(|| Game { registry: Registry::new(register), package, version });
    let matches = Tool::command().version(version).get_matches();
    let tool = Tool::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    run_tool(tool).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn run_tool(tool: Tool) -> anyhow::Result<ExitCode> {
    let has_passed = match tool {
        Tool::Run(arguments) => return Ok(run::run(&arguments)),
        Tool::Serve(arguments) => serve::run(&arguments),
        Tool::New(arguments) => new::run(&arguments).map(|()| true),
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
