//! Reads the vertices and the triangles, lines or points of one glTF primitive.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};
use gltf::accessor::Dimensions;
use gltf::mesh::Mode;
use gltf::{Primitive, Semantic};

use super::document::Document;
use super::surfaces::Surface;
use super::{Model, Morph, Part, Shift, Topology, Vertex};

/// What moves a mesh.
pub struct Binding {
    /// Index in [`Model::nodes`].
    pub node: usize,
    /// The mesh's own node, followed by its skin's joints.
    pub bones: Range<u16>,
    /// One of [`Model::morphs`] for each of its targets.
    pub morphs: Range<usize>,
}

pub fn read(
    document: &Document,
    primitive: &Primitive,
    binding: &Binding,
    surface: &Surface,
    model: &mut Model,
) -> Result<Part, String> {
    let mut vertices = vertices(document, primitive, binding.bones.start, &surface.uv_sets)?;
    if skin(document, primitive, &binding.bones, &mut vertices)? {
        model.warnings.push("only the strongest four joints move each vertex".to_owned());
    }
    let shifts = morph(document, primitive, binding, &model.morphs, &mut vertices)?;
    if !vertices.iter().all(|vertex| vertex.position.is_finite()) {
        return Err("a vertex has a place that is not a number".to_owned());
    }

    let count = vertices.len() as u32;
    let listed = match primitive.indices() {
        Some(indices) => document.numbers(&indices)?.iter().map(|&[index]| index as u32).collect(),
        None => Vec::from_iter(0..count),
    };
    if listed.iter().any(|&index| index >= count) {
        return Err("a triangle uses a vertex that does not exist".to_owned());
    }
    let (topology, mut indices) = unrolled(primitive.mode(), listed);
    if topology == Topology::Triangles && primitive.get(&Semantic::Normals).is_none() {
        vertices = faceted(&vertices, &indices);
        indices = (0..vertices.len() as u32).collect();
    }
    Ok(Part { node: binding.node, material: surface.material, topology, vertices, indices, shifts })
}

/// The vertices, each held by `bone` alone.
fn vertices(
    document: &Document,
    primitive: &Primitive,
    bone: u16,
    uv_sets: &[u32],
) -> Result<Vec<Vertex>, String> {
    let positions = primitive.get(&Semantic::Positions).ok_or("it has no positions")?;
    let normals = document.optional::<3>(primitive.get(&Semantic::Normals))?;
    let uvs = |slot: usize| {
        let set = uv_sets.get(slot).and_then(|set| primitive.get(&Semantic::TexCoords(*set)));
        document.optional::<2>(set)
    };
    let uvs = [uvs(0)?, uvs(1)?];
    let colours = match primitive.get(&Semantic::Colors(0)) {
        Some(rgb) if rgb.dimensions() == Dimensions::Vec3 => {
            document.numbers(&rgb)?.into_iter().map(|[r, g, b]| [r, g, b, 1.0]).collect()
        }
        rgba => document.optional(rgba)?,
    };
    let vertex = |(index, position): (usize, [f32; 3])| Vertex {
        normal: normals.get(index).copied().map_or(Vec3::ZERO, Vec3::from),
        uvs: uvs.each_ref().map(|set| set.get(index).copied().map_or(Vec2::ZERO, Vec2::from)),
        colour: colours.get(index).copied().map_or(Vec4::ONE, Vec4::from),
        ..Vertex::rigid(position.into(), bone)
    };
    Ok(document.numbers(&positions)?.into_iter().enumerate().map(vertex).collect())
}

/// Gives each vertex the four joints that move it most. Returns whether any had more.
fn skin(
    document: &Document,
    primitive: &Primitive,
    bones: &Range<u16>,
    vertices: &mut [Vertex],
) -> Result<bool, String> {
    if bones.len() == 1 {
        return Ok(false);
    }
    let set =
        |set| primitive.get(&Semantic::Joints(set)).zip(primitive.get(&Semantic::Weights(set)));
    let mut sets = Vec::new();
    for (joints, weights) in (0..).map_while(set) {
        sets.push(
            document.numbers::<4>(&joints)?.into_iter().zip(document.numbers::<4>(&weights)?),
        );
    }
    let bone = |joint: f32| bones.clone().skip(1).nth(joint as usize).unwrap_or(bones.start);
    let mut had_more = false;
    for vertex in vertices {
        let next = sets.iter_mut().filter_map(Iterator::next);
        let mut influences =
            Vec::from_iter(next.flat_map(|(joints, weights)| joints.into_iter().zip(weights)));
        influences.retain(|&(_, weight)| weight.is_finite() && weight > 0.0);
        influences.sort_by(|a, b| b.1.total_cmp(&a.1));
        had_more |= influences.len() > 4;
        if !influences.is_empty() {
            influences.resize(4, (0.0, 0.0));
            let weights = Vec4::from_array(std::array::from_fn(|slot| influences[slot].1));
            vertex.bones = std::array::from_fn(|slot| bone(influences[slot].0));
            vertex.weights = weights / weights.element_sum();
        }
    }
    Ok(had_more)
}

/// Moves the vertices to their shape at rest, and returns what each morph does to them from there.
fn morph(
    document: &Document,
    primitive: &Primitive,
    binding: &Binding,
    morphs: &[Morph],
    vertices: &mut [Vertex],
) -> Result<Vec<Shift>, String> {
    let mut shifts = Vec::new();
    for (target, morph) in primitive.morph_targets().zip(binding.morphs.clone()) {
        let positions = document.optional::<3>(target.positions())?;
        let normals = document.optional::<3>(target.normals())?;
        for index in 0..positions.len().max(normals.len()).min(vertices.len()) {
            let [position, normal] = [&positions, &normals]
                .map(|list| list.get(index).copied().map_or(Vec3::ZERO, Vec3::from));
            if position != Vec3::ZERO || normal != Vec3::ZERO {
                shifts.push((index, Shift { morph, position, normal }));
            }
        }
    }
    shifts.sort_by_key(|(index, _)| *index);
    for (place, (index, shift)) in (0..).zip(&shifts) {
        let vertex = &mut vertices[*index];
        vertex.position += shift.position * morphs[shift.morph].rest;
        vertex.normal += shift.normal * morphs[shift.morph].rest;
        vertex.shifts = [if vertex.shifts[1] == 0 { place } else { vertex.shifts[0] }, place + 1];
    }
    Ok(shifts.into_iter().map(|(_, shift)| shift).collect())
}

/// Strips, fans and loops as plain lists.
fn unrolled(mode: Mode, mut listed: Vec<u32>) -> (Topology, Vec<u32>) {
    match mode {
        Mode::Points => (Topology::Points, listed),
        Mode::Lines => (Topology::Lines, listed.as_chunks::<2>().0.concat()),
        Mode::LineStrip | Mode::LineLoop => {
            if mode == Mode::LineLoop {
                listed.push(listed[0]);
            }
            (Topology::Lines, listed.array_windows::<2>().flatten().copied().collect())
        }
        Mode::Triangles => (Topology::Triangles, listed.as_chunks::<3>().0.concat()),
        Mode::TriangleStrip | Mode::TriangleFan => {
            let triangle = |(at, &[a, b, c]): (usize, &[u32; 3])| match mode {
                Mode::TriangleFan => [listed[0], b, c],
                _ if at % 2 == 0 => [a, b, c],
                _ => [a, c, b],
            };
            (Topology::Triangles, listed.array_windows().enumerate().flat_map(triangle).collect())
        }
    }
}

/// Three vertices for each triangle, with its normal: glTF draws a mesh that has no normals flat.
pub fn faceted(vertices: &[Vertex], indices: &[u32]) -> Vec<Vertex> {
    let facet = |triangle: &[u32; 3]| {
        let corners = triangle.map(|index| vertices[index as usize]);
        let [a, b, c] = corners.map(|corner| corner.position);
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        corners.map(|corner| Vertex { normal, ..corner })
    };
    indices.as_chunks().0.iter().flat_map(facet).collect()
}
