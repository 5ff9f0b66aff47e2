//! What a prop does, and how that is saved.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

use super::{Class, Prop};
use crate::World;

/// What a prop does. Its fields are part of the world's state.
pub(crate) trait Logic: Fields + Send + Sync {
    fn tick(&mut self, prop: &mut Prop, world: &mut World);

    /// Something whose `target` is this prop's name has fired.
    fn trigger(&mut self, _prop: &mut Prop, _world: &mut World) {}

    /// A player's bullet has hit it.
    fn shot(&mut self, _prop: &mut Prop, _world: &mut World) {}
}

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
        let found = super::class(&name).and_then(|class| Some((class, class.restore?)));
        let (class, restore) = found.ok_or_else(|| format!("this game cannot restore a {name}"))?;
        Ok(Self { class, prop, logic: restore(&fields).map_err(|it| format!("{name}: {it}"))? })
    }
}
