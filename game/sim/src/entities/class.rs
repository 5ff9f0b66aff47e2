//! How a class of entity is declared.

use engine_core::Problem;
use glam::Vec3;

use super::{Key, Keys, Restore};
use crate::World;

/// The one declaration of an entity class. Build it with `..Class::PLAIN`.
#[derive(Debug)]
pub struct Class {
    pub name: &'static str,
    pub help: &'static str,
    pub form: Form,
    /// The glTF file under `assets/` that shows it, if it has just one.
    pub model: &'static str,
    pub stage: Stage,
    /// If `killtarget` is among them, it and `target` go with the first output.
    pub keys: &'static [Key],
    pub inputs: &'static [Port],
    pub outputs: &'static [Port],
    pub spawn: fn(&mut World, &Keys) -> Result<(), Problem>,
    /// For a class that adds a prop: how to read its logic back from a save.
    pub restore: Option<Restore>,
}

impl Class {
    pub const PLAIN: Self = Self {
        name: "",
        help: "",
        form: Form::Point,
        model: "",
        stage: Stage::Usual,
        keys: &[],
        inputs: &[],
        outputs: &[],
        spawn: |_, _| Ok(()),
        restore: None,
    };

    /// Its own, and those that every prop has.
    pub fn all_inputs(&self) -> impl Iterator<Item = Port> + use<> {
        self.inputs.iter().copied().chain(self.restore.into_iter().flat_map(|_| [KILL, REMOVE]))
    }
}

/// What space a class takes up.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// None.
    Point,
    /// Its brushes join the world, and hide what is behind them from the potentially visible set.
    Structure,
    /// They join the world, unless it has a name to be removed by, and hide nothing from that set.
    Detail,
    /// They are solid, and move as far as the offset that this gives.
    Mover(fn(&Keys) -> Result<Vec3, Problem>),
    /// The same, and NPCs ride on them.
    Lift(fn(&Keys) -> Result<Vec3, Problem>),
    /// They only mark out a space.
    Volume,
    /// The same, if it has any.
    PointOrVolume,
    /// A point, where a model stands and may be solid.
    Model,
    /// A point, where a barrel closes the way.
    Barrel,
}

/// When a map's entities of a class are spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Places that others refer to.
    First,
    /// What others may stand on.
    Floors,
    Usual,
    /// Those that read a file which refers to the rest.
    Files,
    /// Those that may refer to what such a file spawns.
    Last,
}

/// The one declaration of an input or an output.
#[derive(Clone, Copy, Debug)]
pub struct Port {
    /// Its name, then any arguments.
    pub usage: &'static str,
    pub help: &'static str,
}

impl Port {
    pub const fn new(usage: &'static str, help: &'static str) -> Self {
        Self { usage, help }
    }

    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

pub const TRIGGER: Port = Port::new("Trigger", "what a target key sends");
pub const ENABLE: Port = Port::new("Enable", "it works again");
pub const DISABLE: Port = Port::new("Disable", "it does nothing until it is enabled");
const KILL: Port = Port::new("Kill", "it is gone");
pub const REMOVE: Port = Port::new("Remove", "it is gone; what a killtarget key sends");
