//! The bytes that the shaders read. Each struct matches the one of its name in `shaders/`.

use bytemuck::{Pod, Zeroable};
use engine_core::model::Slot;
use glam::{Mat4, Vec2, Vec3, Vec4};

use super::shadows;

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Lamp {
    position: Vec3,
    range: f32,
    colour: Vec4,
    axis: Vec3,
    edge: f32,
}

impl From<&engine_core::light::Lamp> for Lamp {
    fn from(lamp: &engine_core::light::Lamp) -> Self {
        // An edge this far round leaves everything inside the cone.
        let (axis, edge) = lamp.cone.unwrap_or((Vec3::ZERO, -4.0));
        Self {
            position: lamp.position,
            range: lamp.range,
            colour: lamp.colour.extend(0.0),
            axis,
            edge,
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Globals {
    pub view_projection: Mat4,
    pub clip_to_world: Mat4,
    pub shadow_projections: [Mat4; shadows::LAYERS + shadows::TORCHES],
    pub shadow_texels: [f32; shadows::LAYERS],
    pub eye: Vec3,
    pub ambient: f32,
    pub sun_direction: Vec3,
    pub flash_count: u32,
    pub sunlight: Vec3,
    pub footprint_count: u32,
    pub horizon: Vec3,
    pub exposure: f32,
    pub zenith: Vec3,
    pub time: f32,
    pub fog_floor: f32,
    pub fill: f32,
    pub day: f32,
    pub torch_count: u32,
    pub torches: [Lamp; shadows::TORCHES],
    pub flashes: [Lamp; 4],
    pub footprints: [Vec4; 12],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    /// The sides of its light cube. The last figure of each is the cube's `sky`.
    pub light: [Vec4; 6],
    pub highlight: Vec3,
    pub first_bone: u32,
    pub first_morph: u32,
    pub glow: f32,
    pub padding: [u32; 2],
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
    pub has_relief: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct GltfMaterial {
    pub colour: Vec4,
    pub emission: Vec3,
    pub cutoff: f32,
    pub roughness: f32,
    pub metallic: f32,
    pub transmission: f32,
    pub relief: f32,
    pub occlusion: f32,
    pub is_blended: u32,
    pub is_unlit: u32,
    pub padding: u32,
    pub mappings: [Mapping; Slot::COUNT],
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Mapping {
    pub axes: Vec4,
    pub offset: Vec2,
    pub is_second_set: u32,
    pub is_used: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Shift {
    pub position: Vec3,
    pub morph: u32,
    pub normal: Vec4,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub bones: [u16; 4],
    pub weights: [f32; 4],
    pub colour: [u8; 4],
    /// A brush's place in the lightmap; or, with none, the start and length of its list of lamps.
    /// A model's second texture coordinates.
    pub light: Vec2,
    /// The corners of its face's part of the lightmap. For a model, the first says whether this is the back.
    pub chart: [u16; 4],
    /// The start and the end of its own in the mesh's list of [`Shift`]s.
    pub shifts: [u32; 2],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Uint16x4, 4 => Float32x4, 5 => Unorm8x4, 6 => Float32x2, 7 => Unorm16x4, 8 => Uint32x2],
    };
}
