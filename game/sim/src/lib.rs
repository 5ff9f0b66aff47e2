//! The rules of Sightline, with no window.
//!
//! A [`World`] is one running level. Given the same map, seed and [`ActorCommand`]s it always does
//! the same thing. A [`console::Session`] wraps a world in the console's commands, and is what
//! both programs drive.

pub mod console;

mod actor;
mod content;
mod entities;
mod event;
mod inventory;
mod level;
mod npcs;
mod weapon;
mod world;

pub use actor::{Actor, ActorCommand, Button, Buttons};
pub use content::Content;
pub use entities::Prop;
pub use event::{Bullet, Cue, Event};
pub use inventory::Inventory;
pub use level::{BrushModel, Level};
pub use weapon::{GrenadeStats, HeldWeapon, Weapon};
pub use world::{LiveGrenade, Rules, World};

/// Ticks of the simulation in each second.
pub const TICK_RATE: u32 = 60;
/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / TICK_RATE as f32;
