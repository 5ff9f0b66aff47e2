//! What brushes turn about.

use engine_core::units::from_map;
use game_sim::prelude::*;
use glam::Quat;
use serde::{Deserialize, Serialize};

pub const PIVOT: Key = Key {
    default: "",
    help: "what it turns about, unless it has a brush of the material origin",
    ..ORIGIN
};

/// A line to turn about, and how far the brushes have turned.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hinge {
    pub pivot: Vec3,
    /// A unit vector. Turning is anticlockwise as seen from its tip.
    pub axis: Vec3,
    /// In radians.
    pub angle: f32,
}

impl Hinge {
    /// Reads an entity's pivot, which is `otherwise` if it gives none. The axis is upright unless `flags` has one of
    /// the bits for the editor's X and Y.
    pub fn read(
        keys: &Keys,
        flags: Key,
        [reverse, x, y]: [u32; 3],
        otherwise: Vec3,
    ) -> Result<Self, Problem> {
        let has = |bit| keys.has_flag(flags, bit);
        let axis = if has(x)? {
            Vec3::X
        } else if has(y)? {
            Vec3::Y
        } else {
            Vec3::Z
        };
        let written = keys.written(PIVOT).map(|_| keys.position()).transpose()?;
        let axis = from_map(axis).normalize() * if has(reverse)? { -1.0 } else { 1.0 };
        Ok(Self { pivot: keys.pivot.or(written).unwrap_or(otherwise), axis, angle: 0.0 })
    }

    /// Turns the brushes to an angle, unless that would crush an actor.
    pub fn turn_to(&mut self, angle: f32, part: usize, world: &mut World) -> Result<(), EntityId> {
        world.turn_brushes(part, self.pivot, Quat::from_axis_angle(self.axis, angle))?;
        self.angle = angle;
        Ok(())
    }
}
