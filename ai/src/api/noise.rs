//! Noises that the engine reports.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::body::{Body, EntityId};
use super::faction::FactionId;

/// Something that can be heard. Footsteps need none: NPCs hear moving bodies by themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Noise {
    /// What it sounds like.
    pub kind: NoiseKind,
    /// Who caused it.
    pub source: EntityId,
    /// Their side, which outlasts them.
    pub faction: FactionId,
    /// Where it happened.
    pub position: Vec3,
    /// How far it carries in the open, in metres.
    pub radius: f32,
    /// How far `position` is above its source's feet, in metres, if it gives those away.
    pub(crate) height: f32,
}

impl Noise {
    /// One that `source` caused at `position`, and that carries for `radius` metres.
    pub fn new(kind: NoiseKind, source: &Body, position: Vec3, radius: f32) -> Self {
        let height = if kind == NoiseKind::Gunfire { position.y - source.position.y } else { 0.0 };
        Self { kind, source: source.entity, faction: source.faction, position, radius, height }
    }
}

/// What a [`Noise`] sounds like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum NoiseKind {
    /// Gives away where its source is.
    Gunfire,
    /// A bullet landing or passing close, a punch, a bounce. Ignored if a friend caused it.
    #[default]
    Impact,
    /// Heard whoever caused it.
    Explosion,
    /// Its source falling. A friend's is investigated, and a threat's ends the belief in it.
    Death,
}
