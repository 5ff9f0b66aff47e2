//! The cheapest way to something to try, by Dijkstra's search.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use game_sim::Prop;

use super::interests::{Attempt, PointOfInterest};
use super::step::{Gait, SPACING, Step};
use super::terrain::Terrain;
use super::{Context, Memory, Motion};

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

    // Each step that has been found, with its cost and the index of the one before it.
    let mut found = vec![(start, 0.0_f32, None)];
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    let mut costs = HashMap::from([(cell(start), 0.0)]);
    let mut best = None::<(f32, usize, Attempt)>;
    while let Some(Reverse((_, index))) = open.pop() {
        let (here, cost, _) = found[index];
        if points.is_empty()
            || found.len() > MAX_PLACES
            || best.is_some_and(|(least, ..)| least <= cost)
        {
            break;
        } else if costs[&cell(here)] < cost {
            continue;
        }
        if !matches!(here.gait, Gait::Board | Gait::Ride) {
            for point in points {
                for attempt in point.attempts_from(here, context, terrain) {
                    let total = cost + point.cost_of(attempt, memory) + cost_of_stopping(here.feet);
                    if best.is_none_or(|(least, ..)| total < least) {
                        best = Some((total, index, attempt));
                    }
                }
            }
        }
        // A place is not tried again for the sake of a step's length.
        let is_known =
            |step: Step| costs.get(&cell(step)).is_some_and(|known| *known < cost + 2.0 * SPACING);
        for next in terrain.steps_from(here, is_known) {
            let cost = cost + terrain.cost(here, next) + memory.cost_at(next.feet);
            if costs.get(&cell(next)).is_none_or(|known| cost < *known) {
                costs.insert(cell(next), cost);
                // Floats that are not negative sort as their bits do.
                open.push(Reverse((cost.to_bits(), found.len())));
                found.push((next, cost, Some(index)));
            }
        }
    }
    let (_, last, attempt) = best?;
    let mark = |step: Step| Step {
        is_on_a_track: step.deck.is_none() && terrain.is_on_a_track(step.feet),
        ..step
    };
    let back = std::iter::successors(Some(last), |index| found[*index].2);
    Some((attempt, back.map(|index| found[index].0).map(mark).collect()))
}
