//! NPCs that perceive, remember, fight as squads and say why, for any engine.
//!
//! An NPC is an [`NpcController`]: its stats in one method and its states in another. It acts
//! through an [`Npc`], which gives it beliefs about hostiles and never their true positions.
//!
//! ```
//! use ai::{NpcController, NpcDefinition, Setup, to};
//!
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Sentry;
//!
//! impl NpcController for Sentry {
//!     fn create_definition(&self) -> NpcDefinition {
//!         NpcDefinition { max_hp: 60.0, sight_range: 35.0, ..Default::default() }
//!     }
//!
//!     fn on_setup(&self, setup: &mut Setup<Self>) {
//!         setup.add_bark_line("contact", "There you are.", None);
//!         setup.define_state("idle").tick(|_, npc, _dt| {
//!             npc.best_threat().map(|_| to("fight").because("noticed a threat"))
//!         });
//!         setup.define_state("fight").combat()
//!             .enter(|_, npc| { npc.bark("contact"); })
//!             .tick(|_, npc, _dt| {
//!                 let Some(threat) = npc.best_threat() else { return Some(to("idle")) };
//!                 npc.fire_at(threat);
//!                 None
//!             });
//!     }
//! }
//!
//! let mut world = ai::AiWorld::new(1);
//! let definition = world.add_npc(ai::EntityId(1), "sentry", Sentry).unwrap();
//! assert_eq!(definition.max_hp, 60.0);
//! ```
//!
//! An engine implements [`Host`], and calls [`AiWorld::tick`] with every actor's [`Body`]. It gets
//! back a [`Command`] for each NPC and a list of [`Event`]s. The same calls always give the same
//! results. Distances are in metres, times in seconds, and Y is up.

#![deny(missing_docs)]

mod brain;
mod controller;
mod debug;
mod definition;
mod faction;
mod gunner;
mod host;
mod memory;
mod mind;
mod motor;
mod npc;
mod random;
mod senses;
mod squad;
mod voice;
mod world;

pub use controller::{NpcController, Setup, State, StateError, Transition, to};
pub use debug::{DebugShape, DebugTint};
pub use definition::{Bounds, NpcAnimationConfig, NpcDefinition, SpeedPreset};
pub use faction::{FactionId, FactionManager, FactionRelationship};
pub use host::{
    Body, Command, EntityId, Event, Host, Noise, NoiseKind, Output, Path, WeaponStatus,
};
pub use memory::{Knowledge, PerceptionEntry};
pub use motor::PathStatus;
pub use npc::{Npc, Spot, Target};
pub use random::Random;
pub use squad::Squad;
pub use world::{AiWorld, NpcStatus, Settings};
