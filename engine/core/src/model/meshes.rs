//! Turns the meshes on a glTF file's nodes into a model's parts, bones and morphs.

use std::collections::BTreeSet;

use glam::{Mat4, Vec3};

use super::document::{Document, NodeOrder};
use super::extensions::INSTANCING;
use super::primitives::{self, Binding};
use super::surfaces::Surfaces;
use super::{Bone, Model, Morph, Topology};
use crate::animation::unit;
use crate::limits::{MODEL_PARTS, MODEL_SHIFTS, too_many};

pub fn read(document: &Document, order: &NodeOrder, model: &mut Model) -> Result<(), String> {
    let (mut surfaces, mut counted) = (Surfaces::default(), BTreeSet::new());
    let rest = model.place(&model.rest_pose(), Mat4::IDENTITY);
    let (mut primitive_count, mut shift_count) = (0, 0);
    for node in document.gltf.nodes() {
        let (Some(mesh), Some(&place)) = (node.mesh(), order.get(&node.index())) else { continue };
        let morphs = add_morphs(&node, &mesh, place, model)?;
        for instance in instances(document, &node)? {
            primitive_count += mesh.primitives().len();
            if primitive_count > MODEL_PARTS {
                return Err(too_many(MODEL_PARTS, "primitives in its nodes"));
            }
            // The node itself comes first, for vertices that no joint holds.
            let first_bone = model.bones.len();
            model.bones.push(Bone { node: place, inverse_bind: instance });
            if let Some(skin) = node.skin() {
                model.bones.extend(joints(document, &skin, order)?);
            }
            let bone = |index| u16::try_from(index).map_err(|_| "the model has too many joints");
            let bones = bone(first_bone)?..bone(model.bones.len())?;
            let binding = Binding { node: place, bones, morphs: morphs.clone() };

            let is_new = counted.insert(mesh.index());
            for primitive in mesh.primitives() {
                let surface = surfaces.add(document, &primitive.material(), model);
                let mut part = primitives::read(document, &primitive, &binding, &surface, model)
                    .map_err(|cause| format!("mesh {}: {cause}", mesh.index()))?;
                shift_count += part.shifts.len();
                if shift_count > MODEL_SHIFTS {
                    return Err(too_many(MODEL_SHIFTS, "vertices moved by its shape keys"));
                }
                if part.indices.is_empty() {
                    continue;
                }
                // A mirror turns triangles inside out.
                let bone = model.bones[part.vertices[0].main_bone()];
                if (rest[bone.node] * bone.inverse_bind).determinant() < 0.0 {
                    part.indices.reverse();
                }
                if is_new && part.topology == Topology::Triangles {
                    model.triangle_count += part.indices.len() / 3;
                }
                model.parts.push(part);
            }
        }
    }
    if model.parts.is_empty() { Err("the scene has no triangles".to_owned()) } else { Ok(()) }
}

/// Adds a morph for each of the targets of a node's mesh, and returns their indices.
fn add_morphs(
    node: &gltf::Node,
    mesh: &gltf::Mesh,
    place: usize,
    model: &mut Model,
) -> Result<std::ops::Range<usize>, String> {
    let count = mesh.primitives().next().map_or(0, |primitive| primitive.morph_targets().len());
    let first = model.morphs.len();
    if first + count > MODEL_PARTS {
        return Err(too_many(MODEL_PARTS, "shape keys"));
    }
    let weights = node.weights().or(mesh.weights()).unwrap_or_default();
    let morph = |target| Morph { node: place, rest: weights.get(target).copied().unwrap_or(0.0) };
    model.morphs.extend((0..count).map(morph));
    Ok(first..model.morphs.len())
}

/// Where each copy of a node's mesh is in the node. Without instancing there is one.
fn instances(document: &Document, node: &gltf::Node) -> Result<Vec<Mat4>, String> {
    let Some(extension) = node.extension_value(INSTANCING) else { return Ok(vec![Mat4::IDENTITY]) };
    let accessor = |name: &str| {
        document.gltf.accessors().nth(extension["attributes"][name].as_u64()? as usize)
    };
    let places = document.optional::<3>(accessor("TRANSLATION"))?;
    let turns = document.optional::<4>(accessor("ROTATION"))?;
    let scales = document.optional::<3>(accessor("SCALE"))?;
    let instance = |index: usize| {
        let matrix = Mat4::from_scale_rotation_translation(
            scales.get(index).copied().map_or(Vec3::ONE, Vec3::from),
            unit(turns.get(index).copied().unwrap_or_default().into()),
            places.get(index).copied().unwrap_or_default().into(),
        );
        matrix.is_finite().then_some(matrix).ok_or("an instance has a place that is not a number")
    };
    let count = places.len().max(turns.len()).max(scales.len());
    Ok((0..count.min(MODEL_PARTS + 1)).map(instance).collect::<Result<_, _>>()?)
}

fn joints(document: &Document, skin: &gltf::Skin, order: &NodeOrder) -> Result<Vec<Bone>, String> {
    let mut matrices = document.optional::<16>(skin.inverse_bind_matrices())?.into_iter();
    // A bone's index has 16 bits, so more joints than this are refused anyway.
    skin.joints()
        .take(MODEL_PARTS)
        .map(|joint| {
            let node = *order.get(&joint.index()).ok_or("a joint is not in the scene")?;
            let inverse_bind =
                matrices.next().map_or(Mat4::IDENTITY, |columns| Mat4::from_cols_array(&columns));
            Ok(Bone { node, inverse_bind })
        })
        .collect()
}
