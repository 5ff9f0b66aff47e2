//! How far a clip takes a model over the ground.

use glam::{Mat4, Vec3};

use super::Model;
use crate::animation::{Channel, Clip, Curve, Interpolation};

/// A node that carries more than this share of the vertices carries the body, and not a limb.
const MIN_BODY_SHARE: f32 = 0.7;
/// How many times in a stride the feet are sampled.
const SAMPLES: u8 = 32;

impl Model {
    /// Makes a clip end over the spot where it starts, and keeps its sway. Returns how far it went.
    pub fn strip_root_motion(&mut self, clip: usize) -> Vec3 {
        let mut first = self.rest_pose();
        first.blend(&self.clips[clip], 0.0, 1.0);
        let placed = self.place(&first, Mat4::IDENTITY);
        let loads = self.loads();
        let mut travel = Vec3::ZERO;
        for curve in &mut self.clips[clip].curves {
            if curve.channel == Channel::Translation && loads[curve.node] > MIN_BODY_SHARE {
                let parent =
                    self.nodes[curve.node].parent.map_or(Mat4::IDENTITY, |parent| placed[parent]);
                travel += strip(curve, parent);
            }
        }
        travel
    }

    /// The velocity of a body whose feet would not slide in a gait that stays in place, in its own units.
    pub fn ground_velocity(&self, clip: &Clip) -> Vec3 {
        let step = clip.duration() / f32::from(SAMPLES);
        let frame = |index: u8| {
            let mut pose = self.rest_pose();
            pose.blend(clip, f32::from(index) * step, 1.0);
            self.points(&pose)
        };
        let frames: Vec<_> = (0..=SAMPLES).map(frame).collect();
        let lowest = frames.array_windows().filter_map(|[before, after]| {
            let moves =
                before.iter().zip(after).map(|(from, to)| (from.1.y + to.1.y, from.1 - to.1));
            moves.min_by(|a, b| a.0.total_cmp(&b.0))
        });
        // A run has moments with no foot down.
        let mut lowest: Vec<_> = lowest.collect();
        lowest.sort_by(|a, b| a.0.total_cmp(&b.0));
        let planted = &lowest[..lowest.len() / 2];
        let mean = planted.iter().map(|(_, shift)| shift).sum::<Vec3>().with_y(0.0)
            / (planted.len() as f32 * step);
        if mean.is_finite() { mean } else { Vec3::ZERO }
    }

    /// The share of the vertices that each node carries.
    fn loads(&self) -> Vec<f32> {
        let share = 1.0 / self.vertices().count() as f32;
        let mut loads = vec![0.0; self.nodes.len()];
        for vertex in self.vertices() {
            loads[self.main_node(vertex)] += share;
        }
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent {
                loads[parent] += loads[index];
            }
        }
        loads
    }
}

fn strip(curve: &mut Curve, parent: Mat4) -> Vec3 {
    let start = curve.times[0];
    let end = curve.times[curve.times.len() - 1];
    let travel =
        parent.transform_vector3((curve.sample(end) - curve.sample(start)).truncate()).with_y(0.0);
    if end <= start || travel == Vec3::ZERO || parent.determinant() == 0.0 {
        return Vec3::ZERO;
    }
    let rate = (parent.inverse().transform_vector3(travel) / (end - start)).extend(0.0);
    for (index, value) in curve.values.iter_mut().enumerate() {
        *value -= match curve.interpolation {
            Interpolation::Cubic if index % 3 != 1 => rate,
            Interpolation::Cubic => rate * (curve.times[index / 3] - start),
            _ => rate * (curve.times[index] - start),
        };
    }
    travel
}
