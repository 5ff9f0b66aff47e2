//! How a model that was made for some other game fits an NPC. The crate only carries it, for the
//! engine.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::data::documented;
use crate::error::amount;

documented! {
    /// How a model fits an NPC, where that cannot be told from the model. Build it with
    /// `..Default::default()`. Lengths are in metres, after `scale`.
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    pub struct NpcRig {
        /// Degrees to its left that the model faces, from glTF's +Z: 180 for one that would walk
        /// backward.
        pub facing_degrees: f32,
        /// Metres that the model is raised, to put its feet on the ground.
        pub lift: f32,
        /// The joint that holds its weapon. `None` leaves the engine to guess, and an empty name is
        /// no joint.
        pub hand: Option<String>,
        /// The joint that turns its upper body. `None` leaves the engine to guess, and an empty
        /// name is no joint.
        pub spine: Option<String>,
        /// The model's joint for any of a humanoid's that is guessed wrong, as in `{"shin.l": "Knee_L"}`. An empty
        /// name is no joint, and with no `hips` the model is not taken for a humanoid.
        pub joints: BTreeMap<String, String>,
        /// The height that it sees and shoots from, in metres. `None` is just under the top of its
        /// `bounds`.
        pub eye_height: Option<f32>,
        /// The height that its shots appear to come from, in metres. `None` is its weapon's muzzle,
        /// or else its chest.
        pub muzzle_height: Option<f32>,
        /// The shapes that bullets hit. If there are none, the engine fits a person's head, torso
        /// and legs to its `bounds`.
        pub hit_shapes: Vec<HitShape>,
        /// More shapes, each of which takes a bullet in place of whatever lies just in front of it.
        pub weak_points: Vec<HitShape>,
        /// The speed over the ground that a clip shows, in m/s, by the clip's name.
        pub clip_speeds: BTreeMap<String, f32>,
        /// More files of clips. A humanoid's are retargeted, and other joints are matched by name.
        pub clip_files: Vec<String>,
        /// Nodes whose meshes are not drawn, such as the model's own weapons.
        pub hidden: Vec<String>,
    }
}

documented! {
    /// A capsule on a standing body, in metres from its feet: X to its left, Y up and Z ahead.
    /// Build it with `..Default::default()`.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct HitShape {
        /// One end of the capsule, in metres.
        pub from: Vec3,
        /// Its other end, in metres. `None` makes it a ball.
        pub to: Option<Vec3>,
        /// Its radius, in metres.
        pub radius: f32,
        /// Multiplies the damage of a bullet that hits it.
        pub damage_factor: f32,
    }
}

impl Default for HitShape {
    fn default() -> Self {
        Self { from: Vec3::ZERO, to: None, radius: 0.25, damage_factor: 1.0 }
    }
}

impl NpcRig {
    pub(crate) fn check(&self) -> Result<(), String> {
        amount("the size of facing_degrees", self.facing_degrees.abs())?;
        amount("the size of lift", self.lift.abs())?;
        amount("eye_height", self.eye_height.unwrap_or_default())?;
        amount("muzzle_height", self.muzzle_height.unwrap_or_default())?;
        for speed in self.clip_speeds.values() {
            amount("a clip's speed", *speed)?;
        }
        for shape in self.hit_shapes.iter().chain(&self.weak_points) {
            amount("radius", shape.radius)?;
            amount("damage_factor", shape.damage_factor)?;
            let reach = shape.from.length() + shape.to.unwrap_or_default().length();
            amount("the place of a hit shape", reach)?;
        }
        Ok(())
    }
}
