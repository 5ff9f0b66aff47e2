//! Sightline's command-line tools, which need no graphics.

mod bake;
mod bench;
mod gauntlet;
mod generate;
mod plot;
mod run;
mod tactics;
mod trial;

use std::process::ExitCode;

use clap::Parser;

/// Sightline's command-line tools.
#[derive(Parser)]
#[command(version)]
enum Tool {
    /// Plays scripts with no graphics. Exits with 1 if an `expect` fails, and 2 for unusable input.
    Run(run::Arguments),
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
    /// Makes the models, textures, sounds and maps again, replacing those in the folder.
    Generate(generate::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Tool::parse() {
        Tool::Run(arguments) => return run::run(&arguments),
        Tool::Gauntlet(arguments) => gauntlet::run(&arguments),
        Tool::Tactics(arguments) => tactics::run(&arguments),
        Tool::Plot(arguments) => plot::run(&arguments),
        Tool::Bench(arguments) => bench::run(&arguments).map(|()| true),
        Tool::Bake(arguments) => bake::run(&arguments),
        Tool::Generate(arguments) => generate::run(&arguments).map(|()| true),
    };
    ExitCode::from(outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            2
        },
        |has_passed| u8::from(!has_passed),
    ))
}

fn print(text: String) {
    game_sim::console::Line { text, is_warning: false }.print();
}
