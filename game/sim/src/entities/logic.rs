//! What a prop does, and how that is saved.

use ai::{Damage, EntityId};
use glam::Vec3;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

use super::{Class, Prop, Swing};
use crate::{Actor, World};

/// An input, as it arrives.
pub(crate) struct Call<'a> {
    /// As its class declares it.
    pub input: &'static str,
    /// As many as it declares.
    pub arguments: &'a [String],
    /// The actor that set it off.
    pub activator: Option<EntityId>,
}

/// What a prop is to a player who is finding a way through the level. Offsets are those of its brushes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Affordance {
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

/// What a prop does. Its fields are part of the world's state.
pub(crate) trait Logic: Fields + Send + Sync {
    fn tick(&mut self, _prop: &mut Prop, _world: &mut World) {}

    /// One of its class's inputs has come, other than `Enable`, `Disable`, `Kill` and `Remove`.
    fn input(&mut self, _prop: &mut Prop, _world: &mut World, _call: &Call) {}

    /// A bullet or a blast has hit it; or, if it is not solid, a player's bullet has passed through it.
    fn struck(&mut self, _prop: &mut Prop, _world: &mut World, _damage: Damage) {}

    /// A leaf of some doorway is being opened, closed, locked or unlocked.
    fn swing(&mut self, _prop: &Prop, _world: &mut World, _doorway: usize, _swing: Swing) {}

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

/// `Serialize` in a form that a trait object can have.
pub(crate) trait Fields {
    fn to_ron(&self) -> Result<String, ron::Error>;
}

impl<T: Serialize> Fields for T {
    fn to_ron(&self) -> Result<String, ron::Error> {
        ron::to_string(self)
    }
}

pub(crate) type Restore = fn(&str) -> Result<Box<dyn Logic>, ron::Error>;

/// The `restore` of a class whose logic is an `L`.
pub(crate) const fn restore<L: Logic + DeserializeOwned + 'static>() -> Option<Restore> {
    Some(|fields| Ok(Box::new(ron::from_str::<L>(fields)?)))
}

/// A prop with its logic.
#[derive(Deserialize)]
#[serde(try_from = "Saved")]
pub(crate) struct Running {
    pub class: &'static Class,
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
        Saved { class: self.class.name.to_owned(), prop: self.prop.clone(), fields }
            .serialize(writer)
    }
}

impl TryFrom<Saved> for Running {
    type Error = String;

    fn try_from(Saved { class: name, prop, fields }: Saved) -> Result<Self, String> {
        let class = super::class(&name).or((name == super::WEAPON.name).then_some(&super::WEAPON));
        let found = class.and_then(|class| Some((class, class.restore?)));
        let (class, restore) = found.ok_or_else(|| format!("this game cannot restore a {name}"))?;
        Ok(Self { class, prop, logic: restore(&fields).map_err(|it| format!("{name}: {it}"))? })
    }
}
