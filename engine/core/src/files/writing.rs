//! Writing files safely: a failure leaves the old file whole, and a mistyped name overwrites nothing.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::{Origin, Problem};

/// Links that lead on for longer than this are taken to be a loop.
const MAX_LINKS: usize = 40;

/// Makes or empties a file, and any folders above it.
pub fn create(path: &Path) -> Result<File, Problem> {
    let folders = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folders.and_then(|()| File::create(path)).map_err(|error| unwritable(path, error))
}

/// Like [`create`] for a PNG, but refuses to replace another kind of file.
pub fn create_png(path: &Path) -> Result<File, Problem> {
    check_overwrite(path, "png", |start| start.starts_with(b"\x89PNG"))?;
    create(path)
}

/// Refuses a path that holds another kind of file than the one to be written there. The kind is
/// known by its `extension`, or else by what `is_same_kind` makes of its first bytes.
pub fn check_overwrite(
    path: &Path,
    extension: &str,
    is_same_kind: impl FnOnce(&[u8]) -> bool,
) -> Result<(), Problem> {
    if !path.is_file() || has_extension(path, extension) {
        return Ok(());
    }
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start));
    if read.is_ok() && (start.is_empty() || is_same_kind(&start)) {
        return Ok(());
    }
    let cause = format!("it is not a .{extension} file, and would be lost: choose another name");
    Err(Origin::file(path).problem(cause))
}

/// Whether a file's name ends in a dot and this, in any case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// [Replaces](replace) a file with these bytes.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Problem> {
    replace(path, |draft| draft.write_all(bytes.as_ref()))
}

/// Has `fill` write a draft, which then takes the file's place. After a failure the old file is
/// whole. If the path is a link, the file that it leads to is replaced.
pub fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Problem> {
    with_draft(path, |draft, draft_path, target| {
        fill(draft)?;
        if let Ok(old) = target.metadata() {
            // Not every file system has them.
            let _ = draft.set_permissions(old.permissions());
        }
        draft.sync_all()?;
        std::fs::rename(draft_path, target)
    })
}

/// Fails if [`replace`] could not begin.
pub fn check_writable(path: &Path) -> Result<(), Problem> {
    with_draft(path, |_, _, _| Ok(()))
}

/// Gives `work` an empty draft, its path, and the path that it is meant for. No draft is left afterward.
fn with_draft(
    path: &Path,
    work: impl FnOnce(&mut File, &Path, &Path) -> io::Result<()>,
) -> Result<(), Problem> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let links = std::iter::successors(Some(path.to_owned()), follow);
    let target = links.take(MAX_LINKS).last().expect("it begins with the path");
    if target.exists() && !target.is_file() {
        return Err(unwritable(path, io::Error::other("it is not an ordinary file")));
    }
    let own_name = format!("{}.", target.file_name().unwrap_or_default().display());
    clear_drafts(target.parent().unwrap_or(&target), &own_name);

    let draft_path = target.with_added_extension(format!("{}.part", std::process::id()));
    let folders = target.parent().map_or(Ok(()), std::fs::create_dir_all);
    let outcome = folders.and_then(|()| File::create(&draft_path)).and_then(|mut draft| {
        // The lock tells `clear_drafts` that it is in use, and ends with the program.
        let _ = draft.try_lock();
        work(&mut draft, &draft_path, &target)
    });
    let _ = std::fs::remove_file(&draft_path);
    outcome.map_err(|error| unwritable(path, error))
}

/// Deletes the drafts that killed programs have left in a folder, of those whose names have this `prefix`.
pub fn clear_drafts(folder: &Path, prefix: &str) {
    for entry in Path::new(".").join(folder).read_dir().into_iter().flatten().flatten() {
        let path = entry.path();
        let is_draft = has_extension(&path, "part")
            && entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes());
        if is_draft && File::open(&path).is_ok_and(|draft| draft.try_lock().is_ok()) {
            let _ = std::fs::remove_file(path);
        }
    }
}

/// Copies `NAME.EXT` to `NAME.1.bak`, or the next free number, and returns the copy's path.
pub fn back_up(path: &Path) -> Result<PathBuf, Problem> {
    let mut names = (1..).map(|number| path.with_extension(format!("{number}.bak")));
    let backup = names.find(|name| !name.exists()).expect("there are endless names");
    std::fs::copy(path, &backup).map_err(|error| unwritable(&backup, error))?;
    Ok(backup)
}

fn unwritable(path: &Path, error: io::Error) -> Problem {
    Origin::file(path).problem(format!("cannot write: {error}"))
}
