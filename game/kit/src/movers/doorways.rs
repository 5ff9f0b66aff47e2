//! What a door's surroundings make of it: a leaf of a wider doorway, or a floor.

use engine_core::physics::{Probe, STEP_HEIGHT};
use game_sim::entity::Layout;
use game_sim::prelude::*;

use super::door_classes::{self as door, DOOR};

/// Leaves this many metres apart still touch.
const SEAM: f32 = 0.01;
/// The least width of a door that serves as a floor, in metres.
const MIN_DECK_WIDTH: f32 = 1.5;

/// Gives each door that touches another the number of its doorway, so that they move together, as in Quake.
pub fn join_leaves(layout: &mut Layout) {
    let is_leaf = |index: &usize| door::is_leaf(&layout.placed[*index].keys());
    let mut doors = Vec::from_iter((0..layout.placed.len()).filter(is_leaf));
    let mut doorway = 0;
    while let Some(first) = doors.pop() {
        let mut leaves = vec![first];
        let mut tried = 0;
        while let Some(&leaf) = leaves.get(tried) {
            let space = layout.placed[leaf].bounds.grown(Vec3::splat(SEAM));
            leaves
                .extend(doors.extract_if(.., |other| layout.placed[*other].bounds.touches(space)));
            tried += 1;
        }
        if leaves.len() == 1 {
            continue;
        }
        let is_guarded = leaves.iter().any(|leaf| {
            let keys = layout.placed[*leaf].keys();
            door::needs_key_or_shot(&keys) || layout.is_targeted(&keys)
        });
        for leaf in leaves {
            layout.placed[leaf].set(door::DOORWAY.name, doorway.to_string());
            layout.placed[leaf].set(door::GUARDED_DOORWAY.name, u8::from(is_guarded).to_string());
        }
        doorway += 1;
    }
}

/// Marks each door that serves as a floor: a bridge, a trapdoor or a sinking tile, and not a block in the way.
pub fn find_decks(layout: &mut Layout) {
    for door in layout.placed.iter_mut().filter(|placed| placed.name == DOOR.name) {
        let size = door.bounds.size();
        let middle = door.bounds.centre();
        let top = middle.with_y(door.bounds.max.y - STEP_HEIGHT);
        let bottom = middle.with_y(door.bounds.min.y - STEP_HEIGHT);
        let covers_floor = || {
            layout.models[0].solids.stops(top, bottom, Probe::Movement)
                && !layout.hazards.iter().any(|pool| pool.is_crossed(top, bottom))
        };
        door.is_deck = size.x.min(size.z) >= size.y.max(MIN_DECK_WIDTH) && !covers_floor();
    }
}
