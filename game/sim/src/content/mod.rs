//! The data files that every level shares.

mod art;
mod bodies;
mod character;
mod classes;
pub mod damage_types;
mod definitions;
mod identity;
mod interface;
mod languages;
mod ordnance;
mod player;
mod weapon;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use ai::Catalog;
use engine_core::assets::{GameFolder, where_written};
use engine_core::material::Materials;
use engine_core::{Origin, Problem, files, limits, text};
use serde::de::DeserializeOwned;

use crate::entity::Port;

pub use art::look_alike;
pub use bodies::BodyStats;
pub use character::Character;
pub(crate) use classes::Resolved;
pub use classes::{NPC_PREFIX, WEAPON_PREFIX};
pub use definitions::ClassFile;
pub(crate) use definitions::{ClassFolder, DataFile, Definitions};
pub use identity::Identity;
pub use interface::{Anchor, Colours, Interface, ListedLevel, Placement};
pub use languages::{ENGLISH, Languages, as_fluent, line_id};
pub use ordnance::{BlastStats, Cloud, GrenadeStats, Projectile};
pub use player::PlayerStats;
pub use weapon::{FireMode, Weapon, WeaponLook};

/// The text of each data file, by its path under `assets/`. A save carries a copy.
pub(crate) type DataFiles = BTreeMap<String, String>;

const REQUIRED_FILES: [&str; 3] = ["aliases.ron", "factions.ron", "player.ron"];
const OPTIONAL_FILES: [&str; 3] = ["bodies.ron", "difficulty.ron", ONLY_GRENADE];
/// The file of a game with one kind of grenade, as every save of format 1 is. It stands for the default kind.
const ONLY_GRENADE: &str = "grenade.ron";
/// The folders of `assets/` in which a file's name is the name of what it holds.
const NAMED_KINDS: [&str; 4] = ["grenades", "npcs", "trees", "weapons"];

/// Materials, weapons, NPCs and class aliases.
pub struct Content {
    /// The folder that the files came from.
    pub folder: GameFolder,
    /// The materials of `assets/materials/`.
    pub materials: Materials,
    /// The weapons of `assets/weapons/`, by file name.
    pub weapons: BTreeMap<String, Weapon>,
    /// The grenades of `assets/grenades/`, by file name.
    pub grenades: BTreeMap<String, GrenadeStats>,
    /// What `assets/interface.ron` says. A save carries no copy, so ask the session's content.
    pub interface: Interface,
    /// The translations in `assets/languages/`. The same holds for these.
    pub languages: Languages,
    /// The classes that files define, by name.
    filed_classes: BTreeMap<String, definitions::FiledClass>,
    /// The stats in `assets/player.ron`.
    pub player: PlayerStats,
    /// The stats in `assets/bodies.ron`.
    pub bodies: BodyStats,
    /// The controllers, with `assets/npcs/`, `assets/trees/` and `assets/factions.ron`.
    pub npcs: Arc<Catalog>,
    pub(crate) definitions: Arc<Definitions>,
    /// Every input that an actor or a class has.
    pub(crate) inputs: Vec<Port>,
    /// What the game's own data files hold.
    data: Vec<definitions::Data>,
    pub(crate) files: DataFiles,
    /// Warnings about the files that were passed over.
    pub warnings: Vec<Problem>,
    /// The folder in which levels keep what is slow to build.
    pub(crate) cache: Option<PathBuf>,
    aliases: BTreeMap<String, String>,
    asset_cache: Mutex<art::AssetCache>,
    /// The [stamp](files::stamp) of the models and the images, when it was read.
    art_stamp: u64,
}

impl std::fmt::Debug for Content {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Content").field("folder", &self.folder).finish_non_exhaustive()
    }
}

impl Content {
    /// Reads and checks every data file. A model is not checked again if nothing about it has changed since the `last` time.
    pub(crate) fn load(
        definitions: Arc<Definitions>,
        folder: GameFolder,
        last: Option<&Self>,
    ) -> Result<Self, Problem> {
        let mut paths = vec![];
        for name in REQUIRED_FILES {
            paths.push((name.to_owned(), folder.asset(name)));
        }
        let own = definitions.data_files.iter().map(|file| file.name);
        for name in OPTIONAL_FILES.into_iter().chain(own) {
            if files::exists(&folder.asset(name)) {
                paths.push((name.to_owned(), folder.asset(name)));
            }
        }
        let class_folders = definitions.class_folders.iter().map(|folder| folder.name);
        for kind in NAMED_KINDS.into_iter().chain(class_folders) {
            let listed = folder.list(kind, "ron").into_values();
            paths.extend(listed.map(|path| {
                (format!("{kind}/{}", path.file_name().unwrap_or_default().display()), path)
            }));
        }
        // A material's name has its folder in it.
        for path in files::under(&folder.asset("materials")) {
            let name = path
                .strip_prefix(folder.asset(""))
                .unwrap_or(&path)
                .to_string_lossy()
                .replace('\\', "/");
            if name.to_lowercase().ends_with(".ron") {
                paths.push((name, path));
            }
        }
        let files = paths.into_iter().map(|(name, path)| Ok((name, text::read(&path)?)));
        let mut content = Self::parse(definitions, folder, files.collect::<Result<_, Problem>>()?)?;
        for kind in NAMED_KINDS {
            content.warnings.extend(content.folder.shadowed(kind, "ron"));
        }
        content.warnings.extend(content.folder.unused_sounds());
        content.art_stamp = content.stamp_of_art();
        if !last.is_some_and(|last| content.has_bodies_of(last)) {
            for archetype in content.npcs.archetypes() {
                content.check_model(archetype)?;
            }
        }
        let silent = content.check_named_files()?;
        content.warnings.extend(silent);
        content.check_resistances();
        content.languages = Languages::read(&content.folder, &mut content.warnings);
        content.interface = Interface::read(&content.folder, &mut content.warnings)?;
        for archetype in content.npcs.archetypes() {
            for name in archetype.recordings() {
                content
                    .check_sound(name)
                    .map_err(|cause| problem(archetype.error_about(name, cause)))?;
            }
        }
        Ok(content)
    }

    /// These data files, plus any that only a save has. The save's aliases stay too, since its
    /// entities were made by them.
    pub(crate) fn files_over(&self, carried: &DataFiles) -> DataFiles {
        let own = BTreeSet::from_iter(self.files.keys().map(|name| name.to_lowercase()));
        let mut files = carried.clone();
        files.retain(|name, _| name == "aliases.ron" || !own.contains(&name.to_lowercase()));
        self.files.clone().into_iter().chain(files).collect()
    }

    /// The content that `files` make, which is `self` if they are the same files.
    pub(crate) fn with_files(self: &Arc<Self>, files: &DataFiles) -> Result<Arc<Self>, Problem> {
        if *files == self.files {
            return Ok(self.clone());
        }
        let content = Self::parse(self.definitions.clone(), self.folder.clone(), files.clone())?;
        Ok(Arc::new(Self { cache: self.cache.clone(), art_stamp: self.art_stamp, ..content }))
    }

    fn parse(
        definitions: Arc<Definitions>,
        folder: GameFolder,
        files: DataFiles,
    ) -> Result<Self, Problem> {
        for (name, source) in &files {
            limits::check_data(source)
                .map_err(|cause| Origin::file(folder.asset(name)).problem(cause))?;
        }
        let mut weapons = BTreeMap::new();
        for (file, name) in files.keys().filter_map(|file| Some((file, name_in("weapons", file)?)))
        {
            weapons.insert(name, parse_file(&folder, &files, file)?);
        }
        if let Some(name) = definitions.default_weapon.filter(|name| !weapons.contains_key(*name)) {
            let path = folder.asset(format!("weapons/{name}.ron"));
            return Err(Origin::file(path)
                .problem("not found, and it is the weapon that anyone starts with by default"));
        }
        let mut grenades = BTreeMap::new();
        for (file, name) in files.keys().filter_map(|file| Some((file, name_in("grenades", file)?)))
        {
            grenades.insert(name, parse_file(&folder, &files, file)?);
        }
        if files.contains_key(ONLY_GRENADE) {
            let name = definitions.default_grenade.unwrap_or("grenade");
            grenades.insert(name.to_owned(), parse_file(&folder, &files, ONLY_GRENADE)?);
        }
        let mut filed_classes = BTreeMap::new();
        for ClassFolder { name, class, parse, .. } in &definitions.class_folders {
            for (file, text) in &files {
                let Some(stem) = name_in(name, file) else { continue };
                filed_classes.insert(
                    class.replace('*', &stem),
                    parse(text, &Origin::file(folder.asset(file)), class)?,
                );
            }
        }
        let mut materials = Vec::new();
        for file in files.keys() {
            if let Some(name) = file.strip_prefix("materials/") {
                materials.push((name, parse_file(&folder, &files, file)?));
            }
        }
        let data = definitions.data_files.iter().map(|DataFile { name, parse }| {
            parse(files.get(*name).map(String::as_str), &Origin::file(folder.asset(name)))
        });
        let content = Self {
            data: data.collect::<Result<_, _>>()?,
            materials: Materials::new(&folder, materials),
            interface: Interface::default(),
            languages: Languages::default(),
            filed_classes,
            // A save may be older than this file.
            player: parse_optional(&folder, &files, "player.ron")?,
            bodies: parse_optional(&folder, &files, "bodies.ron")?,
            aliases: parse_file(&folder, &files, "aliases.ron")?,
            npcs: Arc::new(
                read_npcs(&definitions, &folder, &files, &weapons, &grenades).map_err(problem)?,
            ),
            grenades,
            inputs: definitions.inputs(),
            definitions,
            weapons,
            files,
            warnings: Vec::new(),
            cache: None,
            asset_cache: Mutex::default(),
            art_stamp: 0,
            folder,
        };
        content.check_aliases()?;
        if let Some(class) =
            content.player.body.as_ref().filter(|class| content.archetype(class).is_none())
        {
            return Err(content
                .where_written("player.ron", class)
                .problem(content.unknown_class(class)));
        }
        for name in content.player.weapons.iter().flatten() {
            content
                .weapon(name)
                .map_err(|cause| content.where_written("player.ron", name).problem(cause))?;
        }
        Ok(content)
    }

    /// What one of the game's own [data files](crate::Registry::data_file) holds. Panics if none has this type.
    pub fn data<T: 'static>(&self) -> &T {
        let found = self.data.iter().find_map(|data| data.downcast_ref());
        found.unwrap_or_else(|| {
            panic!("{} needs a `data_file` in `register`", std::any::type_name::<T>())
        })
    }

    /// The weapons that a player's or an archetype's file lists, or else the game's default one.
    pub fn starting_weapons(&self, listed: &Option<Vec<String>>) -> Vec<String> {
        listed
            .clone()
            .unwrap_or_else(|| Vec::from_iter(self.definitions.default_weapon.map(str::to_owned)))
    }

    /// How high a player jumps, in metres.
    pub fn jump_height(&self) -> f32 {
        self.player.jump_speed.powi(2) / (2.0 * self.bodies.gravity)
    }

    /// The weapon of this name, or the cause to report.
    pub fn weapon(&self, name: &str) -> Result<&Weapon, String> {
        let unknown = || ai::unknown("weapon", name, self.weapons.keys().map(String::as_str));
        self.weapons.get(name).ok_or_else(unknown)
    }

    /// The kind of grenade that anyone has who names none: the registered one, or else the first. Empty if there is none.
    pub fn default_grenade(&self) -> &str {
        let registered =
            self.definitions.default_grenade.filter(|name| self.grenades.contains_key(*name));
        registered.or(self.grenades.keys().next().map(String::as_str)).unwrap_or_default()
    }

    /// The grenade of this name, or the cause to report. An empty name is the default one.
    pub fn grenade(&self, name: &str) -> Result<&GrenadeStats, String> {
        let name = if name.is_empty() { self.default_grenade() } else { name };
        self.grenades.get(name).ok_or_else(|| ai::unknown("grenade", name, self.grenades.keys()))
    }

    /// Every line of the data files that a player may read.
    pub fn lines(&self) -> Vec<String> {
        let names = self.weapons.keys().chain(self.grenades.keys()).cloned();
        let titles = self.npcs.archetypes().filter_map(|npc| npc.title.clone());
        let levels = self.interface.levels.iter().map(|level| level.title.clone());
        let filed = self.filed_classes.values().flat_map(|class| class.lines.clone());
        names.chain(titles).chain(levels).chain(filed).chain(self.npcs.barks()).collect()
    }

    fn where_written(&self, file: &str, word: &str) -> Origin {
        where_written(self.folder.asset(file), &self.files[file], word)
    }
}

/// The name of what a data file holds, if it is in this folder.
fn name_in(folder: &str, file: &str) -> Option<String> {
    Some(file.strip_prefix(folder)?.strip_prefix('/')?.rsplit_once('.')?.0.to_lowercase())
}

fn parse_file<T: DeserializeOwned>(
    folder: &GameFolder,
    files: &DataFiles,
    name: &str,
) -> Result<T, Problem> {
    let file = Origin::file(folder.asset(name));
    parse_ron(files.get(name).ok_or_else(|| file.problem("not found"))?, &file)
}

fn parse_optional<T: DeserializeOwned + Default>(
    folder: &GameFolder,
    files: &DataFiles,
    name: &str,
) -> Result<T, Problem> {
    if files.contains_key(name) { parse_file(folder, files, name) } else { Ok(T::default()) }
}

/// Parses the RON text of `file`. `Some(…)` may be left out around optional values.
pub fn parse_ron<T: DeserializeOwned>(source: &str, file: &Origin) -> Result<T, Problem> {
    limits::check_data(source).map_err(|cause| file.problem(cause))?;
    ai::parse_ron(&file.file.to_string_lossy(), source).map_err(problem)
}

fn read_npcs(
    definitions: &Definitions,
    folder: &GameFolder,
    files: &DataFiles,
    weapons: &BTreeMap<String, Weapon>,
    grenades: &BTreeMap<String, GrenadeStats>,
) -> Result<Catalog, ai::Error> {
    let is_theirs = |name: &str| {
        ["npcs/", "trees/", "factions.", "difficulty."]
            .iter()
            .any(|prefix| name.starts_with(prefix))
    };
    let theirs = files.iter().filter(|(name, _)| is_theirs(name));
    let theirs: Vec<_> =
        theirs.map(|(name, source)| (folder.asset(name).display().to_string(), source)).collect();
    let mut catalog = Catalog::default();
    for setup in &definitions.npc_setups {
        setup(&mut catalog);
    }
    catalog.read(theirs.iter().map(|(path, source)| (path.as_str(), source.as_str())))?;

    let known: Vec<&str> = weapons.keys().map(String::as_str).collect();
    for archetype in catalog.archetypes() {
        for weapon in archetype
            .weapons
            .iter()
            .flatten()
            .map(String::as_str)
            .chain(archetype.arguments_of("equip"))
        {
            archetype.check_name("weapon", weapon, &known)?;
        }
        if let Some(grenade) = &archetype.grenade {
            archetype.check_name(
                "grenade",
                grenade,
                &Vec::from_iter(grenades.keys().map(String::as_str)),
            )?;
        }
    }
    Ok(catalog)
}

pub(crate) fn problem(error: ai::Error) -> Problem {
    Origin { line: error.line, ..Origin::file(error.subject) }.problem(error.cause)
}
