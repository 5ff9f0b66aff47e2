//! The trains that run round and round, as a row of seats that each will come to.

use std::collections::HashMap;

use engine_core::Bounds;
use engine_core::physics::{BodySize, Scene};
use game_sim::{Prop, World};
use glam::{Vec3, Vec3Swizzles};

use super::step::{Deck, Gait, Step};
use crate::movers::is_floor;

/// Metres between seats.
const SEAT_SPACING: f32 = 1.5;
/// The most seats that one train has.
const MAX_SEATS: usize = 400;
/// A seat is jumped to from within this many metres.
pub const LEAP: f32 = 4.5;

/// The middle of a train's floor at one point of its round.
#[derive(Clone, Copy)]
pub struct Seat {
    pub deck: Deck,
    pub feet: Vec3,
    /// The train's box there.
    pub space: Bounds,
    /// The metres that the train has to go to get there.
    pub wait: f32,
    /// The index of the seat after it.
    pub next: usize,
}

impl Seat {
    pub fn step(&self, gait: Gait) -> Step {
        Step::new(self.feet, gait, Some(self.deck))
    }
}

#[derive(Default)]
pub struct Seats {
    pub all: Vec<Seat>,
    /// The indices of the seats that are within a leap of each square.
    squares: HashMap<[i32; 2], Vec<usize>>,
}

impl Seats {
    /// Adds a train's seats, from where it is and along `corners`, the last of which closes the loop.
    pub fn add(&mut self, train: &Prop, corners: &[Vec3], body: BodySize, world: &World) {
        let Some(part) = train.part else { return };
        let alone = Scene::new([(&world.level().models[part].solids, Vec3::ZERO)]);
        let top = train.bounds.top();
        if !is_floor(top) {
            return;
        }
        let floor = alone.floor_below(body, top.centre() + Vec3::Y * 0.1, train.bounds.size().y);
        let Some(floor) = floor else { return };

        let first = self.all.len();
        let mut offsets = vec![world.offsets()[part]];
        for corner in corners {
            while let Some(last) =
                offsets.last().filter(|last| *last != corner && offsets.len() < MAX_SEATS)
            {
                offsets.push(last.move_towards(*corner, SEAT_SPACING));
            }
        }
        let loop_start =
            offsets.iter().position(|offset| Some(offset) == offsets.last()).unwrap_or_default();
        for (index, &offset) in offsets.iter().enumerate() {
            let next = first
                + (if index + 1 < offsets.len() { index } else { loop_start } + 1)
                    .min(offsets.len() - 1);
            let feet = floor + offset;
            let space = train.bounds.moved(offset);
            let [x, z] = square(feet);
            for near in (x - 1..=x + 1).flat_map(|x| (z - 1..=z + 1).map(move |z| [x, z])) {
                self.squares.entry(near).or_default().push(first + index);
            }
            self.all.push(Seat {
                deck: Deck { part, offset },
                feet,
                space,
                wait: index as f32 * SEAT_SPACING,
                next,
            });
        }
    }

    /// The seats that are within a leap of a place, and perhaps some more.
    pub fn near(&self, feet: Vec3) -> impl Iterator<Item = &Seat> {
        self.squares.get(&square(feet)).into_iter().flatten().map(|index| &self.all[*index])
    }

    pub fn of(&self, deck: Deck, feet: Vec3) -> Option<&Seat> {
        self.near(feet).find(|seat| seat.deck == deck)
    }
}

fn square(point: Vec3) -> [i32; 2] {
    (point.xz() / LEAP).floor().as_ivec2().to_array()
}
