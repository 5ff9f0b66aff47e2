//! Reading an entity's keys, with errors that name the line.

use engine_core::map::{Convex, Entity};
use engine_core::units::{Angles, MAP_LIMIT, UNITS_PER_METRE, from_map};
use engine_core::{Bounds, Problem, text};
use glam::{Quat, Vec3};

use super::ClassInfo;

/// The one declaration of a key.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// The key's name as a map writes it, in lower case.
    pub name: &'static str,
    /// What it holds.
    pub kind: Kind,
    /// The default value as a map would write it; empty for none.
    pub default: &'static str,
    /// What it means, with its unit.
    pub help: &'static str,
}

/// What a key holds, for the editor and the manual.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Any text.
    Text,
    /// Text that a player reads, and that may be translated.
    Line,
    /// One number.
    Number,
    /// Three numbers.
    Point,
    /// Red, green and blue.
    Colour,
    /// 0 or 1.
    Switch,
    /// The number of one of these meanings, from 0.
    Choice(&'static [&'static str]),
    /// One of these words.
    Words(&'static [&'static str]),
    /// The sum of any of these bits.
    Flags(&'static [(u32, &'static str)]),
    /// The name that other entities link to.
    Name,
    /// Another entity's name.
    Link,
    /// A glTF file, beside the map or under `assets/`. `package` checks that it is there.
    Model,
    /// A map, beside this one or bundled. `package` checks that it is there.
    Map,
}

impl Key {
    /// Declares `spawnflags`, with the meaning of each bit.
    pub const fn flags(bits: &'static [(u32, &'static str)]) -> Self {
        Self { name: "spawnflags", kind: Kind::Flags(bits), default: "0", help: "" }
    }

    /// Its help, with the meaning of each of its bits.
    pub fn describe(&self) -> String {
        match self.kind {
            Kind::Flags(bits) => {
                Vec::from_iter(bits.iter().map(|(bit, meaning)| format!("{bit}: {meaning}")))
                    .join("; ")
            }
            _ => self.help.to_owned(),
        }
    }
}

/// Where a point entity is.
pub const ORIGIN: Key =
    Key { name: "origin", kind: Kind::Point, default: "0 0 0", help: "where it is" };
/// The way that an entity faces.
pub const ANGLE: Key =
    Key { name: "angle", kind: Kind::Number, default: "0", help: "degrees from +X toward +Y" };
/// Tilts an entity, in place of [`ANGLE`].
pub const ANGLES: Key = Key {
    name: "angles",
    kind: Kind::Point,
    default: "0 0 0",
    help: "degrees of pitch down, yaw and roll, in place of its angle",
};
/// Quake's other name for it.
const MANGLE: Key = Key { name: "mangle", ..ANGLES };
/// The name that inputs are sent to.
pub const TARGETNAME: Key =
    Key { name: "targetname", kind: Kind::Name, default: "", help: "its name" };
/// Names the entity that gets `Trigger` when the first output fires, if the class has
/// [`KILLTARGET`] too.
pub const TARGET: Key =
    Key { name: "target", kind: Kind::Link, default: "", help: "the name of what it triggers" };

/// Names the entity that gets `Remove` when the first output fires.
pub const KILLTARGET: Key =
    Key { name: "killtarget", kind: Kind::Link, default: "", help: "the name of what it removes" };
/// Delays [`TARGET`] and [`KILLTARGET`].
pub const DELAY: Key = Key {
    name: "delay",
    kind: Kind::Number,
    default: "0",
    help: "seconds until its target and killtarget get that",
};
/// Text that is shown to the players when the first output fires.
pub const MESSAGE: Key =
    Key { name: "message", kind: Kind::Line, default: "", help: "what players are told then" };
/// Makes the prop wait for `Enable`.
pub const START_DISABLED: Key = Key {
    name: "start_disabled",
    kind: Kind::Switch,
    default: "0",
    help: "1 makes it wait for Enable",
};

/// An entity that is being spawned.
pub struct Keys<'a> {
    /// Its class.
    pub class: &'a ClassInfo,
    /// Its class's own name, which tells one NPC class from another.
    pub name: &'a str,
    /// The entity as the map has it.
    pub entity: &'a Entity,
    /// The index of its brushes, if they move.
    pub brushes: Option<usize>,
    /// Its gate in the navigation meshes.
    pub gate: Option<usize>,
    /// Whether NPCs walk on its brushes, while they are where the map has them.
    pub is_deck: bool,
    /// Its brushes, if they mark out a space.
    pub shapes: &'a [Convex],
    /// The box round its brushes.
    pub bounds: Bounds,
    /// If its brushes turn, the middle of the one that has the material `origin`.
    pub pivot: Option<Vec3>,
}

impl<'a> Keys<'a> {
    /// The keys of an entity that has no brushes.
    pub fn of_point(class: &'a ClassInfo, name: &'a str, entity: &'a Entity) -> Self {
        Self {
            class,
            name,
            entity,
            brushes: None,
            gate: None,
            is_deck: false,
            shapes: &[],
            bounds: Bounds::EMPTY,
            pivot: None,
        }
    }

    /// Whether it is of another game's class, which this one stands in for.
    pub fn is_stand_in(&self) -> bool {
        self.entity
            .get("classname")
            .is_some_and(|class| !class.trim().eq_ignore_ascii_case(self.name))
    }

    /// The value as it is written, unless it is empty. `\n` in it starts a new line, as in Quake.
    pub fn text(&self, key: Key) -> Option<String> {
        Some(self.value(key).replace("\\n", "\n")).filter(|text| !text.is_empty())
    }

    /// The value in lower case; an error if it is empty.
    pub fn required(&self, key: Key) -> Result<String, Problem> {
        self.word(key).ok_or_else(|| self.problem(key, "it needs one"))
    }

    /// The value, which must be 0 or 1.
    pub fn switch(&self, key: Key) -> Result<bool, Problem> {
        text::switch(self.value(key)).map_err(|cause| self.problem(key, cause))
    }

    /// The item of `choices` that the value is the index of.
    pub fn choice<T: Copy>(&self, key: Key, choices: &[T]) -> Result<T, Problem> {
        let written = self.value(key);
        let last = choices.len() - 1;
        let found = written.parse().ok().and_then(|index: usize| choices.get(index).copied());
        found.ok_or_else(|| {
            self.problem(key, format!("expected from 0 to {last}, found {}", text::quote(written)))
        })
    }

    /// A number that is not negative.
    pub fn amount(&self, key: Key) -> Result<f32, Problem> {
        let number = self.number(key)?;
        if number >= 0.0 { Ok(number) } else { Err(self.problem(key, "cannot be negative")) }
    }

    /// The level direction of [`view`](Self::view), if the map gives one.
    pub fn facing(&self) -> Result<Option<Vec3>, Problem> {
        let is_given = [ANGLE, ANGLES, MANGLE].iter().any(|key| self.written(*key).is_some());
        Ok(is_given.then_some(self.view()?.forward()))
    }

    /// `angle`, where -1 is up and -2 is down; or the pitch and yaw of `angles`.
    pub fn direction(&self) -> Result<Vec3, Problem> {
        let Vec3 { x: pitch, y: yaw, .. } = self.pitch_yaw_roll()?;
        Ok(match yaw {
            -1.0 => Vec3::Y,
            -2.0 => Vec3::NEG_Y,
            _ => Angles::from_degrees(pitch, yaw).forward(),
        })
    }

    /// The value in lower case, unless it is empty.
    pub fn word(&self, key: Key) -> Option<String> {
        Some(self.value(key).to_lowercase()).filter(|word| !word.is_empty())
    }

    /// The value as a number.
    pub fn number(&self, key: Key) -> Result<f32, Problem> {
        text::number(self.value(key)).map_err(|cause| self.problem(key, cause))
    }

    /// A number for which, as in Quake, 0 stands for the default.
    pub fn nonzero(&self, key: Key) -> Result<f32, Problem> {
        match self.number(key)? {
            0.0 => text::number(self.default_of(key)).map_err(|cause| self.problem(key, cause)),
            value => Ok(value),
        }
    }

    /// Like [`nonzero`](Self::nonzero), and it cannot be negative.
    pub fn positive(&self, key: Key) -> Result<f32, Problem> {
        self.amount(key).and_then(|_| self.nonzero(key))
    }

    /// A number of map units, as metres.
    pub fn metres(&self, key: Key) -> Result<f32, Problem> {
        Ok(self.number(key)?.clamp(-MAP_LIMIT, MAP_LIMIT) / UNITS_PER_METRE)
    }

    /// Whether the value has this bit.
    pub fn has_flag(&self, key: Key, bit: u32) -> Result<bool, Problem> {
        Ok(self.number(key)? as u32 & bit != 0)
    }

    /// The value as three numbers.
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
        if origin.abs().max_element() <= MAP_LIMIT {
            Ok(from_map(origin))
        } else {
            Err(self.problem(ORIGIN, "too far from the middle of the map"))
        }
    }

    /// The level way that it faces.
    pub fn view(&self) -> Result<Angles, Problem> {
        self.aim().map(Angles::level)
    }

    /// The way that it looks, up or down too.
    pub fn aim(&self) -> Result<Angles, Problem> {
        let degrees = self.pitch_yaw_roll()?;
        Ok(Angles::from_degrees((degrees.x + 180.0).rem_euclid(360.0) - 180.0, degrees.y % 360.0))
    }

    /// How it is turned and tilted.
    pub fn rotation(&self) -> Result<Quat, Problem> {
        Ok(self.aim()?.rotation() * Quat::from_rotation_z(self.pitch_yaw_roll()?.z.to_radians()))
    }

    /// Whether the map gives it any pitch or roll.
    pub fn is_tilted(&self) -> bool {
        self.pitch_yaw_roll().is_ok_and(|degrees| degrees.x != 0.0 || degrees.z != 0.0)
    }

    /// In degrees, from the first of `angles`, `mangle` and `angle` that turns it, as in TrenchBroom.
    pub fn pitch_yaw_roll(&self) -> Result<Vec3, Problem> {
        let angles = self.triple(ANGLES)?;
        if angles != Vec3::ZERO {
            return Ok(angles);
        }
        Ok(match self.triple(MANGLE)? {
            Vec3::ZERO if self.value(ANGLE).is_empty() => Vec3::ZERO,
            Vec3::ZERO => Vec3::Y * self.number(ANGLE)?,
            // A light's has its yaw first, and then its pitch up.
            mangle if self.name.starts_with("light") => Vec3::new(-mangle.y, mangle.x, mangle.z),
            mangle => mangle,
        })
    }

    /// An error that names the key's line.
    pub fn problem(&self, key: Key, cause: impl std::fmt::Display) -> Problem {
        let origin =
            self.entity.property(key.name).map_or(&self.entity.origin, |property| &property.origin);
        origin.problem(format!("{} of {}: {cause}", key.name, self.name))
    }

    /// The value as it is written, or else the default.
    pub fn value(&self, key: Key) -> &str {
        self.written(key).unwrap_or(self.default_of(key))
    }

    fn default_of(&self, key: Key) -> &'static str {
        // A class may declare a shared key with a default of its own.
        self.class.keys.iter().find(|own| own.name == key.name).unwrap_or(&key).default
    }

    /// The value, if the map gives one.
    pub fn written(&self, key: Key) -> Option<&str> {
        self.entity.get(key.name).map(str::trim).filter(|value| !value.is_empty())
    }
}
