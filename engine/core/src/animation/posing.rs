//! Changing a pose by saying where its nodes should be in the model.

use glam::{Quat, Vec3};

use super::{Node, Pose, Transform};

/// A pose, read and changed in its model's own space. Each node should scale its axes alike.
pub struct Posing<'a> {
    nodes: &'a [Node],
    pose: &'a mut Pose,
}

impl<'a> Posing<'a> {
    pub(crate) fn of_nodes(nodes: &'a [Node], pose: &'a mut Pose) -> Self {
        Self { nodes, pose }
    }

    /// Where a node is.
    pub fn get(&self, node: usize) -> Transform {
        let (parent, local) = (self.parent(node), self.pose.nodes[node]);
        Transform {
            translation: parent.point(local.translation),
            rotation: parent.rotation * local.rotation,
            scale: parent.scale * local.scale,
        }
    }

    /// Moves a node, and all that hangs from it.
    pub fn move_to(&mut self, node: usize, point: Vec3) {
        self.pose.nodes[node].translation = self.parent(node).local_point(point);
    }

    /// Turns a node, and all that hangs from it.
    pub fn turn_to(&mut self, node: usize, rotation: Quat) {
        self.pose.nodes[node].rotation =
            (self.parent(node).rotation.inverse() * rotation).normalize();
    }

    /// Moves and turns a node.
    pub fn put(&mut self, node: usize, place: Transform) {
        self.move_to(node, place.translation);
        self.turn_to(node, place.rotation);
    }

    /// Turns a node further, about the model's axes.
    pub fn turn_by(&mut self, node: usize, turn: Quat) {
        self.turn_to(node, turn * self.get(node).rotation);
    }

    /// Bends a limb of three joints, such as hip, knee and ankle, to bring the last as near to `goal`
    /// as it can go and to turn it likewise. The middle one keeps bending the way that it was.
    pub fn reach(&mut self, [root, middle, end]: [usize; 3], goal: Transform) {
        let [a, b, c] = [root, middle, end].map(|joint| self.get(joint).translation);
        let (upper, upper_length) = (b - a).normalize_and_length();
        let (lower, lower_length) = (c - b).normalize_and_length();
        let line = goal.translation - a;
        let cosine = (line.length_squared() - upper_length.powi(2) - lower_length.powi(2))
            / (2.0 * upper_length * lower_length).max(f32::EPSILON);
        let hinge = upper.cross(lower).normalize_or(self.get(root).rotation * Vec3::X);
        let bend =
            libm::acosf(cosine.clamp(-1.0, 1.0)) - libm::acosf(upper.dot(lower).clamp(-1.0, 1.0));
        self.turn_by(middle, Quat::from_axis_angle(hinge, bend));

        let bent = self.get(end).translation - a;
        if let Some((from, to)) = bent.try_normalize().zip(line.try_normalize()) {
            // `from_rotation_arc` passes over small angles, which would leave a foot creeping.
            let swing = from.cross(to).extend(1.0 + from.dot(to));
            self.turn_by(root, super::unit(swing));
        }
        self.turn_to(end, goal.rotation);
    }

    fn parent(&self, node: usize) -> Transform {
        let origin = Transform::new(Vec3::ZERO, Quat::IDENTITY);
        self.nodes[node].parent.map_or(origin, |parent| self.get(parent))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limb_reaches_what_it_can_and_points_at_what_it_cannot() {
        let rests = [Vec3::Y, Vec3::new(0.0, -0.4, 0.3), Vec3::new(0.0, -0.4, -0.3)]
            .map(|place| Transform::new(place, Quat::IDENTITY));
        let node = |index: usize| Node {
            name: String::new(),
            parent: index.checked_sub(1),
            rest: rests[index],
            is_joint: true,
        };
        let nodes = [0, 1, 2].map(node);
        let near = Vec3::new(0.2, 0.5, 0.1);
        let far = Vec3::new(3.0, -3.0, 0.0);
        for (goal, end) in [(near, near), (far, Vec3::new(0.6, 0.2, 0.0))] {
            let mut leg = Posing { nodes: &nodes, pose: &mut Pose::new(rests.into(), 0) };
            leg.reach([0, 1, 2], Transform::new(goal, Quat::IDENTITY));
            assert!(leg.get(2).translation.abs_diff_eq(end, 1e-3), "{:?}", leg.get(2));
            assert!(leg.get(1).translation.z > -1e-3, "the knee bends backward");
        }
    }
}
