//! The player's own numbers.

use engine_core::assets::amount;
use serde::Deserialize;

use super::weapon::positive;

/// `assets/player.ron`. Any field may be left out.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PlayerStats {
    /// The weapons that they start with, the first in hand. If it is left out, the game's default weapon.
    pub weapons: Option<Vec<String>>,
    /// What they start with, and the most that they can have.
    #[serde(deserialize_with = "positive")]
    pub health: f32,
    /// The damage that a full `item_shield` takes in their place.
    #[serde(deserialize_with = "positive")]
    pub shield: f32,
    /// Seconds after a wound until it recharges.
    #[serde(deserialize_with = "amount")]
    pub shield_delay: f32,
    /// What it then gains in a second.
    #[serde(deserialize_with = "amount")]
    pub shield_rate: f32,
    /// In m/s.
    #[serde(deserialize_with = "amount")]
    pub run_speed: f32,
    /// In m/s.
    #[serde(deserialize_with = "amount")]
    pub sprint_speed: f32,
    /// In m/s.
    #[serde(deserialize_with = "amount")]
    pub crouch_speed: f32,
    /// While aiming down the sights, in m/s.
    #[serde(deserialize_with = "amount")]
    pub aim_speed: f32,
    /// In m/s.
    #[serde(deserialize_with = "amount")]
    pub swim_speed: f32,
    /// On a ladder, in m/s.
    #[serde(deserialize_with = "amount")]
    pub climb_speed: f32,
    /// Upward, in m/s. At 7.5 a jump rises 45 map units, as in Quake.
    #[serde(deserialize_with = "amount")]
    pub jump_speed: f32,
    /// On the ground, in m/s².
    #[serde(deserialize_with = "amount")]
    pub acceleration: f32,
    /// In m/s².
    #[serde(deserialize_with = "amount")]
    pub air_acceleration: f32,
    /// Seconds to bring the sights up.
    #[serde(deserialize_with = "positive")]
    pub aim_duration: f32,
    /// Metres between the two bodies that a blow reaches across.
    #[serde(deserialize_with = "amount")]
    pub melee_range: f32,
    /// Health that it takes.
    #[serde(deserialize_with = "amount")]
    pub melee_damage: f32,
    /// The arc behind an unaware NPC from which a blow kills it silently.
    #[serde(deserialize_with = "amount")]
    pub takedown_degrees: f32,
    /// Metres from which a companion can be revived.
    #[serde(deserialize_with = "amount")]
    pub revive_range: f32,
    /// Seconds that that takes.
    #[serde(deserialize_with = "positive")]
    pub revive_duration: f32,
}

impl Default for PlayerStats {
    fn default() -> Self {
        Self {
            weapons: None,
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
            revive_range: 2.0,
            revive_duration: 1.5,
        }
    }
}
