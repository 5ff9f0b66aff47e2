//! A model as convex solids, so that it collides and is walked on as brushes are.

use std::collections::BTreeMap;

use glam::{DVec3, IVec3, Mat4};

use super::Model;
use crate::map::{Convex, Plane};
use crate::units::to_map;

/// A hollow piece with more triangles than its limit becomes one convex hull instead. The limit
/// depends on whether the piece is [`SMALL`].
const MAX_SMALL_TRIANGLES: usize = 1000;
const MAX_LARGE_TRIANGLES: usize = 30_000;
/// Nobody gets into a piece that is no longer than this, in map units.
const SMALL: f64 = 64.0;
/// A convex piece with more triangles than this becomes a simpler hull, too.
const MAX_FACES: usize = 64;
/// How thick each triangle of a hollow piece is made, and how far a convex one may bulge, in map units.
const SHELL: f64 = 1.0;
const BULGE: f64 = 0.1;

type Triangle = [DVec3; 3];

impl Model {
    /// Solids that fit it at rest, once it is moved by `placement`. They are made as they are asked for.
    /// With `is_rough`, any intricate piece that is too small to get into is one solid.
    pub fn solids(&self, placement: Mat4, is_rough: bool) -> impl Iterator<Item = Convex> + use<> {
        let in_units =
            |triangle: &[glam::Vec3; 3]| triangle.map(|corner| to_map(corner).as_dvec3());
        let triangles: Vec<Triangle> = self.triangles(placement).iter().map(in_units).collect();
        pieces(&triangles).into_iter().flat_map(move |piece| solids(&piece, is_rough))
    }
}

/// The sets of triangles that share corners.
fn pieces(triangles: &[Triangle]) -> Vec<Vec<Triangle>> {
    let key = |corner: DVec3| (corner * 64.0).round().as_i64vec3().to_array();
    let mut users: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, triangle) in triangles.iter().enumerate() {
        for corner in triangle.iter() {
            users.entry(key(*corner)).or_default().push(index);
        }
    }
    let mut left: Vec<Option<Triangle>> = triangles.iter().copied().map(Some).collect();
    let gather = |first: usize| {
        let (mut piece, mut open) = (Vec::new(), vec![first]);
        while let Some(index) = open.pop() {
            let Some(triangle) = left[index].take() else { continue };
            open.extend(triangle.iter().filter_map(|corner| users.remove(&key(*corner))).flatten());
            piece.push(triangle);
        }
        piece
    };
    (0..triangles.len()).map(gather).filter(|piece| !piece.is_empty()).collect()
}

fn solids(piece: &[Triangle], is_rough: bool) -> Vec<Convex> {
    let corners = || piece.iter().flatten();
    let planes = || piece.iter().filter_map(|&[a, b, c]| Plane::through([a, c, b]));
    let sampled = || planes().step_by(1 + piece.len() / MAX_SMALL_TRIANGLES);
    let is_convex =
        || sampled().all(|plane| corners().all(|corner| plane.height_of(*corner) < BULGE));
    let size = corners().fold(DVec3::MIN, |all, corner| all.max(*corner))
        - corners().fold(DVec3::MAX, |all, corner| all.min(*corner));
    let is_large = size.max_element() > SMALL;
    let max_triangles = if is_large {
        MAX_LARGE_TRIANGLES
    } else if is_rough {
        0
    } else {
        MAX_SMALL_TRIANGLES
    };
    if piece.len() <= MAX_FACES
        && is_convex()
        && let Some(solid) = Convex::from_planes(planes())
    {
        return vec![solid];
    }
    if piece.len() <= MAX_FACES || piece.len() <= max_triangles && !is_convex() {
        return piece.iter().filter_map(|triangle| thickened(*triangle)).collect();
    }
    let directions = (0..27).map(|index| IVec3::new(index % 3, index / 3 % 3, index / 9) - 1);
    let touching = |normal: DVec3| {
        let distance = corners().map(|corner| corner.dot(normal)).fold(f64::MIN, f64::max);
        Plane { normal, distance: distance + BULGE }
    };
    let wrapping =
        directions.filter_map(|direction| direction.as_dvec3().try_normalize()).map(touching);
    Convex::from_planes(wrapping).into_iter().collect()
}

fn thickened([a, b, c]: Triangle) -> Option<Convex> {
    let front = Plane::through([a, c, b])?;
    let back = Plane { distance: SHELL - front.distance, ..front.flipped() };
    let rim =
        [(a, b), (b, c), (c, a)].map(|(from, to)| Plane::through([from, from + front.normal, to]));
    Convex::from_planes(rim.into_iter().flatten().chain([front, back]))
}
