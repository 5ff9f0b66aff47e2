//! Rays against the polygons that are drawn, rather than against the solids that collide.

use std::ops::Range;

use glam::{Vec3, Vec4};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::Ray;

use crate::Bounds;

/// Each polygon is taken to be this many metres larger, so that no ray slips between two.
const OVERLAP: f32 = 0.0005;

/// Convex polygons that stop light.
pub struct Tracer {
    polygons: Vec<Polygon>,
    /// Planes that face into their polygons.
    edges: Vec<Vec4>,
    tree: Bvh,
}

struct Polygon {
    tag: usize,
    plane: Vec4,
    edges: Range<usize>,
}

/// Where a ray met a polygon.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The number that the polygon was given.
    pub tag: usize,
    /// In metres.
    pub distance: f32,
    /// Whether it came from behind, which means that it began inside something.
    pub is_inside: bool,
}

impl Tracer {
    /// Each polygon has a number of the caller's choice, and its corners anticlockwise.
    pub fn new(polygons: impl IntoIterator<Item = (usize, Vec<Vec3>)>) -> Self {
        let mut kept = Vec::new();
        let mut edges = Vec::<Vec4>::new();
        let mut boxes = Vec::new();
        for (tag, corners) in polygons {
            let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
            let area: Vec3 = sides().map(|(a, b)| (a - corners[0]).cross(b - corners[0])).sum();
            let Some(normal) = area.try_normalize() else { continue };
            let first = edges.len();
            for (from, to) in sides().filter(|(a, b)| a.distance(**b) > OVERLAP) {
                let inward = normal.cross(to - from).normalize();
                if edges[first..].last().is_none_or(|edge| edge.truncate().dot(inward) < 0.999_999)
                {
                    edges.push(inward.extend(OVERLAP - inward.dot(*from)));
                }
            }
            if edges.len() < first + 3 {
                continue;
            }
            let plane = normal.extend(-normal.dot(corners[0]));
            kept.push(Polygon { tag, plane, edges: first..edges.len() });
            let Bounds { min, max } = Bounds::around(corners).grown(Vec3::splat(2.0 * OVERLAP));
            boxes.push(Aabb::new(min, max));
        }
        Self { polygons: kept, edges, tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes) }
    }

    /// The first polygon within `reach` metres along a unit vector.
    pub fn ray(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let cross = |index: u32, nearest: f32| {
            let Polygon { plane, edges, .. } = &self.polygons[index as usize];
            let approach = plane.truncate().dot(direction);
            let distance = -plane.dot(from.extend(1.0)) / approach;
            let point = (from + direction * distance).extend(1.0);
            // Where two solids touch, the front of one wins over the back of the other.
            let distance = if approach > 0.0 { distance + OVERLAP } else { distance };
            let is_within = || self.edges[edges.clone()].iter().all(|edge| edge.dot(point) >= 0.0);
            (distance > 0.0 && distance < nearest && is_within()).then_some(distance)
        };
        let (index, distance) = self.tree.cast_ray(&Ray::new(from, direction), reach, cross)?;
        let Polygon { tag, plane, .. } = self.polygons[index as usize];
        Some(Hit { tag, distance, is_inside: plane.truncate().dot(direction) > 0.0 })
    }

    /// Whether nothing lies between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, reach) = (to - from).normalize_and_length();
        self.ray(from, direction, reach).is_none()
    }
}
