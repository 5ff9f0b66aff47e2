//! What is thrown or launched, and what it leaves behind.

use ai::GrenadeKind;
use engine_core::assets::amount;
use engine_core::units::Angles;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::damage_types::BLAST;
use super::weapon::positive;

/// A player's grenade leaves this far above their aim, in radians, to allow for its fall.
const LOFT: f32 = 0.15;

ai::documented! {
    /// One file of `assets/grenades/`. Players and NPCs throw the same ones.
    #[derive(Clone, Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[non_exhaustive]
    pub struct GrenadeStats {
        /// Its glTF file under `assets/`.
        pub model: String,
        /// How many a player starts with. Twice that, or two, can be carried.
        pub carried: u32,
        /// Health taken at the centre of the blast. It falls evenly to nothing at `blast_radius`.
        #[serde(deserialize_with = "amount")]
        pub damage: f32,
        /// How far the blast hurts, in metres.
        #[serde(deserialize_with = "amount")]
        pub blast_radius: f32,
        /// Seconds from the throw to the blast.
        #[serde(deserialize_with = "amount")]
        pub fuse: f32,
        /// The speed of a player's throw and the most for an NPC's, in m/s.
        #[serde(deserialize_with = "amount")]
        pub throw_speed: f32,
        /// Its acceleration downward, in m/s².
        #[serde(deserialize_with = "amount")]
        pub gravity: f32,
        /// The share of its speed into a surface that it keeps on bouncing. Over 1 counts as 1.
        #[serde(deserialize_with = "amount")]
        pub bounce: f32,
        /// How far NPCs hear the blast, in metres.
        #[serde(deserialize_with = "amount")]
        pub noise_radius: f32,
        /// The type of its damage, which an NPC may resist. Default: `"blast"`.
        #[serde(default = "blast")]
        pub damage_type: String,
        /// What it leaves where it goes off. If left out, nothing.
        #[serde(default)]
        pub cloud: Option<Cloud>,
    }
}

impl GrenadeStats {
    /// How many a player can carry.
    pub fn capacity(&self) -> u32 {
        self.carried.max(1).saturating_mul(2)
    }

    pub(crate) fn kind(&self) -> GrenadeKind {
        let Self { fuse, throw_speed, gravity, blast_radius, .. } = *self;
        GrenadeKind {
            fuse,
            throw_speed,
            gravity,
            bounce: self.bounce.min(1.0),
            blast_radius,
            ends_on_impact: false,
        }
    }

    /// The velocity of a throw by someone who looks along `view`.
    pub(crate) fn lob(&self, view: Angles) -> Vec3 {
        Angles { pitch: view.pitch - LOFT * libm::cosf(view.pitch), ..view }.forward()
            * self.throw_speed
    }
}

ai::documented! {
    /// What a [`Weapon`](crate::Weapon) fires in place of bullets. One that strikes an actor deals the weapon's `damage`.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Projectile {
        /// Its glTF file under `assets/`, which flies along +Z. `None` shows only the trail.
        pub model: Option<String>,
        /// Its speed as it leaves, in m/s. Above 0.
        #[serde(deserialize_with = "positive")]
        pub speed: f32,
        /// Its acceleration downward, in m/s².
        #[serde(deserialize_with = "amount")]
        pub gravity: f32,
        /// The share of its speed into a wall that it keeps on bouncing. At 0 it ends there.
        #[serde(deserialize_with = "amount")]
        pub bounce: f32,
        /// Seconds until it ends, whatever it has met. `None` is the time that it takes to fly the weapon's `range`.
        pub fuse: Option<f32>,
        /// The blast with which it ends, if any.
        pub blast: Option<BlastStats>,
        /// The red, green, blue and opacity of the smoke that it leaves, from 0 to 1. `None` leaves none.
        pub trail: Option<[f32; 4]>,
        /// What it leaves where it ends, if anything.
        pub cloud: Option<Cloud>,
    }
}

impl Default for Projectile {
    fn default() -> Self {
        Self {
            model: None,
            speed: 30.0,
            gravity: 0.0,
            bounce: 0.0,
            fuse: None,
            blast: None,
            trail: None,
            cloud: None,
        }
    }
}

impl Projectile {
    /// How it flies from a weapon with this range.
    pub(crate) fn kind(&self, range: f32) -> GrenadeKind {
        GrenadeKind {
            fuse: self.fuse.unwrap_or(range / self.speed),
            throw_speed: self.speed,
            gravity: self.gravity,
            bounce: self.bounce.min(1.0),
            blast_radius: self.blast.map_or(0.0, |blast| blast.radius),
            ends_on_impact: self.bounce == 0.0,
        }
    }
}

ai::documented! {
    /// A [`Projectile`]'s blast.
    #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct BlastStats {
        /// Health taken at its centre. It falls evenly to nothing at `radius`.
        #[serde(deserialize_with = "amount")]
        pub damage: f32,
        /// How far it hurts, in metres.
        #[serde(deserialize_with = "amount")]
        pub radius: f32,
        /// How far NPCs hear it, in metres.
        #[serde(deserialize_with = "amount")]
        pub noise_radius: f32,
    }
}

impl Default for BlastStats {
    fn default() -> Self {
        Self { damage: 90.0, radius: 4.0, noise_radius: 120.0 }
    }
}

ai::documented! {
    /// What a grenade or a projectile leaves for a while: smoke, fire, or a noise.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Cloud {
        /// Seconds that it lasts.
        #[serde(deserialize_with = "amount")]
        pub duration: f32,
        /// How far it reaches, in metres.
        #[serde(deserialize_with = "amount")]
        pub radius: f32,
        /// Whether it is smoke, of which a metre and a half hides anything.
        pub blocks_sight: bool,
        /// Health that it takes in a second. Above 0 it burns, and NPCs keep out of it.
        #[serde(deserialize_with = "amount")]
        pub damage: f32,
        /// How far off the enemies of its thrower hear it and come to look, in metres.
        #[serde(deserialize_with = "amount")]
        pub noise_radius: f32,
        /// A sound of `assets/sounds/` that it makes each second.
        pub sound: Option<String>,
        /// Its red, green and blue, from 0 to 1.
        pub colour: [f32; 3],
    }
}

impl Default for Cloud {
    fn default() -> Self {
        Self {
            duration: 10.0,
            radius: 3.0,
            blocks_sight: false,
            damage: 0.0,
            noise_radius: 0.0,
            sound: None,
            colour: [0.8; 3],
        }
    }
}

fn blast() -> String {
    BLAST.to_owned()
}
