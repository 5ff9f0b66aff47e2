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

use std::path::Path;

use crate::Problem;
use crate::animation::Clip;
use crate::model::Model;

/// The clips of a glTF file, carried over to a model. `None` unless both are humanoids.
pub fn clips_for(model: &Model, path: &Path) -> Result<Option<Vec<Clip>>, Problem> {
    let mut source = Model::read_clips(path)?;
    if !has_skeleton(&source)
        && let Some(map) = JointMap::find(&source, &[])
    {
        conform(&mut source, &map);
    }
    let are_alike = has_skeleton(&source) && has_skeleton(model) && !source.clips.is_empty();
    Ok(are_alike.then(|| source.clips.iter().map(|clip| retarget(clip, &source, model)).collect()))
}
