//! What is drawn about the middle of the screen: the crosshair, a scope, and where hits come from.

use egui::{Color32, Mesh, Rect, Stroke, Vec2};

use crate::canvas::Canvas;
use crate::view::Overlay;

/// A dot that is drawn in place of the rest of the HUD.
pub fn dot(canvas: &Canvas) {
    canvas.painter.circle(
        canvas.screen.center(),
        2.0 * canvas.scale,
        canvas.colours.text,
        (1.0, canvas.colours.panel),
    );
}

/// The crosshair, whose gap is the cone that the next shot may land in.
pub fn draw(canvas: &Canvas, spread: f32, opacity: f32, hit_mark: Option<(f32, bool)>) {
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
    ticks(
        [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT],
        gap,
        canvas.colours.text.gamma_multiply(opacity),
    );
    canvas.painter.circle_filled(
        canvas.screen.center(),
        1.8 * canvas.scale,
        canvas.colours.danger.gamma_multiply(1.0 - opacity),
    );
    if let Some((strength, killed)) = hit_mark {
        let diagonals =
            [1.0, 3.0, 5.0, 7.0].map(|eighths| Vec2::angled(eighths * std::f32::consts::FRAC_PI_4));
        ticks(
            diagonals,
            9.0 * canvas.scale,
            if killed { canvas.colours.danger } else { canvas.colours.text }
                .gamma_multiply(strength),
        );
    }
}

/// Red at the edges of the screen, and an arc that points to each attacker.
pub fn hits_taken(canvas: &Canvas, overlay: &Overlay) {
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
        canvas.arc(from, 120.0, 0.24, 5.0, canvas.colours.danger.gamma_multiply(strength));
    }
}

/// The view down a scope: all but a disc is dark.
pub fn scope(canvas: &Canvas) {
    let middle = canvas.screen.center();
    let radius = canvas.screen.height() * 0.46;
    let beyond = canvas.screen.size().length();
    canvas.painter.circle_stroke(middle, radius, Stroke::new(beyond, canvas.colours.panel));
    canvas.painter.circle_stroke(
        middle,
        radius - 3.0 * canvas.scale,
        Stroke::new(2.0 * canvas.scale, canvas.colours.friend),
    );
    for way in [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT] {
        for (from, width) in [(0.02, 1.2), (0.4, 4.0)] {
            canvas.painter.line_segment(
                [from, 1.0].map(|share| middle + way * radius * share),
                Stroke::new(width * canvas.scale, canvas.colours.panel),
            );
        }
    }
    canvas.painter.circle_filled(middle, 1.6 * canvas.scale, canvas.colours.danger);
}
