//! Inertial blending: cutting straight to another clip, and letting the difference that it makes die away.

use glam::{Quat, Vec3};

use super::Pose;

/// A difference that dies away like a critically damped spring.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Decay {
    offset: Vec3,
    velocity: Vec3,
}

impl Decay {
    /// From what the difference was `step` seconds ago, and what it is now.
    pub fn new([before, now]: [Vec3; 2], step: f32) -> Self {
        Self { offset: now, velocity: (now - before) / step }
    }

    /// What is left after some `seconds`. At a `rate` of 20 a second, a tenth is left after 0.2 s.
    pub fn left(self, rate: f32, seconds: f32) -> Vec3 {
        (self.offset + (self.velocity + self.offset * rate) * seconds) * libm::expf(-rate * seconds)
    }
}

/// What a cut left behind: each node that it moved, with the difference in its place and in its rotation.
#[derive(Clone, Debug, Default)]
pub struct Inertia(Vec<(usize, [Decay; 2])>);

impl Inertia {
    /// From the poses on each side of a cut, as they were `step` seconds ago and as they are now.
    pub fn new(rest: &Pose, from: [&Pose; 2], to: [&Pose; 2], step: f32) -> Self {
        let difference = |node: usize| {
            let pairs = [0, 1].map(|when| (from[when].nodes[node], to[when].nodes[node]));
            let near_rest = |turn: Quat| turn * turn.dot(rest.nodes[node].rotation).signum();
            let [before, now] =
                pairs.map(|(old, new)| near_rest(old.rotation) * near_rest(new.rotation).inverse());
            // A joint that is turned far to one side and then far to the other goes by the front.
            let now = if now.w < -0.7 { -now } else { now };
            let turns = [before * before.dot(now).signum(), now].map(Quat::to_scaled_axis);
            let shifts = pairs.map(|(old, new)| old.translation - new.translation);
            let matters = [shifts, turns].as_flattened().iter().any(|gap| gap.length() > 1e-4);
            matters.then(|| (node, [shifts, turns].map(|gaps| Decay::new(gaps, step))))
        };
        Self((0..to[1].nodes.len()).filter_map(difference).collect())
    }

    /// Adds to a pose what is [left](Decay::left).
    pub fn apply(&self, pose: &mut Pose, rate: f32, seconds: f32) {
        // By now it is under a thousandth.
        if rate * seconds > 10.0 {
            return;
        }
        for (node, [shift, turn]) in &self.0 {
            let node = &mut pose.nodes[*node];
            node.translation += shift.left(rate, seconds);
            node.rotation = Quat::from_scaled_axis(turn.left(rate, seconds)) * node.rotation;
        }
    }
}
