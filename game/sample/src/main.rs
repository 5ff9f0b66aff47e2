//! The game's program.

use std::process::ExitCode;

use game_app::egui::{Align2, FontId};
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
    let figures = sightline::survival::figures(world, &session.cvars().settings);
    for ((heading, figure), row) in figures.into_iter().zip(0_u8..) {
        let text = format!("{}  {figure}", session.tr(&heading));
        let font = FontId::proportional(20.0 * canvas.scale);
        let place = canvas.at(Align2::LEFT_TOP, 90.0, 52.0 + 32.0 * f32::from(row));
        canvas.plate(place, &text, font, canvas.colours.text, &mut Vec::new());
    }
}
