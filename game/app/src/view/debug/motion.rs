//! What motion matching expects of each body, and what it has found.

use glam::{Quat, Vec3};

use super::{AWAKE, DebugDrawing};
use crate::view::characters::Match;

/// Bodies within this many metres are drawn.
const RANGE: f32 = 25.0;
const MATCHED: Vec3 = Vec3::new(1.0, 0.35, 0.0);

impl DebugDrawing {
    pub fn matches(&mut self, matches: impl Iterator<Item = Match>, eye: Vec3) {
        for found in matches.filter(|found| found.feet.distance(eye) < RANGE) {
            for (motions, colour) in [(found.expected, AWAKE), (found.shown, MATCHED)] {
                let (mut at, mut yaw) = (found.feet + Vec3::Y * 0.05, found.yaw);
                for motion in motions {
                    let facing = Quat::from_rotation_y(yaw);
                    let next = at + facing * motion.velocity * Match::STEP;
                    self.line([at, next], colour);
                    self.line([next, next + facing * Vec3::new(0.0, 0.08, 0.15)], colour);
                    at = next;
                    yaw += motion.turn * Match::STEP;
                }
            }
            self.labels.push((found.feet + Vec3::Y * 2.0, found.label));
        }
    }
}
