//! What a map's entities are made of: classes, keys, inputs and outputs.
//! [`Class`](crate::Class) shows how to add one.

mod class;
mod connections;
mod keys;
mod names;
mod placed;
mod prop;

pub use class::{
    ClassInfo, DISABLE, ENABLE, Form, OBSTACLE_SIZE, OPENING_INPUTS, Port, REMOVE, Stage, TRIGGER,
};
pub use connections::Connection;
pub use keys::{
    ANGLE, ANGLES, DELAY, KILLTARGET, Key, Keys, Kind, MESSAGE, ORIGIN, START_DISABLED, TARGET,
    TARGETNAME,
};
pub use names::{Addressed, Directory};
pub use placed::{BrushModel, Layout, Placed};
pub use prop::{Look, Plume, Prop};
