//! Finding a way that the guards do not watch.

use engine_core::physics::Probe;
use game_sim::{Actor, Route};
use glam::{IVec3, Vec3, vec3};

use super::Context;
use super::frontier::{Frontier, Visit};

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
/// It trusts the dark this many metres beyond where a guard could make it out.
const SHADOW_MARGIN: f32 = 3.0;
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
    context.watchers().find(|guard| ahead().any(|point| watches(context, guard, *point)))
}

/// Whether no other guard would hear or see this one fall.
pub fn is_alone(context: Context, guard: &Actor) -> bool {
    context.watchers().all(|other| {
        let reach = EARSHOT
            * if context.is_clear(other.eye(), guard.eye(), Probe::Sight) { 1.0 } else { 0.5 };
        other.id == guard.id
            || other.feet.distance(guard.feet) > reach && !watches(context, other, guard.feet)
    })
}

fn watches(context: Context, guard: &Actor, feet: Vec3) -> bool {
    let Some(stats) = &guard.definition else { return false };
    let line = feet + Vec3::Y * CROUCHED_HEIGHT - guard.eye();
    // One that cannot walk sweeps its view.
    let is_in_cone = || {
        guard.locomotion() == ai::Locomotion::Fixed
            || line.angle_between(guard.view.forward())
                < stats.sight_fov_degrees.to_radians() / 2.0 + CONE_MARGIN
    };
    let is_in_shadow = || {
        let clarity = || {
            ai::visibility_in(context.world.light_at(feet + Vec3::Y * 0.75)).max(stats.night_vision)
        };
        let is_dark = || line.length() > stats.sight_range * clarity() + SHADOW_MARGIN;
        context.world.lighting().is_for_stealth && !guard.has_torch_on && is_dark()
    };
    line.length() < stats.sight_range + 1.0
        && (line.length() < MIN_GUARD_DISTANCE || is_in_cone())
        && context.is_clear(guard.eye(), guard.eye() + line, Probe::Sight)
        && !is_in_shadow()
}

/// The least watched route over flat ground and stairs, by A*. `None` if only a lift or a drop leads there.
pub fn route(context: Context, goal: Vec3) -> Option<Route> {
    let navigator = context.world.navigator()?;
    let guards = Vec::from_iter(context.watchers());
    let start = navigator.nearest(context.me.feet)?;
    let goal = navigator.nearest(goal)?;
    let cell = |at: Vec3| (at / vec3(STEP, 2.0, STEP)).round().as_ivec3();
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

    let mut frontier = Frontier::new(start, cell);
    while let Some(visit @ Visit { place: at, cost, .. }) = frontier.pop(MAX_POINTS) {
        if at.distance(goal) < 1.5 * STEP && leads_to(at, goal).is_some() {
            return Some(Route([goal].into_iter().chain(frontier.way_back(visit)).collect()));
        }
        for (x, z) in [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let beside = ((cell(at) + IVec3::new(x, 0, z)).as_vec3() * STEP).with_y(at.y);
            // Each point is tried once, since its price takes a ray to every guard.
            if frontier.cost_to(beside).is_none()
                && let Some(next) = leads_to(at, beside)
            {
                let cost = cost + at.distance(next) * cost_per_metre(next);
                frontier.push(visit, next, cost, next.distance(goal));
            }
        }
    }
    None
}
