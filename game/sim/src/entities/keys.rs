//! Reading an entity's keys, with errors that name the line.

use engine_core::map::Entity;
use engine_core::units::{Angles, MAP_LIMIT, UNITS_PER_METRE, from_map};
use engine_core::{Bounds, Problem, text};
use glam::Vec3;

use super::Class;

/// The one declaration of a key.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: &'static str,
    /// As a map would write it; empty for none.
    pub default: &'static str,
    pub help: &'static str,
}

pub const ORIGIN: Key = Key { name: "origin", default: "0 0 0", help: "where it is" };
pub const ANGLE: Key = Key { name: "angle", default: "0", help: "degrees from +X toward +Y" };
pub const TARGETNAME: Key = Key { name: "targetname", default: "", help: "its name" };
pub const TARGET: Key = Key { name: "target", default: "", help: "the name of what it triggers" };

/// An entity that is being spawned.
pub struct Keys<'a> {
    pub class: &'static Class,
    /// Its class's own name, which tells one NPC class from another.
    pub name: &'a str,
    pub entity: &'a Entity,
    /// The index of its brushes, if they move.
    pub brushes: Option<usize>,
    /// Around its brushes.
    pub bounds: Bounds,
}

impl Keys<'_> {
    /// The value in lower case, unless it is empty.
    pub fn word(&self, key: Key) -> Option<String> {
        Some(self.value(key).to_lowercase()).filter(|word| !word.is_empty())
    }

    pub fn number(&self, key: Key) -> Result<f32, Problem> {
        text::number(self.value(key)).map_err(|cause| self.problem(key, cause))
    }

    /// As in Quake, 0 stands for the default.
    pub fn positive(&self, key: Key) -> Result<f32, Problem> {
        match self.number(key)? {
            0.0 => text::number(key.default).map_err(|cause| self.problem(key, cause)),
            value if value > 0.0 => Ok(value),
            _ => Err(self.problem(key, "cannot be negative")),
        }
    }

    /// A number of map units, as metres.
    pub fn metres(&self, key: Key) -> Result<f32, Problem> {
        Ok(self.number(key)?.clamp(-MAP_LIMIT, MAP_LIMIT) / UNITS_PER_METRE)
    }

    pub fn has_flag(&self, key: Key, bit: u32) -> Result<bool, Problem> {
        Ok(self.number(key)? as u32 & bit != 0)
    }

    pub fn triple(&self, key: Key) -> Result<Vec3, Problem> {
        let value = self.value(key);
        let numbers: Result<Vec<f32>, _> = value.split_whitespace().map(text::number).collect();
        match numbers.as_deref() {
            Ok(&[x, y, z]) => Ok(Vec3::new(x, y, z)),
            _ => {
                Err(self
                    .problem(key, format!("expected three numbers, found {}", text::quote(value))))
            }
        }
    }

    /// `origin`, in metres.
    pub fn position(&self) -> Result<Vec3, Problem> {
        let origin = self.triple(ORIGIN)?;
        let is_near = origin.abs().max_element() <= MAP_LIMIT;
        is_near
            .then(|| from_map(origin))
            .ok_or_else(|| self.problem(ORIGIN, "too far from the middle of the map"))
    }

    /// `angle`, or the yaw of the `angles` that some editors write instead.
    pub fn view(&self) -> Result<Angles, Problem> {
        let angles = Key { name: "angles", default: "0 0 0", ..ANGLE };
        let yaw = if self.written(ANGLE).is_some() {
            self.number(ANGLE)?
        } else {
            self.triple(angles)?.y
        };
        Ok(Angles::from_degrees(0.0, yaw % 360.0))
    }

    pub fn problem(&self, key: Key, cause: impl std::fmt::Display) -> Problem {
        let origin = self.entity.property(key.name).map_or(&self.entity.origin, |it| &it.origin);
        origin.problem(format!("{} of {}: {cause}", key.name, self.name))
    }

    pub fn value(&self, key: Key) -> &str {
        // A class may declare a shared key with a default of its own.
        let declared = self.class.keys.iter().find(|it| it.name == key.name).unwrap_or(&key);
        self.written(key).unwrap_or(declared.default)
    }

    fn written(&self, key: Key) -> Option<&str> {
        self.entity.get(key.name).map(str::trim).filter(|it| !it.is_empty())
    }
}
