//! Buffers and textures on the graphics device.

use glam::UVec2;
use image::RgbaImage;
use image::imageops::{FilterType, resize};
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages, TextureView};

use super::layouts::Layouts;

/// The graphics device.
#[derive(Clone)]
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(super) layouts: Layouts,
    /// For materials, and for what has edges and no mipmaps.
    pub(super) tiling: wgpu::Sampler,
    pub(super) clamping: wgpu::Sampler,
    pub(super) anisotropy: u16,
}

impl Gpu {
    pub(crate) fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        // Mesa 22's software rasteriser can spend minutes on one anisotropic sample of a face seen edge on.
        let is_software = device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        let anisotropy = if is_software { 1 } else { 8 };
        let smooth = wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        };
        let clamping = device.create_sampler(&smooth);
        let tiling = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            anisotropy_clamp: anisotropy,
            ..smooth
        });
        Self { layouts: Layouts::new(&device), device, queue, tiling, clamping, anisotropy }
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

    pub(super) fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = BindingResource<'a>>,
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

    /// Uploads an image and its mipmaps, less any too large for the device. With no image it is white.
    pub(super) fn texture(&self, image: Option<&RgbaImage>, format: TextureFormat) -> TextureView {
        let halve = |image: &RgbaImage| {
            let size = UVec2::from(image.dimensions());
            let half = (size / 2).max(UVec2::ONE);
            (size != half).then(|| resize(image, half.x, half.y, FilterType::Triangle))
        };
        let whole = image.cloned().unwrap_or(RgbaImage::from_pixel(1, 1, [u8::MAX; 4].into()));
        let largest = self.device.limits().max_texture_dimension_2d;
        let levels: Vec<RgbaImage> = std::iter::successors(Some(whole), halve)
            .filter(|level| level.width().max(level.height()) <= largest)
            .collect();
        let size = levels[0].dimensions().into();
        let count = levels.len() as u32;
        let bytes: Vec<u8> = levels.into_iter().flat_map(RgbaImage::into_raw).collect();
        self.filled(
            wgpu::TextureDescriptor { mip_level_count: count, ..target(size, format) },
            &bytes,
        )
    }

    pub(super) fn filled(&self, descriptor: wgpu::TextureDescriptor, bytes: &[u8]) -> TextureView {
        let descriptor =
            wgpu::TextureDescriptor { usage: TextureUsages::TEXTURE_BINDING, ..descriptor };
        self.device
            .create_texture_with_data(&self.queue, &descriptor, Default::default(), bytes)
            .create_view(&Default::default())
    }

    pub(super) fn blank(&self, descriptor: wgpu::TextureDescriptor) -> TextureView {
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    /// For a pass that reads a whole picture.
    pub(super) fn bind_picture(&self, picture: &TextureView) -> wgpu::BindGroup {
        let resources =
            [BindingResource::TextureView(picture), BindingResource::Sampler(&self.clamping)];
        self.bind(&self.layouts.picture, resources)
    }
}

/// A pass that draws over what `target` holds.
pub(super) fn pass_over<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &TextureView,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
    let colour = wgpu::RenderPassColorAttachment {
        view: target,
        depth_slice: None,
        resolve_target: None,
        ops,
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(colour)],
        ..Default::default()
    })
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
