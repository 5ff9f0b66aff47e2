//! A record of what a tool has written, so that it can tell when someone has edited one of those files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use engine_core::{Problem, files, text};

pub struct Ledger {
    folder: PathBuf,
    path: PathBuf,
    /// By each file's path from the folder.
    digests: BTreeMap<String, String>,
}

impl Ledger {
    /// Of the files under `folder`. It is itself kept in the one called `name`.
    pub fn open(folder: &Path, name: &str) -> Self {
        let path = folder.join(name);
        let text = text::read(&path).unwrap_or_default();
        let lines = text.lines().filter_map(|line| line.split_once(' '));
        let digests = lines.map(|(digest, name)| (name.to_owned(), digest.to_owned())).collect();
        Self { folder: folder.to_owned(), path, digests }
    }

    /// Whether there is a file that is neither what was last written, nor these `new` bytes.
    pub fn is_edited(&self, name: &str, new: &[u8]) -> bool {
        let path = self.folder.join(name);
        let is_known = |old: Vec<u8>| old == new || self.digests.get(name) == Some(&digest(&old));
        path.exists() && !files::read(&path).is_ok_and(is_known)
    }

    /// Writes a file, unless it has been edited.
    pub fn write_unless_edited(&mut self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        if self.is_edited(name, bytes) {
            warn_of_edit(&self.folder.join(name));
            return Ok(());
        }
        self.write(name, bytes)
    }

    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        files::write(&self.folder.join(name), bytes)?;
        if self.digests.insert(name.to_owned(), digest(bytes)) == Some(digest(bytes)) {
            return Ok(());
        }
        let lines = self.digests.iter().map(|(name, digest)| format!("{digest} {name}\n"));
        files::write(&self.path, String::from_iter(lines))
    }
}

pub fn warn_of_edit(path: &Path) {
    eprintln!("warning: {}: it has been edited, so it is left as it is", path.display());
}

fn digest(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}
