//! What happened in a tick, for the trace and for whatever shows the game.

use ai::EntityId;
use glam::Vec3;

/// Something that happened. Events are not state: nothing in the simulation reads them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Event {
    /// `who` came into the world.
    Spawn { who: EntityId },
    /// `who` fired `weapon`, and the bullet went to `end`, where `surface` is the normal of the
    /// wall that it hit, if it hit one.
    Shot { who: EntityId, weapon: String, end: Vec3, surface: Option<Vec3> },
    /// `who` lost `amount` of health to `by`, from a wound at `at`.
    Damage { who: EntityId, by: Option<EntityId>, amount: f32, at: Vec3 },
    /// `who` was killed by `by`.
    Death { who: EntityId, by: Option<EntityId> },
    /// The NPC `who` changed state.
    State { who: EntityId, from: String, to: String, why: String },
    /// The NPC `who` said `text`, which is to be shown for `seconds` unless there is `audio`.
    Bark { who: EntityId, category: String, text: String, audio: Option<String>, seconds: f32 },
    /// `who`, an actor or a prop, made a small sound at `at`.
    Cue { who: EntityId, cue: Cue, at: Vec3 },
    /// A controller made a mistake.
    Error(String),
}

/// A small sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cue {
    /// A foot came down.
    Footstep,
    /// A fall ended.
    Landing,
    /// A reload began.
    Reload,
    /// An item was taken.
    Pickup,
    /// A door, lift or button began to move.
    Machine,
}
