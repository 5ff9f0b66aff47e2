//! The signs: a number on an area's colour, and a name beside it.

use ab_glyph::{Font, FontRef, PxScale, ScaleFont, point};
use anyhow::Result;
use glam::{Vec2, Vec3, vec2};
use image::RgbImage;

use super::materials::{BLUE, DARK, GREEN, ORANGE, TEAL, WHITE, YELLOW};

/// In texels. A sign is four times as wide as it is tall.
const HEIGHT: f32 = 256.0;

pub struct Sign {
    pub name: &'static str,
    number: &'static str,
    words: &'static str,
    colour: Vec3,
}

pub const SIGNS: [Sign; 21] = [
    Sign { name: "sign_gate", number: "A1", words: "GATE", colour: TEAL },
    Sign { name: "sign_yard", number: "B2", words: "RELAY", colour: ORANGE },
    Sign { name: "sign_hall", number: "C3", words: "SIGNAL", colour: YELLOW },
    Sign { name: "sign_range", number: "R1", words: "RANGE", colour: TEAL },
    Sign { name: "sign_trials", number: "T0", words: "TRIALS", colour: ORANGE },
    Sign { name: "sign_depot", number: "A2", words: "DEPOT", colour: BLUE },
    Sign { name: "sign_stores", number: "A3", words: "STORES", colour: GREEN },
    Sign { name: "sign_service", number: "A4", words: "SERVICE", colour: YELLOW },
    Sign { name: "sign_cells", number: "A5", words: "CELLS", colour: TEAL },
    Sign { name: "sign_tower", number: "B1", words: "YARD", colour: ORANGE },
    Sign { name: "sign_hangar", number: "B3", words: "HANGAR", colour: BLUE },
    Sign { name: "sign_array", number: "B4", words: "ARRAY", colour: TEAL },
    Sign { name: "sign_power", number: "C1", words: "POWER", colour: YELLOW },
    Sign { name: "sign_pumps", number: "C2", words: "PUMPS", colour: GREEN },
    Sign { name: "sign_data", number: "C4", words: "DATA", colour: BLUE },
    Sign { name: "sign_control", number: "C5", words: "CONTROL", colour: TEAL },
    Sign { name: "sign_cannery", number: "No1", words: "CANNERY", colour: TEAL },
    Sign { name: "sign_generator", number: "No2", words: "ENGINE", colour: YELLOW },
    Sign { name: "sign_inn", number: "No3", words: "THE EEL", colour: GREEN },
    Sign { name: "sign_foundry", number: "No4", words: "FOUNDRY", colour: ORANGE },
    Sign { name: "sign_pad", number: "D1", words: "LIFT", colour: GREEN },
];

/// The materials that only the editor draws, each with its colour.
pub const TOOLS: [(&str, Vec3); 6] = [
    ("clip", Vec3::new(0.7, 0.2, 0.6)),
    ("skip", TEAL),
    ("hint", YELLOW),
    ("origin", GREEN),
    ("trigger", ORANGE),
    ("sky", BLUE),
];

/// A framed square, with its name across it.
pub fn paint_tool((name, colour): &(&str, Vec3)) -> Result<RgbImage> {
    let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT)?;
    let side = 4 * HEIGHT as u32;
    let mut ink = vec![0.0; (side * side / 4) as usize];
    letter(&mut ink, &font, &name.to_uppercase(), 2.0 * HEIGHT, 3.8 * HEIGHT);
    let large = RgbImage::from_fn(side, side, |x, y| {
        let is_frame = x.min(y) < 16 || x.max(y) >= side - 16;
        let lettered =
            y.checked_sub(side * 3 / 8).and_then(|row| ink.get((row * side + x) as usize));
        super::bytes(
            colour.lerp(DARK, if is_frame { 1.0 } else { lettered.copied().unwrap_or_default() }),
        )
        .into()
    });
    Ok(image::imageops::thumbnail(&large, side / 4, side / 4))
}

impl Sign {
    pub fn paint(&self) -> Result<RgbImage> {
        let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT)?;
        let side = HEIGHT as u32;
        let mut ink = vec![0.0; (4 * side * side) as usize];
        letter(&mut ink, &font, self.number, 0.56 * HEIGHT, HEIGHT);
        letter(&mut ink, &font, self.words, 2.56 * HEIGHT, 2.55 * HEIGHT);
        Ok(RgbImage::from_fn(4 * side, side, |x, y| {
            let (ground, pen) =
                if x < side * 9 / 8 { (self.colour, DARK * 0.5) } else { (DARK * 0.6, WHITE) };
            super::bytes(ground.lerp(pen, ink[(y * 4 * side + x) as usize])).into()
        }))
    }
}

/// Centres `text` on `middle`, narrowed if it is wider than `room`. The font is light, so each letter is
/// stamped round a ring to make it bold.
fn letter(ink: &mut [f32], font: &FontRef, text: &str, middle: f32, room: f32) {
    const WEIGHT: f32 = 7.0;
    let full = font.as_scaled(0.76 * HEIGHT);
    let width: f32 = text.chars().map(|letter| full.h_advance(full.glyph_id(letter))).sum();
    let narrowing = ((room - 1.5 * WEIGHT * text.len() as f32) / width).min(1.0);
    let font = font.as_scaled(PxScale { x: full.scale.x * narrowing, ..full.scale });
    let advance = |letter: char| font.h_advance(font.glyph_id(letter)) + 1.5 * WEIGHT;
    let mut pen =
        vec2(middle - text.chars().map(advance).sum::<f32>() / 2.0 + WEIGHT * 0.75, 0.735 * HEIGHT);
    for character in text.chars() {
        let ring = (0..24)
            .map(|step| Vec2::from_angle(step as f32 * std::f32::consts::TAU / 24.0) * WEIGHT);
        for at in ring.chain([Vec2::ZERO]).map(|offset| pen + offset) {
            let glyph =
                font.glyph_id(character).with_scale_and_position(font.scale, point(at.x, at.y));
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                let texel =
                    &mut ink[((corner.y + y as f32) * 4.0 * HEIGHT + corner.x + x as f32) as usize];
                *texel = texel.max(cover.min(1.0));
            });
        }
        pen.x += advance(character);
    }
}
