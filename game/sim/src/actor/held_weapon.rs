//! The state of a weapon in an actor's hands.

use serde::{Deserialize, Serialize};

use crate::content::{FireMode, Weapon};
use crate::time::TICK;

/// Seconds from the end of one pull of an NPC's trigger to the next.
const NPC_PULL_INTERVAL: f32 = 0.25;
/// A pull this many seconds before the weapon is ready still fires it.
const EARLY_PULL: f32 = 0.15;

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
    /// The shots that the last pull of the trigger has yet to fire.
    shots_owed: u8,
    /// Seconds that the trigger has been held with none owed; `None` once it has been let go.
    held_for: Option<f32>,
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
            shots_owed: 0,
            held_for: None,
        }
    }

    /// How far the next shot may stray, in radians.
    pub fn spread(&self, weapon: &Weapon) -> f32 {
        (weapon.spread_degrees + weapon.bloom_degrees * self.heat).to_radians()
            * (1.0 + (weapon.aimed_spread - 1.0) * self.aim)
    }

    /// Whether a tick with the trigger off would change nothing.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.cooldown == 0.0
            && self.heat == 0.0
            && self.aim == 0.0
            && self.reloading.is_none()
            && self.shots_owed == 0
            && self.held_for.is_none()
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

        let trigger = self.pull(weapon, trigger);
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
            self.shots_owed = self.shots_owed.saturating_sub(1);
            self.cooldown += weapon.shot_interval;
            return true;
        }
        false
    }

    /// Whether it should fire if it can.
    fn pull(&mut self, weapon: &Weapon, trigger: bool) -> bool {
        let shots = match weapon.fire_mode {
            FireMode::Auto => return trigger,
            FireMode::Semi => 1,
            FireMode::Burst(shots) => shots.get(),
        };
        // An NPC, which has no count of spare rounds, lets go and pulls again by itself.
        let is_pulled = trigger
            && self
                .held_for
                .is_none_or(|seconds| self.reserve.is_none() && seconds > NPC_PULL_INTERVAL);
        if self.rounds == 0 || self.reloading.is_some() {
            self.shots_owed = 0;
        } else if is_pulled && self.shots_owed == 0 && self.cooldown < EARLY_PULL {
            self.shots_owed = shots;
        }
        let has_let_go = !trigger || self.held_for.is_none() && self.shots_owed == 0;
        self.held_for = match self.shots_owed {
            _ if has_let_go => None,
            0 => self.held_for.map(|seconds| seconds + TICK),
            _ => Some(0.0),
        };
        self.shots_owed > 0
    }

    /// Ends whatever it was in the middle of.
    pub(crate) fn put_away(&mut self) {
        self.reloading = None;
        self.aim = 0.0;
        self.shots_owed = 0;
    }
}
