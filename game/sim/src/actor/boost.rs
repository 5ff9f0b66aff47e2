//! Timed changes to an actor.

use std::collections::BTreeMap;

use engine_core::assets::amount;
use serde::{Deserialize, Serialize};

ai::documented! {
    /// A change to an actor that wears off. Build it with `..Default::default()`.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct Boost {
        /// Seconds that it lasts.
        #[serde(deserialize_with = "amount")]
        pub duration: f32,
        /// Multiplies how fast it moves.
        #[serde(deserialize_with = "amount")]
        pub speed: f32,
        /// Multiplies the damage that it deals.
        #[serde(deserialize_with = "amount")]
        pub damage: f32,
        /// Multiplies how far off NPCs see it, and how soon, from 0 to 1.
        #[serde(deserialize_with = "amount")]
        pub visibility: f32,
        /// The share of each type of damage that it is spared, as in an archetype.
        pub resistances: BTreeMap<String, f32>,
    }
}

impl Default for Boost {
    fn default() -> Self {
        Self {
            duration: 30.0,
            speed: 1.0,
            damage: 1.0,
            visibility: 1.0,
            resistances: BTreeMap::new(),
        }
    }
}
