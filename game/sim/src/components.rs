//! The state that a game adds to actors and to the world.

use std::any::{Any, type_name};
use std::collections::BTreeMap;
use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Plain data that is saved, hashed and rewound with the world. Any type with these traits is one.
///
/// Give it `#[serde(default)]`, so that older saves still open when it gains a field.
pub trait Component:
    Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<T: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static> Component for T {}

/// `Serialize`, in a form that a trait object can have. Derive that to get this.
pub trait ToRon {
    /// The value as RON.
    fn to_ron(&self) -> Result<String, ron::Error>;
}

impl<T: Serialize> ToRon for T {
    fn to_ron(&self) -> Result<String, ron::Error> {
        ron::to_string(self)
    }
}

/// RON from a save. It stays text until the registry says what type it has.
#[derive(Clone)]
pub(crate) struct Unparsed(pub String);

impl ToRon for Unparsed {
    fn to_ron(&self) -> Result<String, ron::Error> {
        Ok(self.0.clone())
    }
}

trait Value: ToRon + Any + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Value>;
}

impl<T: ToRon + Clone + Any + Send + Sync> Value for T {
    fn boxed_clone(&self) -> Box<dyn Value> {
        Box::new(self.clone())
    }
}

/// A registered type of component.
#[derive(Clone, Copy)]
pub(crate) struct ComponentType {
    /// What saves call it.
    pub name: &'static str,
    default: fn() -> Box<dyn Value>,
    parse: fn(&str) -> Result<Box<dyn Value>, ron::Error>,
}

impl ComponentType {
    pub fn of<C: Component>(name: &'static str) -> Self {
        Self {
            name,
            default: || Box::new(C::default()),
            parse: |text| Ok(Box::new(ron::from_str::<C>(text)?)),
        }
    }
}

/// One value of each registered type, by name.
#[derive(Default)]
pub(crate) struct Components(BTreeMap<String, Box<dyn Value>>);

impl Components {
    pub fn new(types: &[ComponentType]) -> Self {
        Self(types.iter().map(|kind| (kind.name.to_owned(), (kind.default)())).collect())
    }

    /// Parses what a save held, and adds what it lacked. What is no longer registered stays as text.
    pub fn restore(&mut self, types: &[ComponentType]) -> Result<(), String> {
        for kind in types {
            let value = match self.0.get(kind.name) {
                Some(saved) => saved.to_ron().and_then(|text| (kind.parse)(&text)),
                None => Ok((kind.default)()),
            };
            let value = value.map_err(|error| format!("the component {}: {error}", kind.name))?;
            self.0.insert(kind.name.to_owned(), value);
        }
        Ok(())
    }

    #[track_caller]
    pub fn get<C: Component>(&self) -> &C {
        match self.0.values().find_map(|value| (&**value as &dyn Any).downcast_ref()) {
            Some(component) => component,
            None => unregistered::<C>(),
        }
    }

    #[track_caller]
    pub fn get_mut<C: Component>(&mut self) -> &mut C {
        match self.0.values_mut().find_map(|value| (&mut **value as &mut dyn Any).downcast_mut()) {
            Some(component) => component,
            None => unregistered::<C>(),
        }
    }
}

#[track_caller]
fn unregistered<C>() -> ! {
    panic!("{} needs an `actor_component` or a `world_component` in `register`", type_name::<C>())
}

impl Clone for Components {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|(name, value)| (name.clone(), value.boxed_clone())).collect())
    }
}

impl fmt::Debug for Components {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let entries = self.0.iter().map(|(name, value)| (name, value.to_ron()));
        formatter.debug_map().entries(entries).finish()
    }
}

impl Serialize for Components {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let texts: Result<BTreeMap<_, _>, ron::Error> =
            self.0.iter().map(|(name, value)| Ok((name, value.to_ron()?))).collect();
        texts.map_err(serde::ser::Error::custom)?.serialize(writer)
    }
}

impl<'de> Deserialize<'de> for Components {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let texts = BTreeMap::<String, String>::deserialize(reader)?;
        Ok(Self(
            texts.into_iter().map(|(name, text)| (name, Box::new(Unparsed(text)) as _)).collect(),
        ))
    }
}
