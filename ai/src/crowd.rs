//! The bodies of one tick, sorted so that a question about a place costs the same in any crowd.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, Vec3, Vec3Swizzles};

use crate::{Body, EntityId, Identity};

/// The side of one square of the grid, in metres.
const SQUARE: f32 = 4.0;

pub struct Crowd<'a> {
    by_id: BTreeMap<EntityId, &'a Body>,
    /// In order of column, then row, then id.
    by_square: Vec<([i32; 2], &'a Body)>,
    pub players: Vec<&'a Body>,
    /// Each sort of actor that there is.
    pub kinds: BTreeSet<Identity<'a>>,
    /// The greatest radius, in metres.
    widest: f32,
}

fn square(point: Vec3) -> IVec2 {
    (point.xz() / SQUARE).floor().as_ivec2()
}

impl<'a> Crowd<'a> {
    pub fn new(bodies: impl Iterator<Item = &'a Body>) -> Self {
        let by_id: BTreeMap<_, _> = bodies.map(|body| (body.entity, body)).collect();
        let all = || by_id.values().copied();
        let mut by_square: Vec<_> = all().map(|it| (square(it.position).to_array(), it)).collect();
        by_square.sort_by_key(|(square, _)| *square);
        Self {
            players: all().filter(|it| it.is_player).collect(),
            kinds: all().map(Identity::of).collect(),
            widest: all().map(|it| it.radius).fold(0.0, f32::max),
            by_square,
            by_id,
        }
    }

    pub fn get(&self, entity: EntityId) -> Option<&'a Body> {
        self.by_id.get(&entity).copied()
    }

    /// In order of id.
    pub fn all(&self) -> impl Iterator<Item = &'a Body> {
        self.by_id.values().copied()
    }

    /// Every body that has a part within `reach` metres of `centre` on the level, and some others.
    pub fn near(&self, centre: Vec3, reach: f32) -> impl Iterator<Item = &'a Body> {
        let [low, high] = [-1.0, 1.0].map(|side| square(centre + side * (reach + self.widest)));
        let mut rest = &self.by_square[..];
        std::iter::from_fn(move || {
            loop {
                let &([x, z], body) = rest.first().filter(|it| it.0[0] <= high.x)?;
                let wanted = match () {
                    () if x < low.x || z < low.y => [x.max(low.x), low.y],
                    () if z > high.y => [x.checked_add(1)?, low.y],
                    () => {
                        rest = &rest[1..];
                        return Some(body);
                    }
                };
                rest = &rest[rest.partition_point(|it| it.0 < wanted)..];
            }
        })
    }
}
