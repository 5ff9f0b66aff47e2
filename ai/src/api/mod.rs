//! The plain data that passes between an engine and its NPCs.

mod animation;
mod body;
mod choice;
mod definition;
mod difficulty;
mod entity_map;
mod faction;
mod field;
mod identity;
mod noise;
mod output;
mod rig;
mod routine;
mod settings;
mod signal;
mod sleep_rules;
mod spawn;
mod transition;

pub use animation::{CLIPS, NpcAnimationConfig};
pub use body::{Body, Damage, EntityId, GrenadeKind, WeaponStatus};
pub use choice::{Candidate, Choice, ChoiceLog};
pub use definition::{Bounds, Locomotion, NUMBERS, NpcDefinition, SpeedPreset, Stat, checked};
pub use difficulty::{Difficulty, DifficultyStats, DifficultyTable};
pub use entity_map::EntityMap;
pub use faction::{FactionId, FactionManager, FactionRelationship};
pub use identity::{Identity, Stance};
pub use noise::{Noise, NoiseKind};
pub use output::{Action, Command, Event, Output};
pub use rig::{HitShape, NpcRig};
pub use routine::{Routine, Script, Waypoint};
pub use settings::{Settings, ZoneSleep};
pub use signal::{Signal, Value};
pub use sleep_rules::{SleepRules, SleepState};
pub use spawn::{Spawn, SpawnEntry, SpawnPoint};
pub use transition::{Transition, to};
