//! Dijkstra's algorithm: the cheapest walk from one point to every place near it.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::terrain::{Edge, Terrain};

/// No flood goes to more places than this.
const MAX_PLACES: usize = 2000;

thread_local! {
    /// All zeros between floods. Clearing one for the whole level would cost more than a flood.
    static SLOTS: Cell<Vec<u16>> = const { Cell::new(Vec::new()) };
}

/// How a place is reached.
#[derive(Clone, Copy, Debug)]
pub struct Reached {
    pub position: Vec3,
    pub wall: Option<Vec3>,
    /// In metres.
    pub walk: f32,
    /// The walk, with each metre multiplied by its price.
    pub cost: f32,
    /// The place before, by its rank in the flood.
    pub from: Option<usize>,
}

/// Whether a flood goes by drops and lifts.
#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    Taken,
    Skipped,
}

impl Terrain {
    /// The places within a walk of `reach` metres, the cheapest first. `price` is asked once about
    /// each, and gives the cost of a metre's walk to it.
    pub(crate) fn flood(
        &self,
        start: Vec3,
        reach: f32,
        links: Links,
        mut price: impl FnMut(Vec3) -> f32,
    ) -> Vec<Reached> {
        let mut reached = Vec::<Reached>::with_capacity(256);
        let mut queue = BinaryHeap::with_capacity(128);
        // For each place, its index in `known` plus one; 0 if it has not been visited.
        let mut slots = SLOTS.take();
        let mut known = Vec::<Visited>::with_capacity(256);
        slots.resize(slots.len().max(self.places.len()), 0);
        let mut last = Reached { position: start, wall: None, walk: 0.0, cost: 0.0, from: None };
        let starts = Vec::from_iter(
            self.places_near(start).into_iter().map(|place| self.edge_to(start, place)),
        );
        let mut edges = &starts[..];
        let mut link_edges = &[][..];
        while reached.len() < MAX_PLACES {
            for &Edge { to, length } in edges.iter().chain(link_edges) {
                let walk = last.walk + length;
                let slot = &mut slots[to as usize];
                if walk > reach || known.len() == usize::from(u16::MAX) {
                    continue;
                } else if *slot == 0 {
                    let place = &self.places[to as usize];
                    let price = price(place.position);
                    known.push(Visited { place: to, price, walk, cost: f32::MAX, from: None });
                    *slot = known.len() as u16;
                }
                let best = &mut known[usize::from(*slot - 1)];
                let cost = last.cost + length * best.price;
                if cost < best.cost {
                    best.walk = walk;
                    best.cost = cost;
                    best.from = reached.len().checked_sub(1);
                    // Floats that are not negative are in the order of their bits.
                    queue.push(Reverse(u64::from(cost.to_bits()) << 16 | u64::from(*slot - 1)));
                }
            }
            let current = |Reverse(entry): Reverse<u64>| {
                Some(known[usize::from(entry as u16)])
                    .filter(|visited| u64::from(visited.cost.to_bits()) == entry >> 16)
            };
            let Some(Visited { place, walk, cost, from, .. }) =
                std::iter::from_fn(|| queue.pop()).find_map(current)
            else {
                break;
            };
            let place = &self.places[place as usize];
            last = *reached.push_mut(Reached {
                position: place.position,
                wall: place.wall,
                walk,
                cost,
                from,
            });
            edges = &place.edges;
            link_edges = if links == Links::Taken { &place.links[..] } else { &[] };
        }
        for visited in &known {
            slots[visited.place as usize] = 0;
        }
        SLOTS.set(slots);
        reached
    }
}

/// A place that the flood has visited, with its price and the best way to it so far.
#[derive(Clone, Copy)]
struct Visited {
    place: u32,
    price: f32,
    walk: f32,
    cost: f32,
    from: Option<usize>,
}

/// The places on the way to the one of this rank, from that one back.
pub fn trail(flood: &[Reached], rank: usize) -> impl Iterator<Item = &Reached> {
    std::iter::successors(flood.get(rank), |place| flood.get(place.from?))
}
