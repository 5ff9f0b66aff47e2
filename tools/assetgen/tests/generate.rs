//! `sightline-assetgen`, run as a user runs it.

use std::path::{Path, PathBuf};
use std::process::Command;

use engine_core::{files, text};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The exit status and standard error of a run in `folder`.
fn generate(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sightline-assetgen"));
    let output = command.args(arguments).current_dir(folder).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn everything_that_the_generators_make_is_committed() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(generate(folder.path(), &[]), (0, String::new()));
    for kind in ["assets/models", "assets/materials", "assets/sounds", "maps"] {
        for file in folder.path().join(kind).read_dir().unwrap().map(Result::unwrap) {
            assert!(
                root().join(kind).join(file.file_name()).is_file(),
                "{file:?} is not committed"
            );
        }
    }
    let grunt =
        engine_core::model::Model::read(&folder.path().join("assets/models/grunt.glb")).unwrap();
    assert!(grunt.clip("run_forward").is_some_and(|clip| clip.duration() > 0.0));
}

#[test]
fn the_generator_replaces_its_own_maps_and_never_one_that_has_been_edited() {
    let relay = std::fs::read_to_string(root().join("maps/relay.map")).unwrap();
    let (edited, other) = (relay.replace("npc_sniper", "npc_heavy"), relay.replace('\n', "\r\n"));
    let maps =
        [("maps/relay.map", &*edited), ("maps/arena.map", "// mine"), ("maps/range.map", &*other)];
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in maps {
        files::write(&folder.path().join(name), text).unwrap();
    }
    let (status, errors) = generate(folder.path(), &["--only", "maps"]);
    let kept =
        maps.map(|(name, text)| std::fs::read_to_string(folder.path().join(name)).unwrap() == text);
    assert_eq!(
        (status, kept, errors.matches("has been edited").count()),
        (0, [true, true, false], 2)
    );
}

#[test]
fn the_generator_leaves_an_edited_model_and_restores_a_missing_file() {
    let folder = tempfile::tempdir().unwrap();
    let assets = folder.path().join("assets");
    files::copy_folder(&root().join("assets"), &assets).unwrap();
    files::write(&assets.join("models/barrel.glb"), "my barrel").unwrap();
    std::fs::remove_file(assets.join("icon.png")).unwrap();
    let (status, errors) = generate(folder.path(), &["--only", "props", "icon"]);
    assert!(status == 0 && errors.contains("barrel.glb: it has been edited"), "{errors}");
    assert_eq!(text::read(&assets.join("models/barrel.glb")).unwrap(), "my barrel");
    assert!(assets.join("icon.png").exists());
}
