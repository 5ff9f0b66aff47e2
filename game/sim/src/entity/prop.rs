//! What every running entity that is not an actor has.

use ai::EntityId;
use engine_core::{Bounds, Volume};
use glam::{Mat4, Vec3};
use serde::{Deserialize, Serialize};

use super::Connection;

/// A running entity that is not an actor: a door, a trigger, a pickup.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Prop {
    /// The prop's id, which is never reused in its world.
    pub id: EntityId,
    /// Its `targetname` in lower case, or one made up for it.
    pub name: String,
    /// Its class's name.
    pub class: String,
    /// The box round the prop, where the map has it.
    pub bounds: Bounds,
    /// The brushes that mark out its space, unless that is simply its box.
    pub shape: Vec<Volume>,
    /// Its part of the [scene](crate::World::scene), if it is solid and may move or go.
    pub part: Option<usize>,
    /// What is to be shown or played for it now, apart from any brushes.
    pub look: Option<Look>,
    /// Whether it has been switched off.
    pub is_disabled: bool,
    /// Whether it is an objective whose place is shown.
    pub is_marked: bool,
    /// Its gate in the navigation meshes.
    pub gate: Option<usize>,
    /// What its outputs are connected to.
    #[serde(rename = "wires")]
    pub connections: Vec<Connection>,
    /// What players are told when it fires its first output.
    pub message: Option<String>,
    /// Who set it going, for outputs that come later.
    pub activator: Option<EntityId>,
    /// The part of the scene that it lies on and moves with, and where that last was.
    pub carrier: Option<(usize, Vec3)>,
    /// Set it to remove the prop.
    pub is_spent: bool,
    /// If it can explode, how far that would hurt, in metres. NPCs do not fight from within that.
    pub blast_radius: f32,
}

/// How a prop is presented.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Look {
    /// This glTF file under `assets/`, turning above the floor.
    Pickup(String),
    /// The glTF file that [`Level::model_path`](crate::Level::model_path) finds by this name, placed so.
    /// It loops its clips.
    Model(String, Mat4),
    /// These words, where it is, for someone within this many metres.
    Sign(String, f32),
    /// These words, as something for the player to do.
    Objective(String),
    /// This sound again and again, heard for this many metres.
    Sound(String, f32),
    /// A [`Model`](Self::Model) that loops only the clip of this name, or none if the name is empty.
    ModelPlaying(String, Mat4, String),
    /// A [`Model`](Self::Model) that glows as brightly as this [group](engine_core::light::Lamp::group) of lamps.
    Fitting(String, Mat4, usize),
    /// A [`Model`](Self::Model) that is drawn being knocked about by shots, blasts and feet.
    Clutter(String, Mat4),
    /// Puffs that leave it again and again.
    Plume(Plume),
}

/// A steady stream of steam, smoke or dust.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plume {
    /// Where each puff ends, from where it began, in metres.
    pub travel: Vec3,
    /// A puff's radius by then, in metres.
    pub radius: f32,
    /// Seconds that a puff lasts.
    pub life: f32,
    /// From 0, which is soot, to 1, which is steam.
    pub whiteness: f32,
    /// From 0 to 1, at its thickest.
    pub opacity: f32,
}

impl Look {
    /// The glTF file that it shows.
    pub fn model(&self) -> Option<&str> {
        match self {
            Self::Pickup(path)
            | Self::Model(path, _)
            | Self::ModelPlaying(path, ..)
            | Self::Fitting(path, ..)
            | Self::Clutter(path, _) => Some(path),
            _ => None,
        }
    }
}

impl Prop {
    /// Whether a box, such as an actor's, touches its space.
    pub fn touches(&self, space: Bounds) -> bool {
        self.bounds.touches(space)
            && (self.shape.is_empty() || self.shape.iter().any(|brush| brush.touches(space)))
    }

    /// Whether the line between two points touches its space.
    pub fn is_crossed(&self, from: Vec3, to: Vec3) -> bool {
        self.bounds.is_crossed(from, to)
            && (self.shape.is_empty() || self.shape.iter().any(|brush| brush.is_crossed(from, to)))
    }

    /// The middle of the floor of its box.
    pub fn base(&self) -> Vec3 {
        self.bounds.centre().with_y(self.bounds.min.y)
    }
}
