//! Builds the assets and the maps into the program, so that `cargo install` gives one that plays.

use std::fmt::Write;
use std::path::{Path, PathBuf};

const ROOT: &str = "../..";
const FOLDERS: [&str; 2] = ["assets", "maps"];
/// They are taken afresh whenever one of these changes, which means compiling anyway. In a checkout the copies
/// are not used, and editing a map should not cost a build.
const SOURCES: [&str; 4] = ["ai/src", "engine", "game/sim/src", "game/app/src"];
/// Set to 0, it leaves them out.
const SWITCH: &str = "SIGHTLINE_BUILT_IN";

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-env-changed={SWITCH}");
    SOURCES.iter().for_each(|it| println!("cargo::rerun-if-changed={ROOT}/{it}"));
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let mut names = Vec::new();
    if std::env::var(SWITCH).as_deref() != Ok("0") {
        FOLDERS.iter().try_for_each(|it| list(it, &mut names))?;
    }
    let mut table = String::new();
    for (index, name) in names.iter().enumerate() {
        // The compiler would watch the originals.
        let copy = out.join(index.to_string());
        std::fs::write(&copy, std::fs::read(Path::new(ROOT).join(name))?)?;
        writeln!(table, "({name:?}, include_bytes!({copy:?})),").expect("a string takes any text");
    }
    std::fs::write(out.join("built_in.rs"), format!("&[{table}]"))
}

fn list(folder: &str, names: &mut Vec<String>) -> std::io::Result<()> {
    let mut entries = Vec::from_iter(Path::new(ROOT).join(folder).read_dir()?.flatten());
    entries.sort_by_key(|it| it.file_name());
    for entry in entries {
        match format!("{folder}/{}", entry.file_name().display()) {
            // TrenchBroom keeps its backups beside a map.
            name if name.contains("/.") || name.ends_with("/autosave") => {}
            name if entry.path().is_dir() => list(&name, names)?,
            name => names.push(name),
        }
    }
    Ok(())
}
