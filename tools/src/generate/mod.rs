//! Makes every bundled model, texture, sound and map. The results are ordinary files, committed
//! so that a fork can edit or replace them.

mod gaits;
mod gauntlet;
mod glb;
mod guns;
mod maps;
mod mesh;
mod props;
mod rig;
mod robot;
mod sandbox;
mod sounds;
mod textures;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

pub fn write_all(root: &Path) -> Result<()> {
    let write = |name: String, bytes: &[u8]| {
        let path = root.join(name);
        engine_core::text::create(&path)?
            .write_all(bytes)
            .with_context(|| path.display().to_string())
    };
    for (name, model) in robot::models().into_iter().chain(guns::models()).chain(props::models()) {
        write(format!("assets/models/{name}.glb"), &model)?;
    }
    for (name, png) in textures::all()? {
        write(format!("assets/textures/{name}.png"), &png)?;
    }
    for (name, ogg) in sounds::all()? {
        write(format!("assets/sounds/{name}.ogg"), &ogg)?;
    }
    write("maps/arena.map".into(), maps::arena().as_bytes())?;
    write("maps/sandbox.map".into(), sandbox::map().as_bytes())?;
    write("scenarios/maps/gauntlet.map".into(), gauntlet::map().as_bytes())?;
    write("scenarios/maps/rooms.map".into(), maps::rooms().as_bytes())?;
    write("maps/range.map".into(), maps::range().as_bytes())
}
