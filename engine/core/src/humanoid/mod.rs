//! Making any person-shaped model one of ours, so that clips and code can be shared between them.
//!
//! [`JointMap::find`] tells which of a model's joints is which. [`conform`] hangs those from the joints of our own
//! skeleton, sized to fit. [`retarget`] then carries a clip between any two models that have that skeleton.

mod conform;
mod joint_map;
mod retarget;
mod skeleton;

pub use conform::conform;
pub use joint_map::JointMap;
pub use retarget::{hold_in_place, retarget};
pub use skeleton::{HEIGHT, has_skeleton};
