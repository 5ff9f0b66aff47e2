//! Which members of a squad are firing at a player.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::api::EntityId;

/// For each member that has fired at a player: which, and when.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Turns(pub BTreeMap<EntityId, (EntityId, f64)>);
