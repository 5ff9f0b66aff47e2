//! Parts of a level whose NPCs sleep while no player is about.

use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

/// A named space. It is active while it holds a player, or a zone that does lists it. An NPC in an
/// inactive zone sleeps, unless it has a threat, a move order or a place in a running wave, is a
/// companion, or has a clear line to a player within its sight range.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Zone {
    pub(crate) adjacent: Vec<String>,
    /// Each is the space behind some planes.
    volumes: Vec<Vec<Vec4>>,
}

impl Zone {
    /// Lists another zone, which need not touch it. That one does not list it back.
    pub fn add_adjacent(&mut self, name: &str) -> &mut Self {
        self.adjacent.push(name.to_lowercase());
        self
    }

    /// Adds a convex space, given a point on each of its faces with the direction out of it.
    pub fn add_convex(&mut self, faces: impl IntoIterator<Item = (Vec3, Vec3)>) -> &mut Self {
        let planes = faces.into_iter().map(|(point, normal)| normal.extend(-normal.dot(point)));
        self.volumes.push(planes.collect());
        self
    }

    /// Whether it holds a body whose feet are here. It is the shins that count, so a zone may stand
    /// on the floor or a little above it.
    pub(crate) fn holds(&self, feet: Vec3) -> bool {
        let shins = (feet + Vec3::Y * 0.5).extend(1.0);
        self.volumes.iter().any(|planes| planes.iter().all(|plane| plane.dot(shins) <= 0.0))
    }
}
