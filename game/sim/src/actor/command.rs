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
    /// Makes a melee attack.
    Melee,
    /// Throws a grenade along the view.
    Grenade,
    /// Lets an NPC leave the navigation mesh, to step off a ledge.
    Drop,
    /// Uses what is under the crosshair, or revives a companion.
    Use,
    /// Aims down the sights.
    Aim,
    /// Chooses the next kind of grenade.
    NextGrenade,
}

/// Something that `+NAME` holds down until `-NAME`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ButtonInfo {
    /// The button's name, without the `+`.
    pub name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// Its default key, if a game added it. `assets/default.cfg` binds the others.
    pub key: Option<&'static str>,
}

/// A change of weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WeaponChoice {
    /// The weapon's place in the [`Inventory`](crate::Inventory).
    pub index: usize,
    /// Whether it is to stay put away.
    pub is_holstered: bool,
}

/// What companions are told to do. Each reaches them as the signal `order_follow`, `order_hold`, `order_go` or `order_attack`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// Come along.
    Follow,
    /// Stay where they are.
    Hold,
    /// Go to this point, and stay there.
    Go(Vec3),
    /// Fire at enemies that have not noticed them.
    Attack,
    /// This one is for the other players: look here.
    Ping(Vec3),
}

/// A set of [`Button`]s, and of those that a game adds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons(u64);

impl Buttons {
    /// How many buttons a game can add. They take the highest bits.
    pub(crate) const MAX_ADDED: usize = 48;

    /// Like [`with`](Self::with), for the button that a game added at this index.
    pub(crate) fn with_added(self, index: usize, held: bool) -> Self {
        Self(self.0 | u64::from(held) << (63 - index))
    }

    pub(crate) fn has_added(self, index: usize) -> bool {
        self.0 >> (63 - index) & 1 == 1
    }

    /// This set, with `button` added if `held`.
    #[must_use]
    pub fn with(self, button: Button, held: bool) -> Self {
        Self(self.0 | u64::from(held) << button as u32)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// This set, less `button`.
    pub(crate) fn without(self, button: Button) -> Self {
        Self(self.0 & !(1 << button as u32))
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
    /// A player's change of weapon.
    pub weapon: Option<WeaponChoice>,
    /// What a player tells their companions.
    pub order: Option<Order>,
    /// A player's switching of their torch, on or off.
    #[serde(default)]
    pub torch: Option<bool>,
    /// How many ticks before this one a guest was seeing. Their shots are judged by that.
    #[serde(default)]
    pub lag: u8,
    /// Whether a guest's command has not come in time. They then stay as they are, and so where they expect to be.
    #[serde(default)]
    pub is_late: bool,
}

impl ActorCommand {
    /// A player who is down can only look about, and call for help.
    pub(crate) fn limit_to(&mut self, player: &super::Actor) {
        if player.revival.is_some() {
            let order = self.order.filter(|order| matches!(order, Order::Ping(_)));
            *self = Self {
                view: self.view,
                order,
                buttons: Buttons::default().with(Button::Duck, true),
                ..Self::default()
            };
        }
    }
}
