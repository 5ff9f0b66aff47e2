//! A glTF model on the graphics device.

use std::collections::HashMap;

use engine_core::Bounds;
use engine_core::model::{
    self, Alpha, MagFilter, MinFilter, Model, Slot, Texture, Topology, WrappingMode,
};
use glam::Vec4;
use wgpu::{AddressMode, BindingResource, BufferUsages, FilterMode, MipmapFilterMode};

use super::mesh::{COLOUR_FORMAT, DATA_FORMAT, LitBy, MeshBuilder, Part, Program, Textures};
use super::uniforms::{GltfMaterial, Mapping, Material, Shift, Vertex};
use super::{Gpu, Mesh};

/// Where a blended material's alpha is at least this, it hides what is behind it and casts a shadow.
const SOLID_ALPHA: f32 = 0.98;

impl Gpu {
    /// Uploads a model. Its bones are those of [`Model::skin`].
    pub fn model_mesh(&self, model: &Model) -> Mesh {
        let shifts = model.parts.iter().flat_map(|part| &part.shifts).map(|shift| Shift {
            position: shift.position,
            morph: shift.morph as u32,
            normal: shift.normal.extend(0.0),
        });
        let mut builder = Builder {
            gpu: self,
            model,
            is_stretched: model.is_stretched(),
            mesh: MeshBuilder::default(),
            shifts: self.buffer(&Vec::from_iter(shifts), BufferUsages::STORAGE),
            first_shift: 0,
            white: Textures::new(self, None, None),
            images: HashMap::new(),
            materials: HashMap::new(),
        };
        for part in &model.parts {
            builder.add(part);
        }
        builder.mesh.simplify();
        // Until then the queue holds a second copy of every image that it has been given.
        self.queue.submit([]);
        Mesh { morph_count: model.morphs.len(), ..builder.mesh.finish(self, LitBy::Cube) }
    }
}

struct Builder<'a> {
    gpu: &'a Gpu,
    model: &'a Model,
    is_stretched: bool,
    mesh: MeshBuilder,
    /// Those of all the parts, and where the next part's start.
    shifts: wgpu::Buffer,
    first_shift: u32,
    white: Textures,
    /// What has been uploaded, by its index in the model: the images in each format, and the materials
    /// whole or with only what is solid.
    images: HashMap<(usize, wgpu::TextureFormat), wgpu::TextureView>,
    materials: HashMap<(usize, bool), wgpu::BindGroup>,
}

impl Builder<'_> {
    fn add(&mut self, part: &model::Part) {
        let material = &self.model.materials[part.material];
        let first = self.mesh.indices.len() as u32;
        // The back first, since in a closed shape of glass it is the farther.
        if material.is_two_sided && part.topology == Topology::Triangles {
            self.add_side(part, -1.0);
        }
        self.add_side(part, 1.0);
        self.first_shift += part.shifts.len() as u32;

        let has_plain_shape = material.alpha == Alpha::Opaque && part.shifts.is_empty();
        let is_plain = has_plain_shape
            && !self.is_stretched
            && !material.is_clear()
            && !material.is_unlit
            && material.textures.iter().all(Option::is_none);
        let (program, shadow) = match part.topology {
            Topology::Triangles if is_plain => return self.end_plain_part(material),
            Topology::Triangles if has_plain_shape => (Program::Gltf, Some(Program::Plain)),
            Topology::Triangles => (Program::Gltf, Some(Program::Gltf)),
            Topology::Lines => (Program::Lines, None),
            Topology::Points => (Program::Points, None),
        };
        let is_clear = material.is_clear() && program == Program::Gltf;
        let bone = part.vertices[0].main_bone();
        let held = part.vertices.iter().filter(|vertex| vertex.main_bone() == bone);
        let whole = Part {
            indices: first..self.mesh.indices.len() as u32,
            simpler: Vec::new(),
            chunks: Vec::new(),
            middle: (bone, Bounds::around(held.map(|vertex| vertex.position)).centre()),
            material: self.material(part.material, false),
            program,
            shadow: if is_clear { None } else { shadow },
            is_clear,
        };
        // A part's own triangles are not sorted, so what is solid in it is drawn first, with depth.
        if is_clear && material.transmission == 0.0 && material.colour.w >= SOLID_ALPHA {
            let material = self.material(part.material, true);
            self.mesh.parts.push(Part { material, shadow, is_clear: false, ..whole.clone() });
        }
        self.mesh.parts.push(whole);
    }

    /// `side` is 1 for the front and -1 for the back.
    fn add_side(&mut self, part: &model::Part, side: f32) {
        let mesh = &mut self.mesh;
        let first = mesh.vertices.len() as u32;
        let start = mesh.indices.len();
        mesh.indices.extend(part.indices.iter().map(|index| first + index));
        if side < 0.0 {
            mesh.indices[start..].reverse();
        }
        for vertex in &part.vertices {
            let [from, to] = vertex.shifts;
            for shift in &part.shifts[from as usize..to as usize] {
                let reach = [shift.position, -shift.position].map(|by| vertex.position + by);
                mesh.include(vertex.main_bone(), Bounds::around(reach));
            }
            mesh.vertices.push(Vertex {
                position: vertex.position,
                normal: vertex.normal * side,
                uv: vertex.uvs[0],
                bones: vertex.bones,
                weights: vertex.weights.into(),
                colour: (vertex.colour * 255.0).round().as_u8vec4().into(),
                light: vertex.uvs[1],
                chart: [if side < 0.0 { u16::MAX } else { 0 }, 0, 0, 0],
                shifts: vertex.shifts.map(|index| self.first_shift + index),
            });
        }
    }

    fn end_plain_part(&mut self, source: &model::Material) {
        let material = Material {
            colour: source.colour.with_w(1.0),
            emission: source.emission,
            roughness: source.roughness,
            metallic: source.metallic,
            ..Material::default()
        };
        self.mesh.end_part(self.gpu, material, &self.white);
    }

    fn material(&mut self, index: usize, is_solid_only: bool) -> wgpu::BindGroup {
        if let Some(bindings) = self.materials.get(&(index, is_solid_only)) {
            return bindings.clone();
        }
        let source = &self.model.materials[index];
        let alpha = if is_solid_only { Alpha::Mask(SOLID_ALPHA) } else { source.alpha };
        let uniform = self.gpu.buffer(&[uniform(source, alpha)], BufferUsages::UNIFORM);
        let textures: [_; Slot::COUNT] = std::array::from_fn(|slot| match &source.textures[slot] {
            Some(texture) => (self.image(texture.image, slot), sampler(self.gpu, texture)),
            None => (self.white.colour.clone(), self.gpu.tiling.clone()),
        });
        let textures = textures.iter().flat_map(|(image, sampler)| {
            [BindingResource::TextureView(image), BindingResource::Sampler(sampler)]
        });
        let buffers = [uniform.as_entire_binding(), self.shifts.as_entire_binding()];
        let bindings = self.gpu.bind(&self.gpu.layouts.gltf, buffers.into_iter().chain(textures));
        self.materials.insert((index, is_solid_only), bindings.clone());
        bindings
    }

    fn image(&mut self, index: usize, slot: usize) -> wgpu::TextureView {
        let is_colour = slot == Slot::Colour as usize || slot == Slot::Emission as usize;
        let format = if is_colour { COLOUR_FORMAT } else { DATA_FORMAT };
        let upload = || self.gpu.texture(self.model.images.get(index), format);
        self.images.entry((index, format)).or_insert_with(upload).clone()
    }
}

fn uniform(source: &model::Material, alpha: Alpha) -> GltfMaterial {
    let mapping = |texture: Texture| Mapping {
        axes: Vec4::from(texture.transform.matrix2.to_cols_array()),
        offset: texture.transform.translation,
        is_second_set: texture.uv as u32,
        is_used: 1,
    };
    GltfMaterial {
        colour: source.colour,
        emission: source.emission,
        cutoff: if let Alpha::Mask(cutoff) = alpha { cutoff } else { 0.0 },
        roughness: source.roughness,
        metallic: source.metallic,
        transmission: source.transmission,
        relief: source.relief,
        occlusion: source.occlusion,
        is_blended: (alpha == Alpha::Blend).into(),
        is_unlit: source.is_unlit.into(),
        padding: 0,
        mappings: source.textures.map(|texture| texture.map(mapping).unwrap_or_default()),
    }
}

fn sampler(gpu: &Gpu, texture: &Texture) -> wgpu::Sampler {
    use FilterMode::{Linear, Nearest};
    let [address_mode_u, address_mode_v] = texture.wrap.map(|wrap| match wrap {
        WrappingMode::ClampToEdge => AddressMode::ClampToEdge,
        WrappingMode::MirroredRepeat => AddressMode::MirrorRepeat,
        WrappingMode::Repeat => AddressMode::Repeat,
    });
    let mag_filter = if texture.mag_filter == MagFilter::Linear { Linear } else { Nearest };
    let (min_filter, mipmaps) = match texture.min_filter {
        MinFilter::Nearest => (Nearest, None),
        MinFilter::Linear => (Linear, None),
        MinFilter::NearestMipmapNearest => (Nearest, Some(MipmapFilterMode::Nearest)),
        MinFilter::LinearMipmapNearest => (Linear, Some(MipmapFilterMode::Nearest)),
        MinFilter::NearestMipmapLinear => (Nearest, Some(MipmapFilterMode::Linear)),
        MinFilter::LinearMipmapLinear => (Linear, Some(MipmapFilterMode::Linear)),
    };
    let is_smooth = mag_filter == Linear && texture.min_filter == MinFilter::LinearMipmapLinear;
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter,
        min_filter,
        mipmap_filter: mipmaps.unwrap_or(MipmapFilterMode::Nearest),
        // A limit of 0 would have the image count as magnified.
        lod_max_clamp: if mipmaps.is_some() { 32.0 } else { 0.25 },
        anisotropy_clamp: if is_smooth { gpu.anisotropy } else { 1 },
        ..Default::default()
    })
}
