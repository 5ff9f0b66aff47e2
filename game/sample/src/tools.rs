//! The tools, on this game's registry: `cargo tools`.

fn main() -> std::process::ExitCode {
    sightline_tools::run(sightline::register, env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"))
}
