//! Conversion between the level editor's space (32 units to the metre, Z up) and the engine's
//! (metres, Y up).

use glam::{Quat, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// Map units in one metre.
pub const UNITS_PER_METRE: f32 = 32.0;

/// How far from the origin a map may reach, in map units. Further out, `f32` is too coarse to
/// walk on.
pub const MAP_LIMIT: f32 = 131_072.0;

/// A position in map units, as metres.
pub fn from_map(position: Vec3) -> Vec3 {
    position.yzx() / UNITS_PER_METRE
}

/// Three words in map units, as a point in metres.
pub fn parse_point(words: &[String]) -> Result<Vec3, String> {
    let [x, y, z] = words else { return Err("a point needs three numbers".to_owned()) };
    let point =
        Vec3::new(crate::text::number(x)?, crate::text::number(y)?, crate::text::number(z)?);
    if point.abs().max_element() > MAP_LIMIT {
        return Err(format!("no map reaches beyond {MAP_LIMIT} units"));
    }
    Ok(from_map(point))
}

/// A position in metres, as map units.
pub fn to_map(position: Vec3) -> Vec3 {
    position.zxy() * UNITS_PER_METRE
}

/// A direction of view, in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Angles {
    /// Positive looks down.
    pub pitch: f32,
    /// 0 faces the map's +X (the engine's +Z); positive turns left.
    pub yaw: f32,
}

impl Angles {
    /// From the degrees that a map or the console gives.
    pub fn from_degrees(pitch: f32, yaw: f32) -> Self {
        Self { pitch: pitch.to_radians(), yaw: yaw.to_radians() }
    }

    /// The angles that look along `direction`, which may have any length.
    pub fn looking_along(direction: Vec3) -> Self {
        Self {
            pitch: libm::atan2f(-direction.y, direction.xz().length()),
            yaw: libm::atan2f(direction.x, direction.z),
        }
    }

    /// The rotation that turns +Z to [`forward`](Self::forward) without rolling.
    pub fn rotation(self) -> Quat {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch)
    }

    /// The unit vector of the view.
    pub fn forward(self) -> Vec3 {
        self.rotation() * Vec3::Z
    }

    /// The level unit vector to the viewer's right.
    pub fn right(self) -> Vec3 {
        self.rotation() * Vec3::NEG_X
    }

    /// The same heading, looking at the horizon.
    pub fn level(self) -> Self {
        Self { pitch: 0.0, yaw: self.yaw }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_follow_the_editors_conventions() {
        let faces = |pitch, yaw| to_map(Angles::from_degrees(pitch, yaw).forward()).normalize();
        assert!(faces(0.0, 0.0).abs_diff_eq(Vec3::X, 1e-5));
        assert!(faces(0.0, 90.0).abs_diff_eq(Vec3::Y, 1e-5));
        assert!(faces(90.0, 0.0).abs_diff_eq(Vec3::NEG_Z, 1e-5));
        assert!(to_map(Angles::default().right()).normalize().abs_diff_eq(Vec3::NEG_Y, 1e-5));
    }

    #[test]
    fn looking_along_a_direction_faces_it() {
        let direction = Vec3::new(-2.0, 1.0, 0.5);
        assert!(
            Angles::looking_along(direction).forward().abs_diff_eq(direction.normalize(), 1e-5)
        );
    }
}
