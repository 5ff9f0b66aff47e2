//! Path following and steering.

mod avoidance;
mod dodge;
mod motor;
mod turn_limit;
mod wander;

pub use dodge::Dodge;
pub use motor::{Motor, MoveOverride, PathStatus};
pub use turn_limit::TurnLimit;
pub use wander::Wanderer;
