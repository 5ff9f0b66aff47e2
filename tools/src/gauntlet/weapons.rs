//! Parts of rows 6 and 8 of the table in `docs/testing-npcs.md`: aim that settles, and grenades.

use anyhow::{Context, Result};
use game_sim::{Event, TICK};

use super::tally::{Tally, at_most, never};
use super::{Entry, at};
use crate::trial::{COURSE, RANGE, Trial, words};

/// The number of throws for each seed.
const THROWS: u32 = 20;

/// Four NPCs stand and fire at the player. Their aim must be better after 4 s than at first.
pub fn settling_aim(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    trial.begin(RANGE)?.spawn_group(
        4,
        entry.class,
        [at(-300.0, 0.0, 0.0), at(0.0, 0.0, 0.0)],
        "a",
        "faction=grunts grenades=0",
    )?;
    trial.run("ent_fire npc_* SetCanMove 0; ent_fire npc_* UpdateEnemyMemory player")?;
    let mut elapsed = 0.0;
    // (Total error in degrees, number of samples), for the early period and the late one.
    let mut sums = [(0.0, 0.0); 2];
    trial.until(8.0, |trial, _| {
        elapsed += TICK;
        let period = [0.7..1.5, 4.0..8.0].iter().position(|range| range.contains(&elapsed));
        // Outside both periods, `period` is `None` and the `zip` yields nothing.
        for ((npc, _), period) in trial
            .npcs()
            .filter(|(npc, _)| npc.inventory.current().is_some())
            .zip(period.into_iter().cycle())
        {
            let error = npc.view.forward().angle_between(trial.player().chest() - npc.eye());
            sums[period] = (sums[period].0 + error.to_degrees(), sums[period].1 + 1.0);
        }
        false
    })?;
    // Mean errors in hundredths of a degree, since the table prints whole numbers.
    let [early, late] = sums.map(|(sum, count)| 100.0 * sum / f32::max(count, 1.0));
    tally.weigh(
        at_most(0.85, 6, "aim's error after 4 s, against that from 0.7 to 1.5 s"),
        late,
        early,
    );
    Ok(())
}

/// Four pairs hunt a player who keeps turning up somewhere else in the cellar.
pub fn throws(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    let random_spot = |trial: &mut Trial| {
        let middle = at(576.0, 2688.0, 0.0);
        let found = trial.search(|trial, random| {
            trial.path(middle, middle + random.offset(18.0))?.corners.pop()
        });
        found.context("the cellar has no floor")
    };
    trial.begin(COURSE)?;
    for number in 0..8 {
        let feet = random_spot(trial)?;
        let keys = format!("faction=grunts squad=s{} grenades=99 grenade_interval=3", number / 2);
        trial.spawn(entry.class, feet, &keys)?;
    }
    let mut thrown = 0;
    let mut deaths = 0;
    for round in 0..60 {
        let place = words(random_spot(trial)?);
        trial.run(&format!("+duck; setpos {place}; ent_fire npc_* UpdateEnemyMemory player"))?;
        trial.until(10.0, |_, events| {
            thrown += events.iter().filter(|event| matches!(event, Event::Explosion { .. })).count()
                as u32;
            let has_blast = events.iter().any(|event| matches!(event, Event::Explosion { .. }));
            deaths += events
                .iter()
                .filter(|event| has_blast && matches!(event, Event::Death { .. }))
                .count() as u32;
            thrown >= THROWS
        })?;
        // An NPC that has thrown none by now never will.
        if thrown >= THROWS || thrown == 0 && round == 3 {
            break;
        }
    }
    tally.weigh(
        never(8, "throws that killed their thrower or a friend"),
        deaths as f32,
        thrown as f32,
    );
    Ok(())
}

/// The player throws a grenade to an NPC's feet, in plain view.
pub fn dodging(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    let throw = format!(
        "ai_notarget 1; setang {} 180; +grenade; -grenade",
        trial.begin(RANGE)?.random.between(10.0..25.0)
    );
    // Throw once with no NPC, and follow the grenade until it is gone, to learn where it lands.
    let mut landing = at(0.0, 0.0, 0.0);
    trial.run(&throw)?.until(10.0, |trial, _| {
        trial.world().grenades().first().map(|grenade| landing = grenade.flight.position).is_none()
    })?;

    // Restart, stand the NPC there, and make the same throw.
    let feet = landing + trial.begin(RANGE)?.random.offset(1.5);
    trial.spawn(entry.class, feet, "targetname=n faction=grunts wander=0")?;
    let is_safe = trial.holds(&format!("{throw}; expect for 3 events damage n == 0"))?;
    tally.check(never(8, "grenades at its feet that hurt it"), !is_safe, String::new);
    Ok(())
}
