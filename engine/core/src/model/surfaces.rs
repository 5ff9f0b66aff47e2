//! Reads a glTF file's materials and their images.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::material::AlphaMode;

use super::document::Document;
use super::{Model, Part};
use crate::assets::{SEE_THROUGH, has_holes};

#[derive(Default)]
pub struct Images {
    /// For each image that has been loaded, with or without its alpha, its index in the model.
    loaded: BTreeMap<(usize, bool), Option<usize>>,
    /// For each of the model's textures, whether any pixel is transparent.
    have_holes: Vec<bool>,
}

/// Which of a mesh's sets of texture coordinates is used, and how it is moved.
pub struct Mapping {
    pub set: u32,
    pub transform: Affine2,
}

impl Images {
    /// A part with no triangles yet.
    pub fn part(
        &mut self,
        document: &Document,
        material: &gltf::Material,
        node: usize,
        model: &mut Model,
    ) -> (Part, Mapping) {
        let surface = material.pbr_metallic_roughness();
        let specular = material.pbr_specular_glossiness();
        let (colour, picture) = match &specular {
            Some(specular) => (specular.diffuse_factor(), specular.diffuse_texture()),
            None => (surface.base_color_factor(), surface.base_color_texture()),
        };
        let has_alpha = material.alpha_mode() != AlphaMode::Opaque;
        let mut load = |texture: gltf::Texture, has_alpha| {
            self.load(document, &texture.source()?, has_alpha, model)
        };
        let texture = picture.as_ref().and_then(|info| load(info.texture(), has_alpha));
        let relief = material.normal_texture().and_then(|info| load(info.texture(), false));
        let opacity = match texture {
            _ if !has_alpha => 1.0,
            Some(index) if self.have_holes[index] => colour[3].min(SEE_THROUGH),
            _ => colour[3],
        };
        // Without the textures that would mask them, these factors would cover the whole part.
        let glow = material
            .emissive_texture()
            .map_or(material.emissive_strength().unwrap_or(1.0), |_| 0.0);
        // A file that says nothing means bare metal, which no author intends and which is all but black.
        let is_metal = surface.metallic_roughness_texture().is_none()
            && specular.is_none()
            && material.index().is_some();
        let part = Part {
            node,
            vertices: Vec::new(),
            indices: Vec::new(),
            colour: Vec4::from(colour).with_w(opacity),
            texture,
            relief,
            emission: Vec3::from(material.emissive_factor()) * glow,
            roughness: surface.roughness_factor(),
            metallic: if is_metal { surface.metallic_factor() } else { 0.0 },
            is_two_sided: material.double_sided(),
        };
        (part, Mapping::of(picture))
    }

    fn load(
        &mut self,
        document: &Document,
        image: &gltf::Image,
        has_alpha: bool,
        model: &mut Model,
    ) -> Option<usize> {
        *self.loaded.entry((image.index(), has_alpha)).or_insert_with(|| {
            let warn = |cause| model.warnings.push(format!("{cause}: drawn without it"));
            let mut pixels = document.image(image).map_err(warn).ok()?;
            if !has_alpha {
                for pixel in pixels.pixels_mut() {
                    pixel[3] = u8::MAX;
                }
            }
            self.have_holes.push(has_alpha && has_holes(&pixels));
            model.textures.push(pixels);
            Some(model.textures.len() - 1)
        })
    }
}

impl Mapping {
    fn of(picture: Option<gltf::texture::Info>) -> Self {
        let set = picture.as_ref().map_or(0, |info| info.tex_coord());
        let Some(moved) = picture.and_then(|info| info.texture_transform()) else {
            return Self { set, transform: Affine2::IDENTITY };
        };
        // V runs down the image, so glTF's anticlockwise turn is a negative one.
        let scale = Vec2::from(moved.scale());
        let offset = Vec2::from(moved.offset());
        let transform = Affine2::from_scale_angle_translation(scale, -moved.rotation(), offset);
        Self { set: moved.tex_coord().unwrap_or(set), transform }
    }
}
