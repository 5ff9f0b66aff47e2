//! Finding a material's file by the name that a map gives it.

use std::collections::BTreeMap;

use super::naming::base_name;

/// Something for each of some files under `assets/materials/`.
#[derive(Clone, Debug)]
pub struct ByName<T> {
    /// By the file's [name](name_of).
    pub all: BTreeMap<String, T>,
    /// For each stem, the name of the shallowest file that has it.
    stems: BTreeMap<String, String>,
}

impl<T> Default for ByName<T> {
    fn default() -> Self {
        Self { all: BTreeMap::new(), stems: BTreeMap::new() }
    }
}

/// A file's path from that folder, in lower case and with no extension.
pub fn name_of(file: &str) -> String {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem).replace('\\', "/").to_lowercase()
}

impl<T> ByName<T> {
    pub fn insert(&mut self, name: String, value: T) {
        let depth = |name: &str| name.matches('/').count();
        let known = self.stems.entry(base_name(&name).to_owned()).or_insert_with(|| name.clone());
        if depth(&name) < depth(known) {
            known.clone_from(&name);
        }
        self.all.insert(name, value);
    }

    /// The file whose name is the longest ending of `written`, or else one with its stem.
    pub fn find(&self, written: &str) -> Option<(&String, &T)> {
        // A file's name cannot have a star, so Quake's are saved with a hash.
        let name = written.replace('*', "#").replace('\\', "/");
        let endings = std::iter::successors(Some(&*name), |rest| Some(rest.split_once('/')?.1));
        let by_stem = self.stems.get(base_name(&name)).map(String::as_str);
        endings.chain(by_stem).find_map(|name| self.all.get_key_value(name))
    }
}
