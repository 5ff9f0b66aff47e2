//! The look of each material in a level.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use image::RgbaImage;
use rayon::prelude::*;

use crate::Problem;
use crate::assets::{SEE_THROUGH, has_holes};
use crate::material::{Appearance, Contents, Material, Materials, Pictures};
use crate::surfaces::Surface;

/// The texture for a material that has none, and the texels that it is taken to span.
const STAND_IN: &str = "stand_in";
const STAND_IN_TEXELS: f32 = 128.0;

/// How one material looks.
pub struct Swatch {
    /// The material's images, or else the stand-in's.
    pub pictures: Arc<Pictures>,
    /// The texels of a face that the image spans.
    pub span: Vec2,
    /// Linear; multiplies the image.
    pub tint: Vec3,
    /// What the material's RON file says.
    pub settings: Material,
    /// Whether it is a window on the sky.
    pub is_sky: bool,
    /// Its mean colour, linear.
    pub(super) albedo: Vec3,
}

/// A swatch for each material that the surfaces name, with the files that could not be read.
pub(super) fn swatches(
    surfaces: &[Surface],
    materials: &Materials,
) -> (BTreeMap<String, Swatch>, Vec<Problem>) {
    let names: BTreeSet<&str> = surfaces.iter().map(|surface| surface.material.as_str()).collect();
    let texture_of = |name| if materials.has_picture(name) { name } else { STAND_IN };
    let textures: BTreeSet<&str> = names.iter().copied().map(texture_of).collect();
    let read = |name| {
        let (pictures, problems) = materials.pictures(name);
        ((name, Arc::new(pictures)), problems)
    };
    let (pictures, problems): (BTreeMap<_, _>, Vec<_>) = textures.into_par_iter().map(read).unzip();
    let swatch = |name| Swatch::new(name, pictures[texture_of(name)].clone(), materials);
    (names.into_iter().map(|name| (name.to_owned(), swatch(name))).collect(), problems.concat())
}

impl Swatch {
    fn new(name: &str, pictures: Arc<Pictures>, materials: &Materials) -> Self {
        let mut settings = materials.get(name);
        let is_missing = !materials.has_picture(name);
        if pictures.colour.as_ref().is_some_and(has_holes) {
            settings.opacity = settings.opacity.min(SEE_THROUGH);
        }
        let size = pictures.colour.as_ref().map_or(UVec2::ONE, |image| image.dimensions().into());
        let tint = if is_missing { stand_in_tint(name, settings.contents) } else { Vec3::ONE };
        Self {
            span: if is_missing { Vec2::splat(STAND_IN_TEXELS) } else { size.as_vec2() },
            albedo: tint * pictures.colour.as_ref().map_or(Vec3::ONE, mean_colour),
            is_sky: materials.appearance(name) == Appearance::Sky,
            pictures,
            tint,
            settings,
        }
    }
}

fn mean_colour(image: &RgbaImage) -> Vec3 {
    let samples =
        image.pixels().step_by(7).map(|pixel| Vec3::from([0, 1, 2].map(|at| pixel[at].into())));
    let (sum, count) =
        samples.fold((Vec3::ZERO, 0.0), |all, sample| (all.0 + sample, all.1 + 255.0));
    (sum / count).powf(2.2)
}

/// A muted colour that depends only on the name, so that a level's materials can be told apart.
fn stand_in_tint(name: &str, contents: Contents) -> Vec3 {
    let hash = name
        .bytes()
        .fold(7_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
        .wrapping_mul(0x9e37_79b1);
    let [_, _, warmth, shade] = hash.to_le_bytes().map(|byte| f32::from(byte) / 255.0);
    match contents {
        Contents::Liquid if name.contains("lava") => Vec3::new(3.0, 0.5, 0.05),
        Contents::Liquid if name.contains("slime") => Vec3::new(0.2, 0.6, 0.1),
        Contents::Liquid => Vec3::new(0.1, 0.35, 0.5),
        _ => {
            Vec3::new(0.7, 0.85, 1.0).lerp(Vec3::new(1.0, 0.8, 0.6), warmth) * (0.45 + 0.55 * shade)
        }
    }
}
