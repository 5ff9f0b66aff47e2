//! The rules of Sightline, with no window.
//!
//! A [`World`] is one running level. Given the same map, seed and [`ActorCommand`]s it always does
//! the same thing. A [`console::Session`] wraps a world in the console's commands, and is what
//! both programs drive.

pub mod check;
pub mod console;

mod actor;
mod character;
mod command;
mod content;
mod entities;
mod event;
mod held_weapon;
mod identity;
mod inventory;
mod level;
mod manual;
mod npcs;
mod player;
mod shield;
mod weapon;
mod world;

pub use actor::{Actor, Role};
pub use ai::Difficulty;
pub use character::Character;
pub use command::{ActorCommand, Button, Buttons};
pub use content::{Content, parse_ron};
pub use entities::{Look, Prop};
pub use event::{Bullet, Cue, Event};
pub use held_weapon::HeldWeapon;
pub use identity::Identity;
pub use inventory::Inventory;
pub use level::{BrushModel, Level};
pub use player::PlayerStats;
pub use shield::Shield;
pub use weapon::{GrenadeStats, Weapon, WeaponLook};
pub use world::{LiveGrenade, Rules, Score, Travellers, World};

/// Ticks of the simulation in each second.
pub const TICK_RATE: u32 = 60;
/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / TICK_RATE as f32;

/// The same for all programs that are built from the same sources of the simulation, for one platform.
const BUILD: &str = env!("SIGHTLINE_BUILD");

/// The longest wait or delay, in seconds: a day.
const LONGEST_WAIT: f32 = 86_400.0;

/// A number of seconds, as whole ticks. Any time at all is at least one.
fn ticks(seconds: &str) -> Result<u64, String> {
    let seconds = engine_core::text::number(seconds)?;
    if !(0.0..=LONGEST_WAIT).contains(&seconds) {
        return Err(format!("expected from 0 to {LONGEST_WAIT} seconds, found {seconds}"));
    }
    Ok(((seconds * TICK_RATE as f32).round() as u64).max(u64::from(seconds > 0.0)))
}
