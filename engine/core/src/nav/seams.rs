//! Where two tiles meet, each has its own corners. This makes them agree, so that neighbours share whole edges.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};

use super::tiles::TILE_SIDE;
use crate::physics::STEP_HEIGHT;

/// A line between tiles: the axis that it is across, and its number.
type Seam = (usize, i32);

/// The seams that a point is on. Corners lie on whole cells, so this is exact.
pub fn seams_at(point: Vec3, grid_corner: Vec3) -> impl Iterator<Item = Seam> {
    let tiles = (point - grid_corner).xz() / TILE_SIDE;
    (0..2)
        .filter(move |axis| tiles[*axis].fract() == 0.0)
        .map(move |axis| (axis, tiles[axis] as i32))
}

/// Gives each edge on a seam the corners that the other side has along it.
pub fn stitch(mut polygons: Vec<Vec<Vec3>>, grid_corner: Vec3) -> Vec<Vec<Vec3>> {
    let seams = |point: Vec3| seams_at(point, grid_corner);
    let mut corners = BTreeMap::<Seam, Vec<Vec3>>::new();
    for corner in polygons.iter_mut().flatten() {
        let Some(seam) = seams(*corner).next() else { continue };
        let is_same =
            |other: &&Vec3| other.xz() == corner.xz() && (other.y - corner.y).abs() <= STEP_HEIGHT;
        match corners.entry(seam).or_default().iter().find(is_same) {
            Some(other) => *corner = *other,
            None => seams(*corner).for_each(|seam| corners.entry(seam).or_default().push(*corner)),
        }
    }

    let between = |from: Vec3, to: Vec3| {
        let shared = seams(from).find(|seam| seams(to).any(|other| other == *seam));
        let share =
            |point: &Vec3| (point - from).xz().element_sum() / (to - from).xz().element_sum();
        let is_on_edge = |point: &Vec3| {
            let share = share(point);
            share > 0.0 && share < 1.0 && (from.lerp(to, share).y - point.y).abs() <= STEP_HEIGHT
        };
        let on_seam = shared.into_iter().flat_map(|seam| &corners[&seam]);
        let mut found = Vec::from_iter(on_seam.copied().filter(is_on_edge));
        found.sort_by(|a, b| share(a).total_cmp(&share(b)));
        found
    };
    let stitched = |polygon: &Vec<Vec3>| {
        let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
        edges.flat_map(|(from, to)| [*from].into_iter().chain(between(*from, *to))).collect()
    };
    polygons.iter().map(stitched).collect()
}
