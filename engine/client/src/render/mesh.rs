//! Meshes on the graphics device.

use std::ops::Range;

use engine_core::Bounds;
use engine_core::model::Model;
use glam::{Mat4, Vec2};
use image::RgbaImage;
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureView};

use super::Gpu;
use super::uniforms::{Material, Vertex};

const COLOUR_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const RELIEF_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// Triangles and their materials, ready to draw.
pub struct Mesh {
    pub(super) vertices: wgpu::Buffer,
    pub(super) indices: wgpu::Buffer,
    pub(super) parts: Vec<Part>,
    pub(super) lit_by: LitBy,
    /// For each bone, the box around the vertices that it influences most.
    bone_bounds: Vec<Bounds>,
}

/// Where a mesh's light comes from, the sun's aside. The numbers are those of `LIT_BY` in the shaders.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LitBy {
    Cube = 0,
    Lightmap = 1,
    Lamps = 2,
}

pub(super) struct Part {
    pub indices: Range<u32>,
    /// For brushes only: the indices in chunks, each with the box around it.
    pub chunks: Vec<(Range<u32>, Bounds)>,
    pub material: wgpu::BindGroup,
    pub is_clear: bool,
    pub casts_shadow: bool,
}

/// A material's images.
#[derive(Clone)]
pub(super) struct Textures {
    colour: TextureView,
    relief: Option<TextureView>,
}

impl Textures {
    pub fn new(gpu: &Gpu, colour: Option<&RgbaImage>, relief: Option<&RgbaImage>) -> Self {
        Self {
            colour: gpu.texture(colour, COLOUR_FORMAT),
            relief: relief.map(|_| gpu.texture(relief, RELIEF_FORMAT)),
        }
    }
}

/// A [`Mesh`] that is being put together.
#[derive(Default)]
pub(super) struct MeshBuilder {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// The chunks of the part that is being added.
    pub chunks: Vec<(Range<u32>, Bounds)>,
    parts: Vec<Part>,
}

impl MeshBuilder {
    /// Gives a material to the triangles added since the last call.
    pub fn end_part(&mut self, gpu: &Gpu, material: Material, textures: &Textures) {
        let material = Material { has_relief: textures.relief.is_some().into(), ..material };
        let uniform = gpu.buffer(&[material], BufferUsages::UNIFORM);
        let resources = [
            uniform.as_entire_binding(),
            BindingResource::TextureView(&textures.colour),
            BindingResource::TextureView(textures.relief.as_ref().unwrap_or(&textures.colour)),
            BindingResource::Sampler(&gpu.tiling),
        ];
        let first = self.parts.last().map_or(0, |part| part.indices.end);
        let is_clear = material.colour.w < 1.0;
        self.parts.push(Part {
            indices: first..self.indices.len() as u32,
            chunks: std::mem::take(&mut self.chunks),
            material: gpu.bind(&gpu.layouts.material, resources),
            is_clear,
            casts_shadow: !is_clear && material.is_sky == 0,
        });
    }

    pub fn finish(self, gpu: &Gpu, lit_by: LitBy) -> Mesh {
        let mut bone_bounds = Vec::new();
        for vertex in &self.vertices {
            let bone = usize::from(vertex.bones[glam::Vec4::from(vertex.weights).max_position()]);
            bone_bounds.resize(bone_bounds.len().max(bone + 1), Bounds::EMPTY);
            bone_bounds[bone] = bone_bounds[bone].union(Bounds::around([vertex.position]));
        }
        Mesh {
            vertices: gpu.buffer(&self.vertices, BufferUsages::VERTEX),
            indices: gpu.buffer(&self.indices, BufferUsages::INDEX),
            parts: self.parts,
            lit_by,
            bone_bounds,
        }
    }
}

impl Mesh {
    /// A rough box around the posed mesh, in the world.
    pub(super) fn bounds(&self, bones: &[Mat4]) -> Bounds {
        let used = self.bone_bounds.iter().zip(bones).filter(|(reach, _)| !reach.is_empty());
        Bounds::around(
            used.flat_map(|(reach, bone)| {
                reach.corners().map(|corner| bone.transform_point3(corner))
            }),
        )
    }
}

impl Gpu {
    /// Uploads a model. Its bones are those of [`Model::skin`].
    pub fn model_mesh(&self, model: &Model) -> Mesh {
        let mut mesh = MeshBuilder::default();
        let mut uploaded = std::collections::HashMap::new();
        let mut texture = |index: Option<usize>, format| {
            let upload = || self.texture(index.and_then(|index| model.textures.get(index)), format);
            uploaded.entry((index, format)).or_insert_with(upload).clone()
        };
        for part in &model.parts {
            for side in [1.0, -1.0].into_iter().take(1 + usize::from(part.is_two_sided)) {
                let first = mesh.vertices.len() as u32;
                let start = mesh.indices.len();
                mesh.indices.extend(part.indices.iter().map(|index| first + index));
                if side < 0.0 {
                    mesh.indices[start..].reverse();
                }
                mesh.vertices.extend(part.vertices.iter().map(|vertex| Vertex {
                    position: vertex.position,
                    normal: vertex.normal * side,
                    uv: vertex.uv,
                    bones: vertex.bones,
                    weights: vertex.weights.into(),
                    colour: (vertex.colour.extend(1.0) * 255.0).round().as_u8vec4().into(),
                    light: Vec2::ZERO,
                    chart: [0; 4],
                }));
            }
            let material = Material {
                colour: part.colour,
                emission: part.emission,
                roughness: part.roughness,
                metallic: part.metallic,
                ..Material::default()
            };
            let textures = Textures {
                colour: texture(part.texture, COLOUR_FORMAT),
                relief: part.relief.map(|_| texture(part.relief, RELIEF_FORMAT)),
            };
            mesh.end_part(self, material, &textures);
        }
        // Until then the queue holds a second copy of every image that it has been given.
        self.queue.submit([]);
        mesh.finish(self, LitBy::Cube)
    }
}
