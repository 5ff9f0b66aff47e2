//! What to draw in one frame.

use engine_core::Bounds;
use engine_core::light::Lamp;
use glam::camera::rh::proj::directx::perspective_infinite_reverse;
use glam::{Mat4, Quat, Vec3};

use super::{DebugLine, LevelMeshes, Mesh, Quality, Sprite};

/// Nothing nearer to the eye than this is drawn, in metres.
const NEAR_PLANE: f32 = 0.03;
/// Bones in one frame: as many matrices as every device can bind.
const MAX_BONES: usize = (128 << 20) / size_of::<Mat4>();

/// Where the picture is taken from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// In metres.
    pub position: Vec3,
    /// Turns +Z to the direction of view.
    pub rotation: Quat,
    /// From the bottom of the picture to its top, in radians.
    pub vertical_fov: f32,
}

impl Camera {
    /// The unit vector that it looks along.
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::Z
    }

    /// From the world to clip space, where depth falls from 1 at the eye to 0 at infinity.
    pub fn view_projection(&self, aspect: f32) -> Mat4 {
        let view = glam::camera::rh::view::look_to_mat4(
            self.position,
            self.forward(),
            self.rotation * Vec3::Y,
        );
        perspective_infinite_reverse(self.vertical_fov, aspect, NEAR_PLANE) * view
    }
}

/// How an [`Item`] takes part in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Stays where its mesh has it, so it is culled in pieces, and its distant shadows are drawn only once.
    Still,
    /// Casts shadows near the camera.
    Moving,
    /// In front of everything, so that it never sinks into a wall. It casts no shadow.
    Held,
}

/// One mesh in one place.
pub struct Item<'a> {
    /// What to draw.
    pub mesh: &'a Mesh,
    /// From the mesh to the world, for each of its bones.
    pub bones: Vec<Mat4>,
    /// As [`Pose::morphs`](engine_core::animation::Pose::morphs) gives them; empty for its shape at rest.
    pub morphs: Vec<f32>,
    /// The point whose light it takes; its middle will do. Brushes have their own.
    pub lit_at: Vec3,
    /// Linear light added all over it.
    pub highlight: Vec3,
    /// Multiplies the light that its materials give off.
    pub glow: f32,
    /// How it takes part.
    pub layer: Layer,
}

impl<'a> Item<'a> {
    /// An item that moves, with no highlight.
    pub fn new(mesh: &'a Mesh, bones: Vec<Mat4>, lit_at: Vec3) -> Self {
        Self {
            mesh,
            bones,
            morphs: Vec::new(),
            lit_at,
            highlight: Vec3::ZERO,
            glow: 1.0,
            layer: Layer::Moving,
        }
    }
}

/// The items of a frame. Once it is full it asks for no more, so add the most important first.
#[derive(Default)]
pub struct Items<'a> {
    pub(super) list: Vec<Item<'a>>,
    bones: usize,
}

impl Items<'_> {
    /// Whether an item has been left out for want of room.
    pub fn is_overfull(&self) -> bool {
        self.bones > MAX_BONES
    }

    /// Takes out all of one layer.
    pub fn remove(&mut self, layer: Layer) {
        self.list.retain(|item| item.layer != layer);
    }
}

impl<'a> Extend<Item<'a>> for Items<'a> {
    fn extend<I: IntoIterator<Item = Item<'a>>>(&mut self, items: I) {
        for item in items {
            // Morphs have a buffer of their own, and sixteen are the size of a bone.
            self.bones += item.bones.len() + item.mesh.morph_count.div_ceil(16);
            if self.is_overfull() {
                break;
            }
            self.list.push(item);
        }
    }
}

/// Everything in one picture.
pub struct Frame<'a> {
    /// Where it is taken from.
    pub camera: Camera,
    /// The preset. Changing it rebuilds the pipelines.
    pub quality: Quality,
    /// The world is drawn at this multiple of the picture's width and height, and stretched to fit.
    pub scale: f32,
    /// Multiplies all light; 1 suits a sunlit yard.
    pub exposure: f32,
    /// Seconds, which move the clouds.
    pub time: f32,
    /// Gives the light; its meshes are drawn only if they are among `items`.
    pub level: &'a LevelMeshes,
    /// Whether a box might be seen from the camera, whichever way that faces. With none, nothing at all is culled.
    pub might_show: Option<Box<dyn Fn(Bounds) -> bool + 'a>>,
    /// Whether to draw the materials' colours alone, with no light and no shadows.
    pub is_unlit: bool,
    /// Whether to time each pass, which waits for the frame to end.
    pub is_timed: bool,
    /// Lit meshes.
    pub items: Items<'a>,
    /// Brief lights, which cast no shadows. The first four are used.
    pub flashes: Vec<Lamp>,
    /// Spotlights that move, and cast shadows. The first four are used.
    pub torches: Vec<Lamp>,
    /// Drawn in order.
    pub sprites: Vec<Sprite>,
    /// Drawn last.
    pub lines: Vec<DebugLine>,
}
