//! Painting over the picture, in sizes that keep their proportions in any window.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Vec2, vec2};
use engine_client::render::Camera;
use glam::Vec3;

pub const WHITE: Color32 = Color32::from_rgb(245, 245, 240);
pub const FRIEND: Color32 = Color32::from_rgb(120, 215, 255);
pub const DANGER: Color32 = Color32::from_rgb(255, 110, 80);
pub const SIGN: Color32 = Color32::from_rgb(255, 225, 140);
pub const ACCENT: Color32 = Color32::from_rgb(250, 140, 40);
pub const INK: Color32 = Color32::from_rgb(20, 24, 31);
pub const SHADE: Color32 = Color32::from_rgba_premultiplied(6, 8, 11, 165);

/// Sizes are given as they would be in a window this many points tall.
const REFERENCE_HEIGHT: f32 = 720.0;
/// Text is cut at this length, which is more than a screen can show. A map chooses the words, and more would
/// only cost time.
const MAX_BYTES: usize = 4000;
/// At most this many plates of text are drawn together.
pub const MAX_PLATES: usize = 64;

/// As much of a text as could be read.
pub fn legible(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_BYTES)]
}

/// The screen. Sizes on it are given as they would be in a window 720 points tall.
#[derive(Clone, Copy)]
pub struct Canvas<'a> {
    /// For any shape that egui can paint.
    pub painter: &'a Painter,
    /// The whole screen, in points.
    pub screen: Rect,
    /// What the picture behind it is seen through.
    pub camera: Camera,
    /// Multiplies every size.
    pub scale: f32,
}

impl<'a> Canvas<'a> {
    /// With no camera, nothing of the world is on it.
    pub(crate) fn new(ui: &'a egui::Ui, camera: Option<Camera>, ui_scale: f32) -> Self {
        let nowhere =
            Camera { position: Vec3::NAN, rotation: glam::Quat::IDENTITY, vertical_fov: 1.0 };
        let screen = ui.max_rect();
        Self {
            painter: ui.painter(),
            screen,
            camera: camera.unwrap_or(nowhere),
            scale: (screen.height() / REFERENCE_HEIGHT).clamp(0.5, 4.0) * ui_scale,
        }
    }

    /// A point at an offset from a corner, edge or the middle of the screen.
    pub fn at(&self, anchor: Align2, x: f32, y: f32) -> Pos2 {
        anchor.pos_in_rect(&self.screen) + vec2(x, y) * self.scale
    }

    /// Where a point of the world is on the screen, if it is.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let clip = self.camera.view_projection(self.screen.aspect_ratio()) * point.extend(1.0);
        let place =
            self.screen.center() + vec2(clip.x, -clip.y) / clip.w * self.screen.size() / 2.0;
        (clip.w > 0.0 && self.screen.contains(place)).then_some(place)
    }

    /// Paints text with its `anchor` at a point, and returns the space that it took.
    pub fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) -> Rect {
        let font = FontId::proportional(size * self.scale);
        self.painter.text(at, anchor, legible(text), font, colour)
    }

    /// Paints bold text. The only font is a light one, so this stamps it round a ring.
    pub fn bold(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
        let size = size * self.scale;
        let painter = self.painter;
        let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), colour);
        let corner = anchor.anchor_size(at, galley.size()).min;
        let reach = (size * 0.028).round();
        let stamps = if reach < 2.0 {
            vec![Vec2::ZERO, Vec2::X]
        } else {
            Vec::from_iter((0..8_u8).map(|eighth| {
                Vec2::angled(f32::from(eighth) * std::f32::consts::FRAC_PI_4) * reach * 0.7
            }))
        };
        for offset in stamps {
            painter.galley(corner + offset, galley.clone(), colour);
        }
    }

    /// The way to a point of the world from the middle of the screen, as on a map with ahead at the top.
    pub fn bearing(&self, point: Vec3) -> Vec2 {
        let ahead = self.camera.forward().with_y(0.0);
        let line = point - self.camera.position;
        Vec2::angled(vec2(line.dot(ahead.cross(Vec3::Y)), -line.dot(ahead)).angle())
    }

    /// Part of a ring round the middle of the screen, `half` radians to each side of the way to a point.
    pub fn arc(&self, toward: Vec3, radius: f32, half: f32, width: f32, colour: Color32) {
        let angle = |step: i8| self.bearing(toward).angle() + f32::from(step) * half / 4.0;
        let points = (-4..=4)
            .map(|step| self.screen.center() + Vec2::angled(angle(step)) * radius * self.scale);
        self.painter.line(points.collect(), egui::Stroke::new(width * self.scale, colour));
    }

    /// Text on a dark plate that stands on `at`, moved up clear of those in `taken`.
    pub fn plate(
        &self,
        at: Pos2,
        text: &str,
        font: FontId,
        colour: Color32,
        taken: &mut Vec<Rect>,
    ) {
        if taken.len() == MAX_PLATES {
            return;
        }
        let galley = self.painter.layout_no_wrap(
            legible(text).to_owned(),
            FontId { size: font.size * self.scale, ..font },
            colour,
        );
        let padding = vec2(6.0, 2.0) * self.scale;
        let mut plate = Align2::CENTER_BOTTOM.anchor_size(at, galley.size() + padding * 2.0);
        let [left, right] =
            [self.screen.left() - plate.left(), plate.right() - self.screen.right()];
        plate = plate.translate(Vec2::X * (left.max(0.0) - right.max(0.0)));
        while let Some(other) = taken.iter().find(|other| other.intersects(plate)) {
            plate = plate.translate(Vec2::UP * (plate.bottom() - other.top() + 2.0));
        }
        self.painter.rect_filled(plate, 3.0, SHADE);
        self.painter.galley(plate.min + padding, galley, colour);
        taken.push(plate);
    }

    /// A bar that is `filled` from 0 to 1.
    pub fn bar(&self, space: Rect, filled: f32, colour: Color32) {
        self.painter.rect_filled(space, 1.0, Color32::from_white_alpha(45));
        self.painter.rect_filled(
            space.with_max_x(space.left() + space.width() * filled.clamp(0.0, 1.0)),
            1.0,
            colour,
        );
    }
}
