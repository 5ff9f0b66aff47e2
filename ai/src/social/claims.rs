//! Cover, and which NPC holds it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::EntityMap;

/// A place that hides an NPC from where it believes its best threat to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Cover {
    /// On the ground.
    pub position: Vec3,
    /// Whether it has to crouch there.
    pub is_low: bool,
    /// Where it stands to fire: on the spot at low cover, or a step aside. `None` if there is no
    /// line from near by.
    pub peek: Option<Vec3>,
    /// Metres of walking to get there. One within 3.5 m of a threat counts as eight.
    pub walk: f32,
    /// Metres to the nearest friend's cover, or twice those to a shared line of fire; 10 at most.
    pub room: f32,
    /// How many of its next three threats would see it there.
    pub exposure: u8,
}

/// The cover that each NPC of a world holds, in no order that matters.
pub type Claims = EntityMap<Cover>;
