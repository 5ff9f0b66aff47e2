//! Reading files, from the disk or else from the copies that are built into the program; and writing them.

mod ledger;
mod writing;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use crate::limits::FILE_BYTES;
use crate::{Origin, Problem};
pub use ledger::Ledger;
pub use writing::*;

/// The program's own copies of the game's files.
#[derive(Clone, Copy)]
pub enum BuiltIn {
    /// Compiled in, each with its path from the game's folder.
    Files(&'static [(&'static str, &'static [u8])]),
    /// Read from the checkout at this path, so that editing one costs no build.
    Checkout(&'static str),
}

/// Folders deeper than this are taken to be a loop of links.
const MAX_FOLDER_DEPTH: usize = 8;

static MOUNT: OnceLock<(PathBuf, BuiltIn)> = OnceLock::new();

/// Makes `files` seem to be in `root`, wherever the disk has none of the same name. Only the first call counts.
pub(crate) fn mount(root: &Path, files: BuiltIn) {
    MOUNT.get_or_init(|| (plain(root), files));
}

/// Reads a whole file, naming it in any error.
pub fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    let refusal = |cause: String| Origin::file(path).problem(cause);
    let file = match std::fs::File::open(path) {
        Ok(file) => file,
        Err(error) => {
            let copy = built_in(path).map(Cow::into_owned);
            return copy.ok_or_else(|| refusal(format!("cannot read: {error}")));
        }
    };
    // A pipe or a device tells no length.
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    let mut bytes = Vec::new();
    if length <= FILE_BYTES {
        let read = file.take(FILE_BYTES + 1).read_to_end(&mut bytes);
        read.map_err(|error| refusal(format!("cannot read: {error}")))?;
    }
    match length.max(bytes.len() as u64) {
        0..=FILE_BYTES => Ok(bytes),
        _ => Err(refusal(format!("it is larger than the limit of {} MB", FILE_BYTES >> 20))),
    }
}

/// Whether there is an ordinary file here.
pub fn exists(path: &Path) -> bool {
    path.is_file() || built_in(path).is_some()
}

/// The path as the disk spells it, if there is one that differs only in case.
pub fn in_any_case(path: &Path) -> Option<PathBuf> {
    if path.as_os_str().is_empty() || path.exists() {
        return Some(path.to_owned());
    }
    let folder = in_any_case(path.parent()?)?;
    let wanted = path.file_name()?.to_string_lossy().to_lowercase();
    let names =
        Path::new(".").join(&folder).read_dir().ok()?.flatten().map(|entry| entry.file_name());
    names
        .filter(|name| name.to_string_lossy().to_lowercase() == wanted)
        .min()
        .map(|name| folder.join(name))
}

/// Every file in a folder or under it, but for the hidden ones that editors and macOS leave.
pub fn under(folder: &Path) -> BTreeSet<PathBuf> {
    let mut files = on_disk_under(folder);
    match mounted(folder) {
        Some((inner, BuiltIn::Files(copies))) => {
            let within =
                copies.iter().filter_map(|(name, _)| Path::new(name).strip_prefix(&inner).ok());
            files.extend(within.map(|rest| folder.join(rest)));
        }
        Some((inner, BuiltIn::Checkout(root))) => {
            let original = Path::new(root).join(inner);
            let originals = on_disk_under(&original);
            let within = originals.iter().filter_map(|file| file.strip_prefix(&original).ok());
            files.extend(within.map(|rest| folder.join(rest)));
        }
        None => {}
    }
    files
}

fn on_disk_under(folder: &Path) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::new();
    let mut folders = vec![(folder.to_owned(), 0)];
    while let Some((folder, depth)) = folders.pop() {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            let path = entry.path();
            if !path.is_dir() {
                files.insert(path);
            } else if depth < MAX_FOLDER_DEPTH {
                folders.push((path, depth + 1));
            }
        }
    }
    files
}

/// Copies each file [`under`] a folder to the same place under another.
pub fn copy_folder(from: &Path, to: &Path) -> Result<(), Problem> {
    for file in &under(from) {
        let copy = to.join(file.strip_prefix(from).unwrap_or(file));
        let written = create(&copy)?.write_all(&read(file)?);
        written.map_err(|error| Origin::file(&copy).problem(format!("cannot write: {error}")))?;
    }
    Ok(())
}

fn built_in(path: &Path) -> Option<Cow<'static, [u8]>> {
    match mounted(path)? {
        (inner, BuiltIn::Files(copies)) => {
            copies.iter().find(|(name, _)| Path::new(name) == inner).map(|&(_, bytes)| bytes.into())
        }
        (inner, BuiltIn::Checkout(root)) => {
            std::fs::read(Path::new(root).join(inner)).ok().map(Cow::Owned)
        }
    }
}

fn mounted(path: &Path) -> Option<(PathBuf, BuiltIn)> {
    let (root, copies) = MOUNT.get()?;
    let inner = plain(path).strip_prefix(root).ok()?.to_owned();
    (inner.starts_with("assets") || inner.starts_with("maps")).then_some((inner, *copies))
}

/// The absolute path with no `..` in it. Its folders need not exist.
pub fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir => {
                plain.pop();
            }
            other => plain.push(other),
        }
    }
    plain
}

/// A number that changes when any of these files is written, made or removed.
pub fn stamp(paths: impl IntoIterator<Item = PathBuf>) -> u64 {
    use std::hash::{Hash, Hasher};
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    for path in paths {
        let state = path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
        (path, state).hash(&mut hasher);
    }
    hasher.finish()
}
