//! Telling fog from walls. A Quake 3 map comes without the files that say what its shaders are.

use engine_core::map::{Brush, Convex, Entity};
use engine_core::material::Materials;
use glam::Vec3;

use crate::content::{Content, Resolved};
use crate::entity::Keys;

/// A brush narrower than this, in metres, is a wall, and any actor in it is misplaced.
const MIN_FOG_WIDTH: f32 = 4.0;
/// Metres above an origin that are clear of the floor, even if the origin is not.
const CHEST: f32 = 0.75;

/// The origins of the actors that a map starts with.
pub struct SpawnPoints(Vec<Vec3>);

impl SpawnPoints {
    pub fn among<'a>(entities: impl Iterator<Item = &'a Entity>, content: &Content) -> Self {
        let origin = |entity: &Entity| {
            let Resolved::Class(class, name) = content.resolve(&entity.class()) else {
                return None;
            };
            if name != "info_player_start" && content.archetype(&name).is_none() {
                return None;
            }
            Keys::of_point(class, &name, entity).position().ok()
        };
        Self(entities.filter_map(origin).collect())
    }

    /// Whether a brush is fog. Nobody puts a start in a rock, so an unknown shader with one in it
    /// is not solid.
    pub fn is_fog(&self, brush: &Brush, shape: &Convex, materials: &Materials) -> bool {
        let size = shape.bounds().size();
        size.x.min(size.z) >= MIN_FOG_WIDTH
            && materials.is_one_unknown_shader(brush)
            && self
                .0
                .iter()
                .any(|point| shape.holds(*point) && shape.holds(point + Vec3::Y * CHEST))
    }
}
