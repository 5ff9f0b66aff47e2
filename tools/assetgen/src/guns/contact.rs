//! Tells when a finger touches something.

use glam::Vec3;

use super::builder::MM;
use crate::mesh::{Mesh, Shell};

/// Triangles, in millimetres.
#[derive(Default)]
pub struct Obstacle(Vec<[Vec3; 3]>);

impl Obstacle {
    pub fn new(mesh: &Mesh) -> Self {
        let triangles = |shell: &Shell| -> Vec<[Vec3; 3]> {
            let corner = |index: u16| shell.positions[usize::from(index)] / MM;
            shell.indices.as_chunks().0.iter().map(|triangle| triangle.map(corner)).collect()
        };
        Self(mesh.shells.iter().flat_map(triangles).collect())
    }

    /// The part that is within `reach` of a point.
    pub fn near(&self, point: Vec3, reach: f32) -> Self {
        Self(self.0.iter().copied().filter(|triangle| distance(*triangle, point) < reach).collect())
    }

    pub fn is_within(&self, point: Vec3, reach: f32) -> bool {
        self.0.iter().any(|triangle| distance(*triangle, point) < reach)
    }
}

fn distance([a, b, c]: [Vec3; 3], point: Vec3) -> f32 {
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let edges = [(a, b), (b, c), (c, a)];
    if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0) {
        return (point - a).dot(normal).abs();
    }
    let to_edge = |(from, to): (Vec3, Vec3)| {
        let share = (point - from).dot(to - from) / from.distance_squared(to);
        point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
    };
    edges.into_iter().map(to_edge).fold(f32::MAX, f32::min)
}
