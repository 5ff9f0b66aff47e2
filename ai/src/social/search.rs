//! The list of hiding places that a squad works through.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::EntityId;

/// By the threat that each is for.
pub type Searches = BTreeMap<EntityId, Search>;

/// The places that nobody has looked at since some news of a threat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Search {
    /// The time of that news.
    pub news: f64,
    /// When the last of those who have used it will forget the threat.
    pub ends: f64,
    /// Each with the metres that the threat would have had to go.
    pub places: Vec<(Vec3, f32)>,
    /// The index of the next to be looked at.
    pub cursor: usize,
}
