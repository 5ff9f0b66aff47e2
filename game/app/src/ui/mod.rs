//! The interface, in egui.

mod console;
mod hud;
mod inspector;
mod keys;
mod markers;
mod menu;
mod warnings;

use crate::canvas::Canvas;
use crate::extensions::{Extensions, Hud};
use crate::view::Overlay;

pub use console::Console;
pub use inspector::Inspector;
pub use keys::{Devices, Keys, is_pad};
pub use markers::{banner, footnote, stats};
pub use menu::{Menu, MenuAction, Page, loading_screen};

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
        return hud::dot(canvas);
    }
    if overlay.is_scoped {
        hud::scope(canvas);
    }
    warnings::draw(canvas, overlay);
    markers::words(canvas, overlay, keys);
    markers::friends_and_captions(canvas, overlay);
    if let Some(progress) = overlay.revival {
        markers::revival(canvas, progress, keys);
    }
    if let Some(progress) = overlay.baking {
        markers::baking(canvas, progress);
    }
    if !extensions.hides_default_hud {
        hud::draw(canvas, world, player, overlay);
    }
    for widget in &extensions.widgets {
        widget(&Hud { canvas, session: keys.session, world, player });
    }
}
