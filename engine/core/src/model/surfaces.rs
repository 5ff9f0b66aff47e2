//! Reads a glTF file's materials and their images.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2, Vec3};
use gltf::json::Value;
use gltf::json::deserialize::from_value;
use gltf::json::extensions::texture::TextureTransform;
use gltf::material::AlphaMode;
use gltf::texture::Info;

use super::document::Document;
use super::{Alpha, MagFilter, Material, MinFilter, Model, Slot, Texture};

const TRANSFORM: &str = "KHR_texture_transform";

/// What has been added to a model so far, by its index in the file.
#[derive(Default)]
pub struct Surfaces {
    materials: BTreeMap<Option<usize>, Surface>,
    /// `None` for one that could not be read.
    images: BTreeMap<usize, Option<usize>>,
}

#[derive(Clone)]
pub struct Surface {
    /// Index in [`Model::materials`].
    pub material: usize,
    /// Which of a mesh's sets of texture coordinates it uses: at most two.
    pub uv_sets: Vec<u32>,
}

/// A material's use of a texture. The `gltf` crate has a type for each kind.
struct Reference<'a> {
    texture: gltf::Texture<'a>,
    uv_set: u32,
    transform: Affine2,
}

impl Surfaces {
    /// Adds a material to the model, unless it is there already.
    pub fn add(
        &mut self,
        document: &Document,
        source: &gltf::Material,
        model: &mut Model,
    ) -> Surface {
        if let Some(surface) = self.materials.get(&source.index()) {
            return surface.clone();
        }
        let mut material = source.index().map_or_else(Material::default, |_| factors(source));
        let mut uv_sets = Vec::new();
        for (slot, reference) in references(source) {
            let Some(reference) = reference else { continue };
            let texture = self.texture(document, &reference, &mut uv_sets, model);
            // Without the textures that would mask them, these factors would cover the whole part.
            match (slot, texture) {
                (Slot::Emission, None) => material.emission = Vec3::ZERO,
                (Slot::MetalRoughness, None) => material.metallic = 0.0,
                _ => material.textures[slot as usize] = texture,
            }
        }
        if let Some(old_style) = source.pbr_specular_glossiness()
            && old_style.specular_glossiness_texture().is_some()
        {
            model.warnings.push("a specular-glossiness texture is left out".to_owned());
        }
        let surface = Surface { material: model.materials.len(), uv_sets };
        model.materials.push(material);
        self.materials.insert(source.index(), surface.clone());
        surface
    }

    fn texture(
        &mut self,
        document: &Document,
        &Reference { ref texture, uv_set, transform }: &Reference,
        uv_sets: &mut Vec<u32>,
        model: &mut Model,
    ) -> Option<Texture> {
        if !uv_sets.contains(&uv_set) && uv_sets.len() < 2 {
            uv_sets.push(uv_set);
        }
        let uv = uv_sets.iter().position(|set| *set == uv_set);
        let (Some(uv), Some(source)) = (uv, document.image_of(texture)) else {
            let cause = if uv.is_none() { "needs a third UV map" } else { "has no image" };
            model.warnings.push(format!("texture {} {cause}: drawn without it", texture.index()));
            return None;
        };
        let image = self.images.entry(source.index()).or_insert_with(|| {
            let warn = |cause| model.warnings.push(format!("{cause}: drawn without it"));
            let pixels = document.image(&source).map_err(warn).ok()?;
            model.images.push(pixels);
            Some(model.images.len() - 1)
        });
        let sampler = texture.sampler();
        Some(Texture {
            image: (*image)?,
            uv,
            transform,
            wrap: [sampler.wrap_s(), sampler.wrap_t()],
            mag_filter: sampler.mag_filter().unwrap_or(MagFilter::Linear),
            min_filter: sampler.min_filter().unwrap_or(MinFilter::LinearMipmapLinear),
        })
    }
}

/// All of a material but its textures.
fn factors(source: &gltf::Material) -> Material {
    let pbr = source.pbr_metallic_roughness();
    let (colour, roughness, metallic) = match source.pbr_specular_glossiness() {
        Some(old_style) => (old_style.diffuse_factor(), 1.0 - old_style.glossiness_factor(), 0.0),
        None => (pbr.base_color_factor(), pbr.roughness_factor(), pbr.metallic_factor()),
    };
    Material {
        colour: colour.into(),
        alpha: match source.alpha_mode() {
            AlphaMode::Opaque => Alpha::Opaque,
            AlphaMode::Mask => Alpha::Mask(source.alpha_cutoff().unwrap_or(0.5)),
            AlphaMode::Blend => Alpha::Blend,
        },
        emission: Vec3::from(source.emissive_factor()) * source.emissive_strength().unwrap_or(1.0),
        roughness,
        metallic,
        transmission: source.transmission().map_or(0.0, |glass| glass.transmission_factor()),
        relief: source.normal_texture().map_or(1.0, |map| map.scale()),
        occlusion: source.occlusion_texture().map_or(1.0, |map| map.strength()),
        is_two_sided: source.double_sided(),
        is_unlit: source.unlit(),
        textures: Default::default(),
    }
}

fn references<'a>(source: &gltf::Material<'a>) -> [(Slot, Option<Reference<'a>>); Slot::COUNT] {
    let pbr = source.pbr_metallic_roughness();
    let (colour, metal_roughness) = match source.pbr_specular_glossiness() {
        Some(old_style) => (old_style.diffuse_texture(), None),
        None => (pbr.base_color_texture(), pbr.metallic_roughness_texture()),
    };
    let relief = source.normal_texture().map(|map| {
        Reference::of_map(map.texture(), map.tex_coord(), map.extension_value(TRANSFORM))
    });
    let occlusion = source.occlusion_texture().map(|map| {
        Reference::of_map(map.texture(), map.tex_coord(), map.extension_value(TRANSFORM))
    });
    let transmission = source.transmission().and_then(|glass| glass.transmission_texture());
    [
        (Slot::Colour, colour.map(Reference::of)),
        (Slot::Emission, source.emissive_texture().map(Reference::of)),
        (Slot::Relief, relief),
        (Slot::MetalRoughness, metal_roughness.map(Reference::of)),
        (Slot::Occlusion, occlusion),
        (Slot::Transmission, transmission.map(Reference::of)),
    ]
}

impl<'a> Reference<'a> {
    fn of(info: Info<'a>) -> Self {
        let moved = info.texture_transform();
        Self {
            texture: info.texture(),
            uv_set: moved.as_ref().and_then(|moved| moved.tex_coord()).unwrap_or(info.tex_coord()),
            transform: moved.map_or(Affine2::IDENTITY, |moved| {
                transform(moved.scale(), moved.rotation(), moved.offset())
            }),
        }
    }

    /// The `gltf` crate leaves the transform of a normal or an occlusion map as JSON.
    fn of_map(texture: gltf::Texture<'a>, uv_set: u32, moved: Option<&Value>) -> Self {
        let moved: TextureTransform =
            moved.and_then(|json| from_value(json.clone()).ok()).unwrap_or_default();
        Self {
            texture,
            uv_set: moved.tex_coord.unwrap_or(uv_set),
            transform: transform(moved.scale.0, moved.rotation.0, moved.offset.0),
        }
    }
}

fn transform(scale: [f32; 2], rotation: f32, offset: [f32; 2]) -> Affine2 {
    // V runs down the image, so glTF's anticlockwise turn is a negative one.
    Affine2::from_scale_angle_translation(Vec2::from(scale), -rotation, Vec2::from(offset))
}
