//! Reads a glTF file's triangles, skins and materials.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use glam::{Mat4, Vec2, Vec3, Vec4};
use gltf::Semantic;
use gltf::accessor::DataType::{F32, U8, U16, U32};
use gltf::accessor::Dimensions;
use gltf::mesh::Mode;

use super::document::{Document, NodeOrder};
use super::{Bone, Model, Part, Vertex};

pub fn read(document: &Document, order: &NodeOrder, model: &mut Model) -> Result<(), String> {
    let mut textures = BTreeMap::new();
    for node in document.gltf.nodes() {
        let (Some(mesh), Some(&place)) = (node.mesh(), order.get(&node.index())) else { continue };
        // The node itself comes first, for vertices that no joint holds.
        let first_bone = model.bones.len();
        model.bones.push(Bone { node: place, inverse_bind: Mat4::IDENTITY });
        if let Some(skin) = node.skin() {
            model.bones.extend(joints(document, &skin, order)?);
        }
        let bone = |index: usize| u16::try_from(index).map_err(|_| "the model has too many joints");
        let bones = bone(first_bone)?..bone(model.bones.len())?;

        for primitive in mesh.primitives().filter(|it| it.mode() == Mode::Triangles) {
            let (vertices, indices) = triangles(document, &primitive, bones.clone())
                .map_err(|cause| format!("mesh {}: {cause}", mesh.index()))?;
            let material = primitive.material();
            let surface = material.pbr_metallic_roughness();
            let mut load = |texture: gltf::Texture| -> Result<usize, String> {
                let image = texture.source();
                if let Entry::Vacant(entry) = textures.entry(image.index()) {
                    entry.insert(model.textures.len());
                    model.textures.push(document.image(&image)?);
                }
                Ok(textures[&image.index()])
            };
            let texture = surface.base_color_texture().map(|it| load(it.texture())).transpose()?;
            let relief = material.normal_texture().map(|it| load(it.texture())).transpose()?;
            // Without the textures that would mask them, these factors would cover the whole part.
            let glow = material
                .emissive_texture()
                .map_or(material.emissive_strength().unwrap_or(1.0), |_| 0.0);
            let metallic =
                surface.metallic_roughness_texture().map_or(surface.metallic_factor(), |_| 0.0);
            model.parts.push(Part {
                vertices,
                indices,
                colour: surface.base_color_factor().into(),
                texture,
                relief,
                emission: Vec3::from(material.emissive_factor()) * glow,
                roughness: surface.roughness_factor(),
                metallic,
            });
        }
    }
    if model.parts.is_empty() { Err("the scene has no triangles".to_owned()) } else { Ok(()) }
}

fn joints(document: &Document, skin: &gltf::Skin, order: &NodeOrder) -> Result<Vec<Bone>, String> {
    if let Some(accessor) = skin.inverse_bind_matrices() {
        document.check(&accessor, Dimensions::Mat4, &[F32])?;
    }
    let mut matrices =
        skin.reader(document.data()).read_inverse_bind_matrices().into_iter().flatten();
    skin.joints()
        .map(|joint| {
            let node = *order.get(&joint.index()).ok_or("a joint is not in the scene")?;
            let inverse_bind =
                matrices.next().map_or(Mat4::IDENTITY, |it| Mat4::from_cols_array_2d(&it));
            Ok(Bone { node, inverse_bind })
        })
        .collect()
}

fn check_accessors(document: &Document, primitive: &gltf::Primitive) -> Result<(), String> {
    for (semantic, accessor) in primitive.attributes() {
        match semantic {
            Semantic::Positions | Semantic::Normals => {
                document.check(&accessor, Dimensions::Vec3, &[F32])?
            }
            Semantic::TexCoords(0) => {
                document.check(&accessor, Dimensions::Vec2, &[F32, U8, U16])?
            }
            Semantic::Colors(0) => document
                .check(&accessor, Dimensions::Vec3, &[F32, U8, U16])
                .or_else(|_| document.check(&accessor, Dimensions::Vec4, &[F32, U8, U16]))?,
            Semantic::Joints(0) => document.check(&accessor, Dimensions::Vec4, &[U8, U16])?,
            Semantic::Weights(0) => document.check(&accessor, Dimensions::Vec4, &[F32, U8, U16])?,
            _ => {}
        }
    }
    primitive
        .indices()
        .map_or(Ok(()), |it| document.check(&it, Dimensions::Scalar, &[U8, U16, U32]))
}

/// `bones` is the mesh's own node followed by its skin's joints.
fn triangles(
    document: &Document,
    primitive: &gltf::Primitive,
    bones: std::ops::Range<u16>,
) -> Result<(Vec<Vertex>, Vec<u32>), String> {
    check_accessors(document, primitive)?;
    let reader = primitive.reader(document.data());
    let mut normals = reader.read_normals().into_iter().flatten();
    let mut uvs = reader.read_tex_coords(0).into_iter().flat_map(|it| it.into_f32());
    let mut colours = reader.read_colors(0).into_iter().flat_map(|it| it.into_rgb_f32());
    let joints = reader.read_joints(0).into_iter().flat_map(|it| it.into_u16());
    let mut skinning = joints.zip(reader.read_weights(0).into_iter().flat_map(|it| it.into_f32()));

    let mut vertices = Vec::new();
    for position in reader.read_positions().ok_or("it has no positions")? {
        let (joints, weights) = skinning.next().unwrap_or_default();
        let total = Vec4::from(weights).element_sum();
        let is_skinned = bones.len() > 1 && total > 0.0;
        let bone = |joint: u16| bones.clone().nth(usize::from(joint) + 1).unwrap_or(bones.start);
        vertices.push(Vertex {
            position: position.into(),
            normal: normals.next().map_or(Vec3::ZERO, Vec3::from),
            uv: uvs.next().map_or(Vec2::ZERO, Vec2::from),
            colour: colours.next().map_or(Vec3::ONE, Vec3::from),
            bones: if is_skinned { joints.map(bone) } else { [bones.start; 4] },
            weights: if is_skinned { Vec4::from(weights) / total } else { Vec4::X },
        });
    }

    let count = vertices.len() as u32;
    let mut indices: Vec<u32> =
        reader.read_indices().map_or((0..count).collect(), |it| it.into_u32().collect());
    indices.truncate(indices.len() / 3 * 3);
    if indices.iter().any(|&index| index >= count) {
        return Err("a triangle uses a vertex that does not exist".to_owned());
    }
    if primitive.get(&Semantic::Normals).is_none() {
        add_normals(&mut vertices, &indices);
    }
    Ok((vertices, indices))
}

fn add_normals(vertices: &mut [Vertex], indices: &[u32]) {
    for triangle in indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| vertices[index as usize].position);
        for &index in triangle {
            vertices[index as usize].normal += (b - a).cross(c - a);
        }
    }
    for vertex in vertices {
        vertex.normal = vertex.normal.normalize_or(Vec3::Y);
    }
}
