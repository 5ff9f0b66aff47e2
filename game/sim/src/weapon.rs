//! Weapons as data, and the state of one in an actor's hands.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::TICK;

/// One file of `assets/weapons/`. Players and NPCs use the same ones.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// Its glTF file under `assets/`, as the player sees it. A node named `muzzle` places the flash.
    pub model: String,
    /// The sound of a shot, by its name in `assets/sounds/`.
    pub sound: String,
    /// Health taken by a hit on the torso.
    #[serde(deserialize_with = "amount")]
    pub damage: f32,
    /// Seconds from one shot to the next.
    #[serde(deserialize_with = "amount")]
    pub shot_interval: f32,
    /// Rounds in a full magazine.
    pub magazine: u32,
    /// Spare rounds that a player starts with, and the most that can be carried. NPCs never run out.
    pub reserve: u32,
    /// Seconds to change the magazine.
    #[serde(deserialize_with = "amount")]
    pub reload_duration: f32,
    /// How far a first shot may stray.
    #[serde(deserialize_with = "amount")]
    pub spread_degrees: f32,
    /// How much further shots stray after a second of firing.
    #[serde(deserialize_with = "amount")]
    pub bloom_degrees: f32,
    /// How far a bullet flies, in metres.
    #[serde(deserialize_with = "amount")]
    pub range: f32,
    /// How far NPCs hear a shot, in metres.
    #[serde(deserialize_with = "amount")]
    pub noise_radius: f32,
}

/// Refusing a number while it is being read gives the error its line.
fn amount<'de, D: Deserializer<'de>>(reader: D) -> Result<f32, D::Error> {
    let value = f32::deserialize(reader)?;
    let refusal = || D::Error::custom(format!("expected a number from 0 to 100000, found {value}"));
    (0.0..=100_000.0).contains(&value).then_some(value).ok_or_else(refusal)
}

/// A weapon that an actor holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HeldWeapon {
    /// Its key in [`Content::weapons`](crate::Content::weapons).
    pub name: String,
    /// In the magazine.
    pub rounds: u32,
    /// Spare rounds; `None` is an endless supply.
    pub reserve: Option<u32>,
    /// Seconds until a reload ends.
    pub reloading: Option<f32>,
    cooldown: f32,
    /// From 0 when rested to 1 after a second of firing.
    heat: f32,
}

/// What a weapon did in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Fired,
    BeganReload,
}

impl HeldWeapon {
    pub(crate) fn new(name: &str, weapon: &Weapon, reserve: Option<u32>) -> Self {
        Self {
            name: name.to_owned(),
            rounds: weapon.magazine,
            reserve,
            reloading: None,
            cooldown: 0.0,
            heat: 0.0,
        }
    }

    /// How far the next shot may stray, in radians.
    pub fn spread(&self, weapon: &Weapon) -> f32 {
        (weapon.spread_degrees + weapon.bloom_degrees * self.heat).to_radians()
    }

    pub(crate) fn tick(&mut self, weapon: &Weapon, trigger: bool, reload: bool) -> Option<Action> {
        let is_cycling = self.cooldown > 0.0;
        self.heat = (self.heat + if is_cycling { TICK } else { -3.0 * TICK }).clamp(0.0, 1.0);
        // What is left of a tick carries over, so the rate of fire need not divide the tick rate.
        self.cooldown = if is_cycling { self.cooldown - TICK } else { 0.0 };

        if let Some(left) = self.reloading {
            self.reloading = Some(left - TICK).filter(|left| *left > 0.0);
            if self.reloading.is_none() {
                let moved = (weapon.magazine - self.rounds).min(self.reserve.unwrap_or(u32::MAX));
                self.rounds += moved;
                self.reserve = self.reserve.map(|reserve| reserve - moved);
            }
            None
        } else if (reload || self.rounds == 0)
            && self.rounds < weapon.magazine
            && self.reserve != Some(0)
        {
            self.reloading = Some(weapon.reload_duration);
            Some(Action::BeganReload)
        } else if trigger && self.rounds > 0 && self.cooldown < TICK / 2.0 {
            self.rounds -= 1;
            self.cooldown += weapon.shot_interval;
            Some(Action::Fired)
        } else {
            None
        }
    }
}
