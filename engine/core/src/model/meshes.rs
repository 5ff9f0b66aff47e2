//! Reads a glTF file's triangles and skins.

use std::collections::BTreeSet;

use glam::{Mat4, Vec2, Vec3, Vec4};
use gltf::Semantic;
use gltf::accessor::DataType::{F32, U8, U16, U32};
use gltf::accessor::Dimensions;
use gltf::mesh::Mode;

use super::document::{Document, NodeOrder};
use super::surfaces::{Images, Mapping};
use super::{Bone, Model, Vertex};
use crate::limits::{MODEL_PARTS, too_many};

pub fn read(document: &Document, order: &NodeOrder, model: &mut Model) -> Result<(), String> {
    let meshes = document.gltf.nodes().filter_map(|node| node.mesh());
    if meshes.map(|mesh| mesh.primitives().len()).sum::<usize>() > MODEL_PARTS {
        return Err(too_many(MODEL_PARTS, "primitives in its nodes"));
    }
    let (mut images, mut counted) = (Images::default(), BTreeSet::new());
    let rest = model.place(&model.rest_pose(), Mat4::IDENTITY);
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

        let is_new = counted.insert(mesh.index());
        let is_filled =
            |mode| matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan);
        for primitive in mesh.primitives().filter(|primitive| is_filled(primitive.mode())) {
            let (mut part, mapping) = images.part(document, &primitive.material(), place, model);
            (part.vertices, part.indices) =
                triangles(document, &primitive, bones.clone(), &mapping)
                    .map_err(|cause| format!("mesh {}: {cause}", mesh.index()))?;
            // A mirror turns triangles inside out.
            if node.skin().is_none() && rest[place].determinant() < 0.0 {
                for triangle in part.indices.as_chunks_mut::<3>().0.iter_mut() {
                    triangle.reverse();
                }
            }
            if is_new {
                model.triangle_count += part.indices.len() / 3;
            }
            if !part.indices.is_empty() {
                model.parts.push(part);
            }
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
    // A bone's index has 16 bits, so more joints than this are refused anyway.
    skin.joints()
        .take(MODEL_PARTS)
        .map(|joint| {
            let node = *order.get(&joint.index()).ok_or("a joint is not in the scene")?;
            let inverse_bind = matrices
                .next()
                .map_or(Mat4::IDENTITY, |columns| Mat4::from_cols_array_2d(&columns));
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
            Semantic::TexCoords(_) => {
                document.check(&accessor, Dimensions::Vec2, &[F32, U8, U16])?
            }
            Semantic::Colors(0) => document
                .check(&accessor, Dimensions::Vec3, &[F32, U8, U16])
                .or_else(|_| document.check(&accessor, Dimensions::Vec4, &[F32, U8, U16]))?,
            Semantic::Joints(_) => document.check(&accessor, Dimensions::Vec4, &[U8, U16])?,
            Semantic::Weights(_) => document.check(&accessor, Dimensions::Vec4, &[F32, U8, U16])?,
            _ => {}
        }
    }
    if let Some(indices) = primitive.indices() {
        document.check(&indices, Dimensions::Scalar, &[U8, U16, U32])?;
    }
    Ok(())
}

/// `bones` is the mesh's own node followed by its skin's joints.
fn triangles(
    document: &Document,
    primitive: &gltf::Primitive,
    bones: std::ops::Range<u16>,
    mapping: &Mapping,
) -> Result<(Vec<Vertex>, Vec<u32>), String> {
    check_accessors(document, primitive)?;
    let reader = primitive.reader(document.data());
    let mut normals = reader.read_normals().into_iter().flatten();
    let mut uvs = reader.read_tex_coords(mapping.set).into_iter().flat_map(|uvs| uvs.into_f32());
    let mut colours = reader.read_colors(0).into_iter().flat_map(|colours| colours.into_rgb_f32());
    let set =
        |set| Some(reader.read_joints(set)?.into_u16().zip(reader.read_weights(set)?.into_f32()));
    let mut skinning: Vec<_> = (0..).map_while(set).collect();

    let mut vertices = Vec::new();
    for position in reader.read_positions().ok_or("it has no positions")? {
        if !Vec3::from(position).is_finite() {
            return Err("a vertex has a place that is not a number".to_owned());
        }
        let (joints, weights) = strongest(skinning.iter_mut().filter_map(Iterator::next));
        let total = Vec4::from(weights).element_sum();
        let is_skinned = bones.len() > 1 && total > 0.0;
        let bone = |joint: u16| bones.clone().nth(usize::from(joint) + 1).unwrap_or(bones.start);
        vertices.push(Vertex {
            position: position.into(),
            normal: normals.next().map_or(Vec3::ZERO, Vec3::from),
            uv: mapping.transform.transform_point2(uvs.next().map_or(Vec2::ZERO, Vec2::from)),
            colour: colours.next().map_or(Vec3::ONE, Vec3::from),
            bones: if is_skinned { joints.map(bone) } else { [bones.start; 4] },
            weights: if is_skinned { Vec4::from(weights) / total } else { Vec4::X },
        });
    }

    let count = vertices.len() as u32;
    let listed: Vec<u32> =
        reader.read_indices().map_or((0..count).collect(), |indices| indices.into_u32().collect());
    let runs = listed.array_windows();
    let indices: Vec<u32> = match primitive.mode() {
        Mode::TriangleFan => runs.flat_map(|&[_, b, c]| [listed[0], b, c]).collect(),
        Mode::TriangleStrip => runs
            .enumerate()
            .flat_map(|(at, &[a, b, c])| if at % 2 == 0 { [a, b, c] } else { [a, c, b] })
            .collect(),
        _ => listed.as_chunks::<3>().0.as_flattened().to_vec(),
    };
    if indices.iter().any(|&index| index >= count) {
        return Err("a triangle uses a vertex that does not exist".to_owned());
    }
    if primitive.get(&Semantic::Normals).is_none() {
        add_normals(&mut vertices, &indices);
    }
    Ok((vertices, indices))
}

/// The four joints that influence a vertex most, from any number of sets of four.
fn strongest(sets: impl Iterator<Item = ([u16; 4], [f32; 4])>) -> ([u16; 4], [f32; 4]) {
    let mut influences: Vec<(u16, f32)> =
        sets.flat_map(|(joints, weights)| joints.into_iter().zip(weights)).collect();
    influences.retain(|&(_, weight)| weight.is_finite() && weight > 0.0);
    influences.sort_by(|a, b| b.1.total_cmp(&a.1));
    influences.resize(4, (0, 0.0));
    (std::array::from_fn(|slot| influences[slot].0), std::array::from_fn(|slot| influences[slot].1))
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
