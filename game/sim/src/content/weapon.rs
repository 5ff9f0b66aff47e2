//! Weapons as data.

use std::num::NonZeroU8;

use engine_core::assets::amount;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::damage_types::BULLET;
use super::ordnance::Projectile;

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
        /// The type of that damage, and of any blast's, which an NPC may resist. Default: `"bullet"`.
        #[serde(default = "bullet")]
        pub damage_type: String,
        /// What one pull of the trigger fires: `Auto`, until it is let go; `Semi`, one shot; or `Burst(3)`, that
        /// many. Default: `Auto`.
        #[serde(default)]
        pub fire_mode: FireMode,
        /// What it fires in place of bullets. If left out, shots land at once.
        #[serde(default)]
        pub projectile: Option<Projectile>,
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
        let projectile = self.projectile.iter().flat_map(|projectile| &projectile.model);
        [&self.model]
            .into_iter()
            .chain(&self.held_model)
            .chain(&self.look.casing)
            .chain(projectile)
            .map(|it| &**it)
    }
}

/// What one pull of a trigger fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum FireMode {
    /// Shots for as long as it is held.
    #[default]
    Auto,
    /// One shot.
    Semi,
    /// This many shots.
    Burst(NonZeroU8),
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

fn bullet() -> String {
    BULLET.to_owned()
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
