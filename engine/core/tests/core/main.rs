//! The engine's parts, tested through their public interface.

#![allow(clippy::disallowed_methods, reason = "nothing here is shared between machines")]

mod blender;
mod console;
mod exports;
mod light;
mod maps;
mod materials;
mod models;
mod movement;
mod navigation;
mod rays;
mod visibility;

use std::path::PathBuf;

use engine_core::Origin;
use engine_core::map::{Convex, Map, MapWriter};
use engine_core::material::{Contents, Materials};
use engine_core::physics::BodySize;
use glam::Vec3;
use proptest::test_runner::{Config, RngSeed};

const BODY: BodySize = BodySize { radius: 0.4, height: 1.72 };

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A point given in map units.
fn at(x: f32, y: f32, z: f32) -> Vec3 {
    engine_core::units::from_map(Vec3::new(x, y, z))
}

fn parse(source: &str) -> Result<Map, engine_core::Problem> {
    Map::parse(source, &Origin::file("test.map"))
}

fn shapes(map: &Map) -> Vec<(Convex, Contents)> {
    let brushes = map.entities.iter().flat_map(|entity| &entity.brushes);
    brushes
        .filter_map(|it| Some((Convex::from_brush(it)?, Materials::default().filling(it).contents)))
        .collect()
}

/// A floor at height 0, 1,024 units from the middle to each side, with whatever `build` adds.
fn floor_with(build: impl FnOnce(&mut MapWriter) -> &mut MapWriter) -> Vec<(Convex, Contents)> {
    let mut map = MapWriter::new(&[]);
    build(map.block([-1024, -1024, -16], [1024, 1024, 0], "floor"));
    shapes(&parse(&map.finish()).unwrap())
}

/// Every public sample under `folder` that has one of `extensions`.
fn samples(folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
    let root = std::env::var_os("SIGHTLINE_SAMPLES").expect("SIGHTLINE_SAMPLES names the samples");
    let (mut files, mut folders) = (Vec::new(), vec![PathBuf::from(root).join(folder)]);
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|it| extensions.iter().any(|known| it == *known))
            {
                files.push(path);
            }
        }
    }
    assert!(!files.is_empty(), "no samples in {folder}");
    files
}
