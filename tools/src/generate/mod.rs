//! Makes every bundled model, texture, sound and map. The results are ordinary files, committed
//! so that a fork can edit or replace them.

mod glb;
mod guns;
mod icon;
mod maps;
mod mesh;
mod occlusion;
mod props;
mod robot;
mod sounds;
mod textures;

pub use maps::battlefield;
use std::fmt::Display;
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use engine_core::files;

use crate::ledger::{Ledger, warn_of_edit};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to put assets/ and maps/ in
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Makes only these
    #[arg(long, value_name = "GROUP", num_args = 1..)]
    only: Vec<Group>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Group {
    Robots,
    Guns,
    Props,
    Textures,
    Icon,
    Sounds,
    Maps,
}

/// Each with its path from the game's folder.
type Files = Vec<(String, Vec<u8>)>;

pub fn run(Arguments { folder, only }: &Arguments) -> Result<()> {
    let mut ledger = Ledger::open(folder, "assets/.generated");
    for group in if only.is_empty() { Group::value_variants() } else { only } {
        for (name, bytes) in group.files()? {
            let path = folder.join(&name);
            match group {
                // A map has a seal of its own, which outlasts a change of line endings.
                Group::Maps if maps::is_edited(&path) => warn_of_edit(&path),
                Group::Maps => files::write(&path, bytes)?,
                _ => ledger.write_unless_edited(&name, &bytes)?,
            }
        }
    }
    Ok(())
}

impl Group {
    fn files(self) -> Result<Files> {
        Ok(match self {
            Self::Robots => filed("assets/models", "glb", robot::models()),
            Self::Guns => filed("assets/models", "glb", guns::models()),
            Self::Props => filed("assets/models", "glb", props::models()),
            Self::Textures => filed("assets/materials", "png", textures::all()?),
            Self::Icon => vec![("assets/icon.png".to_owned(), icon::png()?)],
            Self::Sounds => filed("assets/sounds", "ogg", sounds::all()?),
            Self::Maps => {
                filed(".", "map", maps::all().map(|(name, it)| (name, maps::sealed(&it))))
            }
        })
    }
}

fn filed(
    folder: &str,
    extension: &str,
    files: impl IntoIterator<Item = (impl Display, impl Into<Vec<u8>>)>,
) -> Files {
    files
        .into_iter()
        .map(|(name, it)| (format!("{folder}/{name}.{extension}"), it.into()))
        .collect()
}
