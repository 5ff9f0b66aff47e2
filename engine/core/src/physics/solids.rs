//! A fixed set of convex brushes: as planes for rays, and as rapier's colliders for bodies.

use std::sync::OnceLock;

use glam::{Vec2, Vec3, Vec4};
use rapier3d::parry::query::intersection_test;
use rapier3d::prelude::*;

use super::grid::Grid;
use super::{BodySize, Probe, RayHit};
use crate::Bounds;
use crate::map::Convex;
use crate::material::Contents;

/// A longer brush, in metres, is cut up. Rapier's error grows with a shape's size, and a body sinks into a far longer one.
const MAX_COLLIDER_SIZE: f32 = 128.0;
/// Boxes are grown by this many metres, so that rounding lets no ray slip past one.
const SLACK: f32 = 1e-3;

/// Brushes that move together. Built once, and shared by every world that plays the map.
pub struct Solids {
    pieces: Vec<Piece>,
    /// Each piece's corners and collider. Most of a level is never touched, so each is made on first use. A sliver
    /// that is too thin to have a hull has none.
    colliders: Vec<(Vec<Vec3>, LazyCollider)>,
    grid: Grid,
    bounds: Bounds,
}

type LazyCollider = OnceLock<Option<Box<Collider>>>;

struct Piece {
    /// Each is a normal, and the height of the origin above the plane.
    planes: Box<[Vec4]>,
    contents: Contents,
    bounds: Bounds,
}

impl Solids {
    /// From brushes where the map has them.
    pub fn new(brushes: &[(Convex, Contents)]) -> Self {
        let mut pieces = Vec::new();
        let mut colliders = Vec::new();
        let mut boxes = Vec::new();
        for (whole, contents) in brushes {
            for shape in whole.pieces(MAX_COLLIDER_SIZE) {
                let planes =
                    shape.planes().map(|(point, normal)| normal.extend(-normal.dot(point)));
                pieces.push(Piece {
                    planes: planes.collect(),
                    contents: *contents,
                    bounds: shape.bounds(),
                });
                colliders.push((shape.polygons().flatten().collect(), OnceLock::new()));
                boxes.push(shape.bounds());
            }
        }
        let bounds = boxes.iter().fold(Bounds::EMPTY, |all, bounds| all.union(*bounds));
        let grid =
            Grid::new(&Vec::from_iter(boxes.iter().map(|bounds| bounds.grown(Vec3::splat(SLACK)))));
        Self { pieces, colliders, grid, bounds }
    }

    /// The box around all of them.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether `volume` overlaps a brush that stops `probe`.
    pub fn overlaps(&self, volume: Bounds, probe: Probe) -> bool {
        any_overlaps(self.near(volume, probe), &Cuboid::new(volume.size() / 2.0), volume.centre())
    }

    /// Whether any of them stops a body whose feet go between two points. Beside a corner, a near miss counts.
    pub fn stops_body(&self, size: BodySize, from: Vec3, to: Vec3) -> bool {
        let half = Vec3::new(size.radius, size.height / 2.0, size.radius);
        let [from, to] = [from, to].map(|feet| feet + Vec3::Y * half.y);
        let (direction, length) = (to - from).normalize_and_length();
        let margin =
            |plane: &Vec4| Vec2::new(plane.x, plane.z).length() * half.x + plane.y.abs() * half.y;
        let mut is_stopped = false;
        self.grid.within(Bounds::around([from, to]).grown(half), |index| {
            let Piece { planes, contents, bounds } = &self.pieces[index];
            let grown = planes.iter().map(|plane| plane - Vec4::W * margin(plane));
            is_stopped = is_stopped
                || Probe::Movement.is_stopped_by(*contents)
                    && bounds.grown(half).is_crossed(from, to)
                    && entry(grown, from, direction, length).is_some();
        });
        is_stopped
    }

    /// The level distance from an upright line to what stops a body, if that is within `reach` metres. It is measured to
    /// the brushes' planes, so beside a corner it is less than the truth.
    pub(crate) fn clearance(&self, ends: [Vec3; 2], reach: f32) -> Option<f32> {
        let mut least = reach;
        self.grid.within(Bounds::around(ends).grown(Vec3::new(reach, 0.0, reach)), |index| {
            let piece = &self.pieces[index];
            if Probe::Movement.is_stopped_by(piece.contents) {
                let distance = |plane: &Vec4| {
                    let [low, high] = ends.map(|end| plane.dot(end.extend(1.0)));
                    low.min(high) / Vec2::new(plane.x, plane.z).length().max(1e-6)
                };
                least = least.min(piece.planes.iter().map(distance).fold(f32::MIN, f32::max));
            }
        });
        (least < reach).then_some(least)
    }

    pub(super) fn ray(&self, from: Vec3, to: Vec3, probe: Probe) -> Option<RayHit> {
        let (direction, length) = line(from, to)?;
        let mut first = None;
        self.grid.along(from, direction, length, |index, length| {
            let piece = &self.pieces[index];
            let Some((distance, normal)) = piece.entry(from, direction, length, probe) else {
                return length;
            };
            let point = from + direction * distance;
            first = Some(RayHit { distance, point, normal, contents: piece.contents, part: 0 });
            distance
        });
        first
    }

    /// Whether any of them stops `probe` between two points.
    pub fn stops(&self, from: Vec3, to: Vec3, probe: Probe) -> bool {
        let Some((direction, length)) = line(from, to) else { return false };
        let mut is_stopped = false;
        self.grid.along(from, direction, length, |index, length| {
            is_stopped = self.pieces[index].entry(from, direction, length, probe).is_some();
            if is_stopped { -1.0 } else { length }
        });
        is_stopped
    }

    /// The colliders that stop `probe` and whose boxes touch `reach`.
    pub(super) fn near(&self, reach: Bounds, probe: Probe) -> impl Iterator<Item = &Collider> {
        let mut found = Vec::new();
        self.grid.within(reach, |index| {
            // The grid's boxes have slack, and rapier takes a hair's gap for a touch.
            let Piece { contents, bounds, .. } = self.pieces[index];
            if probe.is_stopped_by(contents) && bounds.touches(reach) {
                found.push(index);
            }
        });
        found.into_iter().filter_map(|index| {
            let (corners, collider) = &self.colliders[index];
            collider.get_or_init(|| hull(corners)).as_deref()
        })
    }
}

impl Piece {
    /// How far along a ray it is entered, and the normal there.
    fn entry(&self, from: Vec3, direction: Vec3, length: f32, probe: Probe) -> Option<(f32, Vec3)> {
        if !probe.is_stopped_by(self.contents) {
            return None;
        }
        entry(self.planes.iter().copied(), from, direction, length)
    }
}

/// How far along a ray the space behind some planes is entered, and the normal there.
fn entry(
    planes: impl Iterator<Item = Vec4>,
    from: Vec3,
    direction: Vec3,
    length: f32,
) -> Option<(f32, Vec3)> {
    let mut enters = 0.0;
    let mut leaves = length;
    let mut normal = -direction;
    for plane in planes {
        let height = plane.dot(from.extend(1.0));
        let climb = plane.truncate().dot(direction);
        if height > 0.0 && climb >= 0.0 {
            return None;
        } else if climb > 0.0 {
            leaves = leaves.min(-height / climb);
        } else if height > -climb * enters {
            enters = -height / climb;
            normal = plane.truncate();
        }
    }
    (enters <= leaves).then_some((enters, normal))
}

pub(super) fn any_overlaps<'a>(
    mut brushes: impl Iterator<Item = &'a Collider>,
    shape: &dyn Shape,
    centre: Vec3,
) -> bool {
    let pose = Pose::from_translation(centre);
    brushes.any(|brush| {
        intersection_test(&pose, shape, brush.position(), brush.shape())
            .is_ok_and(|test| test.intersecting)
    })
}

fn line(from: Vec3, to: Vec3) -> Option<(Vec3, f32)> {
    let length = from.distance(to);
    (length > 0.0 && length.is_finite()).then(|| ((to - from) / length, length))
}

fn hull(corners: &[Vec3]) -> Option<Box<Collider>> {
    // A hull around its own middle keeps its precision far from the origin.
    let centre = Bounds::around(corners.iter().copied()).centre();
    let corners = Vec::from_iter(corners.iter().map(|corner| corner - centre));
    Some(ColliderBuilder::convex_hull(&corners)?.translation(centre).build().into())
}
