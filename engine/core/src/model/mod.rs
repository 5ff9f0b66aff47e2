//! glTF models as plain data. Every vertex is skinned, a rigid part to its one node, so there is
//! one way to pose and draw them all.

mod clips;
mod collision;
mod document;
mod fitting;
mod meshes;
mod motion;
mod surfaces;

use std::path::Path;

use glam::{Mat4, Vec2, Vec3, Vec4};
use image::RgbaImage;

use crate::animation::{Clip, Node, Pose, Posing};
use crate::{Origin, Problem};

/// A model and its animations. It faces +Z, as glTF says.
#[derive(Clone, Debug)]
pub struct Model {
    /// The default scene's nodes; a parent comes before its children.
    pub nodes: Vec<Node>,
    /// What the vertices' `bones` index.
    pub bones: Vec<Bone>,
    /// One for each primitive.
    pub parts: Vec<Part>,
    /// What the parts' `texture` indexes.
    pub textures: Vec<RgbaImage>,
    /// In the file's order.
    pub clips: Vec<Clip>,
    /// As its file has them: a mesh that several nodes use counts once.
    pub triangle_count: usize,
    /// What was left out, and why.
    pub warnings: Vec<String>,
}

/// A node that moves vertices.
#[derive(Clone, Copy, Debug)]
pub struct Bone {
    /// Index in [`Model::nodes`].
    pub node: usize,
    /// From the mesh's space to the node's.
    pub inverse_bind: Mat4,
}

/// One corner of a triangle.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// In metres.
    pub position: Vec3,
    /// A unit vector.
    pub normal: Vec3,
    /// In the texture.
    pub uv: Vec2,
    /// Linear; multiplies its part's.
    pub colour: Vec3,
    /// Indices in [`Model::bones`].
    pub bones: [u16; 4],
    /// They sum to 1.
    pub weights: Vec4,
}

impl Vertex {
    /// Where it is, given the result of [`Model::skin`].
    fn skinned(&self, bones: &[Mat4]) -> Vec3 {
        let influences = self.bones.iter().zip(self.weights.to_array());
        influences
            .map(|(bone, weight)| {
                bones[usize::from(*bone)].transform_point3(self.position) * weight
            })
            .sum()
    }
}

/// Triangles with one material.
#[derive(Clone, Debug)]
pub struct Part {
    /// The node that its mesh is on.
    pub node: usize,
    /// Their corners.
    pub vertices: Vec<Vertex>,
    /// Three to a triangle, anticlockwise.
    pub indices: Vec<u32>,
    /// Linear; multiplies the texture.
    pub colour: Vec4,
    /// Index in [`Model::textures`].
    pub texture: Option<usize>,
    /// A normal map; another index there.
    pub relief: Option<usize>,
    /// Linear light given off.
    pub emission: Vec3,
    /// 0 is a mirror and 1 is chalk.
    pub roughness: f32,
    /// 0 is paint and 1 is bare metal.
    pub metallic: f32,
    /// Whether it is seen from behind too.
    pub is_two_sided: bool,
}

impl Model {
    /// Reads a `.glb` or `.gltf` file.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let read = |document: document::Document| {
            let (nodes, order) = document.nodes()?;
            let mut model = Self {
                nodes,
                bones: Vec::new(),
                parts: Vec::new(),
                textures: Vec::new(),
                clips: Vec::new(),
                triangle_count: 0,
                warnings: Vec::new(),
            };
            meshes::read(&document, &order, &mut model)?;
            model.clips = clips::read(&document, &order)?;
            Ok(model)
        };
        read(document::Document::read(path)?)
            .map_err(|cause: String| Origin::file(path).problem(cause))
    }

    /// The clip with this name.
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips.iter().find(|clip| clip.name() == name)
    }

    /// The index of the node with this name.
    pub fn node(&self, name: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.name == name)
    }

    /// Whether each node is `root` or hangs from it.
    pub fn under(&self, root: usize) -> Vec<bool> {
        let mut under = Vec::with_capacity(self.nodes.len());
        for (index, node) in self.nodes.iter().enumerate() {
            under.push(index == root || node.parent.is_some_and(|parent| under[parent]));
        }
        under
    }

    /// Each vertex in a pose, after the node that moves it most.
    pub fn points(&self, pose: &Pose) -> Vec<(usize, Vec3)> {
        let bones = self.skin(&self.place(pose, Mat4::IDENTITY));
        self.vertices().map(|vertex| (self.main_node(vertex), vertex.skinned(&bones))).collect()
    }

    fn vertices(&self) -> impl Iterator<Item = &Vertex> {
        self.parts.iter().flat_map(|part| &part.vertices)
    }

    /// The node that moves a vertex most.
    fn main_node(&self, vertex: &Vertex) -> usize {
        self.bones[usize::from(vertex.bones[vertex.weights.max_position()])].node
    }

    /// Every node at rest.
    pub fn rest_pose(&self) -> Pose {
        Pose::new(self.nodes.iter().map(|node| node.rest).collect())
    }

    /// Where each node is in the world, for a model posed and then placed by `placement`.
    pub fn place(&self, pose: &Pose, placement: Mat4) -> Vec<Mat4> {
        let mut placed: Vec<Mat4> = Vec::with_capacity(self.nodes.len());
        for (node, local) in self.nodes.iter().zip(pose.transforms()) {
            placed.push(node.parent.map_or(placement, |parent| placed[parent]) * local.matrix());
        }
        placed
    }

    /// Its triangles at rest, once it is moved by `placement`.
    pub fn triangles(&self, placement: Mat4) -> Vec<[Vec3; 3]> {
        let bones = self.skin(&self.place(&self.rest_pose(), placement));
        let mut triangles = Vec::new();
        for part in &self.parts {
            let corner = |index: u32| -> Vec3 { part.vertices[index as usize].skinned(&bones) };
            triangles.extend(
                part.indices.as_chunks().0.iter().map(|triangle: &[u32; 3]| triangle.map(corner)),
            );
        }
        triangles
    }

    /// The matrix of each bone, from the result of [`place`](Self::place).
    pub fn skin(&self, placed: &[Mat4]) -> Vec<Mat4> {
        self.bones.iter().map(|bone| placed[bone.node] * bone.inverse_bind).collect()
    }
}

impl<'a> Posing<'a> {
    /// Begins to change a pose of `model`.
    pub fn new(model: &'a Model, pose: &'a mut Pose) -> Self {
        Self::of_nodes(&model.nodes, pose)
    }
}
