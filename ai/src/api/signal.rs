//! Messages to an NPC, and the values that they carry.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::body::EntityId;

/// A message for [`NpcController::on_signal`](crate::NpcController::on_signal). One named `bark_X`
/// also barks the category X.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Signal {
    /// Any word that the sender and the controller agree on. It arrives in lower case.
    pub name: String,
    /// What came with it.
    pub data: Value,
    /// The actor that sent it, if one did.
    pub source: Option<EntityId>,
}

/// A signal's data, or an entry of the blackboard. Each variant converts from what it holds,
/// and `Nothing` from `()` or `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Value {
    /// No value.
    #[default]
    Nothing,
    /// Yes or no.
    Flag(bool),
    /// In whatever unit its name implies.
    Number(f32),
    /// A place, in metres.
    Point(Vec3),
    /// An actor.
    Entity(EntityId),
    /// Words.
    Text(String),
}

macro_rules! value_from {
    ($($variant:ident($source:ty)),+) => {
        $(impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        })+
    };
}

value_from!(Flag(bool), Number(f32), Point(Vec3), Entity(EntityId), Text(String), Text(&str));

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::Nothing
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, T::into)
    }
}
