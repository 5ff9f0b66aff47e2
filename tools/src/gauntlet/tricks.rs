//! Rows 17 to 24: a player's cheap tricks.

use anyhow::Result;

use super::Entry;
use super::tally::{Fault, Tally, at_most, never};
use crate::trial::{ARENA, RANGE, Trial};
use crate::tricks::Trick;

/// The row's fault is that the trick works.
const FAULTS: [(Trick, Fault); 6] = [
    (Trick::Camp, at_most(0.4, 17, "fights against six won from beside a doorway")),
    (Trick::Punch, at_most(0.15, 18, "fights against six won by punching")),
    (Trick::Snipe, at_most(0.15, 19, "fights against six won from 40 m, unhurt, in 25 s")),
    (Trick::Perch, at_most(0.1, 20, "players on a crate left unhurt for 20 s")),
    (Trick::Still, at_most(0.1, 21, "idle players left alive for 45 s")),
    (Trick::Witness, never(22, "deaths in view ignored for 1 s")),
];

/// Plays the trick of one row.
pub fn trick<const ROW: usize>(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    let (trick, fault) = FAULTS[ROW - 17];
    if let Some(ending) = trick.play_anywhere(trial, ARENA, entry.class)? {
        tally.check(fault, ending == 0, || "the player's trick worked".to_owned());
    }
    Ok(())
}

pub fn fair_fight(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    if let Some(ending) = Trick::Strafe.play_anywhere(trial, ARENA, entry.class)? {
        let fault = at_most(0.4, 23, "plain fights against four that the player did not win");
        tally.check(fault, ending != 0, || Trick::Strafe.endings()[ending].to_owned());
    }
    Ok(())
}

/// Only an NPC that shows its aim promises that running will help.
pub fn beam(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    let mut is_hit = |trick: Trick| {
        Ok::<_, anyhow::Error>(trick.play_anywhere(trial, RANGE, entry.class)? == Some(0))
    };
    let hits = [is_hit(Trick::Run)?, is_hit(Trick::Stand)?];
    let [runner, stander] = hits.map(f32::from);
    tally.weigh(
        at_most(0.5, 24, "hits on a runner, against those on one who stands"),
        runner,
        stander,
    );
    Ok(())
}
