//! How the cost grows: with a larger battle, and with sleepers.

use std::fmt;

use anyhow::Result;
use engine_core::map::field::HALF;
use serde::Serialize;

use super::battle::{Battle, DURATION, WARM_UP, Work, YARD};
use super::{HEAP, mean};

/// The battles on 100 m that are each set against one of ten times the NPCs and the area.
pub const SMALLER: [u32; 2] = [100, 500];
/// Half the side of a field of ten times the area.
pub const WIDE: i32 = HALF * 3162 / 1000 / 16 * 16;
const AWAKE: u32 = 100;
const SLEEPERS: u32 = 10_000;

#[derive(Serialize)]
pub struct Growth {
    npcs: [u32; 2],
    tick_ms: [f64; 2],
    shots: [u32; 2],
    deaths: [u32; 2],
    share_in_combat: [f64; 2],
}

#[derive(Serialize)]
pub struct Sleepers {
    /// As a share of the tick without them.
    added: f64,
    bytes_each: usize,
}

pub fn growth(smaller: u32) -> Result<Growth> {
    let npcs = [smaller, 10 * smaller];
    let work = in_turn([Battle::new(npcs[0], HALF)?, Battle::new(npcs[1], WIDE)?])?;
    let work = work.each_ref();
    Ok(Growth {
        npcs,
        tick_ms: work.map(|work| mean(&work.times)),
        shots: work.map(|work| work.shots),
        deaths: work.map(|work| work.deaths),
        share_in_combat: work.map(|work| mean(&work.fighting)),
    })
}

/// They lie in the yard, within earshot but safe from blasts, so both battles are the same one.
pub fn sleepers() -> Result<Sleepers> {
    let mut battles = [Battle::new(AWAKE, HALF)?, Battle::new(AWAKE, HALF)?];
    let mut scatter = ai::Random::new(3, 0);
    let before = HEAP.allocated();
    for _ in 0..SLEEPERS {
        let [x, y] = [64 - HALF..HALF - 64, 128 - HALF - YARD..-HALF - 256]
            .map(|range| scatter.between(range.start as f32..range.end as f32));
        battles[1].game.run(&format!("spawn npc_grunt {x} {y} 0 sleepstate=3 squad=none"))?;
    }
    battles[1].game.run("step")?;
    let bytes_each = HEAP.allocated().saturating_sub(before) / SLEEPERS as usize;
    battles[0].game.run("step")?;
    let [without, with] = in_turn(battles)?.map(|work| mean(&work.times));
    Ok(Sleepers { added: with / without - 1.0, bytes_each })
}

fn in_turn(mut battles: [Battle; 2]) -> Result<[Work; 2]> {
    for second in 0..WARM_UP + DURATION {
        for battle in &mut battles {
            if second == WARM_UP {
                battle.work = Default::default();
            }
            battle.run_a_second()?;
        }
    }
    Ok(battles.map(|battle| battle.work))
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { npcs: [few, many], tick_ms: [less, more], shots, deaths, share_in_combat } =
            self;
        let [of_few, of_many] = share_in_combat.map(|share| share * 100.0);
        let [shots, deaths] =
            [shots, deaths].map(|counts| f64::from(counts[1]) / f64::from(counts[0]));
        write!(
            f,
            "growth: {many} NPCs cost {:.1} × what {few} do at the same density, with {shots:.1} × the shots \
             and {deaths:.1} × the deaths; {of_many:.0}% and {of_few:.0}% in combat",
            more / less
        )
    }
}

impl fmt::Display for Sleepers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let added = self.added * 100.0;
        let size = self.bytes_each as f64 / 1e3;
        write!(
            f,
            "sleepers: {SLEEPERS} add {added:.0}% to the tick of {AWAKE} awake, and {size:.1} kB each"
        )
    }
}
