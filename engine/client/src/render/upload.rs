//! A frame's camera, lights and bones, as the shaders read them.

use glam::{Mat4, Vec4};
use wgpu::BufferUsages;

use super::mesh::LitBy;
use super::uniforms::{Globals, Instance};
use super::{Frame, Gpu, Item, Layer};

/// A model darkens the ground this many metres beyond itself, unless it is smaller than that.
const FOOTPRINT_MARGIN: f32 = 0.3;

pub fn bindings(gpu: &Gpu, frame: &Frame, aspect: f32) -> wgpu::BindGroup {
    let mut bones: Vec<Mat4> = Vec::new();
    let instance = |item: &Item| {
        let first_bone = bones.len() as u32;
        bones.extend(&item.bones);
        let is_model = item.mesh.lit_by == LitBy::Cube;
        let cube = if is_model { frame.level.cube_at(item.lit_at) } else { Default::default() };
        Instance {
            light: cube.sides.map(|it| it.extend(cube.sky)),
            highlight: item.highlight,
            first_bone,
        }
    };
    let instances: Vec<Instance> = frame.items.iter().map(instance).collect();
    let buffers = [
        gpu.buffer(&[globals(frame, aspect)], BufferUsages::UNIFORM),
        gpu.buffer(&instances, BufferUsages::STORAGE),
        gpu.buffer(&bones, BufferUsages::STORAGE),
    ];
    gpu.bind(&gpu.layouts.frame, buffers.each_ref().map(wgpu::Buffer::as_entire_binding))
}

fn globals(frame: &Frame, aspect: f32) -> Globals {
    let (view_projection, level) = (frame.camera.view_projection(aspect), frame.level);
    let (shadows, lighting) = (level.shadows.projections(&frame.camera), &level.subject.lighting);
    let [horizon, zenith] = lighting.sky();
    let (flashes, flash_count) = first(frame.flashes.iter().map(Into::into));
    let (footprints, footprint_count) = first(footprints(frame));
    Globals {
        view_projection,
        clip_to_world: view_projection.inverse(),
        shadow_projections: shadows.map(|(matrix, _)| matrix),
        shadow_texels: shadows.map(|(_, texel)| texel),
        eye: frame.camera.position,
        ambient: lighting.ambient,
        sun_direction: lighting.sun_direction,
        sunlight: lighting.sunlight(),
        exposure: frame.exposure,
        time: frame.time,
        fog_floor: Vec4::splat(level.shadows.level.min.y),
        horizon,
        zenith,
        flashes,
        flash_count,
        footprints,
        footprint_count,
    }
}

/// As many as fit, and their count.
fn first<T: Copy + Default, const N: usize>(items: impl Iterator<Item = T>) -> ([T; N], u32) {
    let mut kept = [T::default(); N];
    let count = kept.iter_mut().zip(items).map(|(slot, item)| *slot = item).count();
    (kept, count as u32)
}

/// The soft shadow under each moving model, the nearest first: its middle and its radius. Without
/// it, one that is out of the sun would seem to float.
fn footprints(frame: &Frame) -> impl Iterator<Item = Vec4> {
    let is_cast = |it: &&Item| it.layer == Layer::Moving && it.mesh.lit_by == LitBy::Cube;
    let mut casters: Vec<&Item> = frame.items.iter().filter(is_cast).collect();
    let distance = |it: &Item| it.lit_at.distance_squared(frame.camera.position);
    casters.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let bounds = casters.into_iter().map(|it| it.mesh.bounds(&it.bones));
    bounds.filter(|it| it.size().min_element() > FOOTPRINT_MARGIN / 2.0).map(|it| {
        let radius = (it.size().x + it.size().z) / 4.0 + FOOTPRINT_MARGIN;
        it.centre().with_y(it.min.y).extend(radius)
    })
}
