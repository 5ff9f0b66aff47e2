//! The parts of the engine that need no window: maps, collision, navigation, visibility, models and the
//! command language. Nothing here knows the rules of any game.
//!
//! Code works in metres and seconds with Y up; [`units`] converts from the level editor's space.

pub mod animation;
pub mod assets;
pub mod console;
pub mod files;
pub mod humanoid;
pub mod interrupt;
pub mod light;
pub mod limits;
pub mod map;
pub mod material;
pub mod model;
pub mod nav;
pub mod physics;
pub mod surfaces;
pub mod text;
pub mod units;
pub mod visibility;

mod bounds;
mod cache;
mod problem;
mod volume;

pub use bounds::Bounds;
pub use cache::Cache;
pub use problem::{Origin, Problem};
pub use volume::Volume;
