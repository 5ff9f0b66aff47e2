//! The shadow map. Its layers are the sun's view close to the camera, near it, and over the whole
//! level; and the level from straight above, which tells an unbaked level where the sky's light reaches. A smaller map has
//! a layer for each torch.

use std::cell::Cell;

use engine_core::Bounds;
use engine_core::light::Lamp;
use glam::camera::rh::proj::directx::{orthographic, perspective};
use glam::camera::rh::view::look_to_mat4;
use glam::{Mat4, UVec2, Vec3};

use super::resources::target;
use super::{Camera, DEPTH_FORMAT, Gpu};

pub const LAYERS: usize = 4;
pub const CLOSE: usize = 0;
pub const NEAR: usize = 1;
pub const WHOLE: usize = 2;
pub const ABOVE: usize = 3;
pub const TORCHES: usize = 4;
/// Texels along each side, and along a torch's.
const SIZE: u32 = 2048;
const TORCH_SIZE: u32 = 512;
/// What is within this many metres of a torch, such as the head that it is on, casts no shadow.
const TORCH_CLEARANCE: f32 = 0.28;
/// Half the width of the close layer and of the near one, in metres.
const REACHES: [f32; 2] = [7.0, 28.0];

pub struct ShadowMap {
    /// The torches' come after the others.
    pub layers: Vec<wgpu::TextureView>,
    /// Whether the layers that never change have been drawn.
    pub has_still_layers: Cell<bool>,
    whole: [wgpu::TextureView; 2],
    sampler: wgpu::Sampler,
    pub level: Bounds,
    sun_direction: Vec3,
}

impl ShadowMap {
    pub fn new(gpu: &Gpu, level: Bounds, sun_direction: Vec3) -> Self {
        let textures = [(SIZE, LAYERS), (TORCH_SIZE, TORCHES)].map(|(size, layers)| {
            let mut descriptor = target(UVec2::splat(size), DEPTH_FORMAT);
            descriptor.size.depth_or_array_layers = layers as u32;
            gpu.device.create_texture(&descriptor)
        });
        let layer = |(texture, index): (&wgpu::Texture, u32)| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: index,
                array_layer_count: Some(1),
                ..Default::default()
            })
        };
        Self {
            layers: textures
                .iter()
                .flat_map(|texture| {
                    (0..texture.depth_or_array_layers()).map(move |index| (texture, index))
                })
                .map(layer)
                .collect(),
            has_still_layers: Cell::new(false),
            whole: textures.map(|texture| texture.create_view(&Default::default())),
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

    pub fn bindings(&self) -> [wgpu::BindingResource<'_>; 3] {
        [
            wgpu::BindingResource::TextureView(&self.whole[0]),
            wgpu::BindingResource::Sampler(&self.sampler),
            wgpu::BindingResource::TextureView(&self.whole[1]),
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
        let view = view_from(Vec3::ZERO, direction);
        (view, Bounds::around(self.level.corners().map(|corner| view.transform_point3(corner))))
    }
}

/// The matrix into a torch's layer.
pub fn torch_projection(torch: &Lamp) -> Mat4 {
    let (axis, edge) = torch.cone.unwrap_or((Vec3::NEG_Y, 0.5));
    perspective(2.0 * edge.acos(), 1.0, TORCH_CLEARANCE, torch.range)
        * view_from(torch.position, axis)
}

fn view_from(eye: Vec3, direction: Vec3) -> Mat4 {
    look_to_mat4(eye, direction, if direction.y.abs() > 0.99 { Vec3::Z } else { Vec3::Y })
}
