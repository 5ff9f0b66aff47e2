//! The interface, in egui.

mod console;
mod crosshair;
mod hud;
mod inspector;
mod keys;
mod markers;
mod menu;
mod prompts;
mod skin;
mod tool_colours;
mod warnings;

use crate::canvas::Canvas;
use crate::extensions::{Extensions, Hud};
use crate::view::Overlay;

pub use console::Console;
pub use inspector::Inspector;
pub use keys::{Devices, Keys, is_pad};
pub use markers::{banner, footnote, stats};
pub use menu::{Menu, MenuAction, Page, loading_screen, save_label};
pub use skin::Skin;

/// Draws what is seen in play. The HUD makes way while the inspector has the mouse.
pub fn draw_overlay(
    canvas: &Canvas,
    overlay: &Overlay,
    keys: Keys,
    extensions: &Extensions,
    is_inspecting: bool,
) {
    let (Some(world), Some(player)) = (keys.session.world(), keys.session.player()) else { return };
    markers::debug_labels(canvas, overlay);
    if !keys.session.cvars().hud {
        return;
    }
    if keys.session.free_camera().is_some() || is_inspecting {
        return crosshair::dot(canvas);
    }
    if overlay.is_scoped {
        crosshair::scope(canvas);
    }
    warnings::draw(canvas, overlay);
    markers::words(canvas, overlay, keys, hud::messages(canvas, overlay, keys));
    prompts::draw(canvas, world, player, keys);
    if let Some(progress) = overlay.baking {
        prompts::baking(canvas, progress, keys.session);
    }
    let hud = Hud { canvas, session: keys.session, world, player };
    if !extensions.hides_default_hud {
        hud::draw(&hud, overlay);
    }
    for widget in &extensions.widgets {
        widget(&hud);
    }
    if let Some((page, _)) = &player.reading {
        prompts::page(canvas, page, keys);
    }
}
