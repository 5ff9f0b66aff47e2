//! NPCs that perceive, remember, fight as squads and say why, for any engine.
//!
//! An NPC is an [`NpcController`]: its stats in one method and its states in another. It acts
//! through an [`Npc`], which gives it beliefs about hostiles and never their true positions.
//!
//! ```
//! use ai::{AiWorld, Catalog, EntityId, NpcController, NpcDefinition, Setup, to};
//!
//! #[derive(Default, serde::Serialize, serde::Deserialize)]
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
//! let mut catalog = Catalog::default();
//! catalog.add_controller::<Sentry>("sentry");
//! let mut world = AiWorld::new(1, catalog);
//! let archetype = world.add_npc(EntityId(1), "gatekeeper", "sentry")?;
//! assert_eq!(archetype.definition.max_hp, 60.0);
//! # Ok::<(), ai::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Write an NPC | [`NpcController`], [`Setup`], [`Npc`], [`NpcDefinition`] |
//! | Give it tactics | [`Npc::find_cover`], [`Npc::use_cover`], [`Npc::find_position`], [`Npc::search`], [`Terrain`] |
//! | Make one from data | [`Catalog`], [`Archetype`], [`Tree`] |
//! | Run them in an engine | [`Host`], [`AiWorld::tick`], and `examples/grid.rs` |
//! | Fill a level with them | [`SleepRules`], [`Zone`], [`Routine`], [`Script`], [`AiWorld::add_encounter`], [`AiWorld::publish`] |
//! | Find out why they did that | [`AiWorld::explain`], [`AiWorld::debug_shapes`], [`Journal`], [`History`] |
//! | Save them | [`AiWorld::save`], [`AiWorld::restore`] |
//!
//! The same calls always give the same results. Distances are in metres, times in seconds, and Y is up.

#![deny(missing_docs)]

mod avoidance;
mod body;
mod brain;
mod bus;
mod controller;
mod crowd;
mod data;
mod definition;
mod difficulty;
mod duty;
mod encounter;
mod entity_map;
mod error;
mod faction;
mod grenade;
mod gunner;
mod host;
mod insight;
mod memory;
mod mind;
mod mood;
mod motor;
mod npc;
mod output;
mod poise;
mod prefetch;
mod random;
mod rig;
mod senses;
mod setup;
mod signal;
mod sleep;
mod squad;
mod squads;
mod surroundings;
mod tactics;
mod tree;
mod voice;
mod wander;
mod world;

pub use body::{Body, Damage, EntityId, Noise, NoiseKind, WeaponStatus};
pub use controller::{Identity, NpcController, Stance};
pub use data::{Archetype, Catalog, parse_ron};
pub use definition::{Bounds, NpcAnimationConfig, NpcDefinition, SpeedPreset, Stat};
pub use difficulty::Difficulty;
pub use duty::{Routine, Script, Waypoint};
pub use encounter::{Music, Spawn, SpawnPoint, Vet};
pub use entity_map::EntityMap;
pub use error::{Error, unknown};
pub use faction::{FactionId, FactionManager, FactionRelationship};
/// The version of the vectors in this interface.
pub use glam;
pub use grenade::{Grenade, GrenadeKind};
pub use host::{Hit, Host, Path};
pub use insight::{
    Candidate, Choice, DebugShape, DebugTint, Entry, Happening, History, Journal, Lane, Legend,
    Phase, Section,
};
pub use memory::{Knowledge, PerceptionEntry};
pub use mood::Mood;
pub use motor::PathStatus;
pub use npc::{Npc, Spot, Target};
pub use output::{Action, Command, Event, Output};
pub use random::Random;
pub use rig::{HitShape, NpcRig};
pub use setup::{Setup, State, Transition, to};
pub use signal::{Signal, Value};
pub use sleep::{SleepRules, SleepState, Zone, ZoneSleep};
pub use squad::Squad;
pub use tactics::{Cover, CoverStatus, CoverUse, Position, Route, Terrain};
pub use tree::{Leaf, Status, Tree, TreeAction};
pub use voice::BarkLine;
pub use world::{AiWorld, NpcStatus, SavedWorld, Settings};

/// Runs the code in the guide.
#[cfg(doctest)]
#[doc = include_str!("../../docs/writing-npcs.md")]
struct Guide;
