//! Paths for saves and replays, which still work after the game has moved and do not name the user's folders.

use std::path::{Component, Path, PathBuf};

use super::GameFolder;
use crate::files;

const HERE: &str = "$HERE";

impl GameFolder {
    /// A path written from `$HERE`, which is the folder `here`; from `$GAME`; or from `$HOME`.
    pub fn portable(&self, path: &Path, here: &Path) -> String {
        let (path, anchors) = (files::plain(path), self.anchors(here));
        let within = anchors
            .iter()
            .find_map(|(name, folder)| Some(Path::new(name).join(path.strip_prefix(folder).ok()?)));
        let from_here = || Some(Path::new(HERE).join(pathdiff::diff_paths(&path, &anchors[0].1)?));
        let portable = within.or_else(from_here).unwrap_or(path.clone());
        portable.to_string_lossy().replace('\\', "/")
    }

    /// The path that a [`portable`](Self::portable) one means now. Any other is as it was written,
    /// unless it leads to the maps of a copy of the game that is elsewhere, or gone.
    pub fn resolve(&self, written: &str, here: &Path) -> PathBuf {
        let path = Path::new(written);
        for (name, folder) in self.anchors(here) {
            if let Ok(rest) = path.strip_prefix(name) {
                return files::plain(&folder.join(rest));
            }
        }
        self.own_copy(path).unwrap_or_else(|| path.to_owned())
    }

    fn anchors(&self, here: &Path) -> Vec<(&'static str, PathBuf)> {
        let home = std::env::home_dir().map(|home| ("$HOME", home));
        let folders = [(HERE, here.to_owned()), ("$GAME", self.0.clone())].into_iter().chain(home);
        folders.map(|(name, folder)| (name, files::plain(&Path::new(".").join(folder)))).collect()
    }

    /// This game's copy of a map that an absolute path names, as saves of format 1 do.
    fn own_copy(&self, path: &Path) -> Option<PathBuf> {
        let is_absolute = path.has_root() || path.components().next() == Some(Component::CurDir);
        let maps = path.ancestors().find(|folder| is_absolute && folder.ends_with("maps"))?;
        let own = self.maps().join(path.strip_prefix(maps).ok()?);
        let is_of_a_game = !files::exists(path) || maps.with_file_name("assets/game.ron").exists();
        (is_of_a_game && files::exists(&own)).then_some(own)
    }
}
