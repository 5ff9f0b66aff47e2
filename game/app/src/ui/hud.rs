//! The crosshair, health, ammunition and messages.

use egui::{Align2, Color32, Mesh, Rect, Stroke, Vec2, vec2};
use game_sim::{Actor, World};

use crate::canvas::{Canvas, DANGER, FRIEND, INK, SHADE, WHITE};
use crate::view::Overlay;

/// A gauge with less than this share left turns red.
const LOW: f32 = 0.3;
const MAX_COMPANIONS: usize = 6;

pub fn draw(canvas: &Canvas, world: &World, player: &Actor, overlay: &Overlay) {
    hits_taken(canvas, overlay);
    gauge(
        canvas,
        Align2::LEFT_BOTTOM,
        &format!("{:.0}", player.hp.ceil()),
        "HEALTH",
        player.hp / player.max_hp,
        None,
    );
    if let Some(shield) = player.inventory.shield {
        let space = Rect::from_two_pos(
            canvas.at(Align2::LEFT_BOTTOM, 38.0, -82.0),
            canvas.at(Align2::LEFT_BOTTOM, 206.0, -77.0),
        );
        canvas.bar(space, shield.charge / world.level().content.player.shield, FRIEND);
    }
    companions(canvas, overlay);
    // Where there is an objective, killing everyone is not it.
    if overlay.notes.is_empty() {
        hostiles_left(canvas, world, player);
    }
    if player.hp <= 0.0 {
        return;
    }
    let Some(held) = player.inventory.current() else { return };
    if player.inventory.grenades > 0 {
        let place = canvas.at(Align2::RIGHT_BOTTOM, -76.0, -94.0);
        let font = egui::FontId::proportional(14.0);
        canvas.plate(
            place,
            &format!("GRENADES  {}", player.inventory.grenades),
            font,
            WHITE,
            &mut Vec::new(),
        );
    }
    let weapon = &world.level().content.weapons[&held.name];
    let progress = held.reloading.map(|left| 1.0 - left / weapon.reload_duration);
    let note = match progress {
        Some(_) => "RELOADING".to_owned(),
        None => format!("{}  /  {}", held.name.to_uppercase(), held.reserve.unwrap_or(0)),
    };
    let left = held.rounds as f32 / weapon.magazine.max(1) as f32;
    gauge(canvas, Align2::RIGHT_BOTTOM, &held.rounds.to_string(), &note, left, progress);
    crosshair(canvas, held.spread(weapon), 1.0 - held.aim, overlay.hit_mark);
}

/// A gauge, whose bar shows the share that is `left`, or any `progress` toward filling it.
fn gauge(
    canvas: &Canvas,
    corner: Align2,
    number: &str,
    note: &str,
    left: f32,
    progress: Option<f32>,
) {
    let scale = canvas.scale;
    let panel = corner.anchor_size(
        canvas.at(corner, -24.0 * corner.to_sign().x, -24.0),
        vec2(196.0, 64.0) * scale,
    );
    let inside = panel.shrink2(vec2(14.0, 11.0) * scale);
    let colour = if left < LOW { DANGER } else { WHITE };
    canvas.painter.rect_filled(panel, 5.0, SHADE);
    canvas.text(
        inside.left_bottom() - vec2(0.0, 6.0 * scale),
        Align2::LEFT_BOTTOM,
        number,
        36.0,
        colour,
    );
    canvas.text(
        inside.right_bottom() - vec2(0.0, 11.0 * scale),
        Align2::RIGHT_BOTTOM,
        note,
        14.0,
        WHITE,
    );
    canvas.bar(inside.with_min_y(inside.bottom() - 4.0 * scale), progress.unwrap_or(left), colour);
}

fn hostiles_left(canvas: &Canvas, world: &World, player: &Actor) {
    let is_hostile = |actor: &&Actor| world.are_enemies(actor, player);
    let text = match (
        world.actors().filter(is_hostile).count(),
        world.corpses().filter(is_hostile).count(),
    ) {
        (0, 0) => return,
        (0, _) => "AREA CLEAR".to_owned(),
        (alive, _) => format!("HOSTILES  {alive}"),
    };
    canvas.plate(
        canvas.at(Align2::RIGHT_TOP, -76.0, 44.0),
        &text,
        egui::FontId::proportional(15.0),
        WHITE,
        &mut Vec::new(),
    );
}

/// A dot that is drawn in place of the rest of the HUD.
pub fn dot(canvas: &Canvas) {
    canvas.painter.circle(canvas.screen.center(), 2.0 * canvas.scale, WHITE, (1.0, INK));
}

/// The crosshair, whose gap is the cone that the next shot may land in.
fn crosshair(canvas: &Canvas, spread: f32, opacity: f32, hit_mark: Option<(f32, bool)>) {
    let ticks = |directions: [Vec2; 4], from: f32, colour: Color32| {
        for direction in directions {
            let ends = [from, from + 7.0 * canvas.scale]
                .map(|radius| canvas.screen.center() + direction * radius);
            canvas.painter.line_segment(
                ends,
                Stroke::new(3.6 * canvas.scale, Color32::from_black_alpha(colour.a() / 2)),
            );
            canvas.painter.line_segment(ends, Stroke::new(1.8 * canvas.scale, colour));
        }
    };
    let gap =
        spread.tan() / (canvas.camera.vertical_fov / 2.0).tan() * canvas.screen.height() / 2.0;
    ticks([Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT], gap, WHITE.gamma_multiply(opacity));
    canvas.painter.circle_filled(
        canvas.screen.center(),
        1.8 * canvas.scale,
        DANGER.gamma_multiply(1.0 - opacity),
    );
    if let Some((strength, killed)) = hit_mark {
        let diagonals =
            [1.0, 3.0, 5.0, 7.0].map(|eighths| Vec2::angled(eighths * std::f32::consts::FRAC_PI_4));
        ticks(
            diagonals,
            9.0 * canvas.scale,
            if killed { DANGER } else { WHITE }.gamma_multiply(strength),
        );
    }
}

/// Red at the edges of the screen, and an arc that points to each attacker.
fn hits_taken(canvas: &Canvas, overlay: &Overlay) {
    let Some(&(latest, _)) = overlay.hits_taken.last() else { return };
    let mut frame = Mesh::default();
    let corners =
        |rect: Rect| [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
    for (outer, inner) in
        corners(canvas.screen).into_iter().zip(corners(canvas.screen.scale_from_center(0.7)))
    {
        frame.colored_vertex(
            outer,
            Color32::from_rgb(190, 10, 0).gamma_multiply(0.45 * latest.powi(3)),
        );
        frame.colored_vertex(inner, Color32::TRANSPARENT);
    }
    for first in 0..8 {
        frame.add_triangle(first, (first + 1) % 8, (first + 2) % 8);
    }
    canvas.painter.add(frame);

    for &(strength, from) in &overlay.hits_taken {
        canvas.arc(from, 120.0, 0.24, 5.0, DANGER.gamma_multiply(strength));
    }
}

/// A bar for each companion, over the player's own health.
fn companions(canvas: &Canvas, overlay: &Overlay) {
    for (friend, index) in overlay
        .friends
        .iter()
        .filter(|friend| friend.doing.is_some())
        .take(MAX_COMPANIONS)
        .zip(0_u8..)
    {
        let corner = canvas.at(Align2::LEFT_BOTTOM, 24.0, -94.0 - 38.0 * f32::from(index));
        let panel = Align2::LEFT_BOTTOM.anchor_size(corner, vec2(196.0, 34.0) * canvas.scale);
        let inside = panel.shrink2(vec2(14.0, 5.0) * canvas.scale);
        let colour = friend.health.map_or(DANGER, |_| FRIEND);
        canvas.painter.rect_filled(panel, 5.0, SHADE);
        canvas.text(inside.left_top(), Align2::LEFT_TOP, &friend.name, 14.0, WHITE);
        canvas.text(
            inside.right_top(),
            Align2::RIGHT_TOP,
            friend.doing.unwrap_or_default(),
            14.0,
            colour,
        );
        canvas.bar(
            inside.with_min_y(inside.bottom() - 3.0 * canvas.scale),
            friend.health.unwrap_or(0.0),
            colour,
        );
    }
}

/// The view down a scope: all but a disc is dark.
pub fn scope(canvas: &Canvas) {
    let middle = canvas.screen.center();
    let radius = canvas.screen.height() * 0.46;
    let beyond = canvas.screen.size().length();
    canvas.painter.circle_stroke(middle, radius, Stroke::new(beyond, INK));
    canvas.painter.circle_stroke(
        middle,
        radius - 3.0 * canvas.scale,
        Stroke::new(2.0 * canvas.scale, FRIEND),
    );
    for way in [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT] {
        for (from, width) in [(0.02, 1.2), (0.4, 4.0)] {
            canvas.painter.line_segment(
                [from, 1.0].map(|share| middle + way * radius * share),
                Stroke::new(width * canvas.scale, INK),
            );
        }
    }
    canvas.painter.circle_filled(middle, 1.6 * canvas.scale, DANGER);
}
