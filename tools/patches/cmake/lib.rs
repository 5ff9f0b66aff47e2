//! Stands in for the `cmake` crate in recastnavigation-sys's build script, and compiles Recast with
//! the C++ compiler alone.
//!
//! CMake 4 rejects Recast's project, and on some systems CMake installs to `lib64`, where that
//! script does not look.

use std::env;
use std::path::{Path, PathBuf};

const LIBRARIES: [&str; 3] = ["Recast", "Detour", "DetourCrowd"];

/// The part of `cmake::Config` that the build script calls.
pub struct Config {
    sources: PathBuf,
}

impl Config {
    /// Panics for any project but Recast.
    pub fn new(sources: &str) -> Self {
        assert_eq!(sources, "recastnavigation", "to use CMake, take `cmake` out of [patch]");
        Self { sources: sources.into() }
    }

    /// The script only turns off the demo, the examples and the tests, which are never built here.
    pub fn define(&mut self, name: &str, value: &str) -> &mut Self {
        assert_eq!(value, "OFF", "{name} needs CMake: take `cmake` out of [patch]");
        self
    }

    /// Returns a folder that has the libraries in its `lib`.
    pub fn build(&mut self) -> PathBuf {
        let out = PathBuf::from(variable("OUT_DIR"));
        let lib = out.join("lib");
        let mut compiler = cc::Build::new();
        compiler.cpp(true).opt_level(3).define("NDEBUG", None).warnings(false);
        // Fused multiply-adds would give another mesh on another processor.
        compiler.flag_if_supported("-ffp-contract=off");
        compiler.includes(LIBRARIES.map(|name| self.sources.join(name).join("Include")));
        compiler.out_dir(&lib).cargo_metadata(false);

        // The script links these names in an unoptimised build.
        let suffix = if variable("OPT_LEVEL") == "0" { "-d" } else { "" };
        for name in LIBRARIES {
            let folder = self.sources.join(name).join("Source");
            let entries = folder.read_dir().expect("the crate has Recast's sources");
            let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
            files.sort();
            compiler.clone().files(files).compile(&format!("{name}{suffix}"));
        }
        if variable("TARGET").ends_with("windows-gnu") {
            prefer_static_runtime(&compiler, &lib);
        }
        out
    }
}

/// Puts MinGW's static C++ library where the linker looks first, so that no player needs its DLL.
fn prefer_static_runtime(compiler: &cc::Build, lib: &Path) {
    let answer = compiler.get_compiler().to_command().arg("-print-file-name=libstdc++.a").output();
    let path = answer.expect("the compiler has just run").stdout;
    std::fs::copy(String::from_utf8_lossy(&path).trim(), lib.join("libstdc++.a"))
        .expect("MinGW has a static libstdc++");
}

fn variable(name: &str) -> String {
    env::var(name).expect("cargo sets it for a build script")
}
