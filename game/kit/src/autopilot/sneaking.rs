//! Finding a way that the guards do not watch.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use engine_core::physics::Probe;
use game_sim::{Actor, Route};
use glam::{IVec3, Vec3, vec3};

use super::Outlook;

/// It searches a lattice of this many metres, and gives up after so many points.
const STEP: f32 = 1.0;
const MOST_POINTS: usize = 20_000;
/// A metre in view costs this many more: of a guard that stands, and of one that may have gone by then.
const WATCHED: (f32, f32) = (25.0, 3.0);
/// It allows for this many radians beyond a guard's cone, and keeps this many metres from one.
const MARGIN: (f32, f32) = (0.15, 2.0);
/// The top of a crouching head, in metres.
const CROWN: f32 = 1.1;
/// In metres.
const EARSHOT: f32 = 15.0;
/// How many points of its route it looks ahead.
const LOOKAHEAD: usize = 3;

/// Whether there is a fight that one quick shot would not end.
pub fn is_blown(outlook: Outlook) -> bool {
    outlook.fighters().count() > 2
        || outlook.world.is_in_combat() && outlook.world.score().alarms > 0
}

/// A guard who would see it a few steps on.
pub fn watcher_ahead<'a>(outlook: Outlook<'a>, route: &Route) -> Option<&'a Actor> {
    let ahead = || route.0.iter().rev().take(LOOKAHEAD);
    outlook.enemies().find(|guard| ahead().any(|it| watches(outlook, guard, *it)))
}

/// Whether no other guard would hear this one fall.
pub fn is_alone(outlook: Outlook, guard: &Actor) -> bool {
    outlook.enemies().all(|it| {
        let reach =
            EARSHOT * if outlook.is_clear(it.eye(), guard.eye(), Probe::Sight) { 1.0 } else { 0.5 };
        it.id == guard.id || it.feet.distance(guard.feet) > reach
    })
}

fn watches(outlook: Outlook, guard: &Actor, feet: Vec3) -> bool {
    let (Some(stats), line) = (&guard.definition, feet + Vec3::Y * CROWN - guard.eye()) else {
        return false;
    };
    let is_in_cone = || {
        line.angle_between(guard.view.forward())
            < stats.sight_fov_degrees.to_radians() / 2.0 + MARGIN.0
    };
    line.length() < stats.sight_range + 1.0
        && (line.length() < MARGIN.1 || is_in_cone())
        && outlook.is_clear(guard.eye(), guard.eye() + line, Probe::Sight)
}

/// By A*, over flat ground and stairs. `None` if only a lift or a drop leads there.
pub fn route(outlook: Outlook, goal: Vec3) -> Option<Route> {
    let (navigator, guards) = (outlook.world.navigator()?, Vec::from_iter(outlook.enemies()));
    let (start, goal) = (navigator.nearest(outlook.me.feet)?, navigator.nearest(goal)?);
    let cell = |at: Vec3| (at / vec3(STEP, 2.0, STEP)).round().as_ivec3().to_array();
    let toll = |at: Vec3| {
        let watchers = guards.iter().filter(|it| watches(outlook, it, at));
        1.0 + watchers
            .map(|it| if it.velocity == Vec3::ZERO { WATCHED.0 } else { WATCHED.1 })
            .sum::<f32>()
    };
    let leads_to = |from: Vec3, to: Vec3| {
        navigator.slide(from, to).filter(|it| (it - to).with_y(0.0).length() < 0.05)
    };

    // Each point with its cost, and the cell before it.
    let mut reached = BTreeMap::from([(cell(start), (start, 0.0, None))]);
    let mut open = BinaryHeap::from([(Reverse(0), cell(start))]);
    while let Some((_, here)) = open.pop().filter(|_| reached.len() < MOST_POINTS) {
        let (at, cost, _) = reached[&here];
        if at.distance(goal) < 1.5 * STEP && leads_to(at, goal).is_some() {
            let back = std::iter::successors(Some(here), |it| reached[it].2);
            return Some(Route([goal].into_iter().chain(back.map(|it| reached[&it].0)).collect()));
        }
        for offset in [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let beside = ((IVec3::from(here) + IVec3::new(offset.0, 0, offset.1)).as_vec3() * STEP)
                .with_y(at.y);
            let is_new = |it: &Vec3| !reached.contains_key(&cell(*it));
            let Some(next) =
                Some(beside).filter(is_new).and_then(|it| leads_to(at, it)).filter(is_new)
            else {
                continue;
            };
            let cost = cost + at.distance(next) * toll(next);
            reached.insert(cell(next), (next, cost, Some(here)));
            open.push((Reverse(((cost + next.distance(goal)) * 100.0) as u32), cell(next)));
        }
    }
    None
}
