//! How a part of a model looks: glTF's metal-roughness material.

use glam::{Affine2, Vec3, Vec4};
pub use gltf::texture::{MagFilter, MinFilter, WrappingMode};

/// The look of some parts. Each factor multiplies its texture.
#[derive(Clone, Debug)]
pub struct Material {
    /// Linear, with its alpha.
    pub colour: Vec4,
    /// What the alpha means.
    pub alpha: Alpha,
    /// Linear light given off.
    pub emission: Vec3,
    /// 0 is a mirror and 1 is chalk.
    pub roughness: f32,
    /// 0 is paint and 1 is bare metal.
    pub metallic: f32,
    /// 0 is solid and 1 is glass.
    pub transmission: f32,
    /// How deep its normal map is.
    pub relief: f32,
    /// How dark its occlusion map is.
    pub occlusion: f32,
    /// Whether it is seen from behind too.
    pub is_two_sided: bool,
    /// Whether it has its own colour in any light.
    pub is_unlit: bool,
    /// By the number of each [`Slot`].
    pub textures: [Option<Texture>; Slot::COUNT],
}

impl Default for Material {
    /// White paint. glTF's own default is bare metal, which no author intends and which is all but black.
    fn default() -> Self {
        Self {
            colour: Vec4::ONE,
            alpha: Alpha::Opaque,
            emission: Vec3::ZERO,
            roughness: 1.0,
            metallic: 0.0,
            transmission: 0.0,
            relief: 1.0,
            occlusion: 1.0,
            is_two_sided: false,
            is_unlit: false,
            textures: Default::default(),
        }
    }
}

impl Material {
    /// Its texture for one use.
    pub fn texture(&self, slot: Slot) -> Option<&Texture> {
        self.textures[slot as usize].as_ref()
    }

    /// Whether what is behind it shows through.
    pub fn is_clear(&self) -> bool {
        self.alpha == Alpha::Blend || self.transmission > 0.0
    }
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// It is cut away where the alpha is less than this, and opaque elsewhere.
    Mask(f32),
    /// How much it hides of what is behind it.
    Blend,
}

/// What a texture is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// The colour in sRGB, and the alpha.
    Colour,
    /// The light given off, in sRGB.
    Emission,
    /// A normal map.
    Relief,
    /// Roughness in green and metal in blue.
    MetalRoughness,
    /// The share of the surrounding light that arrives, in red.
    Occlusion,
    /// How much of it is glass, in red.
    Transmission,
}

impl Slot {
    /// How many there are.
    pub const COUNT: usize = 6;
}

/// An image, and how it is laid on a part.
#[derive(Clone, Copy, Debug)]
pub struct Texture {
    /// Index in [`Model::images`](super::Model::images).
    pub image: usize,
    /// Index in [`Vertex::uvs`](super::Vertex::uvs).
    pub uv: usize,
    /// From those coordinates to the image.
    pub transform: Affine2,
    /// What lies beyond the image's edges, across and down.
    pub wrap: [WrappingMode; 2],
    /// How it is drawn larger than it is.
    pub mag_filter: MagFilter,
    /// How it is drawn smaller than it is.
    pub min_filter: MinFilter,
}
