//! A frame's camera, lights and bones, as the shaders read them.

use std::iter::repeat;

use engine_core::Bounds;
use glam::{Mat4, Vec4};
use wgpu::BufferUsages;

use super::batches::Batches;
use super::mesh::LitBy;
use super::shadows::torch_projection;
use super::uniforms::{Globals, Instance};
use super::{Frame, Gpu, Item, Layer, direct};

/// A model darkens the ground this many metres beyond itself, unless it is smaller than that.
const FOOTPRINT_MARGIN: f32 = 0.3;

pub fn bindings(gpu: &Gpu, frame: &Frame, batches: &Batches, aspect: f32) -> wgpu::BindGroup {
    let mut bones = Vec::<Mat4>::new();
    let mut morphs = Vec::<f32>::new();
    let mut firsts = vec![None; frame.items.list.len()];
    let instance = |&(index, is_lit): &(usize, bool)| {
        let item = &frame.items.list[index];
        let [first_bone, first_morph] = *firsts[index].get_or_insert_with(|| {
            let firsts = [bones.len(), morphs.len()].map(|first| first as u32);
            bones.extend(&item.bones);
            morphs.extend(item.morphs.iter().chain(repeat(&0.0)).take(item.mesh.morph_count));
            firsts
        });
        let has_cube = is_lit && item.mesh.lit_by == LitBy::Cube && !frame.is_unlit;
        let cube = if has_cube { frame.level.cube_at(item.lit_at) } else { Default::default() };
        Instance {
            light: cube.sides.map(|side| side.extend(cube.sky)),
            highlight: item.highlight,
            first_bone,
            first_morph,
            glow: item.glow,
            padding: [0; 2],
        }
    };
    let instances: Vec<Instance> = batches.instances.iter().map(instance).collect();
    let buffers = [
        gpu.buffer(&[globals(frame, batches, aspect)], BufferUsages::UNIFORM),
        gpu.buffer(&instances, BufferUsages::STORAGE),
        gpu.buffer(&bones, BufferUsages::STORAGE),
        gpu.buffer(&morphs, BufferUsages::STORAGE),
    ];
    gpu.bind(&gpu.layouts.frame, buffers.each_ref().map(wgpu::Buffer::as_entire_binding))
}

fn globals(frame: &Frame, batches: &Batches, aspect: f32) -> Globals {
    let view_projection = frame.camera.view_projection(aspect);
    let level = frame.level;
    let shadows = level.shadows.projections(&frame.camera);
    let lighting = &level.subject.lighting;
    let [horizon, zenith] = lighting.sky();
    let (flashes, flash_count) = first(frame.flashes.iter().map(Into::into));
    let (torches, torch_count) = first(frame.torches.iter().map(Into::into));
    let (footprints, footprint_count) = first(footprints(frame, batches));
    Globals {
        view_projection,
        clip_to_world: view_projection.inverse(),
        shadow_projections: first(
            shadows
                .iter()
                .map(|(matrix, _)| *matrix)
                .chain(frame.torches.iter().map(torch_projection)),
        )
        .0,
        shadow_texels: shadows.map(|(_, texel)| texel),
        eye: frame.camera.position,
        ambient: lighting.ambient,
        sun_direction: lighting.sun_direction,
        sunlight: lighting.sunlight(),
        exposure: frame.exposure,
        time: frame.time,
        fog_floor: level.shadows.level.min.y,
        fill: direct::fill(lighting),
        day: lighting.day(),
        torches,
        torch_count,
        horizon,
        zenith,
        flashes,
        flash_count,
        footprints,
        footprint_count,
    }
}

/// As many items as fit in the array, and their count.
fn first<T: Copy + Default, const N: usize>(items: impl Iterator<Item = T>) -> ([T; N], u32) {
    let mut kept = [T::default(); N];
    let mut count = 0;
    for (slot, item) in kept.iter_mut().zip(items) {
        *slot = item;
        count += 1;
    }
    (kept, count)
}

/// The soft shadow under each moving model, the nearest first: its middle and its radius. Without
/// it, one that is out of the sun would seem to float.
fn footprints(frame: &Frame, batches: &Batches) -> impl Iterator<Item = Vec4> {
    let is_cast = |item: &Item| item.layer == Layer::Moving && item.mesh.lit_by == LitBy::Cube;
    let casters = frame.items.list.iter().zip(&batches.bounds).filter(|(item, _)| is_cast(item));
    let mut bounds = Vec::from_iter(casters.map(|(_, bounds)| *bounds));
    let distance = |bounds: &Bounds| bounds.centre().distance_squared(frame.camera.position);
    bounds.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    bounds.into_iter().filter(|caster| caster.size().min_element() > FOOTPRINT_MARGIN / 2.0).map(
        |caster| {
            let radius = (caster.size().x + caster.size().z) / 4.0 + FOOTPRINT_MARGIN;
            caster.centre().with_y(caster.min.y).extend(radius)
        },
    )
}
