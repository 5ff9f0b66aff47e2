//! The game's program.

use std::process::ExitCode;

use game_app::egui::Align2;
use game_app::{App, BuiltIn, Hud, MiMalloc};

#[global_allocator]
static HEAP: MiMalloc = MiMalloc;

/// `build.rs` makes this.
static BUILT_IN: BuiltIn = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

fn main() -> ExitCode {
    App::new(sightline::register, env!("CARGO_PKG_VERSION"))
        .built_in(BUILT_IN)
        .debris("models/debris_chip.glb", "models/debris_scrap.glb")
        .hud(survival_figures)
        .run()
}

fn survival_figures(Hud { canvas, session, world, .. }: &Hud) {
    for ((heading, figure), row) in
        sightline::survival::figures(world, &session.cvars().settings).iter().zip(0_u8..)
    {
        let place = canvas.at(Align2::LEFT_TOP, 26.0, 23.0 + 26.0 * f32::from(row));
        canvas.text(
            place,
            Align2::LEFT_TOP,
            &format!("{}  {figure}", session.tr(heading)),
            20.0,
            canvas.colours.text,
        );
    }
}
