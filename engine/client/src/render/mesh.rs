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
    /// Around the vertices that each bone holds most.
    reaches: Vec<Bounds>,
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
    /// Of brushes: those indices in pieces, each with the box around it.
    pub chunks: Vec<(Range<u32>, Bounds)>,
    pub material: wgpu::BindGroup,
    pub is_clear: bool,
    pub casts_shadow: bool,
}

/// A material's images.
#[derive(Clone)]
pub(super) struct Skin {
    colour: TextureView,
    relief: Option<TextureView>,
}

impl Skin {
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
    /// Those of the part that is being added.
    pub chunks: Vec<(Range<u32>, Bounds)>,
    parts: Vec<Part>,
}

impl MeshBuilder {
    /// Gives a material to the triangles added since the last call.
    pub fn end_part(&mut self, gpu: &Gpu, material: Material, skin: &Skin) {
        let material = Material { has_relief: skin.relief.is_some().into(), ..material };
        let uniform = gpu.buffer(&[material], BufferUsages::UNIFORM);
        let resources = [
            uniform.as_entire_binding(),
            BindingResource::TextureView(&skin.colour),
            BindingResource::TextureView(skin.relief.as_ref().unwrap_or(&skin.colour)),
            BindingResource::Sampler(&gpu.tiling),
        ];
        let (first, is_clear) =
            (self.parts.last().map_or(0, |it| it.indices.end), material.colour.w < 1.0);
        self.parts.push(Part {
            indices: first..self.indices.len() as u32,
            chunks: std::mem::take(&mut self.chunks),
            material: gpu.bind(&gpu.layouts.material, resources),
            is_clear,
            casts_shadow: !is_clear && material.is_sky == 0,
        });
    }

    pub fn finish(self, gpu: &Gpu, lit_by: LitBy) -> Mesh {
        let mut reaches = Vec::new();
        for vertex in &self.vertices {
            let bone = usize::from(vertex.bones[glam::Vec4::from(vertex.weights).max_position()]);
            reaches.resize(reaches.len().max(bone + 1), Bounds::EMPTY);
            reaches[bone] = reaches[bone].union(Bounds::around([vertex.position]));
        }
        Mesh {
            vertices: gpu.buffer(&self.vertices, BufferUsages::VERTEX),
            indices: gpu.buffer(&self.indices, BufferUsages::INDEX),
            parts: self.parts,
            lit_by,
            reaches,
        }
    }
}

impl Mesh {
    /// Roughly around it, in the world.
    pub(super) fn bounds(&self, bones: &[Mat4]) -> Bounds {
        let used = self.reaches.iter().zip(bones).filter(|(reach, _)| !reach.is_empty());
        Bounds::around(
            used.flat_map(|(reach, bone)| reach.corners().map(|it| bone.transform_point3(it))),
        )
    }
}

impl Gpu {
    /// Uploads a model. Its bones are those of [`Model::skin`].
    pub fn model_mesh(&self, model: &Model) -> Mesh {
        let (mut mesh, mut uploaded) = (MeshBuilder::default(), std::collections::HashMap::new());
        let mut texture = |index: Option<usize>, format| {
            let upload = || self.texture(index.and_then(|it| model.textures.get(it)), format);
            uploaded.entry((index, format)).or_insert_with(upload).clone()
        };
        for part in &model.parts {
            for side in [1.0, -1.0].into_iter().take(1 + usize::from(part.is_two_sided)) {
                let (first, start) = (mesh.vertices.len() as u32, mesh.indices.len());
                mesh.indices.extend(part.indices.iter().map(|index| first + index));
                if side < 0.0 {
                    mesh.indices[start..].reverse();
                }
                mesh.vertices.extend(part.vertices.iter().map(|it| Vertex {
                    position: it.position,
                    normal: it.normal * side,
                    uv: it.uv,
                    bones: it.bones,
                    weights: it.weights.into(),
                    colour: (it.colour.extend(1.0) * 255.0).round().as_u8vec4().into(),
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
            let skin = Skin {
                colour: texture(part.texture, COLOUR_FORMAT),
                relief: part.relief.map(|_| texture(part.relief, RELIEF_FORMAT)),
            };
            mesh.end_part(self, material, &skin);
        }
        // Until then the queue holds a second copy of every image that it has been given.
        self.queue.submit([]);
        mesh.finish(self, LitBy::Cube)
    }
}
