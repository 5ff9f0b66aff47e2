//! The player's own numbers.

use engine_core::assets::amount;
use serde::{Deserialize, Serialize};

use super::weapon::positive;

ai::documented! {
    /// `assets/player.ron`. Any field may be left out.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct PlayerStats {
        /// The weapons that a player starts with, the first in hand, as in `["smg"]`. `None` is the
        /// game's default weapon.
        pub weapons: Option<Vec<String>>,
        /// The class of NPC whose model others see a player as, such as `"npc_companion"`. With `None` a player has
        /// no body.
        pub body: Option<String>,
        /// Starting and greatest health. Above 0.
        #[serde(deserialize_with = "positive")]
        pub health: f32,
        /// The damage that a full `item_shield` absorbs. Above 0.
        #[serde(deserialize_with = "positive")]
        pub shield: f32,
        /// Seconds from the last damage until the shield starts to recharge.
        #[serde(deserialize_with = "amount")]
        pub shield_delay: f32,
        /// Points that the shield recharges in a second.
        #[serde(deserialize_with = "amount")]
        pub shield_rate: f32,
        /// The ordinary speed, in m/s.
        #[serde(deserialize_with = "amount")]
        pub run_speed: f32,
        /// The speed while sprinting, in m/s.
        #[serde(deserialize_with = "amount")]
        pub sprint_speed: f32,
        /// The speed while crouching, in m/s.
        #[serde(deserialize_with = "amount")]
        pub crouch_speed: f32,
        /// The speed while aiming down the sights, in m/s.
        #[serde(deserialize_with = "amount")]
        pub aim_speed: f32,
        /// The speed while swimming, in m/s.
        #[serde(deserialize_with = "amount")]
        pub swim_speed: f32,
        /// The speed on a ladder, in m/s.
        #[serde(deserialize_with = "amount")]
        pub climb_speed: f32,
        /// The upward speed of a jump, in m/s. At 7.5, with a `gravity` of 20, a jump rises 45 map
        /// units, as in Quake.
        #[serde(deserialize_with = "amount")]
        pub jump_speed: f32,
        /// Acceleration on the ground, in m/s².
        #[serde(deserialize_with = "amount")]
        pub acceleration: f32,
        /// Acceleration in the air, in m/s².
        #[serde(deserialize_with = "amount")]
        pub air_acceleration: f32,
        /// Seconds to bring the sights up. Above 0.
        #[serde(deserialize_with = "positive")]
        pub aim_duration: f32,
        /// How far a melee attack reaches, in metres between the two bodies.
        #[serde(deserialize_with = "amount")]
        pub melee_range: f32,
        /// Health taken by a melee attack.
        #[serde(deserialize_with = "amount")]
        pub melee_damage: f32,
        /// The arc behind an unaware NPC, in degrees, from which a melee attack kills it silently.
        #[serde(deserialize_with = "amount")]
        pub takedown_degrees: f32,
        /// Metres from the eye at which something can be used.
        #[serde(deserialize_with = "amount")]
        pub use_range: f32,
        /// Metres from which a companion can be revived.
        #[serde(deserialize_with = "amount")]
        pub revive_range: f32,
        /// Seconds to revive a companion. Above 0.
        #[serde(deserialize_with = "positive")]
        pub revive_duration: f32,
    }
}

impl Default for PlayerStats {
    fn default() -> Self {
        Self {
            weapons: None,
            body: None,
            health: 100.0,
            shield: 100.0,
            shield_delay: 3.0,
            shield_rate: 40.0,
            run_speed: 5.5,
            sprint_speed: 8.0,
            crouch_speed: 2.4,
            aim_speed: 3.2,
            swim_speed: 3.5,
            climb_speed: 3.0,
            jump_speed: 7.5,
            acceleration: 55.0,
            air_acceleration: 12.0,
            aim_duration: 0.18,
            melee_range: 1.0,
            melee_damage: 30.0,
            takedown_degrees: 140.0,
            use_range: 2.2,
            revive_range: 2.0,
            revive_duration: 1.5,
        }
    }
}
