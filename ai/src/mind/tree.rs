//! One NPC's progress in its behaviour trees, and its blackboard.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::api::Value;

/// The progress of a whole tree.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TreeState {
    /// A tree that has been changed since a save starts afresh.
    pub shape: u64,
    pub steps: Vec<StepState>,
}

/// The progress of one node.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StepState {
    pub is_active: bool,
    pub began: f64,
    /// The running child's place among its siblings, or the repeats done.
    pub count: u32,
    /// Whether it was barred when it was last watched.
    pub was_barred: bool,
    /// When a cooldown ends.
    pub ready_at: f64,
}

/// The `my.` and `signal.` entries.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Blackboard(pub BTreeMap<String, Value>);
