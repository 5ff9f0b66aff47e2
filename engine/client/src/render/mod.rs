//! The forward renderer: shadow maps, then the scene in HDR with 4× MSAA, then tone mapping.

mod brushes;
mod frame;
mod overlay;
mod pipelines;
mod renderer;
mod resources;
mod shadows;
mod uniforms;

pub use brushes::LevelMeshes;
pub use frame::{Camera, Frame, Item, Layer};
pub use overlay::*;
pub(crate) use renderer::Renderer;
pub use resources::{Gpu, Mesh};

/// Holds sRGB values but is not marked so, because egui blends in that space.
pub(crate) const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const SCENE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const SAMPLES: u32 = 4;
