//! Builds the assets and the maps into an optimised program, so that `cargo install` gives one that
//! plays. A development build only remembers where they are.

use std::fmt::Write;
use std::path::{Path, PathBuf};

const ROOT: &str = "../..";
const FOLDERS: [&str; 2] = ["assets", "maps"];
/// Set to 0, it leaves them out.
const SWITCH: &str = "SIGHTLINE_BUILT_IN";

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-env-changed={SWITCH}");
    let root = std::path::absolute(ROOT)?;
    let built_in = if std::env::var(SWITCH).as_deref() == Ok("0") {
        "BuiltIn::Files(&[])".to_owned()
    } else if std::env::var("PROFILE").as_deref() == Ok("debug") {
        format!("BuiltIn::Checkout({root:?})")
    } else {
        let mut names = Vec::new();
        for folder in FOLDERS {
            println!("cargo::rerun-if-changed={ROOT}/{folder}");
            list(folder, &mut names)?;
        }
        let mut table = String::new();
        for name in names {
            writeln!(table, "({name:?}, include_bytes!({:?})),", root.join(&name))
                .expect("a string takes any text");
        }
        format!("BuiltIn::Files(&[{table}])")
    };
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    std::fs::write(out.join("built_in.rs"), built_in)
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
