//! Sampling clips, blending poses, and bending limbs.

mod inertia;
mod posing;

use std::collections::BTreeSet;

use glam::{Mat4, Quat, Vec3, Vec4};

pub use inertia::{Decay, Inertia};
pub use posing::Posing;

/// The keys that a sampled clip has in a second.
const KEY_RATE: f32 = 30.0;
/// A longer one has them further apart.
const MAX_KEYS: f32 = 3600.0;

/// A node's place relative to its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// In the parent's units.
    pub translation: Vec3,
    /// A unit quaternion.
    pub rotation: Quat,
    /// Along the node's own axes.
    pub scale: Vec3,
}

impl Transform {
    /// A transform that does not scale.
    pub fn new(translation: Vec3, rotation: Quat) -> Self {
        Self { translation, rotation, scale: Vec3::ONE }
    }

    /// The share `t` of the way to `other`.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, t),
            rotation: self.rotation.lerp(other.rotation, t),
            scale: self.scale.lerp(other.scale, t),
        }
    }

    /// Where a point of the node is in its parent.
    pub fn point(&self, point: Vec3) -> Vec3 {
        self.translation + self.rotation * (self.scale * point)
    }

    /// Where a point of the parent is in the node.
    pub fn local_point(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.translation) / self.scale
    }

    /// As a matrix.
    pub fn matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

impl From<Mat4> for Transform {
    fn from(matrix: Mat4) -> Self {
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        Self { translation, rotation: unit(rotation.into()), scale }
    }
}

/// A joint or a mesh in a model's hierarchy.
#[derive(Clone, Debug)]
pub struct Node {
    /// Empty if the file gives none.
    pub name: String,
    /// An earlier node.
    pub parent: Option<usize>,
    /// Relative to the parent, when no clip moves it.
    pub rest: Transform,
    /// Whether a skin names it.
    pub is_joint: bool,
}

/// A transform for each node of one model, and a weight for each of its morphs.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    nodes: Vec<Transform>,
    morphs: Vec<f32>,
}

impl Pose {
    pub(crate) fn new(nodes: Vec<Transform>, morph_count: usize) -> Self {
        Self { nodes, morphs: vec![0.0; morph_count] }
    }

    /// In the order of the model's nodes.
    pub(crate) fn transforms(&self) -> &[Transform] {
        &self.nodes
    }

    pub(crate) fn transforms_mut(&mut self) -> &mut [Transform] {
        &mut self.nodes
    }

    /// How far the weight of each of the model's morphs is from its weight at rest.
    pub fn morphs(&self) -> &[f32] {
        &self.morphs
    }

    /// The share `t` of the way to another pose of the same model.
    #[must_use]
    pub fn lerp(&self, other: &Self, t: f32) -> Self {
        let nodes = self.nodes.iter().zip(&other.nodes).map(|(from, to)| from.lerp(*to, t));
        let morphs = self.morphs.iter().zip(&other.morphs).map(|(from, to)| from + (to - from) * t);
        Self { nodes: nodes.collect(), morphs: morphs.collect() }
    }

    /// Moves the nodes that `clip` animates toward its pose at `seconds`; all the way if `weight`
    /// is 1. Other nodes are untouched, so a clip of the upper body can be laid over any gait.
    pub fn blend(&mut self, clip: &Clip, seconds: f32, weight: f32) {
        for curve in &clip.curves {
            let node = &mut self.nodes[curve.node];
            let value = curve.sample(seconds);
            match curve.channel {
                Channel::Translation => {
                    node.translation = node.translation.lerp(value.truncate(), weight)
                }
                Channel::Rotation => node.rotation = node.rotation.lerp(unit(value), weight),
                Channel::Scale => node.scale = node.scale.lerp(value.truncate(), weight),
                Channel::Morph(morph) => {
                    self.morphs[morph] += (value.x - self.morphs[morph]) * weight
                }
            }
        }
    }

    /// Adds `weight` times the change in `clip` between its start and `seconds`.
    pub fn add(&mut self, clip: &Clip, seconds: f32, weight: f32) {
        for curve in &clip.curves {
            let node = &mut self.nodes[curve.node];
            let start = curve.sample(0.0);
            let now = curve.sample(seconds);
            match curve.channel {
                Channel::Translation => node.translation += (now - start).truncate() * weight,
                Channel::Rotation => {
                    node.rotation = Quat::IDENTITY.lerp(unit(now) * unit(start).inverse(), weight)
                        * node.rotation;
                }
                Channel::Scale => node.scale += (now - start).truncate() * weight,
                Channel::Morph(morph) => self.morphs[morph] += (now - start).x * weight,
            }
        }
    }
}

/// One animation of a model.
#[derive(Clone, Debug)]
pub struct Clip {
    pub(crate) name: String,
    duration: f32,
    pub(crate) curves: Vec<Curve>,
}

impl Clip {
    /// It starts at its first key. Blender's is a frame in, and waiting for it would be a hitch in a loop.
    pub(crate) fn new(name: String, mut curves: Vec<Curve>) -> Self {
        let start = curves.iter().map(|curve| curve.times[0]).fold(f32::MAX, f32::min);
        for time in curves.iter_mut().flat_map(|curve| &mut curve.times) {
            *time -= start;
        }
        let duration =
            curves.iter().filter_map(|curve| curve.times.last().copied()).fold(0.0, f32::max);
        Self { name, duration, curves }
    }

    /// One with the name and the length of `like`, that moves and turns `nodes` as `pose_at` has them at each time.
    pub(crate) fn sampled(like: &Self, nodes: &[usize], pose_at: impl Fn(f32) -> Pose) -> Self {
        let steps = (like.duration * KEY_RATE).ceil().clamp(1.0, MAX_KEYS);
        let times =
            Vec::from_iter((0..=steps as u32).map(|step| step as f32 / steps * like.duration));
        let poses = Vec::from_iter(times.iter().map(|seconds| pose_at(*seconds)));
        let curve = |node: usize, channel: Channel| {
            let value = |pose: &Pose| match channel {
                Channel::Rotation => pose.nodes[node].rotation.into(),
                _ => pose.nodes[node].translation.extend(0.0),
            };
            let mut values = Vec::from_iter(poses.iter().map(value));
            if values.iter().all(|value| value.abs_diff_eq(values[0], 1e-5)) {
                values.truncate(1);
            }
            Curve {
                node,
                channel,
                interpolation: Interpolation::Linear,
                times: times[..values.len()].to_vec(),
                values,
            }
        };
        let curves = nodes
            .iter()
            .flat_map(|node| [curve(*node, Channel::Translation), curve(*node, Channel::Rotation)]);
        Self { name: like.name.clone(), duration: like.duration, curves: curves.collect() }
    }

    /// Whether it animates this node.
    pub fn moves(&self, node: usize) -> bool {
        self.curves.iter().any(|curve| curve.node == node)
    }

    /// As in the file; its index if the file gives none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// In seconds; 0 for a single pose.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// Whether both clips move one thing, so that they cannot play together.
    pub fn overlaps(&self, other: &Self) -> bool {
        let own = BTreeSet::from_iter(self.curves.iter().map(|curve| (curve.node, curve.channel)));
        other.curves.iter().any(|curve| own.contains(&(curve.node, curve.channel)))
    }

    /// A copy under another name, which moves only the nodes that `kept` is true of.
    #[must_use]
    pub fn part(&self, name: String, kept: &[bool]) -> Self {
        let curves = self.curves.iter().filter(|curve| kept[curve.node]).cloned().collect();
        Self { name, duration: self.duration, curves }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Channel {
    Translation,
    Rotation,
    Scale,
    /// The weight of the model's morph of this index, less its weight at rest.
    Morph(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interpolation {
    Step,
    Linear,
    /// Each key has three values: the tangent in, the value, and the tangent out.
    Cubic,
}

impl Interpolation {
    /// Whether a curve's value of this index is a tangent.
    pub fn is_tangent(self, index: usize) -> bool {
        self == Self::Cubic && index % 3 != 1
    }
}

/// One channel of one node over time. It has at least one key.
#[derive(Clone, Debug)]
pub(crate) struct Curve {
    pub node: usize,
    pub channel: Channel,
    pub interpolation: Interpolation,
    pub times: Vec<f32>,
    pub values: Vec<Vec4>,
}

impl Curve {
    pub fn sample(&self, seconds: f32) -> Vec4 {
        let value = |key: usize| {
            self.values[if self.interpolation == Interpolation::Cubic { key * 3 + 1 } else { key }]
        };
        let next = self.times.partition_point(|&time| time <= seconds);
        if next == 0 || next == self.times.len() {
            return value(next.saturating_sub(1));
        }
        let (from, to) = (value(next - 1), value(next));
        let span = self.times[next] - self.times[next - 1];
        let t = (seconds - self.times[next - 1]) / span;
        match (self.interpolation, self.channel) {
            (Interpolation::Step, _) => from,
            (Interpolation::Linear, Channel::Rotation) => unit(from).slerp(unit(to), t).into(),
            (Interpolation::Linear, _) => from.lerp(to, t),
            (Interpolation::Cubic, _) => {
                let leaving = self.values[next * 3 - 1] * span;
                let arriving = self.values[next * 3] * span;
                from.lerp(to, t * t * (3.0 - 2.0 * t))
                    + (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t)
            }
        }
    }
}

/// A unit quaternion, whatever length a file or a spline gave it.
pub(crate) fn unit(raw: Vec4) -> Quat {
    Quat::from_vec4(raw.normalize_or(Vec4::W))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slide(interpolation: Interpolation, xs: &[f32]) -> Clip {
        let values = xs.iter().map(|&x| Vec4::X * x).collect();
        let curve = Curve {
            node: 0,
            channel: Channel::Translation,
            interpolation,
            times: vec![0.0, 2.0],
            values,
        };
        Clip::new("slide".to_owned(), vec![curve])
    }

    fn x_after(change: impl Fn(&mut Pose)) -> f32 {
        let mut pose = Pose::new(vec![Transform::new(Vec3::X, Quat::IDENTITY)], 0);
        change(&mut pose);
        pose.nodes[0].translation.x
    }

    #[test]
    fn each_easing_takes_its_own_way_between_keys() {
        let at_half_a_second = |clip: Clip| x_after(|pose| pose.blend(&clip, 0.5, 1.0));
        assert_eq!(at_half_a_second(slide(Interpolation::Step, &[4.0, 8.0])), 4.0);
        assert_eq!(at_half_a_second(slide(Interpolation::Linear, &[4.0, 8.0])), 5.0);
        // x = t³ has the slopes 0 and 12 at the two keys.
        assert_eq!(
            at_half_a_second(slide(Interpolation::Cubic, &[0.0, 0.0, 0.0, 12.0, 8.0, 0.0])),
            0.125
        );
    }

    #[test]
    fn blending_moves_toward_a_clip_and_adding_applies_its_change() {
        let clip = slide(Interpolation::Linear, &[5.0, 9.0]);
        assert_eq!(x_after(|pose| pose.blend(&clip, 99.0, 0.5)), 5.0);
        assert_eq!(x_after(|pose| pose.add(&clip, 99.0, 0.5)), 3.0);
    }
}
