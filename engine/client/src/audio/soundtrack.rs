//! What the game asks to hear in one tick.

use engine_core::physics::Scene;
use glam::{Quat, Vec3};

use super::Room;

/// All that the mixer is told of a tick.
pub struct Soundtrack<'a> {
    /// Who hears it.
    pub listener: Listener<'a>,
    /// The sounds that begin, and every loop that is to go on.
    pub sounds: Vec<Sound>,
    /// Where the [speaker](Kind::Speech) with an id now is. `None` cuts off what it was saying.
    pub mouths: &'a dyn Fn(u32) -> Option<Vec3>,
    /// The sound to loop as music. It follows the last one at the end of a bar.
    pub music: &'a str,
    /// Of everything, from 0 to 1.
    pub volume: f32,
    /// Of the music, from 0 to 1.
    pub music_volume: f32,
}

/// A pair of ears in a level.
pub struct Listener<'a> {
    /// In metres.
    pub position: Vec3,
    /// Turns +Z to the way that they face.
    pub rotation: Quat,
    /// What may be between them and a sound.
    pub scene: Scene<'a>,
    /// The space round them, which sets the reverb.
    pub room: Room,
}

/// One playing of a sound.
#[derive(Clone, Debug)]
pub struct Sound {
    /// Its name in the [`Bank`](super::Bank). Nothing is heard if there is no such sound.
    pub name: String,
    /// Where it is.
    pub source: Source,
    /// What ends it.
    pub kind: Kind,
    /// Multiplies its amplitude.
    pub volume: f32,
    /// Multiplies its speed, and so its pitch.
    pub pitch: f32,
    /// Seconds until it is made.
    pub delay: f32,
}

impl Sound {
    /// It plays once, now, as it was recorded.
    pub fn new(name: impl Into<String>, source: Source) -> Self {
        Self { name: name.into(), source, kind: Kind::Once, volume: 1.0, pitch: 1.0, delay: 0.0 }
    }
}

/// Where a sound comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// The listener's own body or weapon, or all round them.
    Listener,
    /// A point in the world.
    At {
        /// In metres.
        position: Vec3,
        /// It fades to silence over this many metres.
        range: f32,
    },
}

/// How a sound goes on once it has begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It plays to its end.
    Once,
    /// It plays again and again, for as long as each tick has a loop of this id and name.
    Loop(u32),
    /// It follows the [mouth](Soundtrack::mouths) of this id, and other sounds make way for it.
    Speech(u32),
}
