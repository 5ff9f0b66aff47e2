//! A model as convex solids, so that it collides and is walked on as brushes are.

use std::collections::BTreeMap;

use glam::{DVec3, IVec3, Mat4};

use super::Model;
use crate::map::{Convex, Plane};
use crate::units::to_map;

/// A hollow piece with more triangles than this is wrapped whole instead: if nobody could get into it, and if they could.
const MOST_TRIANGLES: [usize; 2] = [1000, 30_000];
/// Nobody gets into a piece that is no longer than this, in map units.
const SMALL: f64 = 64.0;
/// A convex piece with more triangles than this is wrapped, too.
const MOST_FACES: usize = 64;
/// How thick each triangle of a hollow piece is made, and how far a convex one may bulge, in map units.
const SHELL: f64 = 1.0;
const BULGE: f64 = 0.1;

type Triangle = [DVec3; 3];

impl Model {
    /// Solids that fit it at rest, once it is moved by `placement`. They are made as they are asked for.
    /// With `is_rough`, any intricate piece that is too small to get into is one solid.
    pub fn solids(&self, placement: Mat4, is_rough: bool) -> impl Iterator<Item = Convex> + use<> {
        let in_units = |it: &[glam::Vec3; 3]| it.map(|corner| to_map(corner).as_dvec3());
        let triangles: Vec<Triangle> = self.triangles(placement).iter().map(in_units).collect();
        pieces(&triangles).into_iter().flat_map(move |piece| solids(&piece, is_rough))
    }
}

/// The sets of triangles that share corners.
fn pieces(triangles: &[Triangle]) -> Vec<Vec<Triangle>> {
    let key = |corner: DVec3| (corner * 64.0).round().as_i64vec3().to_array();
    let mut users: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, triangle) in triangles.iter().enumerate() {
        triangle.iter().for_each(|corner| users.entry(key(*corner)).or_default().push(index));
    }
    let mut left: Vec<Option<Triangle>> = triangles.iter().copied().map(Some).collect();
    let gather = |first: usize| {
        let (mut piece, mut open) = (Vec::new(), vec![first]);
        while let Some(index) = open.pop() {
            let Some(triangle) = left[index].take() else { continue };
            open.extend(triangle.iter().filter_map(|it| users.remove(&key(*it))).flatten());
            piece.push(triangle);
        }
        piece
    };
    (0..triangles.len()).map(gather).filter(|it| !it.is_empty()).collect()
}

fn solids(piece: &[Triangle], is_rough: bool) -> Vec<Convex> {
    let corners = || piece.iter().flatten();
    let planes = || piece.iter().filter_map(|&[a, b, c]| Plane::through([a, c, b]));
    let sampled = || planes().step_by(1 + piece.len() / MOST_TRIANGLES[0]);
    let is_convex = || sampled().all(|plane| corners().all(|it| plane.height_of(*it) < BULGE));
    let size = corners().fold(DVec3::MIN, |all, it| all.max(*it))
        - corners().fold(DVec3::MAX, |all, it| all.min(*it));
    let is_large = size.max_element() > SMALL;
    let most = if is_rough && !is_large { 0 } else { MOST_TRIANGLES[usize::from(is_large)] };
    if piece.len() <= MOST_FACES
        && let Some(solid) = is_convex().then(|| Convex::from_planes(planes())).flatten()
    {
        return vec![solid];
    }
    if piece.len() <= MOST_FACES || piece.len() <= most && !is_convex() {
        return piece.iter().filter_map(|it| thickened(*it)).collect();
    }
    let directions = (0..27).map(|it| IVec3::new(it % 3, it / 3 % 3, it / 9) - 1);
    let touching = |normal: DVec3| {
        let distance = corners().map(|it| it.dot(normal)).fold(f64::MIN, f64::max);
        Plane { normal, distance: distance + BULGE }
    };
    let wrapping = directions.filter_map(|it| it.as_dvec3().try_normalize()).map(touching);
    Convex::from_planes(wrapping).into_iter().collect()
}

fn thickened([a, b, c]: Triangle) -> Option<Convex> {
    let front = Plane::through([a, c, b])?;
    let back = Plane { distance: SHELL - front.distance, ..front.flipped() };
    let rim =
        [(a, b), (b, c), (c, a)].map(|(from, to)| Plane::through([from, from + front.normal, to]));
    Convex::from_planes(rim.into_iter().flatten().chain([front, back]))
}
