//! What a prop does, and how that is saved.

use ai::{Damage, EntityId};
use glam::Vec3;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

use super::{Gameplay, World};
use crate::actor::Actor;
use crate::components::{ToRon, Unparsed};
use crate::entity::{Prop, TRIGGER};

/// An input, as it arrives.
pub struct Call<'a> {
    /// As its class declares it.
    pub input: &'static str,
    /// As many as it declares.
    pub arguments: &'a [String],
    /// The actor that set it off.
    pub activator: Option<EntityId>,
}

/// What a prop is to a player who is finding a way through the level. Offsets are those of its brushes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Affordance {
    /// It does something for one who comes within these metres of it.
    Touch(Vec3),
    /// It does something when it is shot.
    Shoot,
    /// It moves to this offset for one who comes within these metres.
    Opens { offset: Vec3, reach: Vec3 },
    /// It waits at one offset, and takes one who steps on to another.
    Lifts { from: Vec3, to: Vec3 },
    /// It goes by these offsets, and then round and round from the last, which is an earlier one again.
    Circles(Vec<Vec3>),
    /// It puts one who enters at this place.
    Sends(Vec3),
    /// It gives one who enters this velocity.
    Throws(Vec3),
    /// It wounds one who enters.
    Hurts,
    /// It ends the level for one who enters.
    Ends,
}

/// What one of the props that move together has the others do. See [`World::swing`].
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
    /// A tick has begun, and it is not disabled.
    fn tick(&mut self, _prop: &mut Prop, _world: &mut World) {}

    /// One of its class's inputs has come, other than `Enable`, `Disable`, `Kill` and `Remove`.
    fn input(&mut self, _prop: &mut Prop, _world: &mut World, _call: &Call) {}

    /// A bullet or a blast has hit it; or, if it is not solid, a player's bullet has passed through it.
    fn struck(&mut self, _prop: &mut Prop, _world: &mut World, _damage: Damage) {}

    /// A member of some group has called [`World::swing`].
    fn swing(&mut self, _prop: &Prop, _world: &mut World, _group: usize, _swing: Swing) {}

    /// The tag of the message that it publishes as it fires.
    fn publishes(&self) -> Option<&str> {
        None
    }

    /// What a player could do with it now. The autopilot goes by this where there are no objectives.
    fn affordance(&self, _prop: &Prop, _world: &World, _player: &Actor) -> Option<Affordance> {
        None
    }
}

/// For a prop that only has a look, outputs or the inputs that all have.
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
#[serde(from = "Saved")]
pub(crate) struct Running {
    /// As it was registered, which for a weapon is `weapon_*`.
    pub class: String,
    pub prop: Prop,
    pub logic: Box<dyn Logic>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    class: String,
    prop: Prop,
    fields: String,
}

impl Serialize for Running {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let fields = self.logic.to_ron().map_err(serde::ser::Error::custom)?;
        Saved { class: self.class.clone(), prop: self.prop.clone(), fields }.serialize(writer)
    }
}

impl From<Saved> for Running {
    fn from(Saved { class, prop, fields }: Saved) -> Self {
        Self { class, prop, logic: Box::new(Unparsed(fields)) }
    }
}

impl Running {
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
