//! How long an edit takes to reach the game, against a cold load of the same map.

use std::fmt;

use anyhow::{Context, Result};
use engine_core::assets::GameFolder;
use engine_core::map::MapWriter;
use engine_core::units::to_map;
use engine_core::{files, text};
use game_sim::Destination;
use serde::Serialize;

use super::{Game, timed};

#[derive(Serialize)]
pub struct Figures {
    cold_ms: f64,
    data_ms: f64,
    brush_ms: f64,
}

/// It edits a copy of the game. Each figure is the best of three.
pub fn measure(map: &str) -> Result<Figures> {
    let (own, copy) = (GameFolder::locate()?, tempfile::tempdir()?);
    let folder = GameFolder::new(copy.path());
    files::copy_folder(&own.asset(""), &folder.asset(""))?;
    let original = own.map(map, "".as_ref());
    files::copy_folder(original.parent().context("the map is in no folder")?, &folder.maps())?;
    let path = folder.maps().join(original.file_name().unwrap_or_default());
    let weapon =
        folder.list("weapons", "ron").into_values().next().context("the game has no weapon")?;

    let mut best = Figures { cold_ms: f64::MAX, data_ms: f64::MAX, brush_ms: f64::MAX };
    for round in 0..3 {
        let (game, cold) = timed(|| -> Result<Game> {
            let mut game = Game::in_folder(Some(folder.clone()))?;
            game.load(Destination::Map(path.display().to_string(), Default::default()))?;
            Ok(game)
        });
        let mut game = game?;
        best.cold_ms = best.cold_ms.min(cold);
        let at = to_map(game.session.player().context("there is no player")?.feet).as_ivec3()
            + 48 * (round + 1);
        let block = MapWriter::new(&[])
            .entity("func_group", &[])
            .block(at.into(), (at + 32).into(), "skip")
            .finish();
        let block = &block[block.find("}\n").unwrap_or_default() + 2..];
        for (file, addition, least) in
            [(&weapon, "// Edited.\n", &mut best.data_ms), (&path, block, &mut best.brush_ms)]
        {
            files::write(file, text::read(file)? + addition)?;
            let (outcome, time) = timed(|| game.session.refresh());
            *least = outcome.map(|()| time.min(*least))?;
        }
    }
    Ok(best)
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cold_ms, data_ms, brush_ms } = self;
        write!(
            f,
            "edits: of a cold load's {cold_ms:.0} ms, a weapon takes {:.3} and a brush {:.2}",
            data_ms / cold_ms,
            brush_ms / cold_ms
        )
    }
}
