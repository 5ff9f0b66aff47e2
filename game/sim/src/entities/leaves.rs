//! Doors that touch are the leaves of one doorway, as in Quake.

use std::collections::BTreeSet;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::door;
use crate::level::{Level, Placed};

/// Leaves this many metres apart still touch.
const SEAM: f32 = 0.01;

/// What one leaf has the others do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Swing {
    Open,
    Close,
    Lock,
    Unlock,
}

/// Those with a leaf that takes more to open than coming near.
pub fn guarded_doorways(level: &Level) -> BTreeSet<usize> {
    let leaves = level.placed.iter().filter(|it| it.doorway.is_some());
    leaves.filter(|it| door::is_guarded(&it.keys(), level)).filter_map(|it| it.doorway).collect()
}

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
