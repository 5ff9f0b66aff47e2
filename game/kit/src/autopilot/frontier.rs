//! Best-first search over places that are found as it goes. Places in one cell count as the same.
//!
//! A library's search would keep the first place that it met in a cell. This keeps the cheapest, since a place also
//! says how it was got to.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::Hash;

/// A place that has been reached.
#[derive(Clone, Copy)]
pub struct Visit<Place> {
    pub place: Place,
    pub cost: f32,
    index: usize,
    from: Option<usize>,
}

pub struct Frontier<Place, Cell> {
    cell_of: fn(Place) -> Cell,
    found: Vec<Visit<Place>>,
    /// Indices into `found`, by their priority. Floats that are not negative sort as their bits do.
    open: BinaryHeap<Reverse<(u32, usize)>>,
    costs: HashMap<Cell, f32>,
}

impl<Place: Copy, Cell: Eq + Hash> Frontier<Place, Cell> {
    pub fn new(start: Place, cell_of: fn(Place) -> Cell) -> Self {
        Self {
            cell_of,
            found: vec![Visit { place: start, cost: 0.0, index: 0, from: None }],
            open: [Reverse((0, 0))].into(),
            costs: [(cell_of(start), 0.0)].into(),
        }
    }

    /// The next place to go on from. `None` once there is none, or more than `limit` have been found.
    pub fn pop(&mut self, limit: usize) -> Option<Visit<Place>> {
        while self.found.len() <= limit {
            let Reverse((_, index)) = self.open.pop()?;
            let visit = self.found[index];
            if self.cost_to(visit.place) == Some(visit.cost) {
                return Some(visit);
            }
        }
        None
    }

    /// Notes a way to `place`, unless one as cheap is known. `estimate` is of the cost from there on, or 0.
    pub fn push(&mut self, from: Visit<Place>, place: Place, cost: f32, estimate: f32) {
        if self.cost_to(place).is_none_or(|known| cost < known) {
            let index = self.found.len();
            self.costs.insert((self.cell_of)(place), cost);
            self.open.push(Reverse(((cost + estimate).to_bits(), index)));
            self.found.push(Visit { place, cost, index, from: Some(from.index) });
        }
    }

    /// The cost of the cheapest known way to the cell of a place.
    pub fn cost_to(&self, place: Place) -> Option<f32> {
        self.costs.get(&(self.cell_of)(place)).copied()
    }

    /// The places from this one back to the start.
    pub fn way_back(&self, last: Visit<Place>) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(last), |visit| Some(self.found[visit.from?]))
            .map(|visit| visit.place)
    }
}
