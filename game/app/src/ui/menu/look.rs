//! How the menu and the loading screen are drawn: in the manner of the station's signs.

use egui::{Align2, Color32, FontId, Pos2, Rect, TextureHandle, pos2, vec2};
use game_sim::Session;

use super::Menu;
use super::pages::{Page, Row, RowAction};
use crate::canvas::Canvas;

/// These are at the canvas's reference size.
const PANEL_WIDTH: f32 = 520.0;
const MARGIN: f32 = 56.0;
const ROW_HEIGHT: f32 = 42.0;
const SLIDER_WIDTH: f32 = 130.0;
/// From the right of a row to the right of its slider, and from the bottom of the screen to the last row.
const READING_WIDTH: f32 = 76.0;
const FOOT: f32 = 84.0;

/// What the mouse is over.
pub struct Pointing {
    pub row: Option<usize>,
    /// How far along the sliders it is.
    pub share: f32,
}

pub fn draw(
    menu: &mut Menu,
    canvas: &Canvas,
    page: Page,
    rows: &[Row],
    session: &Session,
    logo: Option<&TextureHandle>,
    pointer: Option<Pos2>,
) -> Option<Pointing> {
    let Canvas { painter, screen, scale, .. } = *canvas;
    let panel = screen.with_max_x(screen.right().min(PANEL_WIDTH * scale));
    painter.rect_filled(panel, 0.0, canvas.colours.panel.gamma_multiply(0.9));
    let stripe =
        Rect::from_x_y_ranges(panel.right()..=panel.right() + 6.0 * scale, panel.y_range());
    let colour = if page == Page::Death { canvas.colours.danger } else { canvas.colours.accent };
    painter.rect_filled(stripe, 0.0, colour);

    let inside = panel.shrink2(vec2(MARGIN * scale, 0.0));
    let top = screen.height() * if rows.len() > 8 { 0.1 } else { 0.2 };
    let band = Rect::from_x_y_ranges(
        inside.left()..=panel.right() - 20.0 * scale,
        top - 45.0 * scale..=top + 45.0 * scale,
    );
    heading(canvas, band, &page.heading(session), logo.filter(|_| page == Page::Title), colour);
    let first = top + 52.0 * scale;
    let height = ROW_HEIGHT * scale * if rows.len() > 8 { 0.8 } else { 1.0 };
    let room = (((screen.bottom() - FOOT * scale - first) / height) as usize).max(1);
    let chosen = menu.stack.last()?.1.min(rows.len() - 1);
    menu.scroll = menu
        .scroll
        .clamp((chosen + 1).saturating_sub(room), chosen)
        .min(rows.len().saturating_sub(room));

    let mut pointed = None;
    for (index, row) in rows.iter().enumerate().skip(menu.scroll).take(room) {
        let down = first + (index - menu.scroll) as f32 * height;
        let space = Rect::from_x_y_ranges(inside.x_range(), down..=down + height)
            .expand2(vec2(14.0 * scale, 0.0));
        let note = if index == chosen && menu.rebinding.is_some() {
            &session.tr("Press a key")
        } else {
            &row.note
        };
        draw_row(canvas, space, row, note, index == chosen, session);
        if pointed.is_none() && pointer.is_some_and(|point| space.contains(point)) {
            pointed = Some(index);
        }
    }
    if rows.len() > room {
        let along = |row: usize| first + height * (room * row) as f32 / rows.len() as f32;
        let left = inside.right() + 26.0 * scale;
        painter.rect_filled(
            Rect::from_x_y_ranges(
                left..=left + 3.0 * scale,
                along(menu.scroll)..=along(menu.scroll + room),
            ),
            0.0,
            dim(canvas),
        );
    }
    if let Some(error) = &menu.error {
        let words = painter.layout(
            error.clone(),
            FontId::proportional(15.0 * scale),
            canvas.colours.danger,
            inside.width(),
        );
        painter.galley(
            pos2(inside.left(), screen.bottom() - words.size().y - 20.0 * scale),
            words,
            canvas.colours.danger,
        );
    }
    if matches!(page, Page::End | Page::Death) {
        scoreboard(canvas, stripe.right(), top, &session.scoreboard(), session);
    }
    let slider_start = inside.right() - (READING_WIDTH + SLIDER_WIDTH) * scale;
    pointer.map(|point| Pointing {
        row: pointed,
        share: (point.x - slider_start) / (SLIDER_WIDTH * scale),
    })
}

/// Draws the loading screen over the whole picture.
pub fn loading_screen(
    canvas: &Canvas,
    session: &Session,
    logo: Option<&TextureHandle>,
    step: &str,
    share: f32,
) {
    canvas.painter.rect_filled(canvas.screen, 0.0, canvas.colours.panel);
    let corner = canvas.at(Align2::LEFT_BOTTOM, MARGIN, -150.0);
    let band = Align2::LEFT_CENTER
        .anchor_size(corner, vec2(canvas.screen.width() * 0.7, 90.0 * canvas.scale));
    heading(canvas, band, &Page::Title.heading(session), logo, canvas.colours.accent);
    canvas.text(
        corner + vec2(0.0, 62.0) * canvas.scale,
        Align2::LEFT_CENTER,
        &session.tr(step),
        18.0,
        dim(canvas),
    );
    let bar = Rect::from_two_pos(
        canvas.at(Align2::LEFT_BOTTOM, MARGIN, -64.0),
        canvas.at(Align2::RIGHT_BOTTOM, -MARGIN, -58.0),
    );
    canvas.bar(bar, share, canvas.colours.accent);
}

/// The words, or a logo in their place.
fn heading(
    canvas: &Canvas,
    space: Rect,
    words: &str,
    logo: Option<&TextureHandle>,
    colour: Color32,
) {
    if let Some(logo) = logo {
        let size = logo.resolution_vec2() * (space.size() / logo.resolution_vec2()).min_elem();
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        canvas.painter.image(
            logo.id(),
            Align2::LEFT_CENTER.align_size_within_rect(size, space),
            whole,
            Color32::WHITE,
        );
        return;
    }
    let block =
        Align2::LEFT_CENTER.anchor_size(space.left_center(), vec2(14.0, 44.0) * canvas.scale);
    canvas.painter.rect_filled(block, 0.0, colour);
    canvas.bold_in(
        space.with_min_x(space.left() + 30.0 * canvas.scale),
        Align2::LEFT_CENTER,
        words,
        58.0,
        canvas.colours.text,
    );
}

fn draw_row(
    canvas: &Canvas,
    space: Rect,
    row: &Row,
    note: &str,
    is_chosen: bool,
    session: &Session,
) {
    let scale = canvas.scale;
    let [strong, faint] = if is_chosen {
        [canvas.colours.panel, canvas.colours.panel]
    } else {
        [canvas.colours.text, dim(canvas)]
    };
    if is_chosen {
        canvas.painter.rect_filled(
            space.shrink2(vec2(0.0, 2.0 * scale)),
            0.0,
            canvas.colours.accent,
        );
    }
    let inside = space.shrink2(vec2(14.0 * scale, 0.0));
    let slider = if let RowAction::Turn(dial) = row.action { dial.share(session) } else { None };
    let right = inside.with_min_x(inside.center().x);
    let note = canvas.bold_in(right, Align2::RIGHT_CENTER, note, 17.0, faint);
    let label_end = if slider.is_some() {
        inside.right() - (READING_WIDTH + SLIDER_WIDTH) * scale
    } else {
        note.left()
    };
    canvas.bold_in(
        inside.with_max_x(label_end - 10.0 * scale),
        Align2::LEFT_CENTER,
        &row.label,
        21.0,
        strong,
    );
    if let Some(share) = slider {
        let end = inside.right_center() - vec2(READING_WIDTH * scale, 0.0);
        let track = Align2::RIGHT_CENTER.anchor_size(end, vec2(SLIDER_WIDTH, 4.0) * scale);
        canvas.bar(track, share, strong);
        let knob = track.left_center().lerp(track.right_center(), share);
        canvas.painter.rect_filled(
            Rect::from_center_size(knob, vec2(6.0, 16.0) * scale),
            0.0,
            strong,
        );
    }
}

/// Draws the level's figures in a column to the right of `left`.
fn scoreboard(
    canvas: &Canvas,
    left: f32,
    top: f32,
    figures: &[(String, String)],
    session: &Session,
) {
    for ((name, figure), index) in figures.iter().zip(0_u8..) {
        let corner = pos2(left, top) + vec2(40.0, f32::from(index) * 98.0 - 22.0) * canvas.scale;
        let card = Rect::from_min_size(corner, vec2(300.0, 88.0) * canvas.scale);
        canvas.painter.rect_filled(card, 0.0, canvas.colours.panel.gamma_multiply(0.9));
        let (above, below) =
            card.shrink2(vec2(18.0, 9.0) * canvas.scale).split_top_bottom_at_fraction(0.3);
        canvas.bold_in(
            above,
            Align2::LEFT_BOTTOM,
            &session.tr(name).to_uppercase(),
            15.0,
            canvas.colours.accent,
        );
        canvas.bold_in(
            below,
            Align2::LEFT_TOP,
            &super::pages::capitalised(&session.tr(figure)),
            42.0,
            canvas.colours.text,
        );
    }
}

/// The colour of what matters less.
fn dim(canvas: &Canvas) -> Color32 {
    canvas.colours.text.lerp_to_gamma(canvas.colours.panel, 0.32)
}
