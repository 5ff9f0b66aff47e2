//! Fog that its name does not give away. A Quake 3 map comes without the files that say what its shaders are.

use engine_core::map::{Brush, Convex, Entity};
use engine_core::material::Materials;
use glam::Vec3;

use crate::content::{Content, Resolved};
use crate::entity::Keys;

/// In metres. A narrower brush with somebody in it is a wall, and they are misplaced.
const NARROWEST: f32 = 4.0;
/// Metres above an origin that are clear of the floor, even if the origin is not.
const CHEST: f32 = 0.75;

/// The origins of the actors that a map starts with.
pub struct Occupants(Vec<Vec3>);

impl Occupants {
    pub fn among<'a>(entities: impl Iterator<Item = &'a Entity>, content: &Content) -> Self {
        let origin = |entity: &Entity| {
            let Resolved::Class(class, name) = content.resolve(&entity.class()) else {
                return None;
            };
            (name == "info_player_start" || content.archetype(&name).is_some()).then_some(())?;
            Keys::of_point(class, &name, entity).position().ok()
        };
        Self(entities.filter_map(origin).collect())
    }

    /// Nobody puts a start in the middle of a rock, so an unknown shader that has one in it is not solid.
    pub fn show_to_be_fog(&self, brush: &Brush, shape: &Convex, materials: &Materials) -> bool {
        let size = shape.bounds().size();
        size.x.min(size.z) >= NARROWEST
            && materials.is_one_unknown_shader(brush)
            && self.0.iter().any(|it| shape.holds(*it) && shape.holds(it + Vec3::Y * CHEST))
    }
}
