//! The real program, with the real renderer and mixer.

#![allow(clippy::disallowed_methods, reason = "nothing here is shared between machines")]

mod characters;
mod culling;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod devices;
mod gltf;
mod light;
mod limits;
mod mods;
mod offscreen;
mod run;
mod sound;
mod weapons;
#[cfg(target_os = "linux")]
mod window;

use std::path::Path;
use std::process::Command;

use image::RgbImage;
use serde_json::Value;

/// The program, working in `folder` and keeping clear of the user's own files.
fn sightline(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sightline"));
    command.current_dir(folder).arg("--user-dir").arg(folder);
    command
}

/// Each whole line of a trace.
fn read_trace(path: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

/// How many pixels are the yellow of a cone of sight.
fn sight_cone_pixels(picture: &RgbImage) -> usize {
    picture.pixels().filter(|pixel| pixel[0] > 225 && pixel[1] > 215 && pixel[2] < 150).count()
}

fn registry() -> game_sim::Registry {
    game_sim::Registry::new(sightline::register)
}
