//! Tactics, built on the handle: cover, routes out of view, searches, escorting and taking turns to
//! fire.

mod approach;
mod best;
mod breach;
mod cover;
mod doorways;
mod escort;
mod peek;
mod refuge;
mod route;
mod search;
mod threats;
mod turns;

pub use peek::CoverUse;
pub use route::{Position, Route};
