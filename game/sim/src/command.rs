//! What a player or an NPC asks of its body.

use engine_core::units::Angles;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Something that a command can hold down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// Jumps, or swims up.
    Jump,
    /// Crouches.
    Duck,
    /// Holds the trigger.
    Attack,
    /// Changes the magazine.
    Reload,
    /// Strikes a blow.
    Melee,
    /// Throws a grenade along the view.
    Grenade,
    /// Lets an NPC leave the navigation mesh, to step off a ledge.
    Drop,
    /// Revives a companion.
    Use,
    /// Aims down the sights.
    Aim,
}

/// A set of [`Button`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons(u32);

impl Buttons {
    /// The same set, with `button` too if `held`.
    #[must_use]
    pub fn with(self, button: Button, held: bool) -> Self {
        Self(self.0 | u32::from(held) << button as u32)
    }

    /// Whether `button` is in the set.
    pub fn has(self, button: Button) -> bool {
        self.0 >> button as u32 & 1 == 1
    }
}

/// What an actor tries to do for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ActorCommand {
    /// The velocity that it wants, in m/s.
    pub movement: Vec3,
    /// Where it looks and aims.
    pub view: Angles,
    /// What it holds down.
    pub buttons: Buttons,
    /// Two landings of a lift. It takes the lift from the first to the second, on top of `movement`.
    pub ride: Option<[Vec3; 2]>,
}
