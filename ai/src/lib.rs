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
//! | Make one from data | [`Catalog`], [`Archetype`], [`Tree`], [`Catalog::add_tree_action`], [`Catalog::reference`] |
//! | Run them in an engine | [`Host`], [`AiWorld::tick`], and `examples/grid.rs` |
//! | Fill a level with them | [`SleepRules`], [`Zone`], [`Routine`], [`Script`], [`AiWorld::add_encounter`], [`AiWorld::publish`] |
//! | Find out why they did that | [`AiWorld::explain`], [`AiWorld::debug_shapes`], [`Journal`], [`History`] |
//! | Save them | [`AiWorld::save`], [`AiWorld::restore`] |
//!
//! Each module imports only from the rows below its own, or from the left in its row:
//!
//! | Modules | Job |
//! |---|---|
//! | `world` | [`AiWorld`]: the tick, saves, and all that an engine calls |
//! | `sleep`, `roster`, `director`, `debug` | All the NPCs together: who is awake, encounters, explanations |
//! | `tree`, `behaviour`, `catalog` | Deciding: trees, controllers, and the files that define NPCs |
//! | `mind`, `npc`, `tactics`, `duty` | One NPC's state, the [`Npc`] handle, and the skills built on it |
//! | `host`, `perception`, `movement`, `combat`, `social` | The level, and one faculty each |
//! | `error`, `random`, `data`, `api` | Plain data, and reading RON |
//!
//! The same calls always give the same results. Distances are in metres, times in seconds, and Y is
//! up.

#![deny(missing_docs)]

mod api;
mod behaviour;
mod catalog;
mod combat;
mod data;
mod debug;
mod director;
mod duty;
mod error;
mod host;
mod mind;
mod movement;
mod npc;
mod perception;
mod random;
mod roster;
mod sleep;
mod social;
mod tactics;
mod tree;
mod world;

pub use api::{
    Action, Body, Bounds, Candidate, Choice, Command, Damage, Difficulty, EntityId, EntityMap,
    Event, FactionId, FactionManager, FactionRelationship, GrenadeKind, HitShape, Identity,
    Locomotion, Noise, NoiseKind, NpcAnimationConfig, NpcDefinition, NpcRig, Output, Routine,
    Script, Settings, Signal, SleepRules, SleepState, Spawn, SpawnPoint, SpeedPreset, Stance, Stat,
    Transition, Value, Waypoint, WeaponStatus, ZoneSleep, to,
};
pub use behaviour::{NpcController, Setup, State};
pub use catalog::{Archetype, Catalog};
pub use data::{Documented, Music, ReferenceRow, ReferenceSection, parse_ron};
pub use debug::{
    DebugShape, DebugTint, Entry, Happening, History, Journal, Lane, Legend, Phase, Section,
};
pub use director::Vet;
pub use error::{Error, unknown};
/// The version of the vectors in this interface.
pub use glam;
pub use host::{Grenade, Hit, Host, Path, Terrain};
pub use mind::{BreachJob, CoverStatus, Mood};
pub use movement::PathStatus;
pub use npc::{Npc, Spot, Target};
pub use perception::{
    Alertness, DIM, Danger, Evidence, Knowledge, Outage, PerceptionEntry, TORCH_EDGE, TORCH_RANGE,
    WELL_LIT, visibility_in,
};
pub use random::Random;
pub use sleep::Zone;
pub use social::{BarkLine, Cover, Squad};
pub use tactics::{CoverUse, Position, Route};
pub use tree::{Leaf, SharedLeaf, Status, Tree, TreeAction};
pub use world::{AiWorld, NpcStatus, SavedWorld};

/// Runs the code in the guide.
#[cfg(doctest)]
#[doc = include_str!("../../docs/writing-npcs.md")]
struct Guide;
