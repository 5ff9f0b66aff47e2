//! The cheapest walk from one point to every place near it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use glam::Vec3;

use super::Terrain;

/// No flood goes to more places than this.
const MOST_PLACES: usize = 2000;

/// How a place is reached.
#[derive(Clone, Copy, Debug)]
pub struct Reached {
    pub position: Vec3,
    pub wall: Option<Vec3>,
    /// In metres.
    pub walk: f32,
    /// The same, with each metre at its price.
    pub cost: f32,
    /// The place before, by its rank in the flood.
    pub from: Option<usize>,
}

/// Whether a flood goes by drops and lifts.
#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    Taken,
    Shunned,
}

impl Terrain {
    /// The places within a walk of `reach` metres, the cheapest first. `price` is asked once about each,
    /// and gives the cost of a metre's walk to it.
    pub(super) fn flood(
        &self,
        start: Vec3,
        reach: f32,
        links: Links,
        mut price: impl FnMut(Vec3) -> f32,
    ) -> Vec<Reached> {
        let (mut reached, mut queue) = (Vec::<Reached>::new(), BinaryHeap::new());
        // The price of each place that has been come to, and the best way to it so far.
        let mut known = BTreeMap::<u32, (f32, Reached)>::new();
        let mut last = Reached { position: start, wall: None, walk: 0.0, cost: 0.0, from: None };
        let starts = self.places_near(start);
        let (mut ways, mut leaps) = (&starts[..], &[][..]);
        while reached.len() < MOST_PLACES {
            for &next in ways.iter().chain(leaps) {
                let place = &self.places[next as usize];
                let step = place.position.distance(last.position);
                if last.walk + step > reach {
                    continue;
                }
                let unreached =
                    Reached { position: place.position, wall: place.wall, cost: f32::MAX, ..last };
                let (price, best) =
                    known.entry(next).or_insert_with(|| (price(place.position), unreached));
                let cost = last.cost + step * *price;
                if cost < best.cost {
                    *best = Reached {
                        walk: last.walk + step,
                        cost,
                        from: reached.len().checked_sub(1),
                        ..*best
                    };
                    // Floats that are not negative are in the order of their bits.
                    queue.push(Reverse((cost.to_bits(), next)));
                }
            }
            let is_current = |(cost, place): &(u32, u32)| known[place].1.cost.to_bits() == *cost;
            let Some((_, place)) =
                std::iter::from_fn(|| queue.pop()).map(|it| it.0).find(is_current)
            else {
                break;
            };
            last = *reached.push_mut(known[&place].1);
            let place = &self.places[place as usize];
            (ways, leaps) =
                (&place.ways, if links == Links::Taken { &place.links[..] } else { &[] });
        }
        reached
    }
}

/// The places on the way to the one of this rank, from that one back.
pub fn trail(flood: &[Reached], rank: usize) -> impl Iterator<Item = &Reached> {
    std::iter::successors(flood.get(rank), |it| flood.get(it.from?))
}
