//! Everything that passes between the NPCs and the engine that they run in.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{FactionId, StateError};

/// The engine's name for an actor. It must not be used again for another.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct EntityId(pub u32);

/// What NPCs may ask about the level. No answer depends on where actors are.
pub trait Host: Send + Sync {
    /// Whether one point can be seen from the other.
    fn is_sight_clear(&self, from: Vec3, to: Vec3) -> bool;

    /// Whether a bullet can pass from one point to the other.
    fn is_shot_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.is_sight_clear(from, to)
    }

    /// Whether a wall stands between a noise and a listener, which halves the noise's reach.
    fn is_muffled(&self, noise: Vec3, listener: Vec3) -> bool {
        !self.is_sight_clear(noise, listener)
    }

    /// The way to walk between two points; `None` if either is not near walkable ground.
    fn find_path(&self, from: Vec3, to: Vec3) -> Option<Path>;
}

/// A way to walk.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// Points on the ground with a straight walk between each and the next.
    pub corners: Vec<Vec3>,
    /// If not, it ends as near to the goal as can be reached.
    pub reaches_goal: bool,
}

/// The true state of one living actor, player or NPC. Build it with `..Default::default()`.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// Who it is.
    pub entity: EntityId,
    /// Whose side it is on.
    pub faction: FactionId,
    /// Whether a person controls it.
    pub is_player: bool,
    /// Its feet.
    pub position: Vec3,
    /// In m/s.
    pub velocity: Vec3,
    /// The unit vector that it looks along.
    pub look: Vec3,
    /// Half its width, in metres.
    pub radius: f32,
    /// From its feet to the top of its head as it now stands, in metres.
    pub height: f32,
    /// From its feet to its eyes, in metres. Shots start there too.
    pub eye_height: f32,
    /// A crouching actor is silent, and slower to be noticed.
    pub is_crouching: bool,
    /// What it holds, if anything.
    pub weapon: Option<WeaponStatus>,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            entity: EntityId::default(),
            faction: FactionId::PLAYER,
            is_player: false,
            position: Vec3::ZERO,
            velocity: Vec3::ZERO,
            look: Vec3::Z,
            radius: 0.4,
            height: 1.72,
            eye_height: 1.56,
            is_crouching: false,
            weapon: None,
        }
    }
}

impl Body {
    /// Where it sees from.
    pub fn eye(&self) -> Vec3 {
        self.position + Vec3::Y * self.eye_height
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.velocity.length() > 0.5
    }
}

/// The state of the weapon in an actor's hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WeaponStatus {
    /// In the magazine now.
    pub rounds: u32,
    /// In a full magazine.
    pub capacity: u32,
    /// It cannot fire until this ends.
    pub is_reloading: bool,
}

/// Something that can be heard. Footsteps need none: NPCs hear moving bodies by themselves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Noise {
    /// What it sounds like.
    pub kind: NoiseKind,
    /// Who caused it.
    pub source: EntityId,
    /// Their side, which outlasts them.
    pub faction: FactionId,
    /// Where it happened.
    pub position: Vec3,
    /// How far it carries in the open, in metres.
    pub radius: f32,
}

/// What a [`Noise`] sounds like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum NoiseKind {
    /// Gives away where its source is.
    Gunfire,
    /// A bullet landing; ignored if a friend fired it.
    Impact,
    /// Its source falling; ignored unless that was a friend.
    Death,
}

/// What an NPC wants its body to do this tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// Level, in m/s, with acceleration already applied.
    pub velocity: Vec3,
    /// The level unit vector that its hips face.
    pub facing: Vec3,
    /// The unit vector of its eyes and weapon.
    pub look: Vec3,
    /// Whether the trigger is held.
    pub fire: bool,
    /// Whether to start reloading.
    pub reload: bool,
    /// Whether the weapon is raised.
    pub weapon_ready: bool,
}

/// Something that an NPC did which the engine may show or log.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// It changed state.
    #[non_exhaustive]
    StateChanged {
        /// The state that it left.
        from: String,
        /// The state that it entered.
        to: String,
        /// The reason that its controller gave.
        why: String,
    },
    /// It spoke.
    #[non_exhaustive]
    Bark {
        /// What kind of thing it said.
        category: String,
        /// The words.
        text: String,
        /// The recording to play; without one, show the words.
        audio: Option<String>,
        /// How long to show them, in seconds.
        caption_duration: f32,
    },
    /// Its controller asked for a state that it does not have. It stays where it was.
    Error(StateError),
}

/// The result of one [`AiWorld::tick`](crate::AiWorld::tick).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Output {
    /// One for each NPC that thought, in order of id.
    pub commands: Vec<(EntityId, Command)>,
    /// In the order that they happened.
    pub events: Vec<(EntityId, Event)>,
}
