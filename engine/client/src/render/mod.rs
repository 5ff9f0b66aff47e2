//! The forward renderer: shadow maps, then the scene in HDR, then bloom and tone mapping.

mod batches;
mod bloom;
mod detail;
mod direct;
mod frame;
mod layouts;
mod level;
mod lightmap;
mod mesh;
mod model;
mod overlay;
mod pipelines;
mod quality;
mod renderer;
mod resources;
mod shaders;
mod shadows;
pub(crate) mod stopwatch;
mod uniforms;
mod upload;

pub use frame::{Camera, Frame, Item, Items, Layer};
pub use level::LevelMeshes;
pub use mesh::Mesh;
pub use overlay::*;
pub use quality::Quality;
pub(crate) use renderer::Renderer;
pub use resources::Gpu;
pub use stopwatch::Stats;

/// Holds sRGB values but is not marked so, because egui blends in that space.
pub(crate) const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const SCENE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
