//! What one cell sees. A line of sight leaves through one of its openings and passes only through
//! cells that it sees, so rays need be aimed only at the openings on the edge of what is known.

use fastrand::Rng;
use glam::DVec3;

use super::partition::{Opening, Partition};

/// A neighbour of a visible cell is taken to be hidden when this many rays have missed it.
const RAYS: usize = 64;
/// Rays that are sent through each slit in view.
const SLIT_RAYS: usize = 24;
/// How far a ray keeps from the rim of an opening, and starts beyond it, in map units.
const CLEARANCE: f64 = 0.05;

/// The cells that one cell sees, as one bit each.
#[derive(Clone)]
pub struct View(Vec<u64>);

impl View {
    pub fn has(&self, cell: u32) -> bool {
        self.0.get(cell as usize / 64).is_none_or(|word| word >> (cell % 64) & 1 == 1)
    }

    /// This view and every cell that adjoins it.
    pub fn grown(&self, partition: &Partition) -> Self {
        let mut grown = self.clone();
        for (_, exits) in (0..).zip(&partition.exits).filter(|(cell, _)| self.has(*cell)) {
            for next in exits.keys() {
                grown.add(*next);
            }
        }
        grown
    }

    fn add(&mut self, cell: u32) {
        self.0[cell as usize / 64] |= 1 << (cell % 64);
    }
}

struct Flood<'a> {
    partition: &'a Partition,
    /// The ways out of the cell whose view this is.
    exits: Vec<&'a Opening>,
    random: Rng,
    view: View,
    /// Visible cells whose neighbours have yet to be tried.
    frontier: Vec<u32>,
}

impl Flood<'_> {
    /// Sends rays through `targets`: until they reach `goal`, which lies beyond them, or else a few.
    fn aim(&mut self, targets: &[Opening], goal: Option<u32>) {
        let faces =
            |exit: &&Opening| targets.iter().any(|target| can_pass(exit, target, goal.is_some()));
        let (facing, partition): (Vec<&Opening>, _) =
            (self.exits.iter().copied().filter(faces).collect(), self.partition);
        for _ in 0..if goal.is_some() { RAYS } else { SLIT_RAYS } {
            if facing.is_empty() || goal.is_some_and(|cell| self.view.has(cell)) {
                break;
            }
            let exit = facing[self.random.usize(..facing.len())];
            let from = point_on(exit, &mut self.random);
            let to = point_on(&targets[self.random.usize(..targets.len())], &mut self.random);
            if exit.plane.height_of(to) > CLEARANCE {
                let direction = (to - from).normalize();
                partition
                    .trace(from + direction * CLEARANCE, direction, &mut |cell| self.reach(cell));
            }
        }
    }

    fn reach(&mut self, cell: u32) {
        if !self.view.has(cell) {
            self.view.add(cell);
            self.frontier.push(cell);
        }
    }
}

pub fn view_from(partition: &Partition, source: u32) -> View {
    let own = &partition.exits[source as usize];
    let view = View(vec![0; partition.exits.len().div_ceil(64)]);
    let exits = own.values().flatten().collect();
    let random = Rng::with_seed(source.into());
    let mut flood = Flood { partition, exits, random, view, frontier: Vec::new() };
    for cell in own.keys().chain([&source]) {
        flood.reach(*cell);
    }

    while let Some(cell) = flood.frontier.pop() {
        // Rays that are aimed at what lies beyond a slit would seldom get through it.
        for slit in &partition.slits[cell as usize] {
            flood.aim(std::slice::from_ref(slit), None);
        }
        for (&next, entrances) in &partition.exits[cell as usize] {
            if !flood.view.has(next) {
                flood.aim(entrances, Some(next));
            }
        }
    }
    flood.view
}

/// Whether a line could go out through `exit` and then through `target`.
fn can_pass(exit: &Opening, target: &Opening, is_one_way: bool) -> bool {
    target.corners.iter().any(|corner| exit.plane.height_of(*corner) > CLEARANCE)
        && (!is_one_way
            || exit.corners.iter().any(|corner| target.plane.height_of(*corner) < -CLEARANCE))
}

/// Most are on the rim, since that is what sees furthest round a corner.
fn point_on(opening: &Opening, random: &mut Rng) -> DVec3 {
    let (corners, middle) = (&opening.corners, opening.middle());
    let first = random.usize(..corners.len());
    let along = (random.f64() * 2.0 - 0.5).clamp(0.0, 1.0);
    let on_rim = corners[first].lerp(corners[(first + 1) % corners.len()], along);
    on_rim.move_towards(middle, CLEARANCE).lerp(middle, (random.f64() * 2.0 - 1.0).max(0.0))
}
