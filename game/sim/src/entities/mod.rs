//! The classes of entity that a map can hold. To add one, declare a [`Class`] in a file here and
//! put it in [`CLASSES`].

mod button;
mod door;
mod items;
mod keys;
mod lift;
mod lights;
mod logic;
mod slider;
mod start;
mod triggers;

use ai::EntityId;
use engine_core::{Bounds, Problem};
use glam::Vec3;
use serde::{Deserialize, Serialize};

pub(crate) use keys::{ANGLE, Key, Keys, ORIGIN, TARGET, TARGETNAME};

pub(crate) use logic::{Logic, Restore, Running, restore};

use crate::World;
use crate::world::Wire;

/// All but the NPCs', which come from their archetypes.
pub(crate) const CLASSES: &[Class] = &[
    start::WORLDSPAWN,
    start::PLAYER_START,
    start::WALL,
    lights::LAMP,
    lights::SUN,
    door::DOOR,
    lift::LIFT,
    button::BUTTON,
    triggers::ONCE,
    triggers::MULTIPLE,
    items::HEALTH,
    items::AMMO,
];

/// The one declaration of an entity class.
#[derive(Debug)]
pub(crate) struct Class {
    pub name: &'static str,
    pub help: &'static str,
    pub form: Form,
    pub keys: &'static [Key],
    pub spawn: fn(&mut World, &Keys) -> Result<(), Problem>,
    /// For a class that adds a prop: how to read its logic back from a save.
    pub restore: Option<Restore>,
}

/// What becomes of a class's brushes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    /// It has none.
    Point,
    /// They join the world.
    Still,
    /// They are solid, and move as far as the offset that this gives.
    Mover(fn(&Keys) -> Result<Vec3, Problem>),
    /// They only mark out a space.
    Volume,
}

pub(crate) fn class(name: &str) -> Option<&'static Class> {
    CLASSES.iter().find(|class| class.name == name)
}

/// A running entity that is not an actor: a door, a trigger, a pickup.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Prop {
    /// Never used again in its world.
    pub id: EntityId,
    /// Its `targetname`, in lower case.
    pub name: Option<String>,
    /// Where the map has it.
    pub bounds: Bounds,
    /// Its index in [`Level::models`](crate::Level::models), if it is made of brushes that move.
    pub brushes: Option<usize>,
    /// Its glTF file under `assets/`, if it has one.
    pub model: Option<String>,
    pub(crate) target: Option<String>,
    /// The inputs that it sends when it triggers its target.
    pub(crate) wires: Vec<Wire>,
    pub(crate) is_spent: bool,
}

impl Prop {
    /// The middle of the floor of its box.
    pub fn base(&self) -> Vec3 {
        self.bounds.centre().with_y(self.bounds.min.y)
    }
}
