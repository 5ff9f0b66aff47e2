//! The game's program, and what it adds to the picture.

use game::coin::Purse;
use game_app::egui::{Align2, Color32};
use game_app::{App, Hud, MiMalloc};

#[global_allocator]
static HEAP: MiMalloc = MiMalloc;

fn main() -> std::process::ExitCode {
    App::new(game::register, env!("CARGO_PKG_VERSION"))
        .debris("models/debris_chip.glb", "models/debris_scrap.glb")
        .hud(coins)
        .run()
}

fn coins(hud: &Hud) {
    let text = format!("COINS  {}", hud.player.component::<Purse>().0);
    let place = hud.canvas.at(Align2::LEFT_TOP, 24.0, 24.0);
    hud.canvas.text(place, Align2::LEFT_TOP, &text, 24.0, Color32::GOLD);
}
