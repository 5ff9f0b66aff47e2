//! Finding and reading the game's files.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::RgbaImage;
use ron::extensions::Extensions;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

use crate::files::{self, BuiltIn};
use crate::limits::{IMAGE_SIDE, check_data};
use crate::{Origin, Problem, text};

/// The folder that holds `assets/` and `maps/`.
#[derive(Clone, Debug)]
pub struct GameFolder(PathBuf);

impl GameFolder {
    /// The one at `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self(root.into())
    }

    /// The first of: the one that `SIGHTLINE_ROOT` names; the program's own, or its macOS bundle's, if it has `assets/` or `maps/`;
    /// a checkout around the program or the current folder; and the checkout that it was built in.
    pub fn locate() -> Result<Self, Problem> {
        if let Some(root) = std::env::var_os("SIGHTLINE_ROOT") {
            let missing = || Origin::file(&root).problem("SIGHTLINE_ROOT names no folder");
            return Path::new(&root).is_dir().then(|| Self::new(&root)).ok_or_else(missing);
        }
        let home = program_folder();
        let resources = home.with_file_name("Resources");
        if has_game_files(&home) {
            return Ok(Self(home));
        } else if home.ends_with("Contents/MacOS") && has_game_files(&resources) {
            return Ok(Self(resources));
        }
        let starts =
            [home, std::env::current_dir().unwrap_or_default(), env!("CARGO_MANIFEST_DIR").into()];
        // `cargo install --git` builds in a clone that is not the user's, and that may go at any time.
        let is_users = |root: &&Path| is_checkout(root) && !root.join(".cargo-ok").exists();
        starts.iter().flat_map(|it| it.ancestors()).find(is_users).map(Self::new).ok_or_else(|| {
            Origin::file("assets")
                .problem("not found: set SIGHTLINE_ROOT to the folder that holds assets/ and maps/")
        })
    }

    /// The same, for a program with files built in. They stand in for any that the folder lacks, unless it is a
    /// checkout. Where there is no folder, the current one is it if it has `assets/` or `maps/`.
    pub fn locate_with(built_in: BuiltIn) -> Result<Self, Problem> {
        let has_files = !matches!(built_in, BuiltIn::Files([]));
        let folder = match Self::locate() {
            Err(_) if has_files && std::env::var_os("SIGHTLINE_ROOT").is_none() => {
                let here = std::env::current_dir().ok().filter(|it| has_game_files(it));
                Self(here.unwrap_or_else(program_folder))
            }
            found => found?,
        };
        if !is_checkout(&folder.0) {
            files::mount(&folder.0, built_in);
        }
        Ok(folder)
    }

    /// The folder itself.
    pub fn root(&self) -> &Path {
        &self.0
    }

    /// The path of a file under `assets/`.
    pub fn asset(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.join("assets").join(name)
    }

    /// The picture that stands for the game, if it has one.
    pub fn icon(&self) -> Result<Option<RgbaImage>, Problem> {
        let path = self.asset("icon.png");
        files::exists(&path).then(|| read_image(&path)).transpose()
    }

    /// The folder of the bundled maps.
    pub fn maps(&self) -> PathBuf {
        self.0.join("maps")
    }

    /// The files with `extension` in a folder of `assets/` or under it, by their stems in lower case.
    pub fn list(&self, folder: &str, extension: &str) -> BTreeMap<String, PathBuf> {
        files::under(&self.asset(folder))
            .into_iter()
            .filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)))
            .filter_map(|path| Some((path.file_stem()?.to_str()?.to_lowercase(), path)))
            .collect()
    }

    /// The file that a user means by `name`: a path from `base`, with or without `.map`, or else
    /// a bundled map.
    pub fn map(&self, name: &str, base: &Path) -> PathBuf {
        let with_extension = format!("{name}.map");
        let found = [base, &self.maps()]
            .into_iter()
            .flat_map(|folder| [folder.join(name), folder.join(&with_extension)])
            .find(|path| files::exists(path));
        found.unwrap_or_else(|| base.join(name))
    }
}

fn program_folder() -> PathBuf {
    let program = std::env::current_exe().unwrap_or_default();
    program.parent().unwrap_or(&program).to_owned()
}

fn has_game_files(root: &Path) -> bool {
    root.join("assets").is_dir() || root.join("maps").is_dir()
}

fn is_checkout(root: &Path) -> bool {
    root.join("Cargo.toml").is_file() && root.join("assets/game.ron").is_file()
}

/// Parses the RON text of `file`. `Some(…)` may be left out around optional values.
pub fn parse_ron<T: DeserializeOwned>(source: &str, file: &Origin) -> Result<T, Problem> {
    check_data(source).map_err(|cause| file.problem(cause))?;
    let ron = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    ron.from_str(source).map_err(|error| {
        let origin = file.at(error.span.end.line as u32);
        match error.code {
            ron::Error::NoSuchStructField { expected, found, .. } => {
                origin.problem(text::unknown("field", &found, expected.iter().copied()))
            }
            ron::Error::ExceededRecursionLimit => origin.problem("it is nested too deeply"),
            other => origin.problem(other),
        }
    })
}

/// The first line of a file that has `word` in quotes.
pub fn where_written(path: impl AsRef<Path>, source: &str, word: &str) -> Origin {
    let before = source.split_once(&format!("\"{word}\"")).map(|it| it.0.bytes());
    let line = before.map(|bytes| bytes.filter(|it| *it == b'\n').count() as u32 + 1);
    Origin { line, ..Origin::file(path) }
}

/// Reads a number from 0 to 100,000. Refusing one while it is being read gives the error its line.
pub fn amount<'de, D: Deserializer<'de>>(reader: D) -> Result<f32, D::Error> {
    let value = f32::deserialize(reader)?;
    let refusal = || D::Error::custom(format!("expected a number from 0 to 100000, found {value}"));
    (0.0..=100_000.0).contains(&value).then_some(value).ok_or_else(refusal)
}

/// The sound that a file's stem belongs to: `step_1` and `step_2` are variations of `step`.
pub fn sound_name(stem: &str) -> &str {
    let numbered = stem.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(stem, |(name, _)| name)
}

/// Reads a PNG or JPEG file.
pub(crate) fn read_image(path: &Path) -> Result<RgbaImage, Problem> {
    decode_image(&files::read(path)?).map_err(|cause| Origin::file(path).problem(cause))
}

pub(crate) fn decode_image(bytes: &[u8]) -> Result<RgbaImage, String> {
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(IMAGE_SIDE), Some(IMAGE_SIDE));
    let mut reader = image::ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(|it| it.to_string())?;
    reader.limits(limits);
    reader.decode().map(|it| it.into_rgba8()).map_err(|error| match error {
        image::ImageError::Limits(_) => {
            format!("it is larger than the limit of {IMAGE_SIDE} pixels a side")
        }
        other => other.to_string(),
    })
}

/// The opacity of a material whose image [has holes](has_holes): only what is under 1 is blended.
pub(crate) const SEE_THROUGH: f32 = 0.999;

pub(crate) fn has_holes(image: &RgbaImage) -> bool {
    image.pixels().any(|it| it[3] < 250)
}
