//! Changes to any fields of an `NpcDefinition`, as an archetype file writes them.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Name;
use crate::NpcDefinition;
use crate::definition::{CLIPS, NUMBERS, checked};
use crate::error::unknown;

#[derive(Debug)]
enum Change {
    Number(fn(&mut NpcDefinition) -> &mut f32, f32),
    Model(Name),
    /// With its index in `CLIPS`.
    Clip(usize, Name),
    /// With its purpose.
    ExtraClip(String, Name),
}

#[derive(Debug, Default)]
pub struct Overrides(Vec<Change>);

impl Overrides {
    pub fn apply(&self, definition: &mut NpcDefinition) {
        for change in &self.0 {
            match change {
                Change::Number(field, value) => *field(definition) = *value,
                Change::Model(path) => definition.model_path.clone_from(&path.text),
                Change::ExtraClip(purpose, clip) => {
                    definition.animations.extra.insert(purpose.clone(), clip.text.clone());
                }
                Change::Clip(index, clip) => {
                    (CLIPS[*index].get_mut)(&mut definition.animations).clone_from(&clip.text);
                }
            }
        }
    }

    /// The model and the clips that it names.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.0.iter().filter_map(|change| match change {
            Change::Number(..) => None,
            Change::Model(name) | Change::Clip(_, name) | Change::ExtraClip(_, name) => Some(name),
        })
    }
}

impl<'de> Deserialize<'de> for Overrides {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        Part::Whole.deserialize(reader).map(Self)
    }
}

/// Which struct is being read.
#[derive(Clone, Copy)]
enum Part {
    Whole,
    Bounds,
    Animations,
}

impl Part {
    fn fields(self) -> Vec<&'static str> {
        match self {
            Self::Whole => {
                let numbers = NUMBERS.iter().map(|it| it.name);
                numbers.chain(["model_path", "bounds", "animations"]).collect()
            }
            Self::Bounds => vec!["width", "height"],
            Self::Animations => CLIPS.iter().map(|it| it.name).chain(["extra"]).collect(),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Part {
    type Value = Vec<Change>;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Self::Value, D::Error> {
        reader.deserialize_struct("", &[], self)
    }
}

impl<'de> Visitor<'de> for Part {
    type Value = Vec<Change>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("fields in parentheses")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (fields, mut written, mut changes) = (self.fields(), Vec::new(), Vec::new());
        while let Some(key) = map.next_key::<String>()? {
            let index = fields.iter().position(|field| *field == key);
            let index = index.ok_or_else(|| Error::custom(unknown("field", &key, &fields)))?;
            if written.contains(&index) {
                return Err(Error::duplicate_field(fields[index]));
            }
            written.push(index);
            let mut number = |field: fn(&mut NpcDefinition) -> &mut f32| {
                let value = checked(&key, map.next_value()?).map_err(Error::custom)?;
                Ok::<_, A::Error>(Change::Number(field, value))
            };
            match (self, key.as_str()) {
                (Self::Animations, "extra") => {
                    let clips: BTreeMap<String, Name> = map.next_value()?;
                    changes.extend(
                        clips.into_iter().map(|(purpose, it)| Change::ExtraClip(purpose, it)),
                    );
                }
                (Self::Animations, _) => changes.push(Change::Clip(index, map.next_value()?)),
                (_, "model_path") => changes.push(Change::Model(map.next_value()?)),
                (_, "bounds") => changes.extend(map.next_value_seed(Self::Bounds)?),
                (_, "animations") => changes.extend(map.next_value_seed(Self::Animations)?),
                (_, "width") => changes.push(number(|it| &mut it.bounds.width)?),
                (_, "height") => changes.push(number(|it| &mut it.bounds.height)?),
                _ => changes.push(number(NUMBERS[index].get_mut)?),
            }
        }
        Ok(changes)
    }
}
