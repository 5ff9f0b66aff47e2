//! Names the build by its sources, so that a replay, a guest or a cached mesh can tell that it is from another.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

/// All that navigation meshes and visible sets are worked out by.
const ENGINE: [&str; 2] = ["../../engine/core/src", "../../Cargo.lock"];
/// The rest of the simulation.
const GAME: [&str; 2] = ["src", "../../ai/src"];

fn main() -> std::io::Result<()> {
    let mut digest = DefaultHasher::new();
    for (variable, sources) in [("SIGHTLINE_ENGINE_BUILD", ENGINE), ("SIGHTLINE_BUILD", GAME)] {
        for source in sources.map(Path::new).into_iter().filter(|path| path.exists()) {
            println!("cargo::rerun-if-changed={}", source.display());
            add(source, &mut digest)?;
        }
        println!("cargo::rustc-env={variable}={:016x}", digest.finish());
    }
    Ok(())
}

fn add(path: &Path, digest: &mut DefaultHasher) -> std::io::Result<()> {
    if path.is_dir() {
        let mut paths = Vec::from_iter(path.read_dir()?.flatten().map(|it| it.path()));
        paths.sort();
        paths.iter().try_for_each(|it| add(it, digest))?;
    } else if path.extension().is_some_and(|it| it == "rs" || it == "lock") {
        // Git may have changed the line endings.
        std::fs::read_to_string(path)?.lines().for_each(|line| line.hash(digest));
    }
    Ok(())
}
