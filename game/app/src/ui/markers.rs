//! Words and marks that are drawn over the world.

use egui::{Align2, FontId, Rect, vec2};

use super::keys::Keys;
use crate::canvas::{ACCENT, Canvas, DANGER, FRIEND, INK, MAX_PLATES, SHADE, SIGN, WHITE, legible};
use crate::view::Overlay;

const FAULT: egui::Color32 = egui::Color32::from_rgb(150, 20, 20);

/// The heights above its point at which a debug label may stand.
const LABEL_RISES: [f32; 5] = [4.0, 21.0, 38.0, 55.0, 72.0];

/// A caption whose speaker is out of sight goes to the bottom of the screen.
pub fn friends_and_captions(canvas: &Canvas, overlay: &Overlay) {
    let mut taken = Vec::new();
    for (place, health) in overlay
        .friends
        .iter()
        .filter_map(|friend| Some((canvas.project(friend.overhead)?, friend.health)))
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
    let overhead = |at| if overlay.labels.is_empty() { canvas.project(at) } else { None };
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

pub fn revival(canvas: &Canvas, progress: f32, keys: Keys) {
    let place = canvas.at(Align2::CENTER_CENTER, 0.0, 70.0);
    let advice = keys.fill_in("Hold {+use} to revive");
    labelled_bar(canvas, place, &advice, progress, FRIEND);
}

pub fn baking(canvas: &Canvas, progress: f32) {
    let place = canvas.at(Align2::CENTER_TOP, 0.0, 36.0);
    let words = format!("Baking light: {:.0}%", progress * 100.0);
    labelled_bar(canvas, place, &words, progress, WHITE);
}

/// A line at the foot of the screen.
pub fn footnote(canvas: &Canvas, text: &str, is_warning: bool) {
    let place = canvas.at(Align2::CENTER_BOTTOM, 0.0, -26.0);
    let colour = if is_warning { DANGER } else { WHITE };
    canvas.plate(place, text, FontId::proportional(15.0), colour, &mut Vec::new());
}

/// Something wrong, across the bottom of the screen.
pub fn banner(canvas: &Canvas, text: String) {
    let font = FontId::proportional(17.0 * canvas.scale);
    let words = canvas.painter.layout(text, font, WHITE, canvas.screen.width() * 0.6);
    let place = canvas.at(Align2::CENTER_BOTTOM, 0.0, -90.0);
    let space = Align2::CENTER_BOTTOM.anchor_size(place, words.size());
    canvas.painter.rect_filled(space.expand(12.0 * canvas.scale), 0.0, FAULT);
    canvas.painter.galley(space.min, words, WHITE);
}

pub fn stats(canvas: &Canvas, text: &str) {
    let place = canvas.at(Align2::LEFT_CENTER, 110.0, 20.0);
    canvas.plate(place, text, FontId::monospace(13.0), WHITE, &mut Vec::new());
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

/// A label that would have to move far from its point to be read is only a dot.
pub fn debug_labels(canvas: &Canvas, overlay: &Overlay) {
    let mut taken = Vec::<Rect>::new();
    let mut plates = Vec::new();
    let font = FontId::monospace(11.0 * canvas.scale);
    let padding = vec2(4.0, 1.0) * canvas.scale;
    for (place, text) in
        overlay.labels.iter().filter_map(|(at, text)| Some((canvas.project(*at)?, text)))
    {
        let galley = canvas.painter.layout_no_wrap(legible(text).to_owned(), font.clone(), WHITE);
        let plate = Align2::CENTER_BOTTOM.anchor_size(place, galley.size() + padding * 2.0);
        let mut raised =
            LABEL_RISES.map(|rise| plate.translate(vec2(0.0, -rise * canvas.scale))).into_iter();
        canvas.painter.circle_filled(place, 2.0 * canvas.scale, WHITE);
        if let Some(plate) =
            raised.find(|place| taken.iter().all(|other| !other.intersects(*place)))
        {
            canvas.painter.line_segment([place, plate.center_bottom()], (1.0, WHITE));
            taken.push(plate);
            plates.push(galley);
        }
    }
    for (plate, galley) in taken.into_iter().zip(plates) {
        canvas.painter.rect_filled(plate, 2.0, INK.gamma_multiply(0.85));
        canvas.painter.galley(plate.min + padding, galley, WHITE);
    }
}

/// Signs where they hang, any notice above the crosshair, and the notes in the top left corner.
pub fn words(canvas: &Canvas, overlay: &Overlay, keys: Keys) {
    let mut taken = Vec::new();
    for (place, text) in
        overlay.signs.iter().filter_map(|(at, text)| Some((canvas.project(*at)?, text)))
    {
        canvas.plate(place, &keys.fill_in(text), FontId::proportional(17.0), SIGN, &mut taken);
    }
    if let Some(text) = &overlay.notice {
        // It has a plate however many signs there are.
        taken.truncate(MAX_PLATES - 1);
        canvas.plate(
            canvas.at(Align2::CENTER_CENTER, 0.0, -170.0),
            &keys.fill_in(text),
            FontId::proportional(22.0),
            WHITE,
            &mut taken,
        );
    }
    if !overlay.notes.is_empty() {
        let font = FontId::proportional(18.0 * canvas.scale);
        let galley = canvas.painter.layout_no_wrap(
            keys.fill_in(legible(&overlay.notes.join("\n"))),
            font,
            WHITE,
        );
        let space = Rect::from_min_size(canvas.at(Align2::LEFT_TOP, 40.0, 30.0), galley.size());
        let plate = space.expand2(vec2(14.0, 7.0) * canvas.scale);
        canvas.painter.rect_filled(plate, 0.0, SHADE);
        canvas.painter.rect_filled(
            plate.with_max_x(plate.left() + 4.0 * canvas.scale),
            0.0,
            ACCENT,
        );
        canvas.painter.galley(space.min, galley, WHITE);
    }
}
