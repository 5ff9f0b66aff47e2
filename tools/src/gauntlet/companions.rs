//! Rows 3 and 4: being good company.

use anyhow::Result;
use game_sim::TICK;
use glam::Vec3;

use super::tally::{Tally, at_most, never};
use super::{Entry, at};
use crate::trial::{COURSE, Trial, words};

/// The player's running speed, in m/s.
const RUN: f32 = 5.5;
/// A move of this many metres in one tick is no walk or fall.
const TELEPORT: f32 = 1.0;

fn is_companion(trial: &Trial, entry: &Entry) -> Result<bool> {
    Ok(trial.session.content().npcs.archetype(&entry.class[4..])?.squad.as_deref()
        == Some("player_squad"))
}

pub fn in_the_way(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    if !is_companion(trial, entry)? {
        return Ok(());
    }
    // Where it stands, and where the player makes for, from 100 units short of it.
    for (place, x, goal) in [
        ("in the open", 250.0, 450.0),
        ("in a corridor", 800.0, 1000.0),
        ("in a dead end", 1255.0, 1258.0),
    ] {
        for is_walking in [true, false] {
            let start = at(x - 100.0, 704.0, 0.0);
            let goal = at(goal, 704.0, 0.0);
            let feet = at(x, 704.0, 0.0) + trial.begin(COURSE)?.random.offset(0.1);
            trial.run(&format!("setpos {}; setang 0 180", words(start)))?;
            trial.spawn(entry.class, feet, "targetname=ally")?.run("order hold; wait 0.5")?;
            if is_walking {
                walk_into(trial.run(&format!("walkto {}", words(goal)))?, goal, place, tally)?;
            } else {
                let is_clear = trial.run("lookat ally")?.until(1.5, |trial, _| {
                    let ally = trial.actor("ally");
                    let aim = trial.player().view.level().forward();
                    let line = (ally.feet - trial.player().feet).with_y(0.0);
                    line.dot(aim) < 0.0
                        || line.reject_from_normalized(aim).length() > ally.standing.radius
                })?;
                tally.check(
                    never(3, "still in the line of fire after 1.5 s"),
                    is_clear.is_none(),
                    || place.to_owned(),
                );
            }
        }
    }
    Ok(())
}

fn walk_into(trial: &mut Trial, goal: Vec3, place: &str, tally: &mut Tally) -> Result<()> {
    let allowed = trial.player().feet.distance(goal) / RUN + 1.0;
    let mut touching = 0.0;
    let mut arrival = None;
    let mut elapsed = 0.0;
    trial.until(allowed + 2.0, |trial, _| {
        let player = trial.player();
        let ally = trial.actor("ally");
        elapsed += TICK;
        touching += TICK
            * f32::from(
                player.feet.distance(ally.feet)
                    < player.standing.radius + ally.standing.radius + 0.05,
            );
        arrival = arrival.or((player.feet.distance(goal) < 0.5).then_some(elapsed));
        false
    })?;
    let is_slow = touching > 1.0 || arrival.is_none_or(|seconds| seconds > allowed);
    tally.check(never(3, "walks into it that it held up or stayed in for 1 s"), is_slow, || {
        place.to_owned()
    });
    Ok(())
}

pub fn tour(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    if !is_companion(trial, entry)? {
        return Ok(());
    }
    let start = at(64.0, 2000.0, 0.0) + trial.begin(COURSE)?.random.offset(1.0);
    trial.run("setpos 64 1900 0")?.spawn(entry.class, start, "targetname=ally")?;
    let mut last = trial.actor("ally").feet;
    let mut watch = |trial: &Trial| {
        let feet = trial.actor("ally").feet;
        let is_far = feet.distance(trial.player().feet) > 13.0;
        tally.check(at_most(0.05, 4, "ticks over 13 m behind"), is_far, || {
            format!("at {}", words(feet))
        });
        tally.check(
            never(4, "ticks in which it jumped a metre"),
            std::mem::replace(&mut last, feet).distance(feet) > TELEPORT,
            || words(feet),
        );
    };
    // Up the stairs, through the door, off the end, up the lift, along the gallery, and all the way back.
    let stops = [
        at(560.0, 1728.0, 96.0),
        at(850.0, 1728.0, 96.0),
        at(1000.0, 1728.0, 0.0),
        at(1470.0, 2100.0, 192.0),
    ];
    for stop in stops.into_iter().chain([
        at(900.0, 2110.0, 192.0),
        at(1100.0, 1900.0, 0.0),
        at(64.0, 1900.0, 0.0),
    ]) {
        let pause = trial.run(&format!("walkto {}", words(stop)))?.random.between(0.0..2.0);
        let arrival = trial.until(40.0, |trial, _| {
            watch(trial);
            trial.player().feet.distance(stop) < 0.6
        })?;
        anyhow::ensure!(
            arrival.is_some(),
            "seed {}: the player did not get to {}",
            trial.seed,
            words(stop)
        );
        trial.until(pause, |trial, _| {
            watch(trial);
            false
        })?;
    }
    Ok(())
}
