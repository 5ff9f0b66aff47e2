//! Rows 2 and 5: knowing no more, and no less, than it should.

use anyhow::Result;
use game_sim::Event;

use super::tally::{Tally, never};
use super::{Entry, at};
use crate::trial::{COURSE, Trial, ticks};

/// Two ways about the room next to the NPCs'.
const ROUTES: [&str; 2] =
    ["setpos 540 1060 0; walkto 540 1500 0", "setpos 990 1500 0; walkto 800 1060 0"];

pub fn unseen_routes(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    let mut play = |route: &str| -> Result<_> {
        trial.begin(COURSE)?.run(&format!("+duck; {route}"))?;
        for (feet, angle) in [(at(450.0, 1280.0, 0.0), 180), (at(250.0, 1450.0, 0.0), 0)] {
            trial.spawn(entry.class, feet, &format!("faction=grunts squad=a angle={angle}"))?;
        }
        let before = watch(trial, 4.0)?;
        // It shows itself from the same place for the same time, whichever way it came.
        trial
            .run("setpos 40 1200 0; setang 0 0; ent_fire npc_* UpdateEnemyMemory player; wait 2")?;
        Ok([before, watch(trial.run(route)?, 14.0)?])
    };
    let first = play(ROUTES[0])?;
    let second = play(ROUTES[1])?;
    for (index, what) in ["runs that differ before contact", "runs that differ after it is lost"]
        .into_iter()
        .enumerate()
    {
        let parting = first[index].iter().zip(&second[index]).position(|(a, b)| a != b);
        tally.check(never(2, what), parting.is_some(), || {
            format!("from its tick {}", parting.unwrap_or(0))
        });
    }
    Ok(())
}

/// All that can be told of each NPC, and all that it does, tick by tick.
fn watch(trial: &mut Trial, seconds: f32) -> Result<Vec<String>> {
    let tick = |_| {
        let mut events = trial.tick()?;
        events
            .retain(|event| !matches!(event, Event::Cue { who, .. } if *who == trial.player().id));
        let npcs = trial.npcs().map(|(npc, status)| {
            (
                npc.feet,
                npc.view,
                npc.is_crouching,
                status.state,
                status.role,
                status.cover,
                status.threats,
            )
        });
        Ok(format!("{:?} {events:?}", npcs.collect::<Vec<_>>()))
    };
    (0..ticks(seconds)).map(tick).collect()
}

pub fn distant_shot(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    // Too far for the shot to be heard, so only the hit tells.
    let range =
        trial.session.content().npcs.archetype(&entry.class[4..])?.definition.sight_range.min(64.0);
    let feet = at(64.0, -160.0, 0.0) + at(1.0, 0.0, 0.0).normalize() * (2.0 * range).max(62.0);
    let angle = trial.begin(COURSE)?.random.between(-90.0..90.0);
    let keys = format!(
        "targetname=n faction=grunts max_hp=900 wander=0 sight_range={range} angle={angle}"
    );
    let weapons = trial.session.content().weapons.iter();
    let longest = weapons.max_by(|(_, a), (_, b)| a.range.total_cmp(&b.range));
    let weapon = crate::trial::quoted(longest.map_or("", |(name, _)| name));
    trial.spawn(entry.class, feet, &keys)?.run(&format!("give {weapon}; wait 1"))?;
    let resting = trial.npcs().map(|(_, status)| status.state.to_owned()).next();
    // At this range even a rifle may miss.
    for _ in 0..4 {
        if trial.holds("lookat n; +attack; -attack; expect within 0.05 hp n < 900")? {
            let reaction = trial.until(0.5, |trial, _| {
                trial.npcs().all(|(npc, status)| {
                    let is_turned =
                        npc.view.forward().angle_between(trial.player().feet - npc.feet) < 0.5;
                    Some(status.state) != resting.as_deref()
                        && !status.threats.is_empty()
                        && is_turned
                })
            })?;
            tally.check(
                never(5, "hits not turned to within 0.5 s"),
                reaction.is_none(),
                String::new,
            );
            return Ok(());
        }
        trial.run("wait 1.1")?;
    }
    anyhow::bail!("seed {}: four shots from twice its sight range all missed it", trial.seed)
}
