//! Words and marks that are drawn over the world.

use egui::{Align2, FontId, Rect, vec2};

use super::keys::Keys;
use crate::canvas::{Canvas, legible};
use crate::view::Overlay;

const FAULT: egui::Color32 = egui::Color32::from_rgb(150, 20, 20);

/// The heights above its point at which a debug label may stand.
const LABEL_RISES: [f32; 5] = [4.0, 21.0, 38.0, 55.0, 72.0];

/// Signs where they hang, and what is over people's heads, all clear of the spaces that are `taken`. A caption whose
/// speaker is out of sight goes to the bottom of the screen.
pub fn words(canvas: &Canvas, overlay: &Overlay, keys: Keys, mut taken: Vec<Rect>) {
    for (place, health) in overlay
        .friends
        .iter()
        .filter_map(|friend| Some((canvas.project(friend.overhead)?, friend.health)))
    {
        match health {
            Some(health) => canvas.bar(
                Rect::from_center_size(place, vec2(34.0, 3.0) * canvas.scale),
                health,
                canvas.colours.friend,
            ),
            None => canvas.plate(
                place,
                &keys.session.tr("Down").to_uppercase(),
                FontId::proportional(14.0),
                canvas.colours.danger,
                &mut taken,
            ),
        }
    }
    // Debug labels stand where captions would.
    let overhead = |at| if overlay.labels.is_empty() { canvas.project(at) } else { None };
    for caption in &overlay.captions {
        let place =
            caption.at.and_then(overhead).unwrap_or(canvas.at(Align2::CENTER_BOTTOM, 0.0, -90.0));
        let colour = if caption.is_friendly {
            canvas.colours.friend
        } else {
            canvas.colours.danger.lerp_to_gamma(canvas.colours.text, 0.45)
        };
        canvas.plate(
            place - vec2(0.0, 6.0 * canvas.scale),
            &caption.text,
            FontId::proportional(16.0),
            colour,
            &mut taken,
        );
    }
    for (place, text) in
        overlay.signs.iter().filter_map(|(at, text)| Some((canvas.project(*at)?, text)))
    {
        canvas.plate(
            place,
            &keys.say(text),
            FontId::proportional(17.0),
            canvas.colours.sign,
            &mut taken,
        );
    }
}

/// A line at the foot of the screen.
pub fn footnote(canvas: &Canvas, text: &str, is_warning: bool) {
    let place = canvas.at(Align2::CENTER_BOTTOM, 0.0, -26.0);
    let colour = if is_warning { canvas.colours.danger } else { canvas.colours.text };
    canvas.plate(place, text, FontId::proportional(15.0), colour, &mut Vec::new());
}

/// Something wrong, across the bottom of the screen.
pub fn banner(canvas: &Canvas, text: String) {
    let font = FontId::proportional(17.0 * canvas.scale);
    let words = canvas.painter.layout(text, font, canvas.colours.text, canvas.screen.width() * 0.6);
    let place = canvas.at(Align2::CENTER_BOTTOM, 0.0, -90.0);
    let space = Align2::CENTER_BOTTOM.anchor_size(place, words.size());
    canvas.painter.rect_filled(space.expand(12.0 * canvas.scale), 0.0, FAULT);
    canvas.painter.galley(space.min, words, canvas.colours.text);
}

pub fn stats(canvas: &Canvas, text: &str) {
    let place = canvas.at(Align2::LEFT_CENTER, 110.0, 20.0);
    canvas.plate(place, text, FontId::monospace(13.0), canvas.colours.text, &mut Vec::new());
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
        let galley = canvas.painter.layout_no_wrap(
            legible(text).to_owned(),
            font.clone(),
            canvas.colours.text,
        );
        let plate = Align2::CENTER_BOTTOM.anchor_size(place, galley.size() + padding * 2.0);
        let mut raised =
            LABEL_RISES.map(|rise| plate.translate(vec2(0.0, -rise * canvas.scale))).into_iter();
        canvas.painter.circle_filled(place, 2.0 * canvas.scale, canvas.colours.text);
        if let Some(plate) =
            raised.find(|place| taken.iter().all(|other| !other.intersects(*place)))
        {
            canvas.painter.line_segment([place, plate.center_bottom()], (1.0, canvas.colours.text));
            taken.push(plate);
            plates.push(galley);
        }
    }
    for (plate, galley) in taken.into_iter().zip(plates) {
        canvas.painter.rect_filled(plate, 2.0, canvas.colours.panel.gamma_multiply(0.85));
        canvas.painter.galley(plate.min + padding, galley, canvas.colours.text);
    }
}
