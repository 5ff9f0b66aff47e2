//! Where saves are kept, and what they are called.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use engine_core::{Origin, Problem, files, text};

use super::checkpoint::CHECKPOINT;
use crate::session::Session;

pub(super) const EXTENSION: &str = "sav";
const MAX_NAME_LENGTH: usize = 100;

/// A file that may be loaded. It has not been opened.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SavedGame {
    /// What `load` takes.
    pub name: String,
    /// When it was saved.
    pub written: SystemTime,
    pub(crate) path: PathBuf,
}

impl Session {
    /// The user's saves and the checkpoints, the newest first.
    pub fn saved_games(&self) -> Vec<SavedGame> {
        let folders = [self.save_folder().ok(), self.checkpoints.scratch().map(Path::to_owned)];
        let mut saves =
            Vec::from_iter(folders.iter().flatten().flat_map(|folder| saves_in(folder)));
        saves.sort_by(|a, b| (b.written, &a.name).cmp(&(a.written, &b.name)));
        saves
    }

    /// Finds a save by its name, in any case. `checkpoint` means the newest checkpoint.
    pub(crate) fn find_save(&self, name: &str) -> Result<SavedGame, Problem> {
        let saves = self.saved_games();
        let wanted = name.to_lowercase();
        let found = match wanted.as_str() {
            CHECKPOINT => saves.iter().find(|save| save.name.split(' ').next() == Some(CHECKPOINT)),
            _ => saves.iter().find(|save| save.name == name),
        };
        match found.or_else(|| saves.iter().find(|save| save.name.to_lowercase() == wanted)) {
            Some(save) => Ok(save.clone()),
            None => {
                let cause = ai::unknown("save", name, saves.iter().map(|save| &save.name));
                Err(Origin::file(self.save_folder()?).problem(cause))
            }
        }
    }

    pub(crate) fn save_folder(&self) -> Result<PathBuf, Problem> {
        let missing = || Origin::file("saves").problem("no user folder: pass --user-dir");
        self.user_dir().map(|folder| folder.join("saves")).ok_or_else(missing)
    }

    /// Where to write a save. A name is only ever a name: it cannot reach outside the folder.
    pub(crate) fn save_path(&self, name: &str) -> Result<PathBuf, Problem> {
        let folder = self.save_folder()?;
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_. ".contains(letter);
        if !name.chars().all(is_plain)
            || name.starts_with('.')
            || !(1..=MAX_NAME_LENGTH).contains(&name.len())
        {
            let rule = "up to 100 letters, digits, spaces, - and _, and dots after the first";
            return Err(
                Origin::file(folder).problem(format!("{} is not {rule}", text::quote(name)))
            );
        }
        let path = folder.join(format!("{}.{EXTENSION}", name.to_lowercase()));
        Ok(files::in_any_case(&path).unwrap_or(path))
    }
}

fn saves_in(folder: &Path) -> impl Iterator<Item = SavedGame> + use<> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|file| file.path());
    paths.filter(|path| files::has_extension(path, EXTENSION)).filter_map(|path| {
        let written = path.metadata().and_then(|metadata| metadata.modified()).ok()?;
        Some(SavedGame { name: path.file_stem()?.to_string_lossy().into_owned(), written, path })
    })
}
