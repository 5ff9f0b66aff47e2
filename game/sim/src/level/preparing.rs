//! Working out ahead of time what play would otherwise have to wait for. None of it changes a result.

use std::sync::Arc;
use std::thread::JoinHandle;

use engine_core::Bounds;
use glam::Vec3;

use super::Level;

/// An eye is within this many metres of the ground.
const EYE_REACH: Vec3 = Vec3::new(0.5, 3.0, 0.5);
/// So many cells round the start are ready before play begins.
const FIRST_CELLS: usize = 32;

impl Level {
    /// Finds the cover, and what can be seen from near `start`. The thread that it returns goes on with the rest of the
    /// ground, the nearest first, until that is done or the level is dropped.
    pub(crate) fn prepare(&self, start: Vec3) -> JoinHandle<()> {
        self.meshes.find_cover(&self.models[0].solids);
        let over = |corners: &Vec<Vec3>| Bounds::around(corners.iter().copied()).grown(EYE_REACH / 2.0).moved(Vec3::Y * EYE_REACH / 2.0);
        let mut spaces = self.nav_mesh().map_or(Vec::new(), |mesh| mesh.polygons().iter().map(over).collect());
        let distance = |space: &Bounds| start.clamp(space.min, space.max).distance(start);
        spaces.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let mut cells = self.visibility.cells_in(spaces.into_iter()).into_iter();
        for cell in cells.by_ref().take(FIRST_CELLS) {
            self.visibility.prepare(cell);
        }
        let structure = Arc::downgrade(&self.structure);
        std::thread::spawn(move || {
            while let Some((structure, cell)) = structure.upgrade().zip(cells.next()) {
                structure.visibility.prepare(cell);
            }
        })
    }
}
