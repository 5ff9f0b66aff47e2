//! A level on the graphics device: its brushes, and their light.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use engine_core::Bounds;
use engine_core::light::{Bake, Lamp, LightCube, LightLevels, Subject, Swatch, luminance};
use glam::{Vec2, Vec3};
use wgpu::{BindingResource, BufferUsages};

use super::lightmap::Lightmap;
use super::mesh::{LitBy, MeshBuilder, Textures};
use super::shadows::ShadowMap;
use super::uniforms::{self, Material, Vertex};
use super::{Gpu, Mesh, direct};

/// Faces are culled together if their middles are in one cube this many metres wide.
const CHUNK: f32 = 12.0;

/// A level's meshes, lightmap, probes and shadow map.
pub struct LevelMeshes {
    /// One for each of the subject's sets of brushes, each with a single bone.
    pub meshes: Vec<Mesh>,
    /// Which lamps are on, and which doors are open.
    pub levels: LightLevels,
    lightmap: Lightmap,
    /// For a level with no bake: the lamps, and the brightness of each group in them.
    lamps: wgpu::Buffer,
    shown: RefCell<Vec<f32>>,
    pub(super) subject: Arc<Subject>,
    pub(super) bake: Option<Bake>,
    pub(super) shadows: ShadowMap,
    pub(super) bindings: wgpu::BindGroup,
}

impl LevelMeshes {
    /// With no `bake`, each face is lit directly by the lamps that can see it.
    pub fn new(gpu: &Gpu, subject: Arc<Subject>, bake: Option<Bake>) -> Self {
        let mut builder = Builder {
            gpu,
            subject: &subject,
            bake: bake.as_ref(),
            lamp_lists: Vec::new(),
            textures: BTreeMap::new(),
        };
        let meshes = subject.sets.iter().map(|set| builder.mesh(set.clone())).collect();
        let shadows = ShadowMap::new(gpu, subject.bounds(), subject.lighting.sun_direction);
        let lamps: Vec<uniforms::Lamp> = subject.lamps.iter().map(Into::into).collect();
        let lamps = gpu.buffer(&lamps, BufferUsages::STORAGE | BufferUsages::COPY_DST);
        let lists = gpu.buffer(&builder.lamp_lists, BufferUsages::STORAGE);
        let [map, comparing, torch_map] = shadows.bindings();
        let lightmap = Lightmap::new(gpu, bake.as_ref());
        let resources = [
            lamps.as_entire_binding(),
            lists.as_entire_binding(),
            map,
            comparing,
            BindingResource::TextureView(&lightmap.colours),
            BindingResource::TextureView(&lightmap.directions),
            BindingResource::Sampler(&gpu.clamping),
            torch_map,
        ];
        let bindings = gpu.bind(&gpu.layouts.level, resources);
        Self {
            meshes,
            levels: LightLevels::default(),
            lightmap,
            lamps,
            shown: RefCell::default(),
            subject,
            bake,
            shadows,
            bindings,
        }
    }

    /// Brings the device up to date with `levels`.
    pub(super) fn switch(&self, gpu: &Gpu) {
        if let Some(bake) = &self.bake {
            self.lightmap.mix(gpu, bake, &self.levels);
        } else if self.shown.replace(self.levels.groups.clone()) != self.levels.groups {
            let dimmed = |lamp: &Lamp| {
                uniforms::Lamp::from(&Lamp {
                    colour: lamp.colour * self.levels.of_group(lamp.group),
                    ..*lamp
                })
            };
            let lamps = Vec::from_iter(self.subject.lamps.iter().map(dimmed));
            gpu.queue.write_buffer(&self.lamps, 0, bytemuck::cast_slice(&lamps));
        }
    }

    /// What it was made from.
    pub fn subject(&self) -> &Arc<Subject> {
        &self.subject
    }

    /// The linear light that a white, matt speck at `point` gives back, for smoke and dust.
    pub fn light_at(&self, point: Vec3) -> Vec3 {
        let Subject { walls, lighting, surfaces, swatches, .. } = &*self.subject;
        let shade = walls.ray(point, -lighting.sun_direction, f32::MAX);
        let is_sunlit = shade.is_none_or(|hit| swatches[&surfaces[hit.tag].material].is_sky);
        let sun = lighting.sunlight() * 0.25 * f32::from(is_sunlit);
        self.cube_at(point).mean() + lighting.ambient + sun
    }

    /// How bright the view from `point` is likely to be. With any sky overhead, it takes in sunlit things.
    pub fn brightness_around(&self, point: Vec3) -> f32 {
        let cube = self.cube_at(point);
        let lighting = &self.subject.lighting;
        let sunlit = luminance(lighting.sunlight()) * 0.25 * (cube.sky * 5.0).min(1.0);
        luminance(cube.mean()).max(sunlit) + lighting.ambient
    }

    pub(super) fn cube_at(&self, point: Vec3) -> LightCube {
        let baked =
            self.bake.as_ref().and_then(|bake| bake.cube_at(&self.subject, point, &self.levels));
        baked.unwrap_or_else(|| direct::cube_at(&self.subject, point, &self.levels))
    }
}

fn chunk_of(face: Bounds) -> [i32; 3] {
    (face.centre() / CHUNK).floor().as_ivec3().to_array()
}

struct Builder<'a> {
    gpu: &'a Gpu,
    subject: &'a Subject,
    bake: Option<&'a Bake>,
    lamp_lists: Vec<u32>,
    /// Uploaded textures, by the address of their pictures, which swatches share.
    textures: BTreeMap<usize, Textures>,
}

impl Builder<'_> {
    fn mesh(&mut self, set: std::ops::Range<usize>) -> Mesh {
        let surfaces = &self.subject.surfaces;
        let mut mesh = MeshBuilder::default();
        let indices: Vec<usize> = set.collect();
        for group in indices.chunk_by(|a, b| surfaces[*a].material == surfaces[*b].material) {
            let Swatch { pictures, span, tint, settings, is_sky, .. } =
                &self.subject.swatches[&surfaces[group[0]].material];
            let mut group = Vec::from_iter(
                group.iter().map(|index| (Bounds::around(surfaces[*index].positions()), *index)),
            );
            group.sort_by_key(|&(bounds, _)| chunk_of(bounds));
            for chunk in group.chunk_by(|a, b| chunk_of(a.0) == chunk_of(b.0)) {
                let first = mesh.indices.len() as u32;
                for (_, index) in chunk {
                    self.add(&mut mesh, *index, *span);
                }
                let bounds = chunk.iter().fold(Bounds::EMPTY, |all, &(face, _)| all.union(face));
                mesh.chunks.push((first..mesh.indices.len() as u32, bounds));
            }
            let material = Material {
                colour: tint.extend(settings.opacity.clamp(0.0, 1.0)),
                glow: settings.glow,
                roughness: settings.roughness.clamp(0.0, 1.0),
                metallic: settings.metallic.clamp(0.0, 1.0),
                is_sky: (*is_sky).into(),
                ..Material::default()
            };
            let upload =
                || Textures::new(self.gpu, pictures.colour.as_ref(), pictures.relief.as_ref());
            let textures = self.textures.entry(Arc::as_ptr(pictures).addr()).or_insert_with(upload);
            mesh.end_part(self.gpu, material, textures);
        }
        mesh.finish(self.gpu, if self.bake.is_some() { LitBy::Lightmap } else { LitBy::Lamps })
    }

    /// Adds a surface as a fan of triangles from its middle.
    fn add(&mut self, mesh: &mut MeshBuilder, index: usize, span: Vec2) {
        let surface = &self.subject.surfaces[index];
        let count = surface.corners.len() as u32;
        let sum =
            surface.corners.iter().fold((Vec3::ZERO, Vec2::ZERO), |sum, (position, texel)| {
                (sum.0 + position, sum.1 + texel)
            });
        let middle = (sum.0 / count as f32, sum.1 / count as f32);

        let start = self.lamp_lists.len();
        if self.bake.is_none() {
            self.lamp_lists.extend(direct::lamps_on(self.subject, surface));
        }
        let list = Vec2::new(start as f32, (self.lamp_lists.len() - start) as f32);
        let light = |position| {
            self.bake.map_or(list, |bake| {
                bake.place(self.subject, index, position) / bake.size.as_vec2()
            })
        };
        let Bounds { min, max } =
            Bounds::around(surface.positions().map(|position| light(position).extend(0.0)));
        let chart =
            [min.x, min.y, max.x, max.y].map(|edge| (edge * f32::from(u16::MAX)).round() as u16);
        let first = mesh.vertices.len() as u32;
        let triangle = |corner| [first + count, first + corner, first + (corner + 1) % count];
        mesh.indices.extend((0..count).flat_map(triangle));
        mesh.vertices.extend(surface.corners.iter().chain([&middle]).map(|&(position, texel)| {
            Vertex {
                position,
                normal: surface.normal,
                uv: surface.uv(texel, span),
                bones: [0; 4],
                weights: [1.0, 0.0, 0.0, 0.0],
                colour: [u8::MAX; 4],
                light: light(position),
                chart,
                shifts: [0; 2],
            }
        }));
    }
}
