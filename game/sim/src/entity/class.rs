//! How a class of entity is declared.

use engine_core::physics::BodySize;
use engine_core::{Problem, text};
use glam::Vec3;

use super::{Key, Keys};

/// What a [`Class`](crate::Class) declares, without its code.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are those of `Class`")]
pub struct ClassInfo {
    pub name: &'static str,
    pub help: &'static str,
    pub form: Form,
    pub model: &'static str,
    pub stage: Stage,
    pub keys: &'static [Key],
    pub inputs: &'static [Port],
    pub outputs: &'static [Port],
    /// Whether its entities become [`Prop`](crate::Prop)s.
    pub adds_prop: bool,
}

impl ClassInfo {
    /// Its own inputs, and those that every prop has.
    pub fn all_inputs(&self) -> impl Iterator<Item = Port> + use<> {
        let usual: &[Port] = if self.adds_prop { &[KILL, REMOVE] } else { &[] };
        self.inputs.iter().chain(usual).copied()
    }
}

/// What space an entity takes up.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Form {
    /// A point.
    Point,
    /// A point that may lie far outside the ground that is played on, as a lamp may.
    Marker,
    /// Brushes that join the world, and hide what is behind them from the potentially visible set.
    Structure,
    /// Brushes that hide nothing from the visible set. They join the world, unless the entity has a
    /// name to be removed by.
    Detail,
    /// Solid brushes that move by up to the offset that the function gives, in metres.
    Mover(fn(&Keys) -> Result<Vec3, Problem>),
    /// A mover that NPCs ride on.
    Lift(fn(&Keys) -> Result<Vec3, Problem>),
    /// Solid brushes that swing out of the way, and may close it to NPCs until then.
    Hinged,
    /// Solid brushes that spin.
    Rotor,
    /// Brushes that only mark out a space.
    Volume,
    /// A volume that NPCs keep out of while the entity is enabled.
    Hazard,
    /// Brushes that mark out a space in which a body climbs.
    Ladder,
    /// A volume if the entity has brushes, and a point if it has none.
    PointOrVolume,
    /// A point where a model stands, which may be solid.
    Model,
    /// A point where a box of [`OBSTACLE_SIZE`] blocks the way until it is removed.
    Obstacle,
}

/// The size of every [`Form::Obstacle`].
pub const OBSTACLE_SIZE: BodySize = BodySize { radius: 0.38, height: 1.15 };

impl Form {
    /// Whether an entity of this form can do without brushes.
    pub fn can_be_point(self) -> bool {
        matches!(
            self,
            Self::Point | Self::Marker | Self::PointOrVolume | Self::Model | Self::Obstacle
        )
    }
}

/// When a map's entities of a class are spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Places that others refer to.
    First,
    /// What others may stand on.
    Floors,
    /// Most entities.
    Usual,
    /// Entities that read a file which refers to the rest.
    Files,
    /// Entities that may refer to what such a file spawns.
    Last,
}

/// The one declaration of an input or an output.
#[derive(Clone, Copy, Debug)]
pub struct Port {
    /// Its name, then any arguments.
    pub usage: &'static str,
    /// What it does, or when it fires.
    pub help: &'static str,
}

impl Port {
    /// Declares an input or an output.
    pub const fn new(usage: &'static str, help: &'static str) -> Self {
        Self { usage, help }
    }

    /// The first word of its usage.
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    /// The declared name of the one of `ports` that is meant, and its arguments.
    pub(crate) fn choose(
        ports: &[Port],
        input: &str,
        argument: &str,
    ) -> Result<(&'static str, Vec<String>), String> {
        let mut named =
            ports.iter().filter(|port| port.name().eq_ignore_ascii_case(input)).peekable();
        let usage = named
            .peek()
            .ok_or_else(|| ai::unknown("input", input, ports.iter().map(Port::name)))?
            .usage;
        let fit = |port: &Port| {
            let arity = text::arity(port.usage);
            let mut words = Vec::from_iter(argument.split_whitespace().map(str::to_owned));
            // The last argument takes any words left over.
            if (1..words.len()).contains(arity.end()) {
                let last = words.split_off(arity.end() - 1).join(" ");
                words.push(last);
            }
            arity.contains(&words.len()).then(|| (port.name(), words))
        };
        named.find_map(fit).ok_or(format!("usage: {usage}"))
    }
}

/// The input that a `target` key sends.
pub const TRIGGER: Port = Port::new("Trigger", "what a target key sends");
/// The input that undoes `Disable`. Any class may list it, with no code.
pub const ENABLE: Port = Port::new("Enable", "it works again");
/// The input that stops a prop's ticks and other inputs. Any class may list it, with no code.
pub const DISABLE: Port = Port::new("Disable", "it does nothing until it is enabled");
const KILL: Port = Port::new("Kill", "it is gone");
/// The input that a `killtarget` key sends. Every prop has it.
pub const REMOVE: Port = Port::new("Remove", "it is gone; what a killtarget key sends");
/// An entity that is sent one of these inputs counts as [targeted](crate::Level::is_targeted).
pub const OPENING_INPUTS: [&str; 4] = ["Trigger", "Open", "Toggle", "Unlock"];
