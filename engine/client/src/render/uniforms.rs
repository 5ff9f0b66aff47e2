//! The bytes that the shaders read. Each struct matches the one of its name in `shaders/`.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Lamp {
    position: Vec3,
    range: f32,
    colour: Vec4,
}

impl From<&engine_core::light::Lamp> for Lamp {
    fn from(lamp: &engine_core::light::Lamp) -> Self {
        Self { position: lamp.position, range: lamp.range, colour: lamp.colour.extend(0.0) }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Globals {
    pub view_projection: Mat4,
    pub clip_to_world: Mat4,
    pub shadow_projections: [Mat4; 3],
    pub shadow_texels: Vec4,
    pub eye: Vec3,
    pub ambient: f32,
    pub sun_direction: Vec3,
    pub flash_count: u32,
    pub sun_colour: Vec4,
    pub flashes: [Lamp; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    pub lamps: [u32; 4],
    pub highlight: Vec3,
    pub first_bone: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Material {
    pub colour: Vec4,
    pub emission: Vec3,
    pub glow: f32,
    pub roughness: f32,
    pub metallic: f32,
    pub is_sky: u32,
    pub padding: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub bones: [u16; 4],
    pub weights: [f32; 4],
    pub lamp_list: [u32; 2],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Uint16x4, 4 => Float32x4, 5 => Uint32x2],
    };
}
