//! The data files that every level shares.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use ai::{Archetype, Catalog, NpcDefinition};
use engine_core::assets::{GameFolder, parse_ron, sound_name};
use engine_core::material::Materials;
use engine_core::{Origin, Problem, files, text};
use serde::de::DeserializeOwned;

use crate::entities::{self, Class};
use crate::{Character, GrenadeStats, PlayerStats, Weapon, npcs};

/// What a player or an NPC starts with, if its file names no weapons.
pub(crate) const STARTING_WEAPON: &str = "smg";
/// Before an archetype's name, this makes its class.
pub(crate) const NPC_PREFIX: &str = "npc_";
/// The same for a weapon's pickup.
pub(crate) const WEAPON_PREFIX: &str = "weapon_";

/// The text of each data file, by its path under `assets/`. A save carries a copy.
pub(crate) type DataFiles = BTreeMap<String, String>;

/// Materials, weapons, NPCs and class aliases.
#[derive(Debug)]
pub struct Content {
    /// Where they came from.
    pub folder: GameFolder,
    /// From `assets/materials/`.
    pub materials: Materials,
    /// From `assets/weapons/`, by file name.
    pub weapons: BTreeMap<String, Weapon>,
    /// From `assets/grenade.ron`.
    pub grenade: GrenadeStats,
    /// From `assets/player.ron`.
    pub player: PlayerStats,
    /// The controllers, with `assets/npcs/`, `assets/trees/` and `assets/factions.ron`.
    pub npcs: Arc<Catalog>,
    pub(crate) files: DataFiles,
    /// The folder in which levels keep what is slow to build.
    pub(crate) cache: Option<PathBuf>,
    aliases: BTreeMap<String, String>,
}

impl Content {
    /// Reads and checks them all.
    pub fn load(folder: GameFolder) -> Result<Self, Problem> {
        let mut paths = vec![];
        for name in ["aliases.ron", "factions.ron", "grenade.ron", "player.ron"] {
            paths.push((name.to_owned(), folder.asset(name)));
        }
        for kind in ["npcs", "trees", "weapons"] {
            let listed = folder.list(kind, "ron").into_values();
            paths.extend(listed.map(|it| {
                (format!("{kind}/{}", it.file_name().unwrap_or_default().display()), it)
            }));
        }
        // A material's name has its folder in it.
        for path in files::under(&folder.asset("materials")) {
            let name = path
                .strip_prefix(folder.asset(""))
                .unwrap_or(&path)
                .to_string_lossy()
                .replace('\\', "/");
            paths.extend(name.to_lowercase().ends_with(".ron").then_some((name, path)));
        }
        let files = paths.into_iter().map(|(name, path)| Ok((name, text::read(&path)?)));
        let content = Self::parse(folder, files.collect::<Result<_, Problem>>()?)?;
        content.npcs.archetypes().try_for_each(|it| content.check_model(it))?;
        content.check_held_models()?;
        for archetype in content.npcs.archetypes() {
            let check =
                |name| content.check_sound(name).map_err(|it| archetype.error_about(name, it));
            archetype.recordings().try_for_each(check).map_err(problem)?;
        }
        Ok(content)
    }

    pub(crate) fn parse(folder: GameFolder, files: DataFiles) -> Result<Self, Problem> {
        let mut weapons = BTreeMap::new();
        for (file, name) in files.keys().filter_map(|file| Some((file, weapon_in(file)?))) {
            weapons.insert(name, parse_file(&folder, &files, file)?);
        }
        if !weapons.contains_key(STARTING_WEAPON) {
            let path = folder.asset(format!("weapons/{STARTING_WEAPON}.ron"));
            return Err(Origin::file(path)
                .problem("not found, and it is the weapon that anyone starts with by default"));
        }
        let content = Self {
            materials: Materials::new(
                &folder,
                files
                    .iter()
                    .filter_map(|(name, it)| Some((name.strip_prefix("materials/")?, it.as_str()))),
            )?,
            grenade: parse_file(&folder, &files, "grenade.ron")?,
            // A save may be older than this file.
            player: match files.contains_key("player.ron") {
                true => parse_file(&folder, &files, "player.ron")?,
                false => PlayerStats::default(),
            },
            aliases: parse_file(&folder, &files, "aliases.ron")?,
            npcs: Arc::new(read_npcs(&folder, &files, &weapons).map_err(problem)?),
            weapons,
            files,
            cache: None,
            folder,
        };
        content.check_aliases()?;
        for name in &content.player.weapons {
            content
                .weapon(name)
                .map_err(|it| content.where_written("player.ron", name).problem(it))?;
        }
        Ok(content)
    }

    /// The name of every class that a map can hold.
    pub(crate) fn class_names(&self) -> Vec<String> {
        let npcs = self.npcs.archetypes().map(|it| format!("{NPC_PREFIX}{}", it.name));
        let weapons = self.weapons.keys().map(|it| format!("{WEAPON_PREFIX}{it}"));
        entities::CLASSES.iter().map(|it| it.name.to_owned()).chain(npcs).chain(weapons).collect()
    }

    pub(crate) fn unknown_class(&self, name: &str) -> String {
        text::unknown("class", name, self.class_names().iter().map(String::as_str))
    }

    pub(crate) fn weapon(&self, name: &str) -> Result<&Weapon, String> {
        let unknown = || text::unknown("weapon", name, self.weapons.keys().map(String::as_str));
        self.weapons.get(name).ok_or_else(unknown)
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
        is_known.then_some(()).ok_or_else(|| text::unknown("key", key, known))
    }

    /// What a map's class name means here.
    pub(crate) fn resolve(&self, name: &str) -> Resolved {
        let aliases = self.aliases.iter().filter(|(pattern, _)| text::matches(pattern, name));
        let alias = aliases.max_by_key(|(pattern, _)| pattern.trim_end_matches('*').len());
        let named = |name: &str| Some(Resolved::Class(self.class(name)?, name.to_owned()));
        let aliased = || alias.map(|(_, ours)| named(ours).unwrap_or(Resolved::Ignored));
        named(name).or_else(aliased).unwrap_or(Resolved::Unknown)
    }

    fn check_aliases(&self) -> Result<(), Problem> {
        let mut classes = self.aliases.values();
        let Some(class) = classes.find(|it| !it.is_empty() && self.class(it).is_none()) else {
            return Ok(());
        };
        Err(self.where_written("aliases.ron", class).problem(self.unknown_class(class)))
    }

    fn where_written(&self, file: &str, word: &str) -> Origin {
        where_written(self.folder.asset(file), &self.files[file], word)
    }

    /// Whether `assets/sounds/` has a sound of this name, or variations of one.
    pub(crate) fn check_sound(&self, name: &str) -> Result<(), String> {
        let files = ["ogg", "wav"].into_iter().flat_map(|it| self.folder.list("sounds", it));
        let stems: Vec<String> = files.map(|(stem, _)| stem).collect();
        let known = || stems.iter().map(|stem| sound_name(stem));
        known()
            .any(|it| it == name)
            .then_some(())
            .ok_or_else(|| text::unknown("sound", name, known()))
    }

    /// The cause to report, if there is no such file.
    pub(crate) fn missing_model(&self, name: &str) -> Option<String> {
        (!files::exists(&self.folder.asset(name))).then(|| {
            let known = self.folder.list("models", "glb");
            let known: Vec<_> = known.keys().map(|stem| format!("models/{stem}.glb")).collect();
            text::unknown("model", name, known.iter().map(String::as_str))
        })
    }

    fn check_held_models(&self) -> Result<(), Problem> {
        let files = self
            .files
            .keys()
            .filter_map(|file| Some((file.as_str(), &self.weapons[&weapon_in(file)?])))
            .flat_map(|(file, weapon)| weapon.models().map(move |model| (file, model)));
        for (file, model) in files.chain([("grenade.ron", self.grenade.model.as_str())]) {
            if let Some(cause) = self.missing_model(model) {
                return Err(self.where_written(file, model).problem(cause));
            }
        }
        Ok(())
    }

    /// The body of an NPC's class, read from its files.
    pub fn character(&self, class: &str) -> Result<Character, Problem> {
        let unknown = || Origin::file(self.folder.asset("npcs")).problem(self.unknown_class(class));
        let archetype = self.archetype(class).ok_or_else(unknown)?;
        Character::read(&self.folder, &archetype.definition, &|name, cause| {
            problem(archetype.error_about(name, cause))
        })
    }

    /// What an archetype names in its model must be there. A model of which it names nothing is read when it is drawn.
    fn check_model(&self, archetype: &Archetype) -> Result<(), Problem> {
        let NpcDefinition { model_path, animations, rig, .. } = &archetype.definition;
        if let Some(cause) = self.missing_model(model_path) {
            return Err(problem(archetype.error_about(model_path, cause)));
        } else if (animations, rig) != (&Default::default(), &Default::default()) {
            self.character(&format!("{NPC_PREFIX}{}", archetype.name))?;
        }
        Ok(())
    }
}

pub(crate) enum Resolved {
    /// With its own name, which tells one NPC class from another.
    Class(&'static Class, String),
    /// An alias to nothing: known to have no use here.
    Ignored,
    Unknown,
}

/// The name of the weapon that a data file holds, if it holds one.
fn weapon_in(file: &str) -> Option<String> {
    Some(file.strip_prefix("weapons/")?.rsplit_once('.')?.0.to_lowercase())
}

fn parse_file<T: DeserializeOwned>(
    folder: &GameFolder,
    files: &DataFiles,
    name: &str,
) -> Result<T, Problem> {
    let file = Origin::file(folder.asset(name));
    parse_ron(files.get(name).ok_or_else(|| file.problem("not found"))?, &file)
}

fn read_npcs(
    folder: &GameFolder,
    files: &DataFiles,
    weapons: &BTreeMap<String, Weapon>,
) -> Result<Catalog, ai::Error> {
    let is_theirs =
        |name: &str| ["npcs/", "trees/", "factions."].iter().any(|it| name.starts_with(it));
    let theirs = files.iter().filter(|(name, _)| is_theirs(name));
    let theirs: Vec<_> =
        theirs.map(|(name, it)| (folder.asset(name).display().to_string(), it)).collect();
    let mut catalog = npcs::controllers();
    catalog.read(theirs.iter().map(|(path, source)| (path.as_str(), source.as_str())))?;

    let known: Vec<&str> = weapons.keys().map(String::as_str).collect();
    for archetype in catalog.archetypes() {
        let mut named = archetype.weapons.iter().flatten();
        named.try_for_each(|weapon| archetype.check_name("weapon", weapon, &known))?;
    }
    Ok(catalog)
}

/// The first line of a file that has `word` in quotes.
pub(crate) fn where_written(path: impl AsRef<std::path::Path>, source: &str, word: &str) -> Origin {
    let line = source.lines().position(|line| line.contains(&format!("\"{word}\"")));
    Origin { line: line.map(|index| index as u32 + 1), ..Origin::file(path) }
}

pub(crate) fn problem(error: ai::Error) -> Problem {
    Origin { line: error.line, ..Origin::file(error.subject) }.problem(error.cause)
}
