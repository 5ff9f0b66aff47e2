//! The text that a level is made from: its map, and the files beside that.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ai::Difficulty;
use engine_core::assets::GameFolder;
use engine_core::map::Map;
use engine_core::{Origin, Problem, files, limits, text};
use serde::{Deserialize, Serialize};

use super::Level;
use crate::content::Content;
use crate::entity::{Connection, Key, Keys};

/// The keys that name a RON file beside the map.
pub(super) const SIDE_FILE_KEYS: [&str; 2] = ["encounter", "rules"];

/// All that a level is made from, but for the game's own data. A save carries a copy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Source {
    pub file: String,
    pub map: String,
    /// Its encounters and rules, by the names that it gives them.
    pub side_files: BTreeMap<String, String>,
    pub difficulty: Difficulty,
    /// How its entities are numbered, which its saved state goes by. It is 0 in a save of format 1, from before there
    /// were brushes that spin, or a default layer that could be omitted.
    pub edition: u8,
}

impl Source {
    pub fn read(path: &Path, difficulty: Difficulty) -> Result<Self, Problem> {
        Self::parse(path, difficulty).map(|(source, _)| source)
    }

    /// This source as it now is on the disk; or as it was, since a save may outlive its map's file.
    pub fn installed(&self) -> Result<Self, Problem> {
        let path = Path::new(&self.file);
        if files::exists(path) { Self::read(path, self.difficulty) } else { Ok(self.clone()) }
    }

    pub(super) fn is_of_first_release(&self) -> bool {
        self.edition == 0
    }

    pub fn digest(&self) -> u64 {
        digest(&(&self.map, &self.side_files))
    }

    /// The digest of the same files as they are on the disk.
    pub(super) fn installed_digest(&self) -> u64 {
        let file = Origin::file(&self.file);
        let read = |path: &Path| text::read(path).unwrap_or_default();
        let side_files = self.side_files.keys().map(|name| (name, read(&side_path(&file, name))));
        digest(&(read(&file.file), BTreeMap::from_iter(side_files)))
    }

    /// Whether it is equal to another, but for how its path is spelt.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|source| {
            let Self { file, map, side_files, difficulty, edition } = source;
            (files::plain(Path::new(file)), map, side_files, difficulty, edition)
        });
        own == others
    }

    /// Readies its path for a save or a replay in the folder `here`.
    pub fn make_portable(&mut self, game: &GameFolder, here: &Path) {
        self.file = game.portable(Path::new(&self.file), here);
    }

    /// Undoes [`make_portable`](Self::make_portable).
    pub fn resolve(&mut self, game: &GameFolder, here: &Path) {
        self.file = game.resolve(&self.file, here).display().to_string();
    }

    /// The outputs that its encounters and rules give their NPCs.
    pub fn side_connections(&self, content: &Content) -> impl Iterator<Item = Connection> {
        self.side_files
            .values()
            .flat_map(|text| text.split('"'))
            .flat_map(|text| Connection::find_in(text, &content.inputs))
    }

    /// The start of the names of its files in a cache. A map has one place there, so an edit leaves nothing behind.
    pub(super) fn place_in(&self, cache: &Path) -> PathBuf {
        let file = std::fs::canonicalize(&self.file).unwrap_or(self.file.clone().into());
        let name = file.file_stem().unwrap_or_default();
        let place = file.as_os_str().as_encoded_bytes();
        cache.join(format!("{}-{:016x}", name.display(), xxhash_rust::xxh3::xxh3_64(place)))
    }

    pub(super) fn parse(path: &Path, difficulty: Difficulty) -> Result<(Self, Map), Problem> {
        let file = Origin::file(path);
        let written = text::read(path)?;
        let map = Map::parse(&written, &file)?;
        // One that cannot be read is reported by the entity that names it.
        let read = |name: &str| Some((name.to_owned(), text::read(&side_path(&file, name)).ok()?));
        let side_files = side_names(&map).filter_map(read).collect();
        Ok((Self { file: file.to_string(), map: written, side_files, difficulty, edition: 1 }, map))
    }
}

impl Level {
    /// Whether a problem is in an encounter or rules file that differs from the `older` level's.
    pub(crate) fn is_in_edited_side_file(&self, problem: &Problem, older: &Self) -> bool {
        self.source.side_files.iter().any(|(name, text)| {
            *problem.origin.file == side_path(&self.file, name)
                && older.source.side_files.get(name) != Some(text)
        })
    }

    /// The path and the text of the RON file that a key names: from beside the script that spawns
    /// the entity, or else beside the map.
    pub fn side_file(&self, keys: &Keys, key: Key) -> Result<(String, String), Problem> {
        let name = keys.value(key);
        let [own, maps] = [&keys.entity.origin, &self.file].map(|origin| side_path(origin, name));
        let path = if files::exists(&own) { own } else { maps.clone() };
        let written = match self.source.side_files.get(name) {
            Some(carried) if path == maps => carried.clone(),
            _ => text::read(&path).map_err(|problem| keys.problem(key, problem))?,
        };
        limits::check_data(&written).map_err(|cause| Origin::file(&path).problem(cause))?;
        Ok((path.display().to_string(), written))
    }
}

/// The name of a side file, for each key that gives one.
fn side_names(map: &Map) -> impl Iterator<Item = &str> {
    map.exported()
        .flat_map(|entity| SIDE_FILE_KEYS.iter().filter_map(|key| Some(entity.get(key)?.trim())))
}

/// The path of a side file. It always ends in `.ron`, so a map cannot have any other file read.
pub(super) fn side_path(beside: &Origin, name: &str) -> PathBuf {
    let path = beside.folder().join(name.replace('\\', "/"));
    let is_ron = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
    if is_ron { path } else { path.with_added_extension("ron") }
}

/// A hash of some texts. Replays hold it, so it must not change.
pub(crate) fn digest(texts: &impl Serialize) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&postcard::to_stdvec(texts).expect("they are plain text"))
}
