//! The shadow map. Its layers are the sun's view close to the camera, near it, and over the whole
//! level; and the level from straight above, which tells an unbaked level where the sky's light reaches.

use std::cell::Cell;

use engine_core::Bounds;
use glam::camera::rh::proj::directx::orthographic;
use glam::camera::rh::view::look_to_mat4;
use glam::{Mat4, UVec2, Vec3};

use super::resources::target;
use super::{Camera, DEPTH_FORMAT, Gpu};

pub const LAYERS: usize = 4;
pub const CLOSE: usize = 0;
pub const NEAR: usize = 1;
pub const WHOLE: usize = 2;
pub const ABOVE: usize = 3;
/// Texels along each side.
const SIZE: u32 = 2048;
/// Half the width of the close layer and of the near one, in metres.
const REACHES: [f32; 2] = [7.0, 28.0];

pub struct ShadowMap {
    pub layers: [wgpu::TextureView; LAYERS],
    /// Whether the layers that never change have been drawn.
    pub has_still_layers: Cell<bool>,
    whole: wgpu::TextureView,
    sampler: wgpu::Sampler,
    pub level: Bounds,
    sun_direction: Vec3,
}

impl ShadowMap {
    pub fn new(gpu: &Gpu, level: Bounds, sun_direction: Vec3) -> Self {
        let mut descriptor = target(UVec2::splat(SIZE), DEPTH_FORMAT);
        descriptor.size.depth_or_array_layers = LAYERS as u32;
        let texture = gpu.device.create_texture(&descriptor);
        let layer = |index: usize| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: index as u32,
                array_layer_count: Some(1),
                ..Default::default()
            })
        };
        Self {
            layers: std::array::from_fn(layer),
            has_still_layers: Cell::new(false),
            whole: texture.create_view(&Default::default()),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::LessEqual),
                ..Default::default()
            }),
            // With room for whoever stands on top of it.
            level: level.grown(Vec3::splat(3.0)),
            sun_direction,
        }
    }

    pub fn bindings(&self) -> [wgpu::BindingResource<'_>; 2] {
        [
            wgpu::BindingResource::TextureView(&self.whole),
            wgpu::BindingResource::Sampler(&self.sampler),
        ]
    }

    /// For each layer, the matrix into it and the width of its texels in metres.
    pub fn projections(&self, camera: &Camera) -> [(Mat4, f32); LAYERS] {
        let (sun, whole) = self.seen_along(self.sun_direction);
        let [close, near] = REACHES.map(|reach| {
            // Moved in whole texels, or the edges of shadows would crawl.
            let texel = 2.0 * reach / SIZE as f32;
            let focus = sun.transform_point3(camera.position + camera.forward() * reach * 0.6);
            let Bounds { min, max } =
                Bounds::around([(focus / texel).round() * texel]).grown(Vec3::splat(reach));
            Bounds { min: min.with_z(whole.min.z), max: max.with_z(whole.max.z) }
        });

        [(sun, close), (sun, near), (sun, whole), self.seen_along(Vec3::NEG_Y)].map(
            |(view, Bounds { min, max })| {
                let width = (max - min).truncate().max_element();
                (
                    orthographic(min.x, max.x, min.y, max.y, -max.z, -min.z) * view,
                    width / SIZE as f32,
                )
            },
        )
    }

    /// A view along `direction`, and the level's box in that view's space.
    fn seen_along(&self, direction: Vec3) -> (Mat4, Bounds) {
        let view = look_to_mat4(
            Vec3::ZERO,
            direction,
            if direction.y.abs() > 0.99 { Vec3::Z } else { Vec3::Y },
        );
        (view, Bounds::around(self.level.corners().map(|corner| view.transform_point3(corner))))
    }
}
