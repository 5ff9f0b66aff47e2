//! What an actor carries, and what it is doing with it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{HeldWeapon, Shield, WeaponChoice};
use crate::content::{Content, Weapon};
use crate::time::TICK;

/// An actor's weapons and grenades.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Inventory {
    /// The weapons, in the order that the actor got them.
    pub weapons: Vec<HeldWeapon>,
    /// The index of the chosen weapon.
    pub equipped: usize,
    /// Whether the chosen weapon is put away.
    pub is_holstered: bool,
    /// The number of grenades left, of the chosen kind.
    pub grenades: u32,
    /// The name of that kind; empty for the game's default.
    pub grenade: String,
    /// How many it has of each other kind.
    pub other_grenades: BTreeMap<String, u32>,
    /// A player's shield, once they have found one.
    pub shield: Option<Shield>,
    /// The names of the keys that it has found in this level.
    pub keys: BTreeSet<String>,
    /// Seconds until the weapon is out.
    pub drawing: f32,
    /// Seconds until the actor has recovered from a melee attack or a throw.
    pub recovering: f32,
    /// Seconds until a melee attack that has begun lands.
    #[serde(rename = "blow")]
    pub(crate) melee_wind_up: Option<f32>,
}

impl Inventory {
    /// The weapon that it has chosen, whether drawn or holstered.
    pub fn current(&self) -> Option<&HeldWeapon> {
        self.weapons.get(self.equipped)
    }

    /// The mutable form of [`current`](Self::current).
    pub fn current_mut(&mut self) -> Option<&mut HeldWeapon> {
        self.weapons.get_mut(self.equipped)
    }

    /// Adds a weapon, or refills one that it has.
    pub fn add(&mut self, weapon: HeldWeapon) {
        match self.weapons.iter_mut().find(|held| held.name == weapon.name) {
            Some(held) => *held = weapon,
            None => self.weapons.push(weapon),
        }
    }

    /// Takes a weapon that a player has found, or a magazine if they have it. False if there is no room for either.
    pub fn take_weapon(&mut self, name: &str, content: &Content) -> bool {
        let Ok(weapon) = content.weapon(name) else { return false };
        match self.weapons.iter_mut().find(|held| held.name == name) {
            Some(held) => return held.restock(weapon, weapon.magazine),
            None => self.add(HeldWeapon::new(name, weapon, true)),
        }
        true
    }

    /// The name of the chosen kind of grenade.
    pub fn grenade_name<'a>(&'a self, content: &'a Content) -> &'a str {
        if self.grenade.is_empty() { content.default_grenade() } else { &self.grenade }
    }

    /// Takes as many of some grenades as there is room for, and chooses them if it had none. False if there is no room.
    pub fn take_grenades(&mut self, name: &str, count: u32, content: &Content) -> bool {
        let Ok(stats) = content.grenade(name) else { return false };
        let name = if name.is_empty() { content.default_grenade() } else { name };
        if self.grenades == 0 {
            self.choose_grenade(name, content);
        }
        let is_chosen = name == self.grenade_name(content);
        let held = if is_chosen {
            &mut self.grenades
        } else {
            self.other_grenades.entry(name.to_owned()).or_default()
        };
        let room = stats.capacity().saturating_sub(*held);
        *held += room.min(count);
        room > 0
    }

    /// Chooses a kind of grenade, whether it has any or not.
    pub fn choose_grenade(&mut self, name: &str, content: &Content) {
        self.other_grenades.insert(self.grenade_name(content).to_owned(), self.grenades);
        self.grenades = self.other_grenades.remove(name).unwrap_or_default();
        self.grenade = name.to_owned();
    }

    /// Chooses the next kind that it has any of, in order of name.
    pub(crate) fn choose_next_grenade(&mut self, content: &Content) {
        let held =
            || self.other_grenades.iter().filter(|(_, count)| **count > 0).map(|(name, _)| name);
        if let Some(next) = held()
            .find(|name| name.as_str() > self.grenade_name(content))
            .or(held().next())
            .cloned()
        {
            self.choose_grenade(&next, content);
        }
    }

    /// Puts the weapon away, and takes up the chosen one. True if that is being drawn.
    pub(crate) fn change_to(&mut self, choice: WeaponChoice, content: &Content) -> bool {
        self.holster();
        if let Some(held) = self.weapons.get(choice.index) {
            self.draw(choice.index, &content.weapons[&held.name]);
        }
        self.is_holstered |= choice.is_holstered;
        !self.is_holstered
    }

    /// Starts to draw the weapon at `index`, which is a `weapon`. False if it is already out.
    pub fn draw(&mut self, index: usize, weapon: &Weapon) -> bool {
        let is_change = index != self.equipped || self.is_holstered;
        if is_change {
            self.holster();
            self.equipped = index;
            self.is_holstered = false;
            self.drawing = weapon.draw_duration;
        }
        is_change
    }

    /// Puts the weapon away. A reload that is cut short has to be begun again.
    pub(crate) fn holster(&mut self) {
        self.is_holstered = true;
        if let Some(weapon) = self.current_mut() {
            weapon.put_away();
        }
    }

    /// Whether the weapon is out, and the actor is not recovering.
    pub fn can_fire(&self) -> bool {
        !self.is_holstered && self.drawing == 0.0 && self.recovering == 0.0
    }

    /// Raises the sights by `step` if they are wanted and the weapon is ready; otherwise lowers
    /// them.
    pub(crate) fn take_aim(&mut self, is_wanted: bool, step: f32) {
        let is_free = self.can_fire();
        if let Some(held) = self.current_mut() {
            let rises = is_wanted && is_free && held.reloading.is_none();
            held.aim = (held.aim + if rises { step } else { -step }).clamp(0.0, 1.0);
        }
    }

    /// Advances the timers by a tick. True if a melee attack lands in it.
    pub(crate) fn tick(&mut self) -> bool {
        self.drawing = (self.drawing - TICK).max(0.0);
        self.recovering = (self.recovering - TICK).max(0.0);
        if let Some(left) = &mut self.melee_wind_up {
            *left -= TICK;
        }
        self.melee_wind_up.take_if(|left| *left <= 0.0).is_some()
    }
}
