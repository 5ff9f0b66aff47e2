//! The rules that keep the crates apart.

use std::process::Command;

const GRAPHICAL: [&str; 4] = ["wgpu", "winit", "kira", "egui"];

/// Those of `unwanted` that building `package` would build. Options may follow its name.
fn built_by<'a>(package: &str, unwanted: &[&'a str]) -> Vec<&'a str> {
    let arguments = format!("tree --locked --edges normal,build --prefix none --package {package}");
    let output = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tree = String::from_utf8(output.stdout).unwrap();
    unwanted
        .iter()
        .copied()
        .filter(|name| tree.lines().any(|line| line.split(' ').next() == Some(name)))
        .collect()
}

#[test]
fn ai_needs_no_engine() {
    let engine =
        ["engine-core", "engine-client", "game-sim", "rapier3d", "parry3d", "recastnavigation-sys"];
    assert_eq!(built_by("ai", &[&engine[..], &GRAPHICAL].concat()), [""; 0]);
}

#[test]
fn the_engine_knows_nothing_of_the_game() {
    assert_eq!(built_by("engine-client", &["engine-core", "ai", "game-sim"]), ["engine-core"]);
}

#[test]
fn only_the_client_and_the_program_build_graphics_and_sound() {
    assert_eq!(built_by("sightline --no-default-features --features tools", &GRAPHICAL), [""; 0]);
    assert_eq!(built_by("sightline", &GRAPHICAL), GRAPHICAL);
}

#[test]
fn the_framework_needs_no_kit() {
    assert_eq!(built_by("game-app", &["game-sim", "game-kit", "sightline"]), ["game-sim"]);
}
