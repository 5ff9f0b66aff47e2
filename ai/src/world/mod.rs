//! The world that an engine ticks, which ties the other modules together.

mod ai_world;
mod crowd;
mod debug;
mod interner;
mod level;
mod mail;
mod orders;
mod radio;
mod save;
mod scene;
mod status;
mod think;
mod tick;

pub use ai_world::AiWorld;
pub use save::SavedWorld;
pub use status::NpcStatus;
