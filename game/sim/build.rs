//! Names the build by the sources of its simulation, so that a replay or a cached mesh can tell that it is from another.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

const SOURCES: [&str; 4] = ["src", "../../ai/src", "../../engine/core/src", "../../Cargo.lock"];

fn main() -> std::io::Result<()> {
    let mut digest = DefaultHasher::new();
    // Another platform's sines and cosines may differ in the last bit.
    std::env::var("TARGET").ok().hash(&mut digest);
    for source in SOURCES.map(Path::new).into_iter().filter(|it| it.exists()) {
        println!("cargo::rerun-if-changed={}", source.display());
        add(source, &mut digest)?;
    }
    println!("cargo::rustc-env=SIGHTLINE_BUILD={:016x}", digest.finish());
    Ok(())
}

fn add(path: &Path, digest: &mut DefaultHasher) -> std::io::Result<()> {
    if path.is_dir() {
        let mut paths = Vec::from_iter(path.read_dir()?.flatten().map(|it| it.path()));
        paths.sort();
        paths.iter().try_for_each(|it| add(it, digest))?;
    } else if path.extension().is_some_and(|it| it == "rs" || it == "lock") {
        std::fs::read(path)?.hash(digest);
    }
    Ok(())
}
