//! The crosshair, health, ammunition and messages.

use egui::{Align2, Color32, Mesh, Rect, Shape, Stroke, Vec2, vec2};
use game_sim::{Actor, World};

use super::canvas::{Canvas, DANGER, SHADE, WHITE};
use crate::view::Overlay;

/// A gauge with less than this share left turns red.
const LOW: f32 = 0.3;

pub fn draw(canvas: &Canvas, world: &World, player: &Actor, overlay: &Overlay) {
    wounds(canvas, overlay);
    gauge(
        canvas,
        Align2::LEFT_BOTTOM,
        &format!("{:.0}", player.hp.ceil()),
        "HEALTH",
        player.hp / player.max_hp,
    );
    hostiles_left(canvas, world, player);
    let Some(held) = player.inventory.current().filter(|_| player.hp > 0.0) else { return };
    if player.inventory.grenades > 0 {
        let (place, font) =
            (canvas.at(Align2::RIGHT_BOTTOM, -76.0, -94.0), egui::FontId::proportional(14.0));
        canvas.plate(
            place,
            &format!("GRENADES  {}", player.inventory.grenades),
            font,
            WHITE,
            &mut Vec::new(),
        );
    }
    let weapon = &world.level().content.weapons[&held.name];
    let (note, filled) = match held.reloading {
        Some(left) => ("RELOADING".to_owned(), 1.0 - left / weapon.reload_duration),
        None => (
            format!("{}  /  {}", held.name.to_uppercase(), held.reserve.unwrap_or(0)),
            held.rounds as f32 / weapon.magazine.max(1) as f32,
        ),
    };
    gauge(canvas, Align2::RIGHT_BOTTOM, &held.rounds.to_string(), &note, filled);
    crosshair(canvas, held.spread(weapon), overlay.hit_mark);
}

pub fn banner(canvas: &Canvas, title: &str, advice: &str) {
    let band = Rect::from_center_size(
        canvas.screen.center(),
        vec2(canvas.screen.width(), 130.0 * canvas.scale),
    );
    canvas.painter.rect_filled(band, 0.0, SHADE);
    canvas.text(
        canvas.at(Align2::CENTER_CENTER, 0.0, -16.0),
        Align2::CENTER_CENTER,
        title,
        46.0,
        WHITE,
    );
    canvas.text(
        canvas.at(Align2::CENTER_CENTER, 0.0, 32.0),
        Align2::CENTER_CENTER,
        advice,
        18.0,
        WHITE,
    );
}

fn gauge(canvas: &Canvas, corner: Align2, number: &str, note: &str, filled: f32) {
    let scale = canvas.scale;
    let panel = corner.anchor_size(
        canvas.at(corner, -24.0 * corner.to_sign().x, -24.0),
        vec2(196.0, 64.0) * scale,
    );
    let (inside, colour) =
        (panel.shrink2(vec2(14.0, 11.0) * scale), if filled < LOW { DANGER } else { WHITE });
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
    canvas.bar(inside.with_min_y(inside.bottom() - 4.0 * scale), filled, colour);
}

fn hostiles_left(canvas: &Canvas, world: &World, player: &Actor) {
    let is_hostile = |it: &&Actor| {
        world.ai().factions.relationship(it.faction, player.faction)
            == ai::FactionRelationship::Hostile
    };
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

/// Its gap is the cone that the next shot may land in.
fn crosshair(canvas: &Canvas, spread: f32, hit_mark: Option<(f32, bool)>) {
    let ticks = |directions: [Vec2; 4], from: f32, colour: Color32| {
        for direction in directions {
            let ends =
                [from, from + 7.0 * canvas.scale].map(|it| canvas.screen.center() + direction * it);
            canvas.painter.line_segment(
                ends,
                Stroke::new(3.6 * canvas.scale, Color32::from_black_alpha(colour.a() / 2)),
            );
            canvas.painter.line_segment(ends, Stroke::new(1.8 * canvas.scale, colour));
        }
    };
    let gap =
        spread.tan() / (canvas.camera.vertical_fov / 2.0).tan() * canvas.screen.height() / 2.0;
    ticks([Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT], gap, WHITE);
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
fn wounds(canvas: &Canvas, overlay: &Overlay) {
    let Some(&(latest, _)) = overlay.wounds.last() else { return };
    let mut frame = Mesh::default();
    let corners = |it: Rect| [it.left_top(), it.right_top(), it.right_bottom(), it.left_bottom()];
    for (outer, inner) in
        corners(canvas.screen).into_iter().zip(corners(canvas.screen.scale_from_center(0.7)))
    {
        frame.colored_vertex(
            outer,
            Color32::from_rgb(190, 10, 0).gamma_multiply(0.45 * latest.powi(3)),
        );
        frame.colored_vertex(inner, Color32::TRANSPARENT);
    }
    (0..8).for_each(|first| frame.add_triangle(first, (first + 1) % 8, (first + 2) % 8));
    canvas.painter.add(frame);

    let ahead = canvas.camera.forward();
    for &(strength, from) in &overlay.wounds {
        let line = from - canvas.camera.position;
        let bearing =
            vec2(line.dot(ahead.cross(glam::Vec3::Y)), -line.dot(ahead.with_y(0.0))).angle();
        let arc = (-4..=4_i8).map(|step| {
            canvas.screen.center()
                + Vec2::angled(bearing + f32::from(step) * 0.06) * 120.0 * canvas.scale
        });
        canvas.painter.add(Shape::line(
            arc.collect(),
            Stroke::new(5.0 * canvas.scale, DANGER.gamma_multiply(strength)),
        ));
    }
}
