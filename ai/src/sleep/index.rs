//! An index of sleepers by whatever could wake them. It is not saved, but rebuilt after a load.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec3, Vec3Swizzles};

use crate::api::{EntityId, FactionId};

/// The squares of the finest grid are two to this power metres wide, and those of the coarsest
/// cover any level.
const SCALES: std::ops::RangeInclusive<i32> = 3..=20;

/// Something that could wake a sleeper.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WakeKey {
    /// This zone becoming active.
    Zone(String),
    /// This cell coming into a player's view.
    View(u32),
    /// A hostile of this faction coming into view of this cell.
    Threat(FactionId, Option<u32>),
    /// A player in or beside this square of the grid of this scale, who might see the cell if one
    /// is given.
    Near(i32, [i32; 2], Option<u32>),
}

impl WakeKey {
    /// For a player coming within `reach` metres of `point`.
    pub fn near(point: Vec3, reach: f32, seeing: Option<u32>) -> Self {
        let scale = (libm::log2f(reach).ceil() as i32).clamp(*SCALES.start(), *SCALES.end());
        Self::Near(scale, square(point, scale), seeing)
    }
}

fn square(point: Vec3, scale: i32) -> [i32; 2] {
    (point.xz() / 2_f32.powi(scale)).floor().as_ivec2().to_array()
}

#[derive(Default)]
pub struct SleeperIndex {
    filed: BTreeMap<WakeKey, BTreeSet<EntityId>>,
    keys: BTreeMap<EntityId, Vec<WakeKey>>,
    /// False until the sleepers of a restored world have been filed.
    pub is_complete: bool,
}

impl SleeperIndex {
    pub fn insert(&mut self, sleeper: EntityId, keys: Vec<WakeKey>) {
        self.remove(sleeper);
        for key in &keys {
            self.filed.entry(key.clone()).or_default().insert(sleeper);
        }
        self.keys.insert(sleeper, keys);
    }

    pub fn remove(&mut self, sleeper: EntityId) {
        for key in self.keys.remove(&sleeper).into_iter().flatten() {
            if self
                .filed
                .get_mut(&key)
                .is_some_and(|sleepers| sleepers.remove(&sleeper) && sleepers.is_empty())
            {
                self.filed.remove(&key);
            }
        }
    }

    pub fn get(&self, key: &WakeKey) -> impl Iterator<Item = EntityId> + use<'_> {
        self.filed.get(key).into_iter().flatten().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.filed.is_empty()
    }

    pub fn has(&self, sleeper: EntityId) -> bool {
        self.keys.contains_key(&sleeper)
    }

    /// Those that a player at `point` might be near enough to, given which cells they `might_see`.
    pub fn near(
        &self,
        point: Vec3,
        might_see: impl Fn(u32) -> bool,
    ) -> impl Iterator<Item = EntityId> {
        let squares = SCALES.flat_map(move |scale| {
            let [x, z] = square(point, scale);
            (0..9).map(move |step| {
                (scale, [x.wrapping_add(step % 3 - 1), z.wrapping_add(step / 3 - 1)])
            })
        });
        let filed = squares.flat_map(|(scale, at)| {
            self.filed
                .range(WakeKey::Near(scale, at, None)..=WakeKey::Near(scale, at, Some(u32::MAX)))
        });
        let met = filed.filter(
            move |(key, _)| !matches!(key, WakeKey::Near(_, _, Some(cell)) if !might_see(*cell)),
        );
        met.flat_map(|(_, sleepers)| sleepers).copied()
    }

    /// Those under each key, from `first` to the last of its kind, that `is_met`.
    pub fn matching(
        &self,
        first: WakeKey,
        is_met: impl Fn(&WakeKey) -> bool,
    ) -> impl Iterator<Item = EntityId> {
        let kind = std::mem::discriminant(&first);
        let of_kind = self
            .filed
            .range(first..)
            .take_while(move |(key, _)| std::mem::discriminant(*key) == kind);
        of_kind.filter(move |(key, _)| is_met(key)).flat_map(|(_, sleepers)| sleepers).copied()
    }
}
