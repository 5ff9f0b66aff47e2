//! A level's brushes as meshes, each face knowing the lamps that shine on it.

use std::collections::BTreeMap;

use engine_core::assets::read_image;
use engine_core::light::{Lamp, Lighting};
use engine_core::map::{Convex, Surface, visible_surfaces};
use engine_core::material::{Appearance, Contents, Materials};
use engine_core::physics::{Probe, Scene};
use engine_core::{Bounds, Problem};
use glam::{UVec2, Vec2, Vec3};

use super::resources::MeshBuilder;
use super::shadows::ShadowMap;
use super::uniforms::{self, Material, Vertex};
use super::{Gpu, Mesh};

/// The texture for a material that has none, and the texels that it is taken to span.
const STAND_IN: (&str, f32) = ("stand_in", 128.0);
/// No face is lit by more lamps than this.
const MOST_LAMPS: usize = 24;

/// A level on the graphics device: its meshes, lamps and shadow map.
pub struct LevelMeshes {
    /// One for each set of brushes that it was made from, each with a single bone.
    pub meshes: Vec<Mesh>,
    pub(super) lighting: Lighting,
    pub(super) shadows: ShadowMap,
    pub(super) bindings: wgpu::BindGroup,
}

impl LevelMeshes {
    /// Whatever is in `blockers` keeps a lamp from lighting a face that is wholly behind it. A
    /// texture that cannot be read is drawn white, and the reason is returned.
    pub fn new(
        gpu: &Gpu,
        sets: &[&[(Convex, Contents)]],
        materials: &Materials,
        lighting: &Lighting,
        blockers: &Scene,
    ) -> (Self, Vec<Problem>) {
        let mut builder = Builder {
            gpu,
            materials,
            lamps: &lighting.lamps,
            blockers,
            lamp_lists: Vec::new(),
            textures: BTreeMap::new(),
            problems: Vec::new(),
        };
        let meshes = sets.iter().map(|brushes| builder.mesh(brushes)).collect();
        let bounds = sets
            .iter()
            .copied()
            .flatten()
            .fold(Bounds::EMPTY, |all, (shape, _)| all.union(shape.bounds()));
        let shadows = ShadowMap::new(gpu, bounds, lighting.sun_direction);

        let lamps: Vec<uniforms::Lamp> = lighting.lamps.iter().map(Into::into).collect();
        let lamps = gpu.buffer(&lamps, wgpu::BufferUsages::STORAGE);
        let lists = gpu.buffer(&builder.lamp_lists, wgpu::BufferUsages::STORAGE);
        let [map, sampler] = shadows.bindings();
        let bindings = gpu.bind(
            &gpu.layouts.level,
            [lamps.as_entire_binding(), lists.as_entire_binding(), map, sampler],
        );
        (Self { meshes, lighting: lighting.clone(), shadows, bindings }, builder.problems)
    }

    /// The light that it was made with.
    pub fn lighting(&self) -> &Lighting {
        &self.lighting
    }

    /// The linear light that a white, matt speck at `point` gives back, for smoke and dust.
    pub fn light_at(&self, _point: Vec3) -> Vec3 {
        Vec3::splat(self.lighting.ambient + 0.6)
    }
}

/// The lamps that reach `bounds`, with their indices, the strongest first.
fn brightest(lamps: &[Lamp], bounds: Bounds) -> impl Iterator<Item = (u32, &Lamp)> {
    let strength = |lamp: &Lamp| lamp.strength_at(bounds.distance_to(lamp.position));
    let mut near: Vec<_> = (0..).zip(lamps).filter(|(_, lamp)| strength(lamp) > 0.0).collect();
    near.sort_by(|a, b| strength(b.1).total_cmp(&strength(a.1)));
    near.into_iter()
}

struct Builder<'a> {
    gpu: &'a Gpu,
    materials: &'a Materials,
    lamps: &'a [Lamp],
    blockers: &'a Scene<'a>,
    lamp_lists: Vec<u32>,
    /// Each with its size in texels.
    textures: BTreeMap<String, (wgpu::TextureView, Vec2)>,
    problems: Vec<Problem>,
}

impl Builder<'_> {
    fn mesh(&mut self, brushes: &[(Convex, Contents)]) -> Mesh {
        let mut surfaces = visible_surfaces(brushes, self.materials);
        surfaces.sort_by(|a, b| a.material.cmp(&b.material));
        let mut mesh = MeshBuilder::default();
        for group in surfaces.chunk_by(|a, b| a.material == b.material) {
            let name = &group[0].material;
            let is_missing = self.materials.texture(name).is_none();
            let (texture, size) = self.texture(if is_missing { STAND_IN.0 } else { name });
            for surface in group {
                self.add(
                    &mut mesh,
                    surface,
                    if is_missing { Vec2::splat(STAND_IN.1) } else { size },
                );
            }
            let settings = self.materials.get(name);
            let tint = if is_missing { stand_in_tint(name, settings.contents) } else { Vec3::ONE };
            let material = Material {
                colour: tint.extend(settings.opacity.clamp(0.0, 1.0)),
                glow: settings.glow,
                roughness: settings.roughness.clamp(0.0, 1.0),
                is_sky: (self.materials.appearance(name) == Appearance::Sky).into(),
                ..Material::default()
            };
            mesh.end_part(self.gpu, material, &texture);
        }
        mesh.finish(self.gpu)
    }

    fn texture(&mut self, name: &str) -> (wgpu::TextureView, Vec2) {
        let load = || {
            let image = self.materials.texture(name).map(|path| read_image(path));
            match image.and_then(|read| read.map_err(|problem| self.problems.push(problem)).ok()) {
                Some(image) => {
                    (self.gpu.texture(&image), UVec2::from(image.dimensions()).as_vec2())
                }
                None => (self.gpu.white(), Vec2::ONE),
            }
        };
        self.textures.entry(name.to_owned()).or_insert_with(load).clone()
    }

    /// As a fan from its middle.
    fn add(&mut self, mesh: &mut MeshBuilder, surface: &Surface, texture_size: Vec2) {
        let count = surface.corners.len() as u32;
        let (position, texel) = surface
            .corners
            .iter()
            .fold((Vec3::ZERO, Vec2::ZERO), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let middle = (position / count as f32, texel / count as f32);

        let start = self.lamp_lists.len() as u32;
        let near = brightest(self.lamps, Bounds::around(surface.corners.iter().map(|it| it.0)));
        let shining: Vec<u32> = near
            .filter(|it| self.shines_on(it.1, surface, middle.0))
            .map(|it| it.0)
            .take(MOST_LAMPS)
            .collect();
        self.lamp_lists.extend(&shining);

        let first = mesh.vertices.len() as u32;
        mesh.indices.extend(
            (0..count)
                .flat_map(|corner| [first + count, first + corner, first + (corner + 1) % count]),
        );
        mesh.vertices.extend(surface.corners.iter().chain([&middle]).map(|&(position, texel)| {
            Vertex {
                position,
                normal: surface.normal,
                uv: texel / texture_size,
                bones: [0; 4],
                weights: [1.0, 0.0, 0.0, 0.0],
                lamp_list: [start, shining.len() as u32],
            }
        }));
    }

    /// Whether the lamp can see the face's middle, its corners, or the part nearest to it.
    fn shines_on(&self, lamp: &Lamp, surface: &Surface, middle: Vec3) -> bool {
        let height = (lamp.position - middle).dot(surface.normal);
        let bounds = Bounds::around(surface.corners.iter().map(|it| it.0));
        let nearest = (lamp.position - surface.normal * height).clamp(bounds.min, bounds.max);
        let outer = surface
            .corners
            .iter()
            .map(|it| it.0)
            .chain([nearest])
            .map(|it| it.move_towards(middle, 0.05));
        let mut points =
            [middle].into_iter().chain(outer).map(|point| point + surface.normal * 0.03);
        // Designers often leave a lamp touching a wall, so the ray stops just short of it.
        height > 0.0
            && points.any(|point| {
                self.blockers.is_clear(point, lamp.position.move_towards(point, 0.1), Probe::Sight)
            })
    }
}

/// A muted colour that depends only on the name, so that a level's materials can be told apart.
fn stand_in_tint(name: &str, contents: Contents) -> Vec3 {
    let hash = name
        .bytes()
        .fold(7_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
        .wrapping_mul(0x9e37_79b1);
    let [_, _, warmth, shade] = hash.to_le_bytes().map(|byte| f32::from(byte) / 255.0);
    match contents {
        Contents::Liquid if name.contains("lava") => Vec3::new(3.0, 0.5, 0.05),
        Contents::Liquid if name.contains("slime") => Vec3::new(0.2, 0.6, 0.1),
        Contents::Liquid => Vec3::new(0.1, 0.35, 0.5),
        _ => {
            Vec3::new(0.7, 0.85, 1.0).lerp(Vec3::new(1.0, 0.8, 0.6), warmth) * (0.45 + 0.55 * shade)
        }
    }
}
