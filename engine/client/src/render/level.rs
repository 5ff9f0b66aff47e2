//! A level on the graphics device: its brushes, and their light.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine_core::Bounds;
use engine_core::light::{Bake, LightCube, Subject, Swatch, Texel, luminance};
use glam::{UVec2, Vec2, Vec3};
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureView};

use super::mesh::{LitBy, MeshBuilder, Skin};
use super::resources::target;
use super::shadows::ShadowMap;
use super::uniforms::{self, Material, Vertex};
use super::{Gpu, Mesh, direct};

/// Faces are culled together if their middles are in one cube this many metres wide.
const CHUNK: f32 = 12.0;

/// A level's meshes, lightmap, probes and shadow map.
pub struct LevelMeshes {
    /// One for each of the subject's sets of brushes, each with a single bone.
    pub meshes: Vec<Mesh>,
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
            skins: BTreeMap::new(),
        };
        let meshes = subject.sets.iter().map(|set| builder.mesh(set.clone())).collect();
        let shadows = ShadowMap::new(gpu, subject.bounds(), subject.lighting.sun_direction);
        let lamps: Vec<uniforms::Lamp> = subject.lamps.iter().map(Into::into).collect();
        let lamps = gpu.buffer(&lamps, BufferUsages::STORAGE);
        let lists = gpu.buffer(&builder.lamp_lists, BufferUsages::STORAGE);
        let ([map, comparing], [colours, ways]) =
            (shadows.bindings(), lightmap(gpu, bake.as_ref()));
        let resources = [
            lamps.as_entire_binding(),
            lists.as_entire_binding(),
            map,
            comparing,
            BindingResource::TextureView(&colours),
            BindingResource::TextureView(&ways),
            BindingResource::Sampler(&gpu.clamping),
        ];
        let bindings = gpu.bind(&gpu.layouts.level, resources);
        Self { meshes, subject, bake, shadows, bindings }
    }

    /// What it was made from.
    pub fn subject(&self) -> &Arc<Subject> {
        &self.subject
    }

    /// The linear light that a white, matt speck at `point` gives back, for smoke and dust.
    pub fn light_at(&self, point: Vec3) -> Vec3 {
        let Subject { walls, lighting, surfaces, swatches, .. } = &*self.subject;
        let shade = walls.ray(point, -lighting.sun_direction, f32::MAX);
        let is_sunlit = shade.is_none_or(|it| swatches[&surfaces[it.tag].material].is_sky);
        let sun = lighting.sunlight() * 0.25 * f32::from(is_sunlit);
        self.cube_at(point).mean() + lighting.ambient + sun
    }

    /// How bright the view from `point` is likely to be. With any sky overhead, it takes in sunlit things.
    pub fn brightness_around(&self, point: Vec3) -> f32 {
        let (cube, lighting) = (self.cube_at(point), &self.subject.lighting);
        let sunlit = luminance(lighting.sunlight()) * 0.25 * (cube.sky * 5.0).min(1.0);
        luminance(cube.mean()).max(sunlit) + lighting.ambient
    }

    pub(super) fn cube_at(&self, point: Vec3) -> LightCube {
        let baked = self.bake.as_ref().and_then(|it| it.cube_at(&self.subject, point));
        baked.unwrap_or_else(|| direct::cube_at(&self.subject, point))
    }
}

/// The light's colour and the share of sky; and the way that it comes from.
fn lightmap(gpu: &Gpu, bake: Option<&Bake>) -> [TextureView; 2] {
    let nothing = [Texel::default()];
    let (size, texels) = bake.map_or((UVec2::ONE, &nothing[..]), |it| (it.size, &it.texels));
    let colour = |it: &Texel| it.colour.extend(it.sky).to_array().map(half::f16::from_f32);
    let colours: Vec<_> = texels.iter().map(colour).collect();
    let ways: Vec<_> =
        texels.iter().map(|it| (it.direction.extend(0.0) * 127.0).as_i8vec4().to_array()).collect();
    [
        gpu.filled(target(size, TextureFormat::Rgba16Float), bytemuck::cast_slice(&colours)),
        gpu.filled(target(size, TextureFormat::Rgba8Snorm), bytemuck::cast_slice(&ways)),
    ]
}

fn chunk_of(face: Bounds) -> [i32; 3] {
    (face.centre() / CHUNK).floor().as_ivec3().to_array()
}

struct Builder<'a> {
    gpu: &'a Gpu,
    subject: &'a Subject,
    bake: Option<&'a Bake>,
    lamp_lists: Vec<u32>,
    /// By the address of their pictures, which swatches share.
    skins: BTreeMap<usize, Skin>,
}

impl Builder<'_> {
    fn mesh(&mut self, set: std::ops::Range<usize>) -> Mesh {
        let (surfaces, mut mesh) = (&self.subject.surfaces, MeshBuilder::default());
        let indices: Vec<usize> = set.collect();
        for group in indices.chunk_by(|a, b| surfaces[*a].material == surfaces[*b].material) {
            let Swatch { pictures, span, tint, settings, is_sky, .. } =
                &self.subject.swatches[&surfaces[group[0]].material];
            let mut group = Vec::from_iter(
                group.iter().map(|it| (Bounds::around(surfaces[*it].positions()), *it)),
            );
            group.sort_by_key(|it| chunk_of(it.0));
            for chunk in group.chunk_by(|a, b| chunk_of(a.0) == chunk_of(b.0)) {
                let first = mesh.indices.len() as u32;
                chunk.iter().for_each(|it| self.add(&mut mesh, it.1, *span));
                let bounds = chunk.iter().fold(Bounds::EMPTY, |all, it| all.union(it.0));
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
            let upload = || Skin::new(self.gpu, pictures.colour.as_ref(), pictures.relief.as_ref());
            let skin = self.skins.entry(Arc::as_ptr(pictures).addr()).or_insert_with(upload);
            mesh.end_part(self.gpu, material, skin);
        }
        mesh.finish(self.gpu, if self.bake.is_some() { LitBy::Lightmap } else { LitBy::Lamps })
    }

    /// As a fan from its middle.
    fn add(&mut self, mesh: &mut MeshBuilder, index: usize, span: Vec2) {
        let surface = &self.subject.surfaces[index];
        let count = surface.corners.len() as u32;
        let sum = surface
            .corners
            .iter()
            .fold((Vec3::ZERO, Vec2::ZERO), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let middle = (sum.0 / count as f32, sum.1 / count as f32);

        let start = self.lamp_lists.len();
        if self.bake.is_none() {
            self.lamp_lists.extend(direct::lamps_on(self.subject, surface));
        }
        let list = Vec2::new(start as f32, (self.lamp_lists.len() - start) as f32);
        let light = |position| {
            self.bake.map_or(list, |it| it.place(self.subject, index, position) / it.size.as_vec2())
        };
        let Bounds { min, max } =
            Bounds::around(surface.positions().map(|it| light(it).extend(0.0)));
        let chart =
            [min.x, min.y, max.x, max.y].map(|it| (it * f32::from(u16::MAX)).round() as u16);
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
            }
        }));
    }
}
