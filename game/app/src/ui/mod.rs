//! The interface, in egui.

mod canvas;
mod console;
mod hud;
mod markers;

use engine_client::render::Camera;
use game_sim::console::Session;

use crate::view::Overlay;
use canvas::Canvas;
pub use console::Console;

/// Draws everything but the console.
pub fn draw_overlay(
    ui: &egui::Ui,
    session: &Session,
    overlay: &Overlay,
    camera: &Camera,
    is_paused: bool,
) {
    let (Some(world), Some(player)) = (session.world(), session.player()) else { return };
    let canvas = Canvas::new(ui, camera);
    markers::debug_labels(&canvas, overlay);
    if session.cvars().hud {
        markers::words(&canvas, overlay);
        markers::friends_and_captions(&canvas, overlay);
        if let Some(progress) = overlay.revival {
            markers::revival(&canvas, progress, session.key_for("+use").unwrap_or("+use"));
        }
        if let Some(progress) = overlay.baking {
            markers::baking(&canvas, progress);
        }
        hud::draw(&canvas, world, player, overlay);
    }
    if is_paused {
        hud::banner(&canvas, "PAUSED", "Click to play. The key left of 1 opens the console.");
    } else if player.hp <= 0.0 && session.cvars().hud {
        hud::banner(&canvas, "YOU DIED", "Press Enter to try again.");
    }
}
