//! The data files that every level shares.

use std::collections::BTreeMap;

use engine_core::assets::{GameFolder, read_ron};
use engine_core::material::Materials;
use engine_core::{Origin, Problem, text};

use crate::Weapon;
use crate::entities::{self, Class};

/// What a player starts with.
pub(crate) const STARTING_WEAPON: &str = "smg";

/// Materials, weapons and class aliases.
#[derive(Debug)]
pub struct Content {
    /// Where they came from.
    pub folder: GameFolder,
    /// From `assets/materials.ron` and `assets/textures/`.
    pub materials: Materials,
    /// From `assets/weapons/`, by file name.
    pub weapons: BTreeMap<String, Weapon>,
    aliases: BTreeMap<String, String>,
}

impl Content {
    /// Reads and checks them all.
    pub fn load(folder: GameFolder) -> Result<Self, Problem> {
        let mut weapons = BTreeMap::new();
        for (name, path) in folder.list("weapons", "ron")? {
            weapons.insert(name, read_ron(&path)?);
        }
        if !weapons.contains_key(STARTING_WEAPON) {
            let path = folder.asset(format!("weapons/{STARTING_WEAPON}.ron"));
            return Err(Origin::file(path).problem("not found, and the player starts with it"));
        }
        let path = folder.asset("aliases.ron");
        let aliases: BTreeMap<String, String> = read_ron(&path)?;
        if let Some(class) =
            aliases.values().find(|it| !it.is_empty() && entities::class(it).is_none())
        {
            let line =
                text::read(&path)?.lines().position(|line| line.contains(&format!("\"{class}\"")));
            let cause = text::unknown("class", class, entities::class_names());
            return Err(Origin::file(&path).at(line.unwrap_or(0) as u32 + 1).problem(cause));
        }
        Ok(Self { materials: Materials::load(&folder)?, weapons, aliases, folder })
    }

    /// What a map's class name means here.
    pub(crate) fn resolve(&self, name: &str) -> Resolved {
        if let Some(class) = entities::class(name) {
            return Resolved::Class(class);
        }
        let aliases = self.aliases.iter().filter(|(pattern, _)| text::matches(pattern, name));
        match aliases.max_by_key(|(pattern, _)| pattern.trim_end_matches('*').len()) {
            Some((_, ours)) => entities::class(ours).map_or(Resolved::Ignored, Resolved::Class),
            None => Resolved::Unknown,
        }
    }
}

pub(crate) enum Resolved {
    Class(&'static Class),
    /// An alias to nothing: known to have no use here.
    Ignored,
    Unknown,
}
