//! Painting over the picture, in sizes that keep their proportions in any window.

use std::sync::Arc;

use egui::{Align, Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Vec2, vec2};
use engine_client::render::Camera;
use game_sim::{Anchor, Colours, Placement, Session};
use glam::Vec3;

/// Sizes are given as they would be in a window this many points tall.
const REFERENCE_HEIGHT: f32 = 720.0;
/// Text is cut at this length, which is more than a screen can show. A map chooses the words, and more would
/// only cost time.
const MAX_BYTES: usize = 4000;
/// Text that is too long for its space is made smaller, down to this share of its size.
const MIN_TEXT_SHARE: f32 = 0.3;
/// A plate of text takes no more than these shares of the screen's width and height.
const PLATE_ROOM: Vec2 = vec2(0.6, 0.3);
/// At most this many plates of text are drawn together.
const MAX_PLATES: usize = 64;

/// Objectives, friends and enemies, for `colour_blind`. They differ in lightness too.
const COLOUR_BLIND_MARKERS: [[u8; 3]; 3] = [[255, 240, 70], [70, 170, 255], [235, 60, 70]];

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
    /// The game's colours.
    pub colours: Palette,
}

/// The colours of `assets/interface.ron`, as egui takes them.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Palette {
    /// Most words.
    pub text: Color32,
    /// The chosen row, headings and objectives.
    pub accent: Color32,
    /// What is behind a menu.
    pub panel: Color32,
    /// What is behind words on the HUD. The picture shows through it.
    pub shade: Color32,
    /// Friends and the shield.
    pub friend: Color32,
    /// Enemies, and what is running low.
    pub danger: Color32,
    /// Signs in the level.
    pub sign: Color32,
}

impl From<Colours> for Palette {
    fn from(Colours { text, accent, panel, friend, danger, sign, .. }: Colours) -> Self {
        let [text, accent, panel, friend, danger, sign] =
            [text, accent, panel, friend, danger, sign]
                .map(|[red, green, blue]| Color32::from_rgb(red, green, blue));
        Self { text, accent, panel, shade: panel.gamma_multiply(0.68), friend, danger, sign }
    }
}

impl<'a> Canvas<'a> {
    /// With no camera, nothing of the world is on it.
    pub(crate) fn new(ui: &'a egui::Ui, camera: Option<Camera>, session: &Session) -> Self {
        let nowhere =
            Camera { position: Vec3::NAN, rotation: glam::Quat::IDENTITY, vertical_fov: 1.0 };
        let screen = ui.max_rect();
        let mut colours = session.content().interface.colours;
        if session.cvars().colour_blind {
            [colours.accent, colours.friend, colours.danger] = COLOUR_BLIND_MARKERS;
        }
        Self {
            painter: ui.painter(),
            screen,
            camera: camera.unwrap_or(nowhere),
            scale: (screen.height() / REFERENCE_HEIGHT).clamp(0.5, 4.0) * session.cvars().ui_scale,
            colours: colours.into(),
        }
    }

    /// A point at an offset from a corner, edge or the middle of the screen.
    pub fn at(&self, anchor: Align2, x: f32, y: f32) -> Pos2 {
        anchor.pos_in_rect(&self.screen) + vec2(x, y) * self.scale
    }

    /// The space of a widget of this size, in points, that stands at a place.
    pub fn place(&self, Placement { anchor, x, y, .. }: Placement, size: Vec2) -> Rect {
        let align = match anchor {
            Anchor::TopLeft => Align2::LEFT_TOP,
            Anchor::Top => Align2::CENTER_TOP,
            Anchor::TopRight => Align2::RIGHT_TOP,
            Anchor::Left => Align2::LEFT_CENTER,
            Anchor::Centre => Align2::CENTER_CENTER,
            Anchor::Right => Align2::RIGHT_CENTER,
            Anchor::BottomLeft => Align2::LEFT_BOTTOM,
            Anchor::Bottom => Align2::CENTER_BOTTOM,
            Anchor::BottomRight => Align2::RIGHT_BOTTOM,
        };
        let inward = |side: Align, offset: f32| if side == Align::Max { -offset } else { offset };
        align.anchor_size(self.at(align, inward(align.x(), x), inward(align.y(), y)), size)
    }

    /// Lays text out in no more than `room`, in points: it wraps, and shrinks if that is not enough. One line may
    /// be taller than the room.
    pub fn fit(&self, text: &str, font: FontId, colour: Color32, room: Vec2) -> Arc<Galley> {
        let mut share = 1.0;
        loop {
            let font = FontId { size: font.size * self.scale * share, ..font.clone() };
            let galley = self.painter.layout(legible(text).to_owned(), font, colour, room.x);
            if galley.size().y <= room.y || galley.rows.len() == 1 || share < MIN_TEXT_SHARE {
                return galley;
            }
            share *= 0.9;
        }
    }

    /// Paints text that is [fitted](Self::fit) to a space, and returns the part of it that it took.
    pub fn text_in(
        &self,
        space: Rect,
        align: Align2,
        text: &str,
        size: f32,
        colour: Color32,
    ) -> Rect {
        let galley = self.fit(text, FontId::proportional(size), colour, space.size());
        let taken = align.align_size_within_rect(galley.size(), space);
        self.painter.galley(taken.min, galley, colour);
        taken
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

    /// Paints bold text with its `anchor` at a point.
    pub fn bold(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
        self.bold_in(anchor.anchor_size(at, self.screen.size()), anchor, text, size, colour);
    }

    /// Like [`text_in`](Self::text_in), but bold. The usual font is a light one, so this stamps it round a ring.
    pub fn bold_in(
        &self,
        space: Rect,
        align: Align2,
        text: &str,
        size: f32,
        colour: Color32,
    ) -> Rect {
        let galley = self.fit(text, FontId::proportional(size), colour, space.size());
        let taken = align.align_size_within_rect(galley.size(), space);
        let reach = (galley.size().y / galley.rows.len() as f32 * 0.024).round();
        let stamps = if reach < 2.0 {
            vec![Vec2::ZERO, Vec2::X]
        } else {
            Vec::from_iter((0..8_u8).map(|eighth| {
                Vec2::angled(f32::from(eighth) * std::f32::consts::FRAC_PI_4) * reach * 0.7
            }))
        };
        for offset in stamps {
            self.painter.galley(taken.min + offset, galley.clone(), colour);
        }
        taken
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
        let galley = self.fit(text, font, colour, self.screen.size() * PLATE_ROOM);
        let padding = vec2(6.0, 2.0) * self.scale;
        let mut plate = Align2::CENTER_BOTTOM.anchor_size(at, galley.size() + padding * 2.0);
        let [left, right] =
            [self.screen.left() - plate.left(), plate.right() - self.screen.right()];
        plate = plate.translate(Vec2::X * (left.max(0.0) - right.max(0.0)));
        while let Some(other) = taken.iter().find(|other| other.intersects(plate)) {
            plate = plate.translate(Vec2::UP * (plate.bottom() - other.top() + 2.0));
        }
        if plate.top() < self.screen.top() {
            // With no room above, it goes below.
            plate = plate.translate(Vec2::DOWN * (self.screen.top() - plate.top()));
            while let Some(other) = taken.iter().find(|other| other.intersects(plate)) {
                plate = plate.translate(Vec2::DOWN * (other.bottom() - plate.top() + 2.0));
            }
        }
        self.painter.rect_filled(plate, 3.0, self.colours.shade);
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

#[cfg(test)]
mod tests {
    use glam::{Mat3, Vec3};

    /// By the matrices of Machado, Oliveira and Fernandes (2009), for protanopia, deuteranopia and tritanopia.
    fn least_difference(colours: [[u8; 3]; 3]) -> f32 {
        let rows = [
            [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
            [0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969],
            [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
        ];
        let differences = rows.into_iter().flat_map(|rows| {
            let linear = |colour: [u8; 3]| (Vec3::from(colour.map(f32::from)) / 255.0).powf(2.2);
            let seen = |colour| {
                (Mat3::from_cols_array(&rows).transpose() * linear(colour))
                    .clamp(Vec3::ZERO, Vec3::ONE)
                    .powf(1.0 / 2.2)
            };
            let [a, b, c] = colours.map(seen);
            [a.distance(b), b.distance(c), c.distance(a)]
        });
        differences.fold(f32::MAX, f32::min)
    }

    #[test]
    fn the_colour_blind_markers_differ_where_the_usual_ones_do_not() {
        let usual = game_sim::Colours::default();
        assert!(least_difference([usual.accent, usual.friend, usual.danger]) < 0.25);
        assert!(least_difference(super::COLOUR_BLIND_MARKERS) > 0.5);
    }
}
