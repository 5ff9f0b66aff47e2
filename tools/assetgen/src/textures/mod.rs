//! The materials and signs. Maps use materials at 4 texels to a unit, so a tile is 4 m across.

mod decals;
mod materials;
mod patterns;
mod signs;
mod weathered;

use anyhow::Result;
use glam::{Vec2, Vec3, vec2};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, RgbImage, RgbaImage};

use patterns::{SIZE, Texel};

pub use decals::SIDE as DECAL_SIDE;

/// Normals and roughness are rounded to this many levels, which halves their files.
const RELIEF_STEP: f32 = 4.0;

pub fn all() -> Result<Vec<(String, Vec<u8>)>> {
    let mut images: Vec<(String, DynamicImage)> = Vec::new();
    for (name, paint) in materials::ALL.iter().chain(weathered::ALL) {
        let side = SIZE as u32;
        let texels: Vec<Texel> = (0..side * side)
            .map(|index| paint(vec2((index % side) as f32, (index / side) as f32) + 0.5))
            .collect();
        let texel = |x: u32, y: u32| texels[(y % side * side + x % side) as usize];
        let colours = RgbImage::from_fn(side, side, |x, y| bytes(texel(x, y).colour).into());
        images.push((name.to_string(), colours.into()));
        let relief = |x: u32, y: u32| {
            let rise = |dx: u32, dy: u32| {
                texel(x + side - dx, y + side - dy).height - texel(x + dx, y + dy).height
            };
            // Green is up the picture, as in glTF.
            let normal = Vec2::new(rise(1, 0), -rise(0, 1)).extend(2.0).normalize();
            let both = (normal * 0.5 + 0.5).extend(texel(x, y).roughness);
            ((both * 255.0 / RELIEF_STEP).round() * RELIEF_STEP).as_u8vec4().to_array().into()
        };
        if texels.iter().any(|texel| texel.height != 0.0) {
            images.push((format!("{name}_normal"), RgbaImage::from_fn(side, side, relief).into()));
        }
    }
    for (name, paint) in decals::ALL {
        let texel = |x, y| {
            let colour = paint((vec2(x as f32, y as f32) + 0.5) * 2.0 / decals::SIDE as f32 - 1.0);
            (colour * 255.0).round().as_u8vec4().to_array().into()
        };
        images
            .push((name.to_owned(), RgbaImage::from_fn(decals::SIDE, decals::SIDE, texel).into()));
    }
    for sign in signs::SIGNS {
        images.push((sign.name.to_owned(), sign.paint()?.into()));
    }
    for tool in &signs::TOOLS {
        images.push((tool.0.to_owned(), signs::paint_tool(tool)?.into()));
    }
    for (name, _) in &mut images {
        name.insert_str(0, "materials/");
    }
    // TrenchBroom draws a model that has no image, as ours have not, with this one.
    images.push((
        "__TB_empty".to_owned(),
        RgbImage::from_pixel(16, 16, [170, 175, 185].into()).into(),
    ));
    let png = |(name, image): (String, DynamicImage)| {
        let mut file = Vec::new();
        image.write_with_encoder(PngEncoder::new_with_quality(
            &mut file,
            CompressionType::Best,
            FilterType::Adaptive,
        ))?;
        Ok((name, file))
    };
    images.into_iter().map(png).collect()
}

fn bytes(colour: Vec3) -> [u8; 3] {
    (colour * 255.0).round().as_u8vec3().to_array()
}
