//! Pickups that are nothing but a file.

use std::collections::BTreeMap;

use engine_core::assets::amount;
use game_sim::{Actor, Boost, ClassFile, Content};
use serde::Deserialize;

ai::documented! {
    /// One file of `assets/items/`, which is the class `item_NAME`.
    #[derive(Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub struct ItemFile {
        /// Its glTF file under `assets/`. Required.
        model: String,
        /// What players call it: they are told this when they take it, and while its boost lasts. Required.
        pub name: String,
        /// A line that describes it to a level designer. Default: `""`.
        #[serde(default)]
        help: String,
        /// Health that it gives back. Default: `0`.
        #[serde(default, deserialize_with = "amount")]
        health: f32,
        /// Spare rounds that it gives, by the name of the weapon. Default: `{}`.
        #[serde(default)]
        ammo: BTreeMap<String, u32>,
        /// Grenades that it gives, by the name of their kind. Default: `{}`.
        #[serde(default)]
        grenades: BTreeMap<String, u32>,
        /// A change that wears off. If left out, none.
        #[serde(default)]
        pub boost: Option<Boost>,
        /// Whether NPCs that walk over it take it too. Default: `false`.
        #[serde(default)]
        pub for_npcs: bool,
    }
}

impl ClassFile for ItemFile {
    fn help(&self) -> &str {
        &self.help
    }

    fn model(&self) -> &str {
        &self.model
    }

    fn lines(&self) -> Vec<String> {
        vec![self.name.clone()]
    }
}

impl ItemFile {
    /// Checks the names of its weapons and grenades.
    pub(super) fn check(&self, content: &Content) -> Result<(), String> {
        self.ammo.keys().try_for_each(|name| content.weapon(name).map(drop))?;
        self.grenades.keys().try_for_each(|name| content.grenade(name).map(drop))
    }

    /// Gives an actor what it holds. False if they have no use for any of it.
    pub(super) fn give(&self, actor: &mut Actor, content: &Content) -> bool {
        let mut is_of_use = self.health > 0.0 && actor.hp < actor.max_hp;
        actor.hp = (actor.hp + self.health).min(actor.max_hp);
        for held in &mut actor.inventory.weapons {
            if let Some(rounds) = self.ammo.get(&held.name) {
                is_of_use |= held.restock(&content.weapons[&held.name], *rounds);
            }
        }
        for (name, count) in &self.grenades {
            is_of_use |= actor.inventory.take_grenades(name, *count, content);
        }
        if let Some(boost) = &self.boost {
            actor.boosts.insert(self.name.clone(), boost.clone());
        }
        is_of_use || self.boost.is_some()
    }
}
