//! Loading a map, against Recast's share of that.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};
use engine_core::nav::NavMesh;
use serde::Serialize;

use super::{Game, timed};

#[derive(Serialize)]
pub struct Figures {
    brushes: usize,
    /// From the file to the end of the first tick.
    first_ms: f64,
    cached_ms: f64,
    recast_ms: f64,
}

/// The best of three of each, in turn.
pub fn measure(map: &str) -> Result<Figures> {
    let mut best =
        Figures { brushes: 0, first_ms: f64::MAX, cached_ms: f64::MAX, recast_ms: f64::MAX };
    for _ in 0..3 {
        let mut game = Game::new()?;
        for least in [&mut best.first_ms, &mut best.cached_ms] {
            let session = &mut game.session;
            let (outcome, time) =
                timed(|| session.load_map(map, Path::new("")).and_then(|()| session.tick()));
            *least = outcome.map(|_| time.min(*least))?;
        }
        let (world, player) = game.session.world().zip(game.session.player()).context("no map")?;
        let brushes = &world.level().models[0].brushes;
        let (outcome, time) = timed(|| NavMesh::run_recast(brushes, player.standing));
        best.brushes = brushes.len();
        best.recast_ms = outcome.map(|_| time.min(best.recast_ms))?;
    }
    Ok(best)
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { brushes, first_ms, cached_ms, recast_ms } = self;
        write!(
            f,
            "loading {brushes} still brushes: {:.2} × Recast's {recast_ms:.0} ms, and {:.2} × from the cache",
            first_ms / recast_ms,
            cached_ms / recast_ms
        )
    }
}
