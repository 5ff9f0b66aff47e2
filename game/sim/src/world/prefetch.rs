//! Asks for actors a little before a pass comes to them. A thousand do not fit in the processor's cache.

use ai::EntityId;
use branches::prefetch_read_data;
use engine_core::nav::NavMesh;
use glam::Vec3;

use super::State;
use crate::{Actor, ActorCommand, World};

/// How many turns ahead an actor is asked for, and then what it points to.
pub const AHEAD: [usize; 2] = [8, 4];
/// The bytes in a line of the cache.
const LINE: usize = 64;

impl State {
    /// `coming` are the turns of a pass, from this one on. It changes no result.
    pub(super) fn prefetch<T>(&self, coming: &[(EntityId, T)]) {
        prefetch(AHEAD.map(|it| self.actors.get(&coming.get(it)?.0)));
    }
}

impl World {
    /// The same for the ground under those who are about to walk.
    pub(super) fn prefetch_ground(
        &self,
        coming: &[(EntityId, ActorCommand)],
        mesh: Option<&NavMesh>,
    ) {
        let feet = |ahead: usize| {
            let (id, _) = coming.get(ahead).filter(|it| it.1.movement != Vec3::ZERO)?;
            Some(self.state.actors.get(id)?.feet)
        };
        mesh.iter().for_each(|it| it.prefetch([5, 3, 1].map(feet)));
    }
}

pub fn prefetch([far, near]: [Option<&Actor>; 2]) {
    if let Some(actor) = far {
        for offset in (0..size_of::<Actor>() + LINE).step_by(LINE) {
            prefetch_read_data::<_, 0>(std::ptr::from_ref(actor).wrapping_byte_add(offset));
        }
    }
    near.iter().for_each(|it| prefetch_start(&it.inventory.weapons));
}

pub fn prefetch_start<T>(items: &[T]) {
    prefetch_read_data::<_, 0>(items.as_ptr());
}
