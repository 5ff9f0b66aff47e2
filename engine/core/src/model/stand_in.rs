//! What is drawn for a model that cannot be read.

use glam::{Mat4, Quat, UVec3, Vec3, Vec4};

use super::primitives::faceted;
use super::{Bone, Material, Model, Part, Topology, Vertex};
use crate::animation::{Node, Transform};

const MAGENTA: Vec4 = Vec4::new(1.0, 0.0, 1.0, 1.0);
/// A corner's three bits say which end of X, Y and Z it is at.
const SIDES: [[u32; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

impl Model {
    /// A magenta box of this size that stands on the origin.
    pub(super) fn stand_in(size: Vec3) -> Self {
        let corner = |bits: u32| {
            let ends = UVec3::new(bits, bits >> 1, bits >> 2) & 1;
            Vertex::rigid((ends.as_vec3() - Vec3::new(0.5, 0.0, 0.5)) * size, 0)
        };
        let triangles = SIDES.map(|[a, b, c, d]| [a, b, c, a, c, d]).concat();
        let rest = Transform::new(Vec3::ZERO, Quat::IDENTITY);
        Self {
            nodes: vec![Node { name: String::new(), parent: None, rest, is_joint: false }],
            bones: vec![Bone { node: 0, inverse_bind: Mat4::IDENTITY }],
            parts: vec![Part {
                node: 0,
                material: 0,
                topology: Topology::Triangles,
                vertices: faceted(&Vec::from_iter((0..8).map(corner)), &triangles),
                indices: (0..triangles.len() as u32).collect(),
                shifts: Vec::new(),
            }],
            materials: vec![Material { colour: MAGENTA, ..Material::default() }],
            triangle_count: triangles.len() / 3,
            is_stand_in: true,
            ..Self::default()
        }
    }
}
