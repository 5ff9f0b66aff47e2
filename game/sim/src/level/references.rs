//! The files that a map names.

use std::path::PathBuf;

use engine_core::map::{Entity, Map};
use engine_core::{Origin, Problem, files};

use super::Level;
use super::source::{SIDE_FILE_KEYS, side_path};
use super::wads::wads_of;
use crate::content::Resolved;
use crate::entity::{Connection, Kind};

impl Level {
    /// Its map, and the files beside that which it may be made from: its encounters, its rules, its models and its WAD files.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let keys =
            self.placed.iter().flat_map(|placed| SIDE_FILE_KEYS.map(|key| placed.entity.get(key)));
        let models = self.placed.iter().filter_map(|placed| placed.entity.get("model"));
        keys.flatten()
            .map(|name| side_path(&self.file, name.trim()))
            .chain(models.map(|name| self.file.folder().join(name)))
            .chain(self.placed.iter().flat_map(|placed| self.found_wads(&placed.entity)))
            .chain([self.file.file.to_path_buf()])
    }

    /// Each file that it needs on any difficulty, just as it is spelt, with the key that names it.
    /// That includes the maps that its exits lead to.
    pub fn needs(&self) -> Vec<(Origin, PathBuf)> {
        let map = Map::parse(&self.source.map, &self.file).expect("it was built from this text");
        let folder = &self.content.folder;
        let beside = self.file.folder();
        let mut needs = Vec::new();
        for entity in map.exported() {
            let Resolved::Class(class, _) = self.content.resolve(&entity.class()) else { continue };
            needs.extend(self.found_wads(entity).map(|path| (entity.origin.clone(), path)));
            for key in class.keys {
                let Some(property) = entity.property(key.name) else { continue };
                let name = property.value.trim().replace('\\', "/");
                let path = match key.kind {
                    _ if name.is_empty() => continue,
                    Kind::Map => folder.map_as_spelt(&name, beside),
                    Kind::Model => {
                        let own = beside.join(&name);
                        if files::exists(&own) { own } else { folder.asset(&name) }
                    }
                    _ if SIDE_FILE_KEYS.contains(&key.name) => side_path(&self.file, &name),
                    _ => continue,
                };
                needs.push((property.origin.clone(), path));
            }
        }
        needs
    }

    fn found_wads(&self, entity: &Entity) -> impl Iterator<Item = PathBuf> {
        wads_of(entity, &self.content.folder).into_iter().filter_map(|(_, path)| path)
    }

    /// The file of a model that a prop's look names.
    pub fn model_path(&self, name: &str) -> PathBuf {
        let folder = &self.content.folder;
        folder.asset(folder.resolve(name, self.file.folder()))
    }

    /// An error at the key that a connection is written in.
    pub(crate) fn connection_problem(&self, connection: &Connection, cause: String) -> Problem {
        connection.problem(|name| self.file_named(name), cause)
    }

    /// The map, encounter or rules with this file name. Any other name is all that is known of its file.
    fn file_named(&self, name: &str) -> PathBuf {
        let side_files = self.source.side_files.keys().map(|key| side_path(&self.file, key));
        let mut own = [self.file.file.to_path_buf()].into_iter().chain(side_files);
        own.find(|path| path.ends_with(name)).unwrap_or_else(|| name.into())
    }
}
