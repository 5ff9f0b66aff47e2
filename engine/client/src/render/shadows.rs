//! The shadow map. Its layers are the sun's view near the camera, the sun's view of the whole
//! level, and the level from straight above, which tells where the sky's light reaches.

use std::cell::Cell;

use engine_core::Bounds;
use glam::camera::rh::proj::directx::orthographic;
use glam::camera::rh::view::look_to_mat4;
use glam::{BVec3, Mat4, UVec2, Vec3};

use super::resources::target;
use super::{Camera, DEPTH_FORMAT, Gpu};

pub const LAYERS: usize = 3;
/// Texels along each side.
const SIZE: u32 = 2048;
/// Half the width of the near layer, in metres.
const NEAR_REACH: f32 = 24.0;

pub struct ShadowMap {
    pub layers: [wgpu::TextureView; LAYERS],
    /// Whether the layers that never change have been drawn.
    pub has_still_layers: Cell<bool>,
    whole: wgpu::TextureView,
    sampler: wgpu::Sampler,
    level: Bounds,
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
        // Moved in whole texels, or the edges of shadows would crawl.
        let texel = 2.0 * NEAR_REACH / SIZE as f32;
        let focus = sun.transform_point3(camera.position + camera.forward() * NEAR_REACH * 0.6);
        let near = Bounds::around([(focus / texel).round() * texel]).grown(Vec3::splat(NEAR_REACH));
        let near = Bounds { min: near.min.with_z(whole.min.z), max: near.max.with_z(whole.max.z) };

        [(sun, near), (sun, whole), self.seen_along(Vec3::NEG_Y)].map(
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
        let corner = |it: u8| {
            Vec3::select(
                BVec3::new(it & 1 == 0, it & 2 == 0, it & 4 == 0),
                self.level.min,
                self.level.max,
            )
        };
        (view, Bounds::around((0..8).map(|it| view.transform_point3(corner(it)))))
    }
}
