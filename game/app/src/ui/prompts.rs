//! What the use key would do, the page of a note, and other things that take time.

use egui::{Align2, Color32, FontId, Pos2, Rect, vec2};
use game_sim::{Actor, Session, Verdict, World};

use super::keys::Keys;
use crate::canvas::Canvas;

/// Says what the use key would do now, if anything.
pub fn draw(canvas: &Canvas, world: &World, player: &Actor, keys: Keys) {
    let place = canvas.at(Align2::CENTER_CENTER, 0.0, 70.0);
    if keys.session.is_shared() && world.verdict() == Some(Verdict::Lost) {
        return labelled_bar(
            canvas,
            place,
            &keys.say("Everyone is down"),
            None,
            canvas.colours.danger,
        );
    } else if player.hp <= 0.0 || player.reading.is_some() {
        return;
    }
    if player.revival.is_some() {
        labelled_bar(
            canvas,
            place,
            &keys.say("You are down. A friend can revive you"),
            player.revival,
            canvas.colours.danger,
        );
    } else if let Some(progress) = world.revivable_by(player).and_then(|friend| friend.revival) {
        labelled_bar(
            canvas,
            place,
            &keys.say("Hold {+use} to revive"),
            Some(progress),
            canvas.colours.friend,
        );
    } else if let Some((_, usable)) = world.use_target(player) {
        let is_held = usable.hold > 0.0;
        let progress =
            is_held.then(|| player.using.map_or(0.0, |(_, seconds)| seconds / usable.hold));
        let key = if is_held { keys.say("Hold {+use}") } else { keys.fill_in("{+use}") };
        labelled_bar(
            canvas,
            place,
            &format!("{key}  {}", keys.say(&usable.prompt)),
            progress,
            canvas.colours.text,
        );
    }
}

/// The page that the player is reading.
pub fn page(canvas: &Canvas, text: &str, keys: Keys) {
    let Canvas { painter, screen, scale, colours, .. } = *canvas;
    let room = (vec2(560.0, 440.0) * scale).min(screen.size() * 0.7);
    let words = canvas.fit(&keys.say(text), FontId::proportional(20.0), colours.text, room);
    let inside =
        Rect::from_center_size(screen.center(), vec2(room.x, words.size().y + 50.0 * scale));
    let sheet = inside.expand(32.0 * scale);
    painter.rect_filled(sheet, 0.0, colours.panel);
    painter.rect_filled(sheet.with_max_y(sheet.top() + 6.0 * scale), 0.0, colours.accent);
    painter.galley(inside.min, words, colours.text);
    canvas.text_in(inside, Align2::RIGHT_BOTTOM, &keys.say("{+use} Close"), 16.0, colours.accent);
}

pub fn baking(canvas: &Canvas, progress: f32, session: &Session) {
    let place = canvas.at(Align2::CENTER_TOP, 0.0, 36.0);
    let words = format!("{}: {:.0}%", session.tr("Baking light"), progress * 100.0);
    labelled_bar(canvas, place, &words, Some(progress), canvas.colours.text);
}

fn labelled_bar(canvas: &Canvas, place: Pos2, words: &str, progress: Option<f32>, colour: Color32) {
    canvas.plate(place, words, FontId::proportional(18.0), colour, &mut Vec::new());
    if let Some(progress) = progress {
        let middle = place + vec2(0.0, 10.0) * canvas.scale;
        canvas.bar(
            Rect::from_center_size(middle, vec2(140.0, 5.0) * canvas.scale),
            progress,
            colour,
        );
    }
}
