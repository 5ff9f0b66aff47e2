//! The dearest tick of a whole campaign, played as a window plays it, against the mean tick of a great battle.

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use cpu_time::ThreadTime;
use game_sim::{Destination, TICK, TICK_RATE};
use serde::Serialize;

use super::{Game, percentile};

/// It gives up on a campaign after this many ticks.
const MAX_TICKS: usize = 40 * 60 * TICK_RATE as usize;

/// Each time is that of the processor, on the game's thread.
#[derive(Serialize)]
pub struct Figures {
    worst_ms: f64,
    battle_tick_ms: f64,
    p99_ms: f64,
    ticks: usize,
    ticks_over: usize,
    levels: u32,
    checkpoints: u64,
}

pub fn measure(map: &str, battle_tick_ms: f64) -> Result<Figures> {
    let mut game = Game::new()?;
    game.load(Destination::Map(map.to_owned(), Default::default()))?;
    game.run("god 1; autopilot assault")?;
    game.session.work_in_background(true);
    let (mut times, mut levels) = (Vec::new(), 1);
    while times.len() < MAX_TICKS
        && game.session.world().is_some_and(|world| world.verdict().is_none())
    {
        let began = ThreadTime::now();
        game.session.tick()?;
        times.push(began.elapsed().as_secs_f64() * 1e3);
        if let Some(destination) = game.session.take_destination() {
            game.load(destination)?;
            levels += 1;
        }
        // Time passes as in a window whenever another thread is racing the player.
        if game.session.world().is_some_and(|world| world.level().is_preparing()) {
            std::thread::sleep(Duration::from_secs_f32(TICK));
        }
    }
    Ok(Figures {
        worst_ms: percentile(&times, 100),
        battle_tick_ms,
        p99_ms: percentile(&times, 99),
        ticks: times.len(),
        ticks_over: times.iter().filter(|time| **time > battle_tick_ms).count(),
        levels,
        checkpoints: game.session.saves_made(),
    })
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { worst_ms, battle_tick_ms, p99_ms, ticks, ticks_over, levels, checkpoints } =
            self;
        write!(
            f,
            "hitches: over {levels} levels and {checkpoints} checkpoints the worst tick takes {worst_ms:.1} ms, {:.2} × the great battle's; {ticks_over} of {ticks} take longer than that, and p99 is {p99_ms:.2} ms",
            worst_ms / battle_tick_ms
        )
    }
}
