//! Tells the files that a tool wrote from the files that someone has edited since.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::Problem;

/// The digest of each file that a tool has written under one folder.
pub struct Ledger {
    folder: PathBuf,
    path: PathBuf,
    /// The key is the file's path from the folder.
    digests: BTreeMap<String, String>,
}

impl Ledger {
    /// Reads the ledger that is kept in `folder` as `name`. A missing ledger is empty.
    pub fn open(folder: &Path, name: &str) -> Self {
        let path = folder.join(name);
        let bytes = super::read(&path).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.lines().filter_map(|line| line.split_once(' '));
        let digests = lines.map(|(digest, name)| (name.to_owned(), digest.to_owned())).collect();
        Self { folder: folder.to_owned(), path, digests }
    }

    /// Whether the file exists and holds neither what was last written nor these `new` bytes.
    pub fn is_edited(&self, name: &str, new: &[u8]) -> bool {
        let path = self.folder.join(name);
        let is_known = |old: Vec<u8>| old == new || self.digests.get(name) == Some(&digest(&old));
        path.exists() && !super::read(&path).is_ok_and(is_known)
    }

    /// Writes a file, edited or not, and records its digest.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        super::write(&self.folder.join(name), bytes)?;
        if self.digests.insert(name.to_owned(), digest(bytes)) == Some(digest(bytes)) {
            return Ok(());
        }
        let lines = self.digests.iter().map(|(name, digest)| format!("{digest} {name}\n"));
        super::write(&self.path, String::from_iter(lines))
    }
}

fn digest(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}
