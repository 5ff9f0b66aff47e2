//! Changes to any fields of an `NpcDefinition`, as an archetype file writes them.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::api::{CLIPS, HitShape, Locomotion, NUMBERS, NpcDefinition, NpcRig, checked};
use crate::data::Name;
use crate::error::unknown;

#[derive(Debug)]
enum Change {
    Number(fn(&mut NpcDefinition) -> &mut f32, f32),
    Model(Name),
    Locomotion(Locomotion),
    /// With its purpose.
    Clip(String, Name),
    Rig(Box<RigFile>),
}

/// An [`NpcRig`], in part.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Rig")]
struct RigFile {
    facing_degrees: Option<f32>,
    lift: Option<f32>,
    hand: Option<Name>,
    spine: Option<Name>,
    joints: BTreeMap<Name, Name>,
    eye_height: Option<f32>,
    muzzle_height: Option<f32>,
    hit_shapes: Option<Vec<HitShape>>,
    weak_points: Option<Vec<HitShape>>,
    clip_speeds: BTreeMap<Name, f32>,
    clip_files: Option<Vec<Name>>,
    hidden: Option<Vec<Name>>,
}

impl RigFile {
    fn apply(&self, rig: &mut NpcRig) {
        let text = |name: &Name| name.text.clone();
        let texts = |names: &Vec<Name>| names.iter().map(text).collect();
        let NpcRig {
            hand,
            spine,
            hit_shapes,
            weak_points,
            mut joints,
            mut clip_speeds,
            clip_files,
            hidden,
            ..
        } = rig.clone();
        clip_speeds.extend(self.clip_speeds.iter().map(|(clip, speed)| (text(clip), *speed)));
        joints.extend(self.joints.iter().map(|(ours, theirs)| (text(ours), text(theirs))));
        *rig = NpcRig {
            joints,
            facing_degrees: self.facing_degrees.unwrap_or(rig.facing_degrees),
            lift: self.lift.unwrap_or(rig.lift),
            hand: self.hand.as_ref().map(text).or(hand),
            spine: self.spine.as_ref().map(text).or(spine),
            eye_height: self.eye_height.or(rig.eye_height),
            muzzle_height: self.muzzle_height.or(rig.muzzle_height),
            hit_shapes: self.hit_shapes.clone().unwrap_or(hit_shapes),
            weak_points: self.weak_points.clone().unwrap_or(weak_points),
            clip_speeds,
            clip_files: self.clip_files.as_ref().map_or(clip_files, texts),
            hidden: self.hidden.as_ref().map_or(hidden, texts),
        };
    }

    fn names(&self) -> impl Iterator<Item = &Name> {
        let lists = self.clip_files.iter().chain(&self.hidden).flatten();
        self.hand
            .iter()
            .chain(&self.spine)
            .chain(self.clip_speeds.keys())
            .chain(self.joints.iter().flat_map(<[_; 2]>::from))
            .chain(lists)
    }
}

#[derive(Debug, Default)]
pub struct Overrides(Vec<Change>);

impl Overrides {
    pub fn apply(&self, definition: &mut NpcDefinition) {
        for change in &self.0 {
            match change {
                Change::Number(field, value) => *field(definition) = *value,
                Change::Model(path) => definition.model_path.clone_from(&path.text),
                Change::Locomotion(kind) => definition.locomotion = *kind,
                Change::Clip(purpose, clip) => definition.animations.set(purpose, &clip.text),
                Change::Rig(file) => file.apply(&mut definition.rig),
            }
        }
    }

    /// The files, clips and nodes that it names.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.0.iter().flat_map(|change| match change {
            Change::Number(..) | Change::Locomotion(_) => Vec::new(),
            Change::Model(name) | Change::Clip(_, name) => vec![name],
            Change::Rig(file) => file.names().collect(),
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
                let numbers = NUMBERS.iter().map(|field| field.name);
                numbers.chain(["model_path", "locomotion", "bounds", "animations", "rig"]).collect()
            }
            Self::Bounds => vec!["width", "height"],
            Self::Animations => CLIPS.iter().map(|field| field.name).chain(["extra"]).collect(),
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
        let fields = self.fields();
        let mut written = Vec::new();
        let mut changes = Vec::new();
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
                        clips.into_iter().map(|(purpose, clip)| Change::Clip(purpose, clip)),
                    );
                }
                (Self::Animations, _) => changes.push(Change::Clip(key.clone(), map.next_value()?)),
                (_, "model_path") => changes.push(Change::Model(map.next_value()?)),
                (_, "locomotion") => changes.push(Change::Locomotion(map.next_value()?)),
                (_, "rig") => {
                    let (file, mut rig): (RigFile, _) = (map.next_value()?, NpcRig::default());
                    file.apply(&mut rig);
                    rig.check().map_err(Error::custom)?;
                    changes.push(Change::Rig(file.into()));
                }
                (_, "bounds") => changes.extend(map.next_value_seed(Self::Bounds)?),
                (_, "animations") => changes.extend(map.next_value_seed(Self::Animations)?),
                (_, "width") => changes.push(number(|stats| &mut stats.bounds.width)?),
                (_, "height") => changes.push(number(|stats| &mut stats.bounds.height)?),
                _ => changes.push(number(NUMBERS[index].get_mut)?),
            }
        }
        Ok(changes)
    }
}
