//! The game's program.

use std::process::ExitCode;

use game_app::{App, BuiltIn, MiMalloc};

#[global_allocator]
static HEAP: MiMalloc = MiMalloc;

/// `build.rs` makes this.
static BUILT_IN: BuiltIn = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

fn main() -> ExitCode {
    App::new(sightline::register, env!("CARGO_PKG_VERSION"))
        .built_in(BUILT_IN)
        .debris("models/debris_chip.glb", "models/debris_scrap.glb")
        .run()
}
