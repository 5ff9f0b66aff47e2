//! Rows 1 and 16: getting there.

use anyhow::{Context, Result};
use game_sim::TICK;

use super::tally::{Tally, at_most, never};
use super::{Entry, at, short};
use crate::trial::{COURSE, Trial, words};

/// The number of walks on each map, over all seeds.
const WALKS: u64 = 200;

pub fn doorway(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    trial.begin(COURSE)?;
    let mut walkers = Vec::new();
    for (number, side) in (0..4_u8).flat_map(|number| [(number, -1.0_f32), (number, 1.0)]) {
        let name = format!("n{}", walkers.len());
        let y = 72.0 + 80.0 * f32::from(number);
        let start = at(384.0 + 130.0 * side, y, 0.0) + trial.random.offset(0.7);
        trial.spawn(
            entry.class,
            start,
            &format!("targetname={name} faction=bystanders squad=none"),
        )?;
        trial.run(&format!("ent_fire {name} MoveTo {} {y} 0", 384.0 - 300.0 * side))?;
        // Where it last made progress, the seconds since, and the longest that has been.
        walkers.push((name, side, (start, 0.0, 0.0_f32), false));
    }
    trial.until(15.0, |trial, _| {
        for (name, side, (mark, stalled, longest), is_through) in &mut walkers {
            let feet = trial.actor(name).feet;
            *is_through |= (feet - at(384.0, 0.0, 0.0)).dot(at(-*side, 0.0, 0.0).normalize()) > 1.5;
            (*mark, *stalled) = if *is_through || mark.distance(feet) > 0.5 {
                (feet, 0.0)
            } else {
                (*mark, *stalled + TICK)
            };
            *longest = longest.max(*stalled);
        }
        walkers.iter().all(|walker| walker.3)
    })?;
    for (name, _, (_, _, longest), is_through) in walkers {
        tally.check(never(1, "not through in 15 s"), !is_through, || name.clone());
        tally.check(never(1, "stalled over 3 s"), longest > 3.0, || name);
    }
    Ok(())
}

pub fn random_walks(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    let late = format!("{}: walks that took over twice their time plus 3 s", short(entry.map));
    let mut random = ai::Random::new(trial.seed, 1);
    for _ in 0..WALKS.div_ceil(entry.seed_count) {
        trial.begin(entry.map)?.run("noclip 1; setpos 0 0 16000; wait 0.05")?;
        trial.random = random;
        let path = trial.search(|trial, random| {
            trial
                .path(trial.any_ground(random)?, trial.any_ground(random)?)
                .filter(|point| point.length() > 4.0)
        });
        let path = path.with_context(|| format!("{} has nowhere to walk", entry.map))?;
        random = std::mem::take(&mut trial.random);

        let start = path.corners[0];
        let goal = path.corners[path.corners.len() - 1];
        trial.spawn(entry.class, start, "targetname=walker faction=bystanders squad=none")?;
        trial.run(&format!("ent_fire walker MoveTo {}", words(goal)))?;
        let speed = trial
            .actor("walker")
            .definition
            .as_ref()
            .map_or(1.0, |definition| definition.run_speed.max(0.1));
        let arrival = trial.until(2.0 * path.length() / speed + 3.0, |trial, _| {
            let line = trial.actor("walker").feet - goal;
            // A flier stops above a point on the ground.
            let hover = f32::from(trial.actor("walker").locomotion() == ai::Locomotion::Fly);
            line.with_y(0.0).length() < 0.75 && (line.y - hover).abs() < 1.0
        })?;
        let walker = trial.actor("walker");
        let describe = || {
            format!("from {} to {}, it got to {}", words(start), words(goal), words(walker.feet))
        };
        tally.check(at_most(0.01, 16, &late), arrival.is_none(), describe);
        let lowest = trial.world().level().models[0].solids.bounds().min.y;
        tally.check(never(16, "walkers that left the world"), walker.feet.y < lowest, describe);
    }
    Ok(())
}
