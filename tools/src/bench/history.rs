//! What the history adds to a playthrough of the sample level.

use std::fmt;

use anyhow::{Result, anyhow};
use serde::Serialize;

use super::{Game, HEAP, timed};

/// Seconds that are played.
const DURATION: u32 = 300;

#[derive(Serialize)]
pub struct Figures {
    /// As shares of the time without it.
    added_in_assault: f64,
    added_in_stealth: f64,
    /// What it holds at the end.
    megabytes: f64,
    /// Of a scrub to each seventh tick.
    most_ticks_in_a_scrub: usize,
    slowest_scrub_ms: f64,
}

pub fn measure() -> Result<Figures> {
    let mut figures = Figures {
        added_in_assault: 0.0,
        added_in_stealth: 0.0,
        megabytes: 0.0,
        most_ticks_in_a_scrub: 0,
        slowest_scrub_ms: 0.0,
    };
    figures.added_in_assault = play("assault", &mut figures)?;
    figures.added_in_stealth = play("stealth", &mut figures)?;
    Ok(figures)
}

/// The same game is played with and without, a second of each in turn.
fn play(style: &str, figures: &mut Figures) -> Result<f64> {
    let start = |seconds: u32| -> Result<_> {
        let mut game = Game::new()?;
        let map = crate::trial::quoted(&game.session.identity().first_map);
        // A checkpoint would time the disk.
        game.run(&format!("history {seconds}; map {map}; god 1; ent_fire game_checkpoint Remove; autopilot {style}"))?;
        Ok((game, 0.0))
    };
    let mut games = [start(0)?, start(60)?];
    for _ in 0..DURATION {
        for (game, total) in &mut games {
            let (outcome, time) = timed(|| game.run("wait 1"));
            *total += outcome.map(|()| time)?;
        }
    }
    let [(_, without), (mut game, with)] = games;
    for tick in game.session.history().into_iter().flatten().step_by(7) {
        let mut calls = 0;
        let (outcome, time) = timed(|| game.session.seek(tick, |_, _| calls += 1));
        outcome.map_err(|cause| anyhow!(cause))?;
        figures.most_ticks_in_a_scrub = figures.most_ticks_in_a_scrub.max(calls - 1);
        figures.slowest_scrub_ms = figures.slowest_scrub_ms.max(time);
    }
    let held = HEAP.allocated();
    game.run("history 0; step")?;
    figures.megabytes = figures.megabytes.max(held.saturating_sub(HEAP.allocated()) as f64 / 1e6);
    Ok(with / without - 1.0)
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [assault, stealth] =
            [self.added_in_assault, self.added_in_stealth].map(|share| share * 100.0);
        write!(
            f,
            "history: adds {assault:.0}% to an assault and {stealth:.0}% to a quiet way, and holds {:.0} MB; \
             a scrub runs {} ticks and takes {:.0} ms at most",
            self.megabytes, self.most_ticks_in_a_scrub, self.slowest_scrub_ms
        )
    }
}
