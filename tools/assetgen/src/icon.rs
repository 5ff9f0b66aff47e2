//! The game's icon: a robot's eye, and its cone of sight cut short by cover.

use anyhow::{Context, Result};
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Rect, Transform};

/// In pixels. The shapes are drawn on a square of 100.
const SIDE: u32 = 512;

pub fn png() -> Result<Vec<u8>> {
    let dark = Color::from_rgba8(28, 32, 40, 255);
    let polygon = |corners: &[(f32, f32)]| {
        let mut path = PathBuilder::new();
        path.move_to(corners[0].0, corners[0].1);
        for &(x, y) in corners[1..].iter() {
            path.line_to(x, y);
        }
        path.finish()
    };
    let plate = [(16., 4.), (96., 4.), (96., 84.), (84., 96.), (4., 96.), (4., 16.)];
    let cone = [(26., 50.), (88., 16.), (88., 50.), (64., 50.), (64., 71.)];
    let shapes = [
        (polygon(&plate), dark),
        (polygon(&cone), Color::from_rgba8(240, 132, 30, 255)),
        (Rect::from_ltrb(64., 50., 74., 82.).map(PathBuilder::from_rect), Color::WHITE),
        (PathBuilder::from_circle(26., 50., 15.), Color::WHITE),
        (PathBuilder::from_circle(29., 50., 8.), dark),
    ];
    let mut picture = Pixmap::new(SIDE, SIDE).context("the icon has no size")?;
    let scale = Transform::from_scale(SIDE as f32 / 100.0, SIDE as f32 / 100.0);
    for (path, colour) in shapes {
        let mut paint = Paint::default();
        paint.set_color(colour);
        picture.fill_path(&path.context("an empty shape")?, &paint, FillRule::Winding, scale, None);
    }
    let pixels = picture.pixels().iter().map(|pixel| pixel.demultiply());
    let bytes = pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]);
    let image =
        image::RgbaImage::from_raw(SIDE, SIDE, bytes.collect()).context("too few pixels")?;
    let mut file = std::io::Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Png)?;
    Ok(file.into_inner())
}
