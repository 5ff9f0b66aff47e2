//! What a prop does, and how that is saved.

use ai::{Damage, EntityId};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

use super::{Class, Prop};
use crate::World;

/// An input, as it arrives.
pub(crate) struct Call<'a> {
    /// As its class declares it.
    pub input: &'static str,
    /// As many as it declares.
    pub arguments: &'a [String],
    /// The actor that set it off.
    pub activator: Option<EntityId>,
}

/// What a prop does. Its fields are part of the world's state.
pub(crate) trait Logic: Fields + Send + Sync {
    fn tick(&mut self, _prop: &mut Prop, _world: &mut World) {}

    /// One of its class's inputs has come, other than `Enable`, `Disable`, `Kill` and `Remove`.
    fn input(&mut self, _prop: &mut Prop, _world: &mut World, _call: &Call) {}

    /// A bullet or a blast has hit it; or, if it is not solid, a player's bullet has passed through it.
    fn struck(&mut self, _prop: &mut Prop, _world: &mut World, _damage: Damage) {}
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
