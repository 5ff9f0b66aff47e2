//! `cargo tools`, on this game.

fn main() -> std::process::ExitCode {
    sightline_tools::run(game::register, env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"))
}
