//! Meshes on the graphics device.

use std::ops::Range;

use engine_core::Bounds;
use glam::{Mat4, Vec3};
use image::RgbaImage;
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureView};

use super::Gpu;
use super::uniforms::{Material, Vertex};

pub(super) const COLOUR_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub(super) const DATA_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// Triangles and their materials, ready to draw.
pub struct Mesh {
    pub(super) vertices: wgpu::Buffer,
    pub(super) indices: wgpu::Buffer,
    pub(super) parts: Vec<Part>,
    pub(super) lit_by: LitBy,
    pub(super) morph_count: usize,
    /// For each bone, the box around the vertices that it influences most.
    pub(super) bone_bounds: Vec<Bounds>,
}

/// Where a mesh's light comes from, the sun's aside. The numbers are those of `LIT_BY` in the shaders.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LitBy {
    Cube = 0,
    Lightmap = 1,
    Lamps = 2,
}

/// The shaders that draw a part.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Program {
    /// Those with `material.wgsl`.
    Plain,
    /// Those with `gltf.wgsl`, as the next two are.
    Gltf,
    Lines,
    Points,
}

#[derive(Clone)]
pub(super) struct Part {
    pub indices: Range<u32>,
    /// For a model only: the indices of its simpler versions.
    pub simpler: Vec<Range<u32>>,
    /// For brushes only: the indices in chunks, each with the box around it.
    pub chunks: Vec<(Range<u32>, Bounds)>,
    /// For a model only: a bone and a point on it, by which what is clear is sorted.
    pub middle: (usize, Vec3),
    pub material: wgpu::BindGroup,
    pub program: Program,
    /// What draws its shadow, if it has one.
    pub shadow: Option<Program>,
    pub is_clear: bool,
}

/// A material's images.
#[derive(Clone)]
pub(super) struct Textures {
    pub colour: TextureView,
    relief: Option<TextureView>,
}

impl Textures {
    pub fn new(gpu: &Gpu, colour: Option<&RgbaImage>, relief: Option<&RgbaImage>) -> Self {
        Self {
            colour: gpu.texture(colour, COLOUR_FORMAT),
            relief: relief.map(|_| gpu.texture(relief, DATA_FORMAT)),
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
    pub parts: Vec<Part>,
    bone_bounds: Vec<Bounds>,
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
            simpler: Vec::new(),
            chunks: std::mem::take(&mut self.chunks),
            material: gpu.bind(&gpu.layouts.material, resources),
            middle: (0, Vec3::ZERO),
            program: Program::Plain,
            shadow: (!is_clear && material.is_sky == 0).then_some(Program::Plain),
            is_clear,
        });
    }

    /// Makes the box of a bone take in some more space.
    pub fn include(&mut self, bone: usize, space: Bounds) {
        self.bone_bounds.resize(self.bone_bounds.len().max(bone + 1), Bounds::EMPTY);
        self.bone_bounds[bone] = self.bone_bounds[bone].union(space);
    }

    pub fn finish(mut self, gpu: &Gpu, lit_by: LitBy) -> Mesh {
        let vertices = std::mem::take(&mut self.vertices);
        for vertex in &vertices {
            let bone = vertex.bones[glam::Vec4::from(vertex.weights).max_position()];
            self.include(bone.into(), Bounds::around([vertex.position]));
        }
        Mesh {
            vertices: gpu.buffer(&vertices, BufferUsages::VERTEX),
            indices: gpu.buffer(&self.indices, BufferUsages::INDEX),
            parts: self.parts,
            lit_by,
            morph_count: 0,
            bone_bounds: self.bone_bounds,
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
