//! Doors that touch are the leaves of one doorway, as in Quake.

use glam::Vec3;

use super::door;
use crate::level::Placed;

/// Leaves this many metres apart still touch.
const SEAM: f32 = 0.01;

/// Gives each door that touches another the number of its doorway.
pub fn join_leaves(placed: &mut [Placed]) {
    let mut doors = Vec::from_iter(placed.iter_mut().filter(|it| door::is_leaf(&it.keys())));
    let mut doorway = 0;
    while let Some(first) = doors.pop() {
        let (mut leaves, mut tried) = (vec![first], 0);
        while let Some(space) = leaves.get(tried).map(|it| it.bounds.grown(Vec3::splat(SEAM))) {
            leaves.extend(doors.extract_if(.., |it| it.bounds.touches(space)));
            tried += 1;
        }
        if leaves.len() > 1 {
            leaves.iter_mut().for_each(|it| it.doorway = Some(doorway));
            doorway += 1;
        }
    }
}
