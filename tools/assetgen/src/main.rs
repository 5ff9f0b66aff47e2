//! Makes every bundled model, texture, sound and map. The results are ordinary files, committed
//! so that a fork can edit or replace them.

#![allow(clippy::disallowed_methods, reason = "nothing here feeds the simulation")]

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

use std::fmt::Display;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use engine_core::files::{self, Ledger};

/// Makes the models, textures, sounds and maps again, except any that has been edited.
#[derive(Parser)]
#[command(version)]
struct Arguments {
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

/// Each file's path from the game's folder, and its bytes.
type Files = Vec<(String, Vec<u8>)>;

fn main() -> ExitCode {
    if let Err(error) = run(&Arguments::parse()) {
        eprintln!("error: {error:#}");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}

fn run(Arguments { folder, only }: &Arguments) -> Result<()> {
    let mut ledger = Ledger::open(folder, "assets/.generated");
    for group in if only.is_empty() { Group::value_variants() } else { only } {
        for (name, bytes) in group.files()? {
            let path = folder.join(&name);
            // A map has a seal of its own, which outlasts a change of line endings.
            let is_map = matches!(group, Group::Maps);
            let is_edited =
                if is_map { maps::is_edited(&path) } else { ledger.is_edited(&name, &bytes) };
            if is_edited {
                eprintln!(
                    "warning: {}: it has been edited, so it is left as it is",
                    path.display()
                );
            } else if is_map {
                files::write(&path, bytes)?;
            } else {
                ledger.write(&name, &bytes)?;
            }
        }
    }
    Ok(())
}

impl Group {
    fn files(self) -> Result<Files> {
        Ok(match self {
            Self::Robots => in_folder("assets/models", "glb", robot::models()),
            Self::Guns => in_folder("assets/models", "glb", guns::models()),
            Self::Props => in_folder("assets/models", "glb", props::models()),
            Self::Textures => in_folder("assets", "png", textures::all()?),
            Self::Icon => vec![("assets/icon.png".to_owned(), icon::png()?)],
            Self::Sounds => in_folder("assets/sounds", "ogg", sounds::all()?),
            Self::Maps => {
                in_folder(".", "map", maps::all().map(|(name, text)| (name, maps::sealed(&text))))
            }
        })
    }
}

fn in_folder(
    folder: &str,
    extension: &str,
    files: impl IntoIterator<Item = (impl Display, impl Into<Vec<u8>>)>,
) -> Files {
    files
        .into_iter()
        .map(|(name, bytes)| (format!("{folder}/{name}.{extension}"), bytes.into()))
        .collect()
}
