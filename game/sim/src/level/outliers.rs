//! Brushes far from where a level is played, such as a room for the sky. They would coarsen its navigation mesh.

use engine_core::Bounds;
use glam::Vec3;

use crate::entity::{Form, ORIGIN, Placed};

/// Brushes with this many metres of nothing between them are apart.
const MAX_GAP: f32 = 128.0;

/// A box round the brushes that are not apart from all that is played with. Scenery has lamps and their marks too.
pub fn space_in_play(brushes: &[Bounds], placed: &[Placed]) -> Bounds {
    let counts = |entity: &&Placed| !matches!(entity.class.form, Form::Marker);
    let place = |entity: &Placed| entity.keys().written(ORIGIN).and(entity.keys().position().ok());
    let used = Bounds::around(placed.iter().filter(counts).filter_map(place));
    let all = brushes.iter().fold(Bounds::EMPTY, |all, brush| all.union(*brush));
    if used.is_empty() {
        return all;
    }
    let ends = |sign: f32| {
        Vec3::from([0, 1, 2].map(|axis| {
            let along = |bounds: &Bounds| {
                let [a, b] = [bounds.min[axis] * sign, bounds.max[axis] * sign];
                (a.min(b), a.max(b))
            };
            sign * reach(along(&used).1, brushes.iter().map(along).collect())
        }))
    };
    Bounds { min: ends(-1.0), max: ends(1.0) }
}

/// How far up a line its stretches go on from a point, with no gap of [`MAX_GAP`].
fn reach(from: f32, mut stretches: Vec<(f32, f32)>) -> f32 {
    stretches.sort_by(|a, b| a.0.total_cmp(&b.0));
    stretches
        .into_iter()
        .fold(from, |end, (low, high)| if low < end + MAX_GAP { end.max(high) } else { end })
}
