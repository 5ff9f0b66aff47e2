//! What the game is called.

use std::path::PathBuf;

use directories::ProjectDirs;
use engine_core::assets::{GameFolder, where_written};
use engine_core::{Origin, Problem, text};
use serde::Deserialize;

use super::parse_ron;

ai::documented! {
    /// `assets/game.ron`.
    #[derive(Clone, Debug, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Identity {
        /// Names the folder of saves and settings, and the packaged program. It may have letters,
        /// digits, `-` and `_`. Required.
        pub name: String,
        /// The one line that the window, the title screen and TrenchBroom show. Required.
        pub title: String,
        /// The bundled map that a new game plays. Required.
        pub first_map: String,
        /// The bundled map that a script plays if it names none. If left out, `first_map` is used.
        #[serde(default)]
        pub default_map: Option<String>,
    }
}

impl Identity {
    /// Reads and checks it.
    pub fn read(folder: &GameFolder) -> Result<Self, Problem> {
        let path = folder.asset("game.ron");
        let source = text::read(&path)?;
        let identity: Self = parse_ron(&source, &Origin::file(&path))?;
        let Self { name, title, .. } = &identity;
        let refuse = |word, rule| Err(where_written(&path, &source, word).problem(rule));
        if name.is_empty() || !name.chars().all(|it| it.is_alphanumeric() || "-_".contains(it)) {
            return refuse(name, "a name is made of letters, digits, - and _");
        } else if title.trim().is_empty() || title.contains(char::is_control) {
            return refuse(title, "a title is one line of text");
        }
        Ok(identity)
    }

    /// The platform's folder for the user's saves and settings.
    pub fn user_dir(&self) -> Option<PathBuf> {
        Some(ProjectDirs::from("", "", &self.name)?.config_dir().into())
    }

    /// The platform's folder for what can be made again.
    pub(crate) fn cache_dir(&self) -> Option<PathBuf> {
        Some(ProjectDirs::from("", "", &self.name)?.cache_dir().into())
    }
}
