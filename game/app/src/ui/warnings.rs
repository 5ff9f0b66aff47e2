//! What lies round the player: the objective, who is noticing them, and grenades.

use egui::{Align2, Color32, FontId, Pos2, Shape, Stroke, Vec2, vec2};
use glam::Vec3;

use crate::canvas::Canvas;
use crate::view::Overlay;

/// An objective is not marked from nearer than this, in metres.
const ARRIVED: f32 = 2.0;
/// At most this many objectives are marked at once.
const MAX_GOALS: usize = 32;
/// From the middle of the screen, at the canvas's reference size.
const NOTICE_RING: f32 = 150.0;
const GRENADE_RING: f32 = 88.0;

pub fn draw(canvas: &Canvas, overlay: &Overlay) {
    for place in overlay
        .goals
        .iter()
        .filter(|place| place.distance(canvas.camera.position) > ARRIVED)
        .take(MAX_GOALS)
    {
        let metres = place.distance(canvas.camera.position);
        marker(canvas, *place, canvas.colours.accent, &format!("{metres:.0} m"));
    }
    for (place, name) in &overlay.pings {
        marker(canvas, *place, canvas.colours.sign, name);
    }
    for friend in overlay.friends.iter().filter(|friend| friend.is_player) {
        let at = friend.overhead + Vec3::Y * 0.1;
        match (friend.health, canvas.project(at)) {
            (None, _) => marker(canvas, at + Vec3::Y * 0.8, canvas.colours.danger, &friend.name),
            (_, Some(place)) => canvas.plate(
                place,
                &friend.name,
                FontId::proportional(14.0),
                canvas.colours.friend,
                &mut Vec::new(),
            ),
            _ => {}
        }
    }
    for &(at, awareness) in &overlay.watchers {
        let colour = if awareness < 1.0 {
            canvas.colours.text.lerp_to_gamma(canvas.colours.sign, awareness)
        } else {
            canvas.colours.accent
        };
        canvas.arc(at, NOTICE_RING, 0.16, 7.0, canvas.colours.panel.gamma_multiply(0.45));
        canvas.arc(at, NOTICE_RING, 0.15 * awareness.max(0.1), 4.0, colour);
    }
    for &(at, is_hostile) in &overlay.grenades {
        grenade(canvas, at, is_hostile);
    }
}

/// A diamond with the distance under it; at the edge of the screen, if the place is off it.
fn marker(canvas: &Canvas, at: Vec3, colour: egui::Color32, label: &str) {
    let way = canvas.bearing(at);
    let rim = canvas.screen.size() * vec2(0.3, 0.27);
    let seen = canvas.project(at);
    let place = seen.unwrap_or(canvas.screen.center() + way * rim);
    for (size, colour) in [(11.0, canvas.colours.panel), (8.0, colour)] {
        let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT]
            .map(|corner| place + corner * size * canvas.scale);
        canvas.painter.add(Shape::convex_polygon(corners.into(), colour, Stroke::NONE));
    }
    if seen.is_none() {
        arrow(canvas, place, way, colour);
    }
    let below = place + vec2(0.0, 42.0 * canvas.scale);
    canvas.plate(below, label, FontId::proportional(13.0), canvas.colours.text, &mut Vec::new());
}

/// An enemy's is a red disc with `!`, and a friend's a blue ring, so that neither rests on colour.
fn grenade(canvas: &Canvas, at: Vec3, is_hostile: bool) {
    let way = canvas.bearing(at);
    let radius = 12.0 * canvas.scale;
    let place = canvas.screen.center() + way * GRENADE_RING * canvas.scale;
    if is_hostile {
        canvas.painter.circle(
            place,
            radius,
            canvas.colours.danger,
            Stroke::new(1.5 * canvas.scale, canvas.colours.panel),
        );
        canvas.bold(place, Align2::CENTER_CENTER, "!", 20.0, canvas.colours.panel);
    } else {
        canvas.painter.circle(
            place,
            radius * 0.7,
            canvas.colours.panel.gamma_multiply(0.5),
            Stroke::new(3.0 * canvas.scale, canvas.colours.friend),
        );
    }
    arrow(
        canvas,
        place,
        way,
        if is_hostile { canvas.colours.danger } else { canvas.colours.friend },
    );
}

fn arrow(canvas: &Canvas, from: Pos2, way: Vec2, colour: Color32) {
    let corners = [way * 25.0, way * 16.0 + way.rot90() * 7.0, way * 16.0 - way.rot90() * 7.0];
    let corners = corners.map(|corner| from + corner * canvas.scale);
    canvas.painter.add(Shape::convex_polygon(
        corners.into(),
        colour,
        Stroke::new(canvas.scale, canvas.colours.panel),
    ));
}
