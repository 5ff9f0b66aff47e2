//! The numbers that hold for every body.

use engine_core::assets::amount;
use serde::{Deserialize, Serialize};

use super::weapon::positive;

ai::documented! {
    /// `assets/bodies.ron`. The file, or any field, may be left out.
    #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct BodyStats {
        /// The downward acceleration of players and NPCs, in m/s². Above 0. Grenades have their
        /// own.
        #[serde(deserialize_with = "positive")]
        pub gravity: f32,
        /// Multiplies the damage of a bullet in the head. An NPC's `hit_shapes` have their own
        /// factors.
        #[serde(deserialize_with = "amount")]
        pub head_damage: f32,
        /// Multiplies the damage of a bullet in the torso.
        #[serde(deserialize_with = "amount")]
        pub torso_damage: f32,
        /// Multiplies the damage of a bullet in the legs.
        #[serde(deserialize_with = "amount")]
        pub leg_damage: f32,
    }
}

impl Default for BodyStats {
    fn default() -> Self {
        Self { gravity: 20.0, head_damage: 2.0, torso_damage: 1.0, leg_damage: 0.75 }
    }
}
