//! The groups of bindings that the shaders declare.

use engine_core::model::Slot;
use wgpu::{
    BindGroupLayout, BindingType, BufferBindingType, SamplerBindingType, TextureSampleType,
    TextureViewDimension,
};

#[derive(Clone)]
pub struct Layouts {
    pub frame: BindGroupLayout,
    pub level: BindGroupLayout,
    pub material: BindGroupLayout,
    pub gltf: BindGroupLayout,
    pub picture: BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        let layout = |types: &[BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            })
        };
        let buffer =
            |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let texture = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let uniform = buffer(BufferBindingType::Uniform);
        let storage = buffer(BufferBindingType::Storage { read_only: true });
        let colours =
            texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2);
        let depths = texture(TextureSampleType::Depth, TextureViewDimension::D2Array);
        let [smooth, comparing] = [SamplerBindingType::Filtering, SamplerBindingType::Comparison]
            .map(BindingType::Sampler);
        Self {
            frame: layout(&[uniform, storage, storage, storage]),
            level: layout(&[storage, storage, depths, comparing, colours, colours, smooth, depths]),
            material: layout(&[uniform, colours, colours, smooth]),
            gltf: layout(
                &[&[uniform, storage], [[colours, smooth]; Slot::COUNT].as_flattened()].concat(),
            ),
            picture: layout(&[colours, smooth]),
        }
    }
}
