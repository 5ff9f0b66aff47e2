//! What the name of a class means: an entity, an NPC, a pickup, or an alias of one.

use ai::Archetype;
use engine_core::{Problem, text};

use super::Content;
use crate::entities::{self, Class};
use crate::npcs;

/// Before an archetype's name, this makes its class.
pub(crate) const NPC_PREFIX: &str = "npc_";
/// The same for a weapon's pickup.
pub(crate) const WEAPON_PREFIX: &str = "weapon_";

impl Content {
    /// The name of every class that a map can hold.
    pub(crate) fn class_names(&self) -> Vec<String> {
        let npcs = self.npcs.archetypes().map(|it| format!("{NPC_PREFIX}{}", it.name));
        let weapons = self.weapons.keys().map(|it| format!("{WEAPON_PREFIX}{it}"));
        entities::CLASSES.iter().map(|it| it.name.to_owned()).chain(npcs).chain(weapons).collect()
    }

    pub(crate) fn unknown_class(&self, name: &str) -> String {
        ai::unknown("class", name, self.class_names().iter().map(String::as_str))
    }

    pub(crate) fn archetype(&self, class: &str) -> Option<&Archetype> {
        self.npcs.archetype(class.strip_prefix(NPC_PREFIX)?).ok()
    }

    /// The class with exactly this name.
    pub(crate) fn class(&self, name: &str) -> Option<&'static Class> {
        let weapon = name.strip_prefix(WEAPON_PREFIX).and_then(|it| self.weapons.get(it));
        let npc = self.archetype(name).map(|_| &npcs::CLASS);
        entities::class(name).or(npc).or(weapon.map(|_| &entities::WEAPON))
    }

    /// Whether a class has a key or an output of this name.
    pub(crate) fn check_key(&self, class: &str, key: &str) -> Result<(), String> {
        let numbers = self.archetype(class).into_iter().flat_map(|it| it.definition.numbers());
        let declared = self.class(class).into_iter().flat_map(|it| {
            it.keys.iter().map(|key| key.name).chain(it.outputs.iter().map(|output| output.name()))
        });
        let known: Vec<&str> = declared.chain(numbers.map(|it| it.name)).collect();
        let is_known = known.iter().any(|it| it.eq_ignore_ascii_case(key));
        is_known.then_some(()).ok_or_else(|| ai::unknown("key", key, known))
    }

    /// What a map's class name means here.
    pub(crate) fn resolve(&self, name: &str) -> Resolved {
        let aliases = self.aliases.iter().filter(|(pattern, _)| text::matches(pattern, name));
        let alias = aliases.max_by_key(|(pattern, _)| pattern.trim_end_matches('*').len());
        let named = |name: &str| Some(Resolved::Class(self.class(name)?, name.to_owned()));
        let aliased = || alias.map(|(_, ours)| named(ours).unwrap_or(Resolved::Ignored));
        named(name).or_else(aliased).unwrap_or(Resolved::Unknown)
    }

    pub(super) fn check_aliases(&self) -> Result<(), Problem> {
        let mut classes = self.aliases.values();
        let Some(class) = classes.find(|it| !it.is_empty() && self.class(it).is_none()) else {
            return Ok(());
        };
        Err(self.where_written("aliases.ron", class).problem(self.unknown_class(class)))
    }
}

pub(crate) enum Resolved {
    /// With its own name, which tells one NPC class from another.
    Class(&'static Class, String),
    /// An alias to nothing: known to have no use here.
    Ignored,
    Unknown,
}
