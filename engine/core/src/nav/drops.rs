//! Finds the ledges that a body can step off.

use std::collections::BTreeSet;

use glam::Vec3;

use super::{NavMesh, Navigator};
use crate::Bounds;

use crate::physics::{BodySize, Probe, STEP_HEIGHT, Scene};

/// The longest fall, in metres: 128 map units and a little.
const MAX_FALL: f32 = 4.1;
/// Metres between drops along one ledge.
const SPACING: f32 = 2.0;
/// How far out a body steps, in radii: to the edge, then clear of it however the ledge is turned.
const STRIDE: f32 = 3.0;
/// A point this near to the mesh, in metres, is on it.
pub const ON_MESH: f32 = 0.05;

/// The top and the bottom of each drop. `mesh` has none yet.
pub fn find(
    mesh: &NavMesh,
    navigator: &Navigator,
    scene: &Scene,
    body: BodySize,
) -> Vec<[Vec3; 2]> {
    let try_drop = |(ledge, outward): (Vec3, Vec3)| {
        let top = navigator.nearest(ledge)?;
        let beyond = top + outward * body.radius * STRIDE;
        // Just above whatever low lip it could step over.
        let lifted = |feet: Vec3| feet + Vec3::Y * STEP_HEIGHT / 2.0;
        let slim = BodySize { height: body.height - STEP_HEIGHT / 2.0, ..body };
        let way = [0.33, 0.67, 1.0].map(|share| slim.at(lifted(top.lerp(beyond, share))));
        if way.iter().any(|space| scene.overlaps(*space, Probe::Movement)) {
            return None;
        }

        let floor = scene.floor_below(slim, lifted(beyond), MAX_FALL + STEP_HEIGHT / 2.0)?;
        let bottom = navigator.nearest(floor)?;
        let shaft = Bounds::around([lifted(bottom), top, beyond]);
        let is_good = top.y - bottom.y > STEP_HEIGHT
            && (bottom - floor).with_y(0.0).length() < ON_MESH
            && (bottom.y - floor.y).abs() < STEP_HEIGHT / 2.0
            && !scene.overlaps(body.at(floor), Probe::Liquid)
            && !mesh.baked.gates.iter().any(|gate| gate.touches(shaft));
        is_good.then_some([top, bottom])
    };
    ledge_points(mesh.polygons(), SPACING).filter_map(try_drop).collect()
}

/// Points along the edges that have no polygon on their other side, each with the way out.
pub fn ledge_points(polygons: &[Vec<Vec3>], spacing: f32) -> impl Iterator<Item = (Vec3, Vec3)> {
    let key = |ends: [Vec3; 2]| ends.map(|end| end.to_array().map(f32::to_bits));
    let edges = || {
        let sides = |corners: &[Vec3]| -> Vec<_> {
            (0..corners.len())
                .map(|side| [corners[side], corners[(side + 1) % corners.len()]])
                .collect()
        };
        polygons.iter().flat_map(move |polygon| sides(polygon))
    };
    let all: BTreeSet<_> = edges().map(key).collect();
    let open = edges().filter(move |&[from, to]| !all.contains(&key([to, from])));
    open.flat_map(move |[from, to]| {
        // Recast winds every polygon the same way.
        let outward = (to - from).cross(Vec3::Y).normalize_or_zero();
        let count = (from.distance(to) / spacing).ceil();
        (0..count as u32).map(move |index| (from.lerp(to, (index as f32 + 0.5) / count), outward))
    })
}
