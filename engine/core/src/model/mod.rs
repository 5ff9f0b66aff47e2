//! glTF models as plain data. Every vertex is skinned, a rigid part to its one node, so there is
//! one way to pose and draw them all.

mod accessors;
mod clips;
mod collision;
mod document;
mod extensions;
mod fitting;
mod material;
mod meshes;
mod motion;
mod packing;
mod primitives;
mod stand_in;
mod surfaces;

use std::path::Path;

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use image::RgbaImage;

use crate::animation::{Channel, Clip, Node, Pose, Posing};
use crate::{Origin, Problem};

pub use material::{Alpha, MagFilter, Material, MinFilter, Slot, Texture, WrappingMode};

/// A model and its animations. It faces +Z, as glTF says.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// The default scene's nodes; a parent comes before its children.
    pub nodes: Vec<Node>,
    /// What the vertices' `bones` index.
    pub bones: Vec<Bone>,
    /// One for each primitive.
    pub parts: Vec<Part>,
    /// The shape keys of all its meshes.
    pub morphs: Vec<Morph>,
    /// What the parts' `material` indexes.
    pub materials: Vec<Material>,
    /// What the textures' `image` indexes.
    pub images: Vec<RgbaImage>,
    /// In the file's order.
    pub clips: Vec<Clip>,
    /// As its file has them: a mesh that several nodes use counts once.
    pub triangle_count: usize,
    /// What was left out, and why.
    pub warnings: Vec<String>,
    /// Whether it is only a box, in place of a file that could not be read.
    pub is_stand_in: bool,
}

/// A node that moves vertices.
#[derive(Clone, Copy, Debug)]
pub struct Bone {
    /// Index in [`Model::nodes`].
    pub node: usize,
    /// From the mesh's space to the node's.
    pub inverse_bind: Mat4,
}

/// A shape key, which glTF calls a morph target.
#[derive(Clone, Copy, Debug)]
pub struct Morph {
    /// The node that its mesh is on.
    pub node: usize,
    /// Its weight when no clip plays. The vertices have that shape already.
    pub rest: f32,
}

/// What a morph adds to one vertex, for each unit of its weight.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    /// Index in [`Model::morphs`].
    pub morph: usize,
    /// In the mesh's space.
    pub position: Vec3,
    /// Added to its normal.
    pub normal: Vec3,
}

/// One corner of a triangle.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// In metres.
    pub position: Vec3,
    /// A unit vector.
    pub normal: Vec3,
    /// Two sets of texture coordinates.
    pub uvs: [Vec2; 2],
    /// Linear, with its alpha; multiplies its material's.
    pub colour: Vec4,
    /// Indices in [`Model::bones`].
    pub bones: [u16; 4],
    /// They sum to 1.
    pub weights: Vec4,
    /// The start and the end of its own in [`Part::shifts`].
    pub shifts: [u32; 2],
}

impl Vertex {
    /// A white vertex that one bone holds.
    fn rigid(position: Vec3, bone: u16) -> Self {
        Self {
            position,
            normal: Vec3::ZERO,
            uvs: [Vec2::ZERO; 2],
            colour: Vec4::ONE,
            bones: [bone; 4],
            weights: Vec4::X,
            shifts: [0; 2],
        }
    }

    /// The index of the bone that moves it most.
    pub fn main_bone(&self) -> usize {
        usize::from(self.bones[self.weights.max_position()])
    }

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

/// A piece of a mesh with one material.
#[derive(Clone, Debug)]
pub struct Part {
    /// The node that its mesh is on.
    pub node: usize,
    /// Index in [`Model::materials`].
    pub material: usize,
    /// What the indices make.
    pub topology: Topology,
    /// Its corners.
    pub vertices: Vec<Vertex>,
    /// Indices in `vertices`.
    pub indices: Vec<u32>,
    /// What the morphs do to its vertices.
    pub shifts: Vec<Shift>,
}

/// What a part is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    /// Three indices to each, anticlockwise.
    Triangles,
    /// Two indices to each.
    Lines,
    /// One index to each.
    Points,
}

impl Model {
    /// Reads a `.glb` or `.gltf` file.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let read = |mut document: document::Document| {
            let (nodes, order) = document.nodes()?;
            let warnings = std::mem::take(&mut document.warnings);
            let mut model = Self { nodes, warnings, ..Self::default() };
            meshes::read(&document, &order, &mut model)?;
            model.clips = clips::read(&document, &order, &model.morphs)?;
            model.warnings.sort();
            model.warnings.dedup();
            Ok(model)
        };
        read(document::Document::read(path)?)
            .map_err(|cause: String| Origin::file(path).problem(cause))
    }

    /// Reads only a file's nodes and clips. It need have no mesh.
    pub fn read_clips(path: &Path) -> Result<Self, Problem> {
        let read = |document: document::Document| {
            let (nodes, order) = document.nodes()?;
            Ok(Self { nodes, clips: clips::read(&document, &order, &[])?, ..Self::default() })
        };
        read(document::Document::read(path)?)
            .map_err(|cause: String| Origin::file(path).problem(cause))
    }

    /// Reads a file, and says what is left out. If it cannot be read, a magenta box of this size is given.
    pub fn read_or_stand_in(path: &Path, size: Vec3) -> (Self, Vec<Problem>) {
        match Self::read(path) {
            Ok(model) => {
                let file = Origin::file(path);
                let warnings = model.warnings.iter().map(|cause| file.problem(cause)).collect();
                (model, warnings)
            }
            Err(Problem { origin, cause }) => {
                (Self::stand_in(size), vec![origin.problem(format!("{cause}; a box stands in"))])
            }
        }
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

    /// A node, its parent, and so on up.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |child| self.nodes[*child].parent)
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
        self.bones[vertex.main_bone()].node
    }

    /// Whether anything in it is scaled more along one axis than another, at rest or by a clip.
    pub fn is_stretched(&self) -> bool {
        let curves = self.clips.iter().flat_map(|clip| &clip.curves);
        let keys =
            curves.filter(|curve| curve.channel == Channel::Scale).flat_map(|curve| &curve.values);
        let binds =
            self.bones.iter().map(|bone| Mat3::from_mat4(bone.inverse_bind).to_cols_array_2d());
        let mut scales = (self.nodes.iter().map(|node| node.rest.scale))
            .chain(keys.map(|key| key.truncate()))
            .chain(binds.map(|axes| axes.map(|axis| Vec3::from(axis).length()).into()));
        scales.any(|scale| scale.abs().max_element() > 1.01 * scale.abs().min_element())
    }

    /// Every node at rest.
    pub fn rest_pose(&self) -> Pose {
        Pose::new(self.nodes.iter().map(|node| node.rest).collect(), self.morphs.len())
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
        for part in self.parts.iter().filter(|part| part.topology == Topology::Triangles) {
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
