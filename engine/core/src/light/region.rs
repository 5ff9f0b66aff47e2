//! The part of a level that one layer of a bake is worked out over.

use std::collections::BTreeSet;

use glam::{IVec3, Vec3};

use super::atlas::{Atlas, Sample};
use super::probes::block;

/// Bounced light is followed for two to three cubes of this many metres.
const CELL: f32 = 4.0;

/// Some of an atlas's samples.
pub struct Region {
    /// The index of each in the atlas, in order.
    pub indices: Vec<usize>,
    pub samples: Vec<Sample>,
    /// Pairs of neighbours, by their places in `samples`.
    pub links: Vec<[u32; 2]>,
}

impl Region {
    pub fn new(atlas: &Atlas, holds: impl Fn(Vec3) -> bool) -> Self {
        let indices = Vec::from_iter(
            (0..atlas.samples.len()).filter(|index| holds(atlas.samples[*index].position)),
        );
        let mut places = vec![None; atlas.samples.len()];
        for (index, place) in indices.iter().zip(0..) {
            places[*index] = Some(place);
        }
        let link = |[a, b]: &[u32; 2]| Some([places[*a as usize]?, places[*b as usize]?]);
        Self {
            samples: indices.iter().map(|index| atlas.samples[*index]).collect(),
            links: atlas.links.iter().filter_map(link).collect(),
            indices,
        }
    }
}

/// Returns a test of whether light might bounce to a place from any of these points.
pub fn around(points: impl Iterator<Item = Vec3>) -> impl Fn(Vec3) -> bool {
    let cell = |point: Vec3| (point / CELL).floor().as_ivec3().to_array();
    let lit = BTreeSet::from_iter(points.map(cell));
    let near = lit.into_iter().map(IVec3::from).flat_map(|cell| block(cell - 2, cell + 2));
    let near = BTreeSet::from_iter(near.map(|cell| cell.to_array()));
    move |point| near.contains(&cell(point))
}
