//! Weapons and grenades as data.

use ai::GrenadeKind;
use engine_core::assets::amount;
use engine_core::units::Angles;
use glam::Vec3;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

/// A player's grenade leaves this far above their aim, in radians, to allow for its fall.
const LOFT: f32 = 0.15;

ai::documented! {
    /// One file of `assets/weapons/`. Players and NPCs use the same ones.
    #[derive(Clone, Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Weapon {
        /// Its glTF file under `assets/`, for pickups and NPCs' hands. Required.
        pub model: String,
        /// The glTF file that a player sees in first person, with hands and clips. If left out,
        /// `model` is used.
        #[serde(default)]
        pub held_model: Option<String>,
        /// How it looks in use. None of this changes what it does. Default: `()`.
        #[serde(default)]
        pub look: WeaponLook,
        /// The sound of a shot, by its name in `assets/sounds/`. Required.
        pub sound: String,
        /// The number by which the `slot` command draws it. Default: `0`.
        #[serde(default)]
        pub slot: u32,
        /// Bullets in each shot, from 1 to 100. Default: `1`.
        #[serde(default = "one", deserialize_with = "count::<_, 100>")]
        pub pellets: u32,
        /// Seconds to draw it. Default: `0`.
        #[serde(default, deserialize_with = "amount")]
        pub draw_duration: f32,
        /// Health taken by each bullet, before the factor of the body part that it hits. Required.
        #[serde(deserialize_with = "amount")]
        pub damage: f32,
        /// Seconds from one shot to the next. Required.
        #[serde(deserialize_with = "amount")]
        pub shot_interval: f32,
        /// Rounds in a full magazine, from 1 to 100,000. Required.
        #[serde(deserialize_with = "count::<_, 100_000>")]
        pub magazine: u32,
        /// Spare rounds that a player starts with, and the most that can be carried. NPCs never run
        /// out. Required.
        pub reserve: u32,
        /// Seconds to change the magazine. Required.
        #[serde(deserialize_with = "amount")]
        pub reload_duration: f32,
        /// Degrees that a first shot may stray from the aim. Required.
        #[serde(deserialize_with = "amount")]
        pub spread_degrees: f32,
        /// Degrees that are added to the spread after a second of firing. Required.
        #[serde(deserialize_with = "amount")]
        pub bloom_degrees: f32,
        /// Multiplies the spread and the bloom while a player aims down the sights. Default: `0.5`.
        #[serde(default = "half", deserialize_with = "amount")]
        pub aimed_spread: f32,
        /// How far a bullet flies, in metres. NPCs fire at nothing further. Required.
        #[serde(deserialize_with = "amount")]
        pub range: f32,
        /// How far NPCs hear a shot, in metres. Required.
        #[serde(deserialize_with = "amount")]
        pub noise_radius: f32,
    }
}

impl Weapon {
    /// Every glTF file that it names.
    pub fn models(&self) -> impl Iterator<Item = &str> {
        [&self.model].into_iter().chain(&self.held_model).chain(&self.look.casing).map(|it| &**it)
    }
}

ai::documented! {
    /// The part of a [`Weapon`] that is only for show.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct WeaponLook {
        /// Metres that the held model's origin is to the right of the eye.
        #[serde(deserialize_with = "amount")]
        pub right: f32,
        /// Metres that the held model's origin is below the eye.
        #[serde(deserialize_with = "amount")]
        pub down: f32,
        /// Metres that the held model's origin is ahead of the eye.
        #[serde(deserialize_with = "amount")]
        pub ahead: f32,
        /// Degrees that a shot lifts the muzzle. It also drives the gun back and jars the view.
        #[serde(deserialize_with = "amount")]
        pub kick_degrees: f32,
        /// How many times larger things look down the sights. From 2 up, the sights are a scope
        /// that fills the picture.
        #[serde(deserialize_with = "positive")]
        pub zoom: f32,
        /// The length of the muzzle flash, in metres. Its light and its smoke grow with it.
        #[serde(deserialize_with = "amount")]
        pub flash: f32,
        /// The glTF file of the casing that each shot ejects. `None` ejects nothing.
        pub casing: Option<String>,
        /// Seconds from a shot until its casing is ejected.
        #[serde(deserialize_with = "amount")]
        pub casing_delay: f32,
    }
}

impl Default for WeaponLook {
    fn default() -> Self {
        Self {
            right: 0.15,
            down: 0.19,
            ahead: 0.44,
            kick_degrees: 2.0,
            zoom: 1.3,
            flash: 0.3,
            casing: None,
            casing_delay: 0.0,
        }
    }
}

ai::documented! {
    /// `assets/grenade.ron`. Players and NPCs throw the same ones.
    #[derive(Clone, Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[non_exhaustive]
    pub struct GrenadeStats {
        /// Its glTF file under `assets/`.
        pub model: String,
        /// How many a player starts with.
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
    }
}

impl GrenadeStats {
    pub(crate) fn kind(&self) -> GrenadeKind {
        let Self { fuse, throw_speed, gravity, blast_radius, .. } = *self;
        GrenadeKind { fuse, throw_speed, gravity, bounce: self.bounce.min(1.0), blast_radius }
    }

    /// The velocity of a throw by someone who looks along `view`.
    pub(crate) fn lob(&self, view: Angles) -> Vec3 {
        Angles { pitch: view.pitch - LOFT * view.pitch.cos(), ..view }.forward() * self.throw_speed
    }
}

fn half() -> f32 {
    0.5
}

fn one() -> u32 {
    1
}

fn count<'de, D: Deserializer<'de>, const MOST: u32>(reader: D) -> Result<u32, D::Error> {
    let count = u32::deserialize(reader)?;
    let refusal = || D::Error::custom(format!("expected from 1 to {MOST}, found {count}"));
    (1..=MOST).contains(&count).then_some(count).ok_or_else(refusal)
}

pub(crate) fn positive<'de, D: Deserializer<'de>>(reader: D) -> Result<f32, D::Error> {
    let value = amount(reader)?;
    (value > 0.0).then_some(value).ok_or_else(|| D::Error::custom("expected a number above 0"))
}
