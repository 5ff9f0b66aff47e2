//! Finding and reading the game's files.

mod portable;
mod sounds;

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{ImageFormat, RgbaImage};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::files::{self, BuiltIn};
use crate::limits::IMAGE_SIDE;
use crate::{Origin, Problem};

pub use sounds::{SOUND_EXTENSIONS, sound_name};

/// The folder that holds `assets/` and `maps/`.
#[derive(Clone, Debug)]
pub struct GameFolder(PathBuf);

impl GameFolder {
    /// The game folder at `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self(root.into())
    }

    /// Finds the game folder, which is the first of these:
    ///
    /// 1. the folder that `SIGHTLINE_ROOT` names;
    /// 2. the program's folder, or its macOS bundle's, if that has `assets/` or `maps/`;
    /// 3. a checkout around the package that cargo is running, the program or around the current folder;
    /// 4. the checkout that the program was built in.
    pub fn locate() -> Result<Self, Problem> {
        if let Some(root) = std::env::var_os("SIGHTLINE_ROOT") {
            if !Path::new(&root).is_dir() {
                return Err(Origin::file(&root).problem("SIGHTLINE_ROOT names no folder"));
            }
            return Ok(Self::new(&root));
        }
        let home = program_folder();
        let resources = home.with_file_name("Resources");
        if has_game_files(&home) {
            return Ok(Self(home));
        } else if home.ends_with("Contents/MacOS") && has_game_files(&resources) {
            return Ok(Self(resources));
        }
        let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let others =
            [home, std::env::current_dir().unwrap_or_default(), env!("CARGO_MANIFEST_DIR").into()];
        let starts = Vec::from_iter(package.into_iter().chain(others));
        // `cargo install --git` builds in a clone that is not the user's, and that may go at any time.
        let is_users = |root: &&Path| is_checkout(root) && !root.join(".cargo-ok").exists();
        starts.iter().flat_map(|start| start.ancestors()).find(is_users).map(Self::new).ok_or_else(
            || {
                Origin::file("assets").problem(
                    "not found: set SIGHTLINE_ROOT to the folder that holds assets/ and maps/",
                )
            },
        )
    }

    /// Like [`locate`](Self::locate), for a program with files built in. They stand in for any that
    /// the folder lacks, unless it is a checkout. If no folder is found, the current folder is used
    /// if it has `assets/` or `maps/`, and otherwise the program's.
    pub fn locate_with(built_in: BuiltIn) -> Result<Self, Problem> {
        let has_files = !matches!(built_in, BuiltIn::Files([]));
        let folder = match Self::locate() {
            Err(_) if has_files && std::env::var_os("SIGHTLINE_ROOT").is_none() => {
                let here = std::env::current_dir().ok().filter(|folder| has_game_files(folder));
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
    /// Where several files have one stem, the shallowest wins.
    pub fn list(&self, folder: &str, extension: &str) -> BTreeMap<String, PathBuf> {
        self.deepest_first(folder, extension).collect()
    }

    /// A warning for each file that [`list`](Self::list) passes over.
    pub fn shadowed(&self, folder: &str, extension: &str) -> Vec<Problem> {
        let used = self.list(folder, extension);
        let unused =
            self.deepest_first(folder, extension).filter(|(stem, path)| used[stem] != *path);
        let warning = |(stem, path): (String, PathBuf)| {
            let cause = format!("not used, since {} has the same name", used[&stem].display());
            Origin::file(path).problem(cause)
        };
        unused.map(warning).collect()
    }

    fn deepest_first(
        &self,
        folder: &str,
        extension: &str,
    ) -> impl Iterator<Item = (String, PathBuf)> {
        let mut paths = Vec::from_iter(files::under(&self.asset(folder)));
        paths.retain(|path| files::has_extension(path, extension));
        paths.sort_by_key(|path| std::cmp::Reverse(path.components().count()));
        paths
            .into_iter()
            .filter_map(|path| Some((path.file_stem()?.to_str()?.to_lowercase(), path)))
    }

    /// The file that a user means by `name`: a path from `base`, or else a bundled map. It may be in
    /// any case, with or without `.map`.
    pub fn map(&self, name: &str, base: &Path) -> PathBuf {
        let as_spelt = self.map_as_spelt(name, base);
        if files::exists(&as_spelt) {
            return as_spelt;
        }
        // Some may be built in, and so not on the disk.
        let bundled = files::under(&self.maps());
        let in_any_case = |path: PathBuf| {
            let is_same = |other: &&PathBuf| other.as_os_str().eq_ignore_ascii_case(&path);
            let on_disk = files::in_any_case(&path).filter(|found| found.is_file());
            on_disk.or_else(|| bundled.iter().find(is_same).cloned())
        };
        self.places_for_map(name, base).find_map(in_any_case).unwrap_or(as_spelt)
    }

    /// Like [`map`](Self::map), but the case must match.
    pub fn map_as_spelt(&self, name: &str, base: &Path) -> PathBuf {
        let found = self.places_for_map(name, base).find(|path| files::exists(path));
        found.unwrap_or_else(|| base.join(name))
    }

    fn places_for_map(&self, name: &str, base: &Path) -> impl Iterator<Item = PathBuf> {
        let folders = [base.to_owned(), self.maps()].into_iter();
        folders.flat_map(move |folder| [folder.join(name), folder.join(format!("{name}.map"))])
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

/// The first line of a file that has `word` in quotes.
pub fn where_written(path: impl AsRef<Path>, source: &str, word: &str) -> Origin {
    let before = source.split_once(&format!("\"{word}\"")).map(|(before, _)| before.bytes());
    let line = before.map(|bytes| bytes.filter(|byte| *byte == b'\n').count() as u32 + 1);
    Origin { line, ..Origin::file(path) }
}

/// Reads a number from 0 to 100,000. Refusing one while it is being read gives the error its line.
pub fn amount<'de, D: Deserializer<'de>>(reader: D) -> Result<f32, D::Error> {
    let value = f32::deserialize(reader)?;
    if !(0.0..=100_000.0).contains(&value) {
        return Err(D::Error::custom(format!("expected a number from 0 to 100000, found {value}")));
    }
    Ok(value)
}

/// Reads an image file.
pub fn read_image(path: &Path) -> Result<RgbaImage, Problem> {
    decode_as(&files::read(path)?, ImageFormat::from_path(path).ok())
        .map_err(|cause| Origin::file(path).problem(cause))
}

pub(crate) fn decode_image(bytes: &[u8]) -> Result<RgbaImage, String> {
    decode_as(bytes, None)
}

/// `format` is for bytes that do not say what they are, as a TGA file's do not.
fn decode_as(bytes: &[u8], format: Option<ImageFormat>) -> Result<RgbaImage, String> {
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(IMAGE_SIDE);
    limits.max_image_height = Some(IMAGE_SIDE);
    let mut reader = image::ImageReader::new(Cursor::new(bytes));
    if let Some(format) = image::guess_format(bytes).ok().or(format) {
        reader.set_format(format);
    }
    reader.limits(limits);
    reader.decode().map(|image| image.into_rgba8()).map_err(|error| match error {
        image::ImageError::Limits(_) => {
            format!("it is larger than the limit of {IMAGE_SIDE} pixels a side")
        }
        other => other.to_string(),
    })
}

/// The opacity of a material whose image [has holes](has_holes): only what is under 1 is blended.
pub(crate) const SEE_THROUGH: f32 = 0.999;

pub(crate) fn has_holes(image: &RgbaImage) -> bool {
    image.pixels().any(|pixel| pixel[3] < 250)
}
