//! The state of a weapon in an actor's hands.

use serde::{Deserialize, Serialize};

use crate::content::Weapon;
use crate::time::TICK;

/// A weapon that an actor holds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HeldWeapon {
    /// Its key in [`Content::weapons`](crate::Content::weapons).
    pub name: String,
    /// The rounds in the magazine.
    pub rounds: u32,
    /// Spare rounds; `None` is an endless supply.
    pub reserve: Option<u32>,
    /// Seconds until a reload ends.
    pub reloading: Option<f32>,
    /// How far the sights are up, from 0 at the hip to 1 at the eye. Only players aim down the
    /// sights.
    pub aim: f32,
    cooldown: f32,
    /// The share of the weapon's bloom in effect, from 0 when rested to 1 after a second of firing.
    heat: f32,
}

impl HeldWeapon {
    /// A fully loaded weapon. Only a player's spare rounds are counted.
    pub fn new(name: &str, weapon: &Weapon, is_players: bool) -> Self {
        Self {
            name: name.to_owned(),
            rounds: weapon.magazine,
            reserve: is_players.then_some(weapon.reserve),
            reloading: None,
            aim: 0.0,
            cooldown: 0.0,
            heat: 0.0,
        }
    }

    /// How far the next shot may stray, in radians.
    pub fn spread(&self, weapon: &Weapon) -> f32 {
        (weapon.spread_degrees + weapon.bloom_degrees * self.heat).to_radians()
            * (1.0 + (weapon.aimed_spread - 1.0) * self.aim)
    }

    /// Whether a tick with the trigger off would change nothing.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.cooldown == 0.0 && self.heat == 0.0 && self.aim == 0.0 && self.reloading.is_none()
    }

    /// Adds spare rounds. False if it has no room for any.
    pub fn restock(&mut self, weapon: &Weapon, rounds: u32) -> bool {
        let more = self.reserve.map(|had| had.saturating_add(rounds).min(weapon.reserve));
        std::mem::replace(&mut self.reserve, more) != more
    }

    /// Begins a reload, if there is any use in one.
    pub(crate) fn reload(&mut self, weapon: &Weapon) -> bool {
        let begins =
            self.reloading.is_none() && self.rounds < weapon.magazine && self.reserve != Some(0);
        if begins {
            self.reloading = Some(weapon.reload_duration);
        }
        begins
    }

    /// Lets a tick pass. True if it fires in it.
    pub(crate) fn tick(&mut self, weapon: &Weapon, trigger: bool) -> bool {
        let is_cycling = self.cooldown > 0.0;
        self.heat = (self.heat + if is_cycling { TICK } else { -3.0 * TICK }).clamp(0.0, 1.0);
        // What is left of a tick carries over, so the rate of fire need not divide the tick rate.
        self.cooldown = if is_cycling { self.cooldown - TICK } else { 0.0 };

        if let Some(left) = self.reloading {
            self.reloading = Some(left - TICK).filter(|left| *left > 0.0);
            if self.reloading.is_none() {
                let moved = weapon
                    .magazine
                    .saturating_sub(self.rounds)
                    .min(self.reserve.unwrap_or(u32::MAX));
                self.rounds += moved;
                self.reserve = self.reserve.map(|reserve| reserve - moved);
            }
        } else if trigger && self.rounds > 0 && self.cooldown < TICK / 2.0 {
            self.rounds -= 1;
            self.cooldown += weapon.shot_interval;
            return true;
        }
        false
    }
}
