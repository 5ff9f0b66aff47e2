//! A map's entities before they are spawned, and the passes that may change them.

use engine_core::map::{Convex, Entity, Property};
use engine_core::material::Contents;
use engine_core::physics::Solids;
use engine_core::{Bounds, Problem};
use glam::Vec3;

use super::{Addressed, ClassInfo, Keys, TARGETNAME};

/// Brushes that move together.
pub struct BrushModel {
    /// The brushes, where the map has them.
    pub brushes: Vec<(Convex, Contents)>,
    /// Their collision. The still world's holds the solid props too.
    pub solids: Solids,
}

/// An entity of the map, waiting to be spawned.
#[non_exhaustive]
pub struct Placed {
    /// Its class.
    pub class: ClassInfo,
    /// Its class's own name, after any alias.
    pub name: String,
    /// Its keys, without its brushes.
    pub entity: Entity,
    /// The index of its brushes, if they move.
    pub model: Option<usize>,
    /// Its gate in the navigation meshes.
    pub gate: Option<usize>,
    /// Whether NPCs walk on its brushes, while they are where the map has them.
    pub is_deck: bool,
    /// Its brushes, if they mark out a space.
    pub shapes: Vec<Convex>,
    /// The box round its brushes.
    pub bounds: Bounds,
    /// If its brushes turn, the middle of the one that has the material `origin`.
    pub pivot: Option<Vec3>,
}

impl Placed {
    /// Gives it a key, in place of any that it has.
    pub fn set(&mut self, key: &str, value: String) {
        let entity = &mut self.entity;
        let origin = entity.property(key).map_or(&entity.origin, |old| &old.origin).clone();
        entity.properties.push(Property { key: key.to_owned(), value, origin });
    }

    /// A reader of its keys.
    pub fn keys(&self) -> Keys<'_> {
        let Self { class, name, entity, model, gate, is_deck, shapes, bounds, pivot } = self;
        Keys {
            brushes: *model,
            gate: *gate,
            is_deck: *is_deck,
            shapes,
            bounds: *bounds,
            pivot: *pivot,
            ..Keys::of_point(class, name, entity)
        }
    }
}

/// A map that is about to become a [`Level`](crate::Level), as a [pass](crate::Registry::map_pass) sees it.
#[non_exhaustive]
pub struct Layout<'a> {
    /// Its entities, in the map's order.
    pub placed: &'a mut [Placed],
    /// The still world first, then the brushes of each entity that moves.
    pub models: &'a [BrushModel],
    /// Spaces that NPCs keep out of. At first they are the harmful liquids.
    pub hazards: Vec<Bounds>,
    /// The teleporters that NPCs may plan to take: the space of each, and where it leads.
    pub teleporters: Vec<(Bounds, Vec3)>,
    /// What the map asks for that will not be done.
    pub warnings: Vec<Problem>,
    pub(crate) targeted: &'a Addressed<()>,
}

impl Layout<'_> {
    /// Whether something triggers, opens or unlocks an entity. See
    /// [`Level::is_targeted`](crate::Level::is_targeted).
    pub fn is_targeted(&self, keys: &Keys) -> bool {
        self.targeted.reaches(keys)
    }
}

impl Addressed<()> {
    pub(crate) fn reaches(&self, keys: &Keys) -> bool {
        keys.word(TARGETNAME).is_some_and(|name| self.to(name).next().is_some())
    }
}
