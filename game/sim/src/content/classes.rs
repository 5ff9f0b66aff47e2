//! What the name of a class means: an entity, an NPC, a pickup, or an alias of one.

use ai::Archetype;
use engine_core::{Problem, text};

use super::Content;
use crate::entity::{ClassInfo, Connection, Keys, Port};

/// The prefix that turns an archetype's name into its class.
pub const NPC_PREFIX: &str = "npc_";
/// The prefix that turns a weapon's name into the class of its pickup.
pub const WEAPON_PREFIX: &str = "weapon_";

impl Content {
    /// Every class that a map can hold, with its own name: those that were registered, then those of files.
    pub fn classes(&self) -> impl Iterator<Item = (String, &ClassInfo)> {
        let plain = self.definitions.classes.iter().filter(|class| !class.name.ends_with('*'));
        let weapons = self.weapons.keys().map(|name| format!("{WEAPON_PREFIX}{name}"));
        let npcs =
            self.npcs.archetypes().map(|archetype| format!("{NPC_PREFIX}{}", archetype.name));
        let from_files = self
            .filed_classes
            .keys()
            .cloned()
            .chain(weapons)
            .chain(npcs)
            .filter_map(|name| self.class(&name).map(|class| (name, class)));
        plain.map(|class| (class.name.to_owned(), class)).chain(from_files)
    }

    pub(crate) fn class_names(&self) -> Vec<String> {
        self.classes().map(|(name, _)| name).collect()
    }

    /// The inputs that every NPC has.
    pub fn npc_inputs(&self) -> &[Port] {
        &self.definitions.actor_inputs
    }

    /// An entity's connections, and what is wrong with those that are left out.
    pub fn connections_of(&self, keys: &Keys) -> (Vec<Connection>, Vec<Problem>) {
        Connection::read_all(keys, &self.outputs_of(keys.name), &self.inputs)
    }

    /// The names of a class's outputs. An NPC has those that its tree fires, too.
    pub fn outputs_of(&self, class: &str) -> Vec<&str> {
        let mut names = Vec::from_iter(
            self.class(class).into_iter().flat_map(|info| info.outputs).map(Port::name),
        );
        for own in self.archetype(class).into_iter().flat_map(|npc| npc.arguments_of("output")) {
            if !names.contains(&own) {
                names.push(own);
            }
        }
        names
    }

    /// What the file of a class holds, if a [folder](crate::Registry::class_folder) of `T` has one.
    pub fn class_file<T: 'static>(&self, class: &str) -> Option<&T> {
        self.filed_classes.get(class)?.data.downcast_ref()
    }

    /// Each [folder](crate::Registry::class_folder) of classes: its name, the class that they share, and its files' fields.
    pub fn class_folders(&self) -> impl Iterator<Item = (&str, &str, Vec<ai::ReferenceRow>)> {
        self.definitions
            .class_folders
            .iter()
            .map(|folder| (folder.name, folder.class, (folder.rows)()))
    }

    /// A class's help and its model: its own file's, if it has one.
    pub fn describe(&self, name: &str) -> Option<(&str, &str)> {
        let class = self.class(name)?;
        let filed = self.filed_classes.get(name).filter(|filed| filed.class == class.name);
        let weapon = name.strip_prefix(WEAPON_PREFIX).and_then(|name| self.weapons.get(name));
        Some(match (self.archetype(name), filed) {
            (Some(npc), _) => (&npc.help, &npc.definition.model_path),
            (_, Some(filed)) => (&filed.help, &filed.model),
            _ => (class.help, weapon.map_or(class.model, |weapon| &weapon.model)),
        })
    }

    pub(crate) fn unknown_class(&self, name: &str) -> String {
        ai::unknown("class", name, self.class_names().iter().map(String::as_str))
    }

    /// The archetype of an NPC's class.
    pub fn archetype(&self, class: &str) -> Option<&Archetype> {
        self.npcs.archetype(class.strip_prefix(NPC_PREFIX)?).ok()
    }

    /// The class with exactly this name. All NPCs share `npc_*`, and all weapons `weapon_*`.
    pub fn class(&self, name: &str) -> Option<&ClassInfo> {
        let is_weapon = || {
            name.strip_prefix(WEAPON_PREFIX).is_some_and(|weapon| self.weapons.contains_key(weapon))
        };
        let exact = if name.ends_with('*') { None } else { self.definitions.class(name) };
        match exact {
            None if self.archetype(name).is_some() => self.definitions.class("npc_*"),
            None if is_weapon() => self.definitions.class("weapon_*"),
            None => self.definitions.class(self.filed_classes.get(name)?.class),
            found => found,
        }
    }

    /// Checks that a class has a key or an output of this name.
    pub fn check_key(&self, class: &str, key: &str) -> Result<(), String> {
        let numbers =
            self.archetype(class).into_iter().flat_map(|archetype| archetype.definition.numbers());
        let keys = self.class(class).into_iter().flat_map(|info| info.keys).map(|key| key.name);
        let declared = keys.chain(self.outputs_of(class));
        let known: Vec<&str> = declared.chain(numbers.map(|stat| stat.name)).collect();
        let is_known = known.iter().any(|name| name.eq_ignore_ascii_case(key));
        if is_known { Ok(()) } else { Err(ai::unknown("key", key, known)) }
    }

    /// The class, and its own name, of an entity that is spawned with no brushes.
    pub(crate) fn point_class(&self, name: &str) -> Result<(&ClassInfo, String), String> {
        match self.resolve(name) {
            Resolved::Class(class, own) if class.form.can_be_point() => Ok((class, own)),
            Resolved::Class(_, own) => {
                Err(format!("{own} is made of brushes, so only a map can have one"))
            }
            _ => Err(self.unknown_class(name)),
        }
    }

    /// Whether `aliases.ron` says that a class is to be left out.
    pub fn is_dropped(&self, name: &str) -> bool {
        matches!(self.resolve(name), Resolved::Ignored)
    }

    /// What a map's class name means here.
    pub(crate) fn resolve(&self, name: &str) -> Resolved<'_> {
        let aliases = self.aliases.iter().filter(|(pattern, _)| text::matches(pattern, name));
        let alias = aliases.max_by_key(|(pattern, _)| pattern.trim_end_matches('*').len());
        let named = |name: &str| Some(Resolved::Class(self.class(name)?, name.to_owned()));
        let aliased = || alias.map(|(_, ours)| named(ours).unwrap_or(Resolved::Ignored));
        named(name).or_else(aliased).unwrap_or(Resolved::Unknown)
    }

    pub(super) fn check_aliases(&self) -> Result<(), Problem> {
        let mut classes = self.aliases.values();
        let Some(class) = classes.find(|class| !class.is_empty() && self.class(class).is_none())
        else {
            return Ok(());
        };
        Err(self.where_written("aliases.ron", class).problem(self.unknown_class(class)))
    }
}

pub(crate) enum Resolved<'a> {
    /// A known class, with its own name, which tells one NPC class from another.
    Class(&'a ClassInfo, String),
    /// An alias to nothing: known to have no use here.
    Ignored,
    Unknown,
}
