//! What a prop does, and how that is saved.

use ai::{Damage, EntityId};
use glam::Vec3;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

use super::{Gameplay, Usable, World};
use crate::actor::Actor;
use crate::components::{ToRon, Unparsed};
use crate::entity::{Prop, TRIGGER};

/// An input, as it arrives.
pub struct Call<'a> {
    /// The input's name, as its class declares it.
    pub input: &'static str,
    /// The input's arguments, as many as it declares.
    pub arguments: &'a [String],
    /// The actor that set it off.
    pub activator: Option<EntityId>,
}

/// What a prop is to a player who is finding a way through the level. Offsets are those of its brushes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Affordance {
    /// The prop reacts to a player within these metres of it.
    Touch(Vec3),
    /// The prop reacts to being shot.
    Shoot,
    /// The prop moves to `offset` for a player within `reach` metres.
    Opens { offset: Vec3, reach: Vec3 },
    /// The prop waits at the offset `from`, and carries a player who steps on to `to`.
    Lifts { from: Vec3, to: Vec3 },
    /// The prop moves through these offsets. The last repeats an earlier one, and it loops from
    /// there.
    Circles(Vec<Vec3>),
    /// The prop teleports a player who enters to this place.
    Sends(Vec3),
    /// The prop gives a player who enters this velocity.
    Throws(Vec3),
    /// The prop hurts a player who enters.
    Hurts,
    /// The prop ends the level when a player enters.
    Ends,
}

/// An instruction to a group of props that move together. See [`World::swing`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "they are the inputs of the same names")]
pub enum Swing {
    Open,
    Close,
    Lock,
    Unlock,
}

/// What a prop does. Its fields are part of the world's state.
pub trait Logic: ToRon + Send + Sync {
    /// Called once in each tick, unless the prop is disabled.
    fn tick(&mut self, _prop: &mut Prop, _world: &mut World) {}

    /// Called for each input of the prop's class, other than `Enable`, `Disable`, `Kill` and
    /// `Remove`.
    fn input(&mut self, _prop: &mut Prop, _world: &mut World, _call: &Call) {}

    /// Called when a bullet or a blast hits the prop; or, if it is not solid, when a player's
    /// bullet passes through it.
    fn struck(&mut self, _prop: &mut Prop, _world: &mut World, _damage: Damage) {}

    /// Called when any prop has called [`World::swing`], for any group.
    fn swing(&mut self, _prop: &Prop, _world: &mut World, _group: usize, _swing: Swing) {}

    /// Lets a player use the prop with `+use`. This is asked whenever they look at it from near by.
    fn usable(&self, _prop: &Prop, _world: &World) -> Option<Usable> {
        None
    }

    /// The tag of the message that it publishes as it fires.
    fn publishes(&self) -> Option<&str> {
        None
    }

    /// What a player could do with it now. The autopilot goes by this where there are no objectives.
    fn affordance(&self, _prop: &Prop, _world: &World, _player: &Actor) -> Option<Affordance> {
        None
    }
}

/// The logic of a prop that has only a look, outputs or the inputs that all props have.
impl Logic for () {}

impl Logic for Unparsed {}

/// Reads a prop's logic back from a save.
pub type Restore = fn(&str) -> Result<Box<dyn Logic>, ron::Error>;

/// The `restore` of a class whose logic is an `L`.
pub const fn restore<L: Logic + DeserializeOwned + 'static>() -> Option<Restore> {
    Some(|fields| Ok(Box::new(ron::from_str::<L>(fields)?)))
}

/// A prop with its logic.
#[derive(Deserialize)]
#[serde(from = "SavedProp")]
pub(crate) struct PropEntity {
    /// The class's name as it was registered, which for a weapon is `weapon_*`.
    pub class: String,
    pub prop: Prop,
    pub logic: Box<dyn Logic>,
}

#[derive(Serialize, Deserialize)]
struct SavedProp {
    class: String,
    prop: Prop,
    fields: String,
}

impl Serialize for PropEntity {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let fields = self.logic.to_ron().map_err(serde::ser::Error::custom)?;
        SavedProp { class: self.class.clone(), prop: self.prop.clone(), fields }.serialize(writer)
    }
}

impl From<SavedProp> for PropEntity {
    fn from(SavedProp { class, prop, fields }: SavedProp) -> Self {
        Self { class, prop, logic: Box::new(Unparsed(fields)) }
    }
}

impl PropEntity {
    /// Parses the logic that a save held.
    pub fn restore(&mut self, gameplay: &Gameplay) -> Result<(), String> {
        let name = &self.class;
        let restore = gameplay.class(name).and_then(|class| class.restore);
        let restore = restore.ok_or_else(|| format!("this game cannot restore a {name}"))?;
        let logic = self.logic.to_ron().and_then(|fields| restore(&fields));
        self.logic = logic.map_err(|error| format!("{name}: {error}"))?;
        Ok(())
    }
}

impl Call<'_> {
    /// The input `Trigger`.
    pub fn trigger(activator: Option<EntityId>) -> Self {
        Self { input: TRIGGER.usage, arguments: &[], activator }
    }
}
