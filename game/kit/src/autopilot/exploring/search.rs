//! The cheapest way to something to try, by Dijkstra's search.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use game_sim::Prop;

use super::lures::{Attempt, Lure};
use super::step::{Gait, SPACING, Step};
use super::terrain::Terrain;
use super::{Memory, Motion, Outlook};

/// It gives up after this many places.
const MOST_PLACES: usize = 300_000;
/// It would walk this many metres rather than stop where a train passes.
const STOP_ON_TRACK_TOLL: f32 = 300.0;

/// Of all that it can get to, what is nearest and has been tried least; and the steps to it, the first last.
pub fn plan(outlook: Outlook, motion: &Motion, memory: &Memory) -> Option<(Attempt, Vec<Step>)> {
    let props = outlook.world.affordances(outlook.me);
    nearest(&Lure::all(outlook, &props), &Terrain::new(outlook, &props, motion), outlook, memory)
}

/// The way to the middle of a floor that is about to move.
pub fn board(
    floor: &Prop,
    outlook: Outlook,
    motion: &Motion,
    memory: &Memory,
) -> Option<Vec<Step>> {
    let lure = Lure::middle_of(floor, outlook, memory);
    let props = outlook.world.affordances(outlook.me);
    nearest(&[lure], &Terrain::new(outlook, &props, motion), outlook, memory).map(|it| it.1)
}

fn nearest(
    lures: &[Lure],
    terrain: &Terrain,
    outlook: Outlook,
    memory: &Memory,
) -> Option<(Attempt, Vec<Step>)> {
    let cell =
        |it: Step| ((it.feet / SPACING).round().as_ivec3().to_array(), it.deck.map(|it| it.part));
    let toll_of_stopping =
        |feet| memory.toll_at(feet) + STOP_ON_TRACK_TOLL * f32::from(terrain.is_on_a_track(feet));
    let start = terrain.start(outlook.me.feet, outlook.me.ground);

    // Each step that has been found, with its cost and the index of the one before it.
    let mut found = vec![(start, 0.0_f32, None)];
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    let (mut costs, mut best) =
        (HashMap::from([(cell(start), 0.0)]), None::<(f32, usize, Attempt)>);
    while let Some(Reverse((_, index))) = open.pop() {
        let (here, cost, _) = found[index];
        if lures.is_empty() || found.len() > MOST_PLACES || best.is_some_and(|it| it.0 <= cost) {
            break;
        } else if costs[&cell(here)] < cost {
            continue;
        }
        for lure in lures.iter().filter(|_| !matches!(here.gait, Gait::Board | Gait::Ride)) {
            for attempt in lure.attempts_from(here, outlook, terrain) {
                let total = cost + lure.toll_of(attempt, memory) + toll_of_stopping(here.feet);
                if best.is_none_or(|it| total < it.0) {
                    best = Some((total, index, attempt));
                }
            }
        }
        // A place is not tried again for the sake of a step's length.
        let is_known = |it: Step| costs.get(&cell(it)).is_some_and(|it| *it < cost + 2.0 * SPACING);
        for next in terrain.steps_from(here, is_known) {
            let cost = cost + terrain.cost(here, next) + memory.toll_at(next.feet);
            if costs.get(&cell(next)).is_none_or(|it| cost < *it) {
                costs.insert(cell(next), cost);
                // The bits of a number that is not negative are in its order.
                open.push(Reverse((cost.to_bits(), found.len())));
                found.push((next, cost, Some(index)));
            }
        }
    }
    let (_, last, attempt) = best?;
    let mark = |it: Step| Step {
        is_on_a_track: it.deck.is_none() && terrain.is_on_a_track(it.feet),
        ..it
    };
    let back = std::iter::successors(Some(last), |it| found[*it].2);
    Some((attempt, back.map(|it| found[it].0).map(mark).collect()))
}
