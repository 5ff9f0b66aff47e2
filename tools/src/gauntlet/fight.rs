//! Two whole fights in the arena, which several rows judge.

use anyhow::{Context, Result};

use super::Entry;
use super::judges::Judges;
use super::tally::{Tally, never};
use crate::trial::{ARENA, Trial, words};

pub fn fights(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    against_the_player(trial, entry, tally)?;
    let mut judges = Judges::default();
    pitched_battle(trial, entry)?.until(40.0, |trial, events| {
        judges.watch(trial, events, tally);
        ["a", "b"].iter().any(|name| trial.world().ai().squad(name).is_none())
    })?;
    Ok(())
}

/// Four of the class against four `npc_basic`, with the player out of the way.
pub fn pitched_battle<'a>(trial: &'a mut Trial, entry: &Entry) -> Result<&'a mut Trial> {
    let [ours, theirs] =
        trial.begin(ARENA)?.any_pair(18.0..35.0, |_, _| true).context("no room to fight")?;
    trial.run("noclip 1; setpos 0 0 16000")?;
    trial.spawn_group(4, entry.class, [ours, theirs], "a", "faction=grunts")?;
    trial.spawn_group(4, "npc_basic", [theirs, ours], "b", "faction=rogues")?;
    trial.run("ent_fire a* UpdateEnemyMemory b*; ent_fire b* UpdateEnemyMemory a*")
}

/// The player shows up, ducks, runs in among them, ducks again, and is then gone for good.
fn against_the_player(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    let is_in_view = |trial: &Trial, ends: [glam::Vec3; 2]| {
        trial.is_clear(ends[0] + glam::Vec3::Y * 1.5, ends[1] + glam::Vec3::Y * 1.5)
    };
    let [squad, player] =
        trial.begin(ARENA)?.any_pair(12.0..22.0, is_in_view).context("no room to fight")?;
    trial.run(&format!("setpos {}", words(player)))?.spawn_group(
        4,
        entry.class,
        [squad, player],
        "a",
        "faction=grunts",
    )?;
    let resting = trial.npcs().map(|(_, status)| status.state.to_owned()).next();
    let memory = trial
        .npcs()
        .map(|(_, status)| {
            status.definition.lost_target_timeout + status.definition.search_duration
        })
        .fold(0.0, f32::max);
    let mut judges = Judges::default();
    for (commands, seconds) in [
        ("", 8.0),
        ("+duck", 5.0),
        (&format!("-duck; walkto {}", words(squad)), 8.0),
        (&format!("walkto {}", words(player)), 5.0),
        ("+duck", 6.0),
        ("noclip 1; setpos 0 0 16000", memory + 10.0),
    ] {
        // There may be no way back.
        trial.run(commands).map(drop).unwrap_or_default();
        trial.until(seconds, |trial, events| {
            judges.watch(trial, events, tally);
            false
        })?;
    }
    for (npc, status) in trial.npcs() {
        tally.check(
            never(10, "searches that did not end"),
            Some(status.state) != resting.as_deref(),
            || npc.name.clone(),
        );
    }
    Ok(())
}
