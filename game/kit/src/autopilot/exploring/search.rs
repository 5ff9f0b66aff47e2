//! The cheapest way to something to try, by Dijkstra's search.

use game_sim::Prop;

use super::interests::{Attempt, PointOfInterest};
use super::step::{Gait, SPACING, Step};
use super::terrain::Terrain;
use super::{Context, Memory, Motion};
use crate::autopilot::frontier::{Frontier, Visit};

/// It gives up after this many places.
const MAX_PLACES: usize = 300_000;
/// It would walk this many metres rather than stop where a train passes.
const STOP_ON_TRACK_COST: f32 = 300.0;

/// The reachable attempt that is nearest and has been tried least, and the steps to it in reverse order.
pub fn plan(context: Context, motion: &Motion, memory: &Memory) -> Option<(Attempt, Vec<Step>)> {
    let props = context.world.affordances(context.me);
    nearest(
        &PointOfInterest::all(context, &props),
        &Terrain::new(context, &props, motion),
        context,
        memory,
    )
}

/// The way to the middle of a floor that is about to move.
pub fn board(
    floor: &Prop,
    context: Context,
    motion: &Motion,
    memory: &Memory,
) -> Option<Vec<Step>> {
    let point = PointOfInterest::middle_of(floor, context, memory);
    let props = context.world.affordances(context.me);
    nearest(&[point], &Terrain::new(context, &props, motion), context, memory)
        .map(|(_, steps)| steps)
}

fn nearest(
    points: &[PointOfInterest],
    terrain: &Terrain,
    context: Context,
    memory: &Memory,
) -> Option<(Attempt, Vec<Step>)> {
    let cell = |step: Step| {
        ((step.feet / SPACING).round().as_ivec3().to_array(), step.deck.map(|deck| deck.part))
    };
    let cost_of_stopping =
        |feet| memory.cost_at(feet) + STOP_ON_TRACK_COST * f32::from(terrain.is_on_a_track(feet));
    let start = terrain.start(context.me.feet, context.me.ground);

    let mut frontier = Frontier::new(start, cell);
    let mut best = None::<(f32, Visit<Step>, Attempt)>;
    while let Some(visit @ Visit { place: here, cost, .. }) = frontier.pop(MAX_PLACES) {
        if points.is_empty() || best.is_some_and(|(least, ..)| least <= cost) {
            break;
        }
        if !matches!(here.gait, Gait::Board | Gait::Ride) {
            for point in points {
                for attempt in point.attempts_from(here, context, terrain) {
                    let total = cost + point.cost_of(attempt, memory) + cost_of_stopping(here.feet);
                    if best.is_none_or(|(least, ..)| total < least) {
                        best = Some((total, visit, attempt));
                    }
                }
            }
        }
        // A place is not tried again for the sake of a step's length.
        let is_known =
            |step: Step| frontier.cost_to(step).is_some_and(|known| known < cost + 2.0 * SPACING);
        for next in terrain.steps_from(here, is_known) {
            let cost = cost + terrain.cost(here, next) + memory.cost_at(next.feet);
            frontier.push(visit, next, cost, 0.0);
        }
    }
    let (_, last, attempt) = best?;
    let mark = |step: Step| Step {
        is_on_a_track: step.deck.is_none() && terrain.is_on_a_track(step.feet),
        ..step
    };
    Some((attempt, frontier.way_back(last).map(mark).collect()))
}
