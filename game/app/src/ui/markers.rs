//! Words and marks that are drawn over the world.

use egui::{Align2, FontId, Rect, vec2};

use super::canvas::{Canvas, DANGER, FRIEND, SHADE, SIGN, WHITE};
use crate::view::Overlay;

/// A caption whose speaker is out of sight goes to the bottom of the screen.
pub fn friends_and_captions(canvas: &Canvas, overlay: &Overlay) {
    let mut taken = Vec::new();
    for (place, health) in
        overlay.friends.iter().filter_map(|&(at, health)| Some((canvas.project(at)?, health)))
    {
        match health {
            Some(health) => canvas.bar(
                Rect::from_center_size(place, vec2(34.0, 3.0) * canvas.scale),
                health,
                FRIEND,
            ),
            None => canvas.plate(place, "DOWN", FontId::proportional(14.0), DANGER, &mut taken),
        }
    }
    // Debug labels stand where captions would.
    let overhead = |at| canvas.project(at).filter(|_| overlay.labels.is_empty());
    for caption in &overlay.captions {
        let place =
            caption.at.and_then(overhead).unwrap_or(canvas.at(Align2::CENTER_BOTTOM, 0.0, -90.0));
        let colour = if caption.is_friendly { FRIEND } else { DANGER.lerp_to_gamma(WHITE, 0.45) };
        canvas.plate(
            place - vec2(0.0, 6.0 * canvas.scale),
            &caption.text,
            FontId::proportional(16.0),
            colour,
            &mut taken,
        );
    }
}

/// `key` is the one that is bound to `+use`.
pub fn revival(canvas: &Canvas, progress: f32, key: &str) {
    let place = canvas.at(Align2::CENTER_CENTER, 0.0, 70.0);
    let advice = format!("Hold {} to revive", key.to_uppercase());
    labelled_bar(canvas, place, &advice, progress, FRIEND);
}

pub fn baking(canvas: &Canvas, progress: f32) {
    let place = canvas.at(Align2::CENTER_TOP, 0.0, 36.0);
    let words = format!("Baking light: {:.0}%", progress * 100.0);
    labelled_bar(canvas, place, &words, progress, WHITE);
}

fn labelled_bar(
    canvas: &Canvas,
    place: egui::Pos2,
    words: &str,
    progress: f32,
    colour: egui::Color32,
) {
    canvas.plate(place, words, FontId::proportional(18.0), colour, &mut Vec::new());
    let bar = Rect::from_center_size(
        place + vec2(0.0, 10.0) * canvas.scale,
        vec2(140.0, 5.0) * canvas.scale,
    );
    canvas.bar(bar, progress, colour);
}

pub fn debug_labels(canvas: &Canvas, overlay: &Overlay) {
    let mut taken = Vec::new();
    for (place, text) in
        overlay.labels.iter().filter_map(|(at, text)| Some((canvas.project(*at)?, text)))
    {
        canvas.plate(place, text, FontId::monospace(11.0), WHITE, &mut taken);
    }
}

/// Signs where they hang, any notice above the crosshair, and the notes in the top left corner.
pub fn words(canvas: &Canvas, overlay: &Overlay) {
    let mut taken = Vec::new();
    for (place, text) in
        overlay.signs.iter().filter_map(|(at, text)| Some((canvas.project(*at)?, text)))
    {
        canvas.plate(place, text, FontId::proportional(15.0), SIGN, &mut taken);
    }
    if let Some(text) = &overlay.notice {
        canvas.plate(
            canvas.at(Align2::CENTER_CENTER, 0.0, -110.0),
            text,
            FontId::proportional(22.0),
            WHITE,
            &mut taken,
        );
    }
    if !overlay.notes.is_empty() {
        let font = FontId::proportional(16.0 * canvas.scale);
        let galley = canvas.painter.layout_no_wrap(overlay.notes.join("\n"), font, WHITE);
        let space = Rect::from_min_size(canvas.at(Align2::LEFT_TOP, 30.0, 26.0), galley.size());
        canvas.painter.rect_filled(space.expand(6.0 * canvas.scale), 3.0, SHADE);
        canvas.painter.galley(space.min, galley, WHITE);
    }
}
