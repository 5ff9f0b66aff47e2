//! A picture to draw on, in map units with north up.

use std::path::Path;

use ab_glyph::{Font, FontRef, ScaleFont, point};
use anyhow::{Context, Result};
use glam::{Vec2, Vec3, vec2};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

/// In pixels: the longer side of the plan, the least width, and the band above it.
const LONGEST: f32 = 1200.0;
const NARROWEST: f32 = 900.0;
const BAND: f32 = 58.0;

pub type Rgba = [u8; 4];

pub struct Sheet {
    pixmap: Pixmap,
    font: FontRef<'static>,
    /// The point at the top left of the plan.
    corner: Vec2,
    /// Pixels in a map unit.
    pub scale: f32,
}

impl Sheet {
    pub fn new([low, high]: [Vec2; 2], background: Rgba) -> Result<Self> {
        let scale = LONGEST / (high - low).max_element();
        let size = ((high - low) * scale).max(vec2(NARROWEST, 1.0));
        let mut pixmap = Pixmap::new(size.x as u32, (size.y + BAND) as u32)
            .context("the trace covers no ground")?;
        let [red, green, blue, alpha] = background;
        pixmap.fill(Color::from_rgba8(red, green, blue, alpha));
        let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT)?;
        let corner = vec2(low.midpoint(high).x - size.x / scale / 2.0, high.y);
        Ok(Self { pixmap, font, corner, scale })
    }

    pub fn pixel(&self, point: Vec3) -> Vec2 {
        vec2(point.x - self.corner.x, self.corner.y - point.y) * self.scale + vec2(0.0, BAND)
    }

    /// Blanks the band at the top.
    pub fn clear_band(&mut self, colour: Rgba) {
        let width = self.pixmap.width() as f32;
        self.fill([vec2(0.0, 0.0), vec2(width, 0.0), vec2(width, BAND), vec2(0.0, BAND)], colour);
    }

    pub fn fill(&mut self, corners: impl IntoIterator<Item = Vec2>, colour: Rgba) {
        if let Some(path) = join(corners) {
            // Smoothing would leave seams between neighbours.
            let paint = Paint { anti_alias: false, ..paint(colour) };
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, colour: Rgba) {
        if let Some(path) = join(points) {
            let stroke = Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            self.pixmap.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Rgba) {
        if let Some(path) = PathBuilder::from_circle(centre.x, centre.y, radius) {
            self.pixmap.fill_path(
                &path,
                &paint(colour),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }

    /// Draws text from the left end of its baseline, and returns its width.
    pub fn text(&mut self, start: Vec2, size: f32, words: &str, colour: Rgba) -> f32 {
        let font = self.font.as_scaled(size);
        let mut width = 0.0;
        for mut glyph in words.chars().take(200).map(|letter| font.scaled_glyph(letter)) {
            glyph.position = point(start.x + width, start.y.round());
            width += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let [red, green, blue, _] = colour;
                let ink = paint([red, green, blue, (coverage.sqrt() * 255.0) as u8]);
                if let Some(dot) =
                    Rect::from_xywh(corner.x + x as f32, corner.y + y as f32, 1.0, 1.0)
                {
                    self.pixmap.fill_rect(dot, &ink, Transform::identity(), None);
                }
            });
        }
        width
    }

    /// Writes the sheet as a PNG.
    pub fn save(self, path: &Path) -> Result<()> {
        let image = image::RgbaImage::from_raw(
            self.pixmap.width(),
            self.pixmap.height(),
            self.pixmap.take(),
        );
        let image = image.context("the picture is empty")?;
        let mut file = engine_core::files::create_png(path)?;
        image
            .write_to(&mut file, image::ImageFormat::Png)
            .with_context(|| format!("{}: cannot write", path.display()))
    }
}

fn paint([red, green, blue, alpha]: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn join(points: impl IntoIterator<Item = Vec2>) -> Option<tiny_skia::Path> {
    let mut points = points.into_iter();
    let mut path = PathBuilder::new();
    let first = points.next()?;
    path.move_to(first.x, first.y);
    for point in points {
        path.line_to(point.x, point.y);
    }
    path.finish()
}
