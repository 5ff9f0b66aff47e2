//! Finding a way that the guards do not watch.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use engine_core::physics::Probe;
use game_sim::{Actor, Route};
use glam::{IVec3, Vec3, vec3};

use super::Context;

/// It searches a lattice of this many metres, and gives up after so many points.
const STEP: f32 = 1.0;
const MAX_POINTS: usize = 20_000;
/// The extra cost of a metre in view of a guard that stands.
const STANDING_GUARD_COST: f32 = 25.0;
/// The extra cost of a metre in view of a guard that may have gone by then.
const MOVING_GUARD_COST: f32 = 3.0;
/// A guard's cone of sight counts as this many radians wider.
const CONE_MARGIN: f32 = 0.15;
/// Within this many metres, a guard counts as seeing all round.
const MIN_GUARD_DISTANCE: f32 = 2.0;
/// The top of a crouching head, in metres.
const CROUCHED_HEIGHT: f32 = 1.1;
/// How far off a guard hears another fall, in metres.
const EARSHOT: f32 = 15.0;
/// How many points of its route it looks ahead.
const LOOKAHEAD: usize = 3;

/// Whether there is a fight that one quick shot would not end.
pub fn is_blown(context: Context) -> bool {
    context.fighters().count() > 2
        || context.world.is_in_combat() && context.world.score().alarms > 0
}

/// A guard who would see it a few steps on.
pub fn watcher_ahead<'a>(context: Context<'a>, route: &Route) -> Option<&'a Actor> {
    let ahead = || route.0.iter().rev().take(LOOKAHEAD);
    context.enemies().find(|guard| ahead().any(|point| watches(context, guard, *point)))
}

/// Whether no other guard would hear this one fall.
pub fn is_alone(context: Context, guard: &Actor) -> bool {
    context.enemies().all(|other| {
        let reach = EARSHOT
            * if context.is_clear(other.eye(), guard.eye(), Probe::Sight) { 1.0 } else { 0.5 };
        other.id == guard.id || other.feet.distance(guard.feet) > reach
    })
}

fn watches(context: Context, guard: &Actor, feet: Vec3) -> bool {
    let Some(stats) = &guard.definition else { return false };
    let line = feet + Vec3::Y * CROUCHED_HEIGHT - guard.eye();
    let is_in_cone = || {
        line.angle_between(guard.view.forward())
            < stats.sight_fov_degrees.to_radians() / 2.0 + CONE_MARGIN
    };
    line.length() < stats.sight_range + 1.0
        && (line.length() < MIN_GUARD_DISTANCE || is_in_cone())
        && context.is_clear(guard.eye(), guard.eye() + line, Probe::Sight)
}

/// The least watched route over flat ground and stairs, by A*. `None` if only a lift or a drop leads there.
pub fn route(context: Context, goal: Vec3) -> Option<Route> {
    let navigator = context.world.navigator()?;
    let guards = Vec::from_iter(context.enemies());
    let start = navigator.nearest(context.me.feet)?;
    let goal = navigator.nearest(goal)?;
    let cell = |at: Vec3| (at / vec3(STEP, 2.0, STEP)).round().as_ivec3().to_array();
    let cost_per_metre =
        |at: Vec3| {
            let watchers = guards.iter().filter(|guard| watches(context, guard, at));
            1.0 + watchers
                .map(|guard| {
                    if guard.velocity == Vec3::ZERO {
                        STANDING_GUARD_COST
                    } else {
                        MOVING_GUARD_COST
                    }
                })
                .sum::<f32>()
        };
    let leads_to = |from: Vec3, to: Vec3| {
        navigator.slide(from, to).filter(|end| (end - to).with_y(0.0).length() < 0.05)
    };

    // Each point with its cost, and the cell before it.
    let mut reached = BTreeMap::from([(cell(start), (start, 0.0, None))]);
    let mut open = BinaryHeap::from([(Reverse(0), cell(start))]);
    while reached.len() < MAX_POINTS
        && let Some((_, here)) = open.pop()
    {
        let (at, cost, _) = reached[&here];
        if at.distance(goal) < 1.5 * STEP && leads_to(at, goal).is_some() {
            let back = std::iter::successors(Some(here), |key| reached[key].2);
            return Some(Route(
                [goal].into_iter().chain(back.map(|key| reached[&key].0)).collect(),
            ));
        }
        for offset in [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let beside = ((IVec3::from(here) + IVec3::new(offset.0, 0, offset.1)).as_vec3() * STEP)
                .with_y(at.y);
            let is_new = |point: &Vec3| !reached.contains_key(&cell(*point));
            if !is_new(&beside) {
                continue;
            }
            let Some(next) = leads_to(at, beside).filter(is_new) else { continue };
            let cost = cost + at.distance(next) * cost_per_metre(next);
            reached.insert(cell(next), (next, cost, Some(here)));
            open.push((Reverse(((cost + next.distance(goal)) * 100.0) as u32), cell(next)));
        }
    }
    None
}
