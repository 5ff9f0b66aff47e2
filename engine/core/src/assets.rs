//! Finding and reading the game's files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use image::RgbaImage;
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use crate::{Origin, Problem, text};

/// The folder that holds `assets/` and `maps/`.
#[derive(Clone, Debug)]
pub struct GameFolder(PathBuf);

impl GameFolder {
    /// The one at `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self(root.into())
    }

    /// Looks for a folder that holds `assets/materials.ron`: the one that `SIGHTLINE_ROOT` names;
    /// else the program's, the current one, or any above them; else the checkout it was built in.
    pub fn locate() -> Result<Self, Problem> {
        let starts = [std::env::current_exe(), std::env::current_dir()];
        let starts = starts.into_iter().flatten().chain([env!("CARGO_MANIFEST_DIR").into()]);
        let candidates: Vec<PathBuf> = match std::env::var_os("SIGHTLINE_ROOT") {
            Some(root) => vec![root.into()],
            None => starts
                .flat_map(|start| start.ancestors().map(Path::to_owned).collect::<Vec<_>>())
                .collect(),
        };
        let found = candidates.into_iter().find(|root| root.join("assets/materials.ron").is_file());
        found.map(Self).ok_or_else(|| {
            Origin::file("assets/materials.ron")
                .problem("not found: set SIGHTLINE_ROOT to the folder that holds assets/ and maps/")
        })
    }

    /// The folder itself.
    pub fn root(&self) -> &Path {
        &self.0
    }

    /// The path of a file under `assets/`.
    pub fn asset(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.join("assets").join(name)
    }

    /// The files with `extension` in a folder of `assets/`, by their stems in lower case.
    pub fn list(
        &self,
        folder: &str,
        extension: &str,
    ) -> Result<BTreeMap<String, PathBuf>, Problem> {
        let folder = self.asset(folder);
        let files = folder.read_dir().map_err(|error| Origin::file(&folder).problem(error))?;
        Ok(files
            .flatten()
            .map(|file| file.path())
            .filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)))
            .filter_map(|path| Some((path.file_stem()?.to_str()?.to_lowercase(), path)))
            // Editors and macOS leave hidden files of their own beside the real ones.
            .filter(|(stem, _)| !stem.starts_with('.'))
            .collect())
    }

    /// The file that a user means by `name`: a path from `base`, with or without `.map`, or else
    /// a bundled map.
    pub fn map(&self, name: &str, base: &Path) -> PathBuf {
        let with_extension = format!("{name}.map");
        let found = [base, &self.0.join("maps")]
            .into_iter()
            .flat_map(|folder| [folder.join(name), folder.join(&with_extension)])
            .find(|path| path.is_file());
        found.unwrap_or_else(|| base.join(name))
    }
}

/// Parses the RON text of `file`. `Some(…)` may be left out around optional values.
pub fn parse_ron<T: DeserializeOwned>(source: &str, file: &Origin) -> Result<T, Problem> {
    let ron = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    ron.from_str(source).map_err(|error| {
        let origin = file.at(error.span.end.line as u32);
        match error.code {
            ron::Error::NoSuchStructField { expected, found, .. } => {
                origin.problem(text::unknown("field", &found, expected.iter().copied()))
            }
            other => origin.problem(other),
        }
    })
}

/// The sound that a file's stem belongs to: `step_1` and `step_2` are variations of `step`.
pub fn sound_name(stem: &str) -> &str {
    let numbered = stem.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(stem, |(name, _)| name)
}

/// Reads a PNG or JPEG file.
pub fn read_image(path: &Path) -> Result<RgbaImage, Problem> {
    let image = image::load_from_memory(&text::read_bytes(path)?);
    Ok(image.map_err(|error| Origin::file(path).problem(error))?.into_rgba8())
}
