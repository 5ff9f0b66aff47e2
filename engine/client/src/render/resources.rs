//! Buffers, textures and meshes on the graphics device.

use std::ops::Range;

use engine_core::model::Model;
use glam::UVec2;
use image::RgbaImage;
use image::imageops::{FilterType, resize};
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use super::pipelines::Layouts;
use super::uniforms::{Material, Vertex};

/// The graphics device.
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(super) layouts: Layouts,
    sampler: wgpu::Sampler,
}

/// Triangles and their materials, ready to draw.
pub struct Mesh {
    pub(super) vertices: wgpu::Buffer,
    pub(super) indices: wgpu::Buffer,
    pub(super) parts: Vec<Part>,
}

pub(super) struct Part {
    pub indices: Range<u32>,
    pub material: wgpu::BindGroup,
    pub is_clear: bool,
    pub casts_shadow: bool,
}

/// A [`Mesh`] that is being put together.
#[derive(Default)]
pub(super) struct MeshBuilder {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    parts: Vec<Part>,
}

impl MeshBuilder {
    /// Gives a material to the triangles added since the last call.
    pub fn end_part(&mut self, gpu: &Gpu, material: Material, texture: &wgpu::TextureView) {
        let uniform = gpu.buffer(&[material], BufferUsages::UNIFORM);
        let resources = [
            uniform.as_entire_binding(),
            BindingResource::TextureView(texture),
            BindingResource::Sampler(&gpu.sampler),
        ];
        let is_clear = material.colour.w < 1.0;
        self.parts.push(Part {
            indices: self.parts.last().map_or(0, |last| last.indices.end)
                ..self.indices.len() as u32,
            material: gpu.bind(&gpu.layouts.material, resources),
            is_clear,
            casts_shadow: !is_clear && material.is_sky == 0,
        });
    }

    pub fn finish(self, gpu: &Gpu) -> Mesh {
        let vertices = gpu.buffer(&self.vertices, BufferUsages::VERTEX);
        Mesh {
            vertices,
            indices: gpu.buffer(&self.indices, BufferUsages::INDEX),
            parts: self.parts,
        }
    }
}

impl Gpu {
    pub(crate) fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        // Mesa 22's software rasteriser can spend minutes on one anisotropic sample of a face seen edge on.
        let is_software = device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            anisotropy_clamp: if is_software { 1 } else { 8 },
            ..Default::default()
        });
        Self { layouts: Layouts::new(&device), device, queue, sampler }
    }

    /// Uploads a model. Its bones are those of [`Model::skin`].
    pub fn model_mesh(&self, model: &Model) -> Mesh {
        let textures: Vec<_> = model.textures.iter().map(|image| self.texture(image)).collect();
        let (white, mut mesh) = (self.white(), MeshBuilder::default());
        for part in &model.parts {
            let first = mesh.vertices.len() as u32;
            mesh.indices.extend(part.indices.iter().map(|index| first + index));
            mesh.vertices.extend(part.vertices.iter().map(|it| Vertex {
                position: it.position,
                normal: it.normal,
                uv: it.uv,
                bones: it.bones,
                weights: it.weights.into(),
                lamp_list: [0, 0],
            }));
            let material = Material {
                colour: part.colour,
                emission: part.emission,
                roughness: part.roughness,
                metallic: part.metallic,
                ..Material::default()
            };
            mesh.end_part(self, material, part.texture.map_or(&white, |index| &textures[index]));
        }
        mesh.finish(self)
    }

    /// An empty list becomes one zeroed item, since a binding cannot be empty.
    pub(super) fn buffer<T: bytemuck::Pod>(
        &self,
        items: &[T],
        usage: BufferUsages,
    ) -> wgpu::Buffer {
        let nothing = [T::zeroed()];
        let contents = bytemuck::cast_slice(if items.is_empty() { &nothing } else { items });
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    }

    pub(super) fn bind<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [BindingResource; N],
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = resources
            .into_iter()
            .zip(0..)
            .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    pub(super) fn white(&self) -> wgpu::TextureView {
        self.texture(&RgbaImage::from_pixel(1, 1, [u8::MAX; 4].into()))
    }

    /// With mipmaps. Those too large for the device are left out.
    pub(super) fn texture(&self, image: &RgbaImage) -> wgpu::TextureView {
        let halve = |image: &RgbaImage| {
            let size = UVec2::from(image.dimensions());
            let half = (size / 2).max(UVec2::ONE);
            (size != half).then(|| resize(image, half.x, half.y, FilterType::Triangle))
        };
        let largest = self.device.limits().max_texture_dimension_2d;
        let levels: Vec<RgbaImage> = std::iter::successors(Some(image.clone()), halve)
            .filter(|it| it.width().max(it.height()) <= largest)
            .collect();
        let descriptor = wgpu::TextureDescriptor {
            mip_level_count: levels.len() as u32,
            usage: TextureUsages::TEXTURE_BINDING,
            ..target(levels[0].dimensions().into(), wgpu::TextureFormat::Rgba8UnormSrgb)
        };
        let bytes: Vec<u8> = levels.into_iter().flat_map(RgbaImage::into_raw).collect();
        self.device
            .create_texture_with_data(&self.queue, &descriptor, Default::default(), &bytes)
            .create_view(&Default::default())
    }
}

/// Describes a plain texture that is drawn into and then read.
pub(super) fn target(size: UVec2, format: wgpu::TextureFormat) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}
