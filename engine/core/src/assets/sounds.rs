//! Which files are sounds, and what they are called.

use std::path::PathBuf;

use super::GameFolder;
use crate::{Origin, Problem, files};

/// The kinds of file that can be played. The bundled sounds are of the first.
pub const SOUND_EXTENSIONS: [&str; 8] = ["ogg", "oga", "mp3", "flac", "aif", "aiff", "aifc", "wav"];
/// Other kinds that a user might expect to be played.
const UNPLAYABLE: [&str; 8] = ["aac", "au", "caf", "m4a", "mid", "mp2", "opus", "wma"];

impl GameFolder {
    /// The sound files in a folder of `assets/` or under it, each with its stem in lower case.
    pub fn sounds(&self, folder: &str) -> impl Iterator<Item = (String, PathBuf)> {
        SOUND_EXTENSIONS.into_iter().flat_map(move |extension| self.list(folder, extension))
    }

    /// A warning for each sound or voice that is passed over.
    pub fn unused_sounds(&self) -> Vec<Problem> {
        let mut warnings = SOUND_EXTENSIONS.map(|kind| self.shadowed("sounds", kind)).concat();
        for path in
            ["sounds", "voices"].into_iter().flat_map(|name| files::under(&self.asset(name)))
        {
            if UNPLAYABLE.iter().any(|kind| files::has_extension(&path, kind)) {
                let cause =
                    format!("not used: convert it to one of {}", SOUND_EXTENSIONS.join(", "));
                warnings.push(Origin::file(path).problem(cause));
            }
        }
        warnings
    }
}

/// The sound that a file's stem belongs to: `step_1` and `step_2` are variations of `step`.
pub fn sound_name(stem: &str) -> &str {
    let numbered = stem.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(stem, |(name, _)| name)
}
