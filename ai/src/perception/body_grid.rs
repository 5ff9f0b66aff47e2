//! A spatial hash of the bodies of one tick.

use std::collections::BTreeSet;
use std::ops::Range;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::api::{Body, EntityId, EntityMap, FactionId, Identity};

/// The side of one square of the grid, in metres.
const SQUARE: f32 = 4.0;
/// The grid has at least this many squares each way, and wraps around beyond them.
const SIDE: usize = 64;
/// Up to this many bodies are kept in a single square.
const FEW: usize = 24;
/// The number of the square at the origin.
const ORIGIN: i32 = 1 << 16;

/// Finds the bodies near a point or a line, at a cost that does not grow with the level.
pub struct BodyGrid<'a> {
    /// In order of id.
    all: Vec<&'a Body>,
    /// Indices into `entries`. It is never iterated, so its order cannot matter.
    by_id: EntityMap<u32>,
    /// In order of row, then column, then id.
    entries: Vec<GridEntry<'a>>,
    /// The index in `entries` at which each square begins.
    starts: Vec<u32>,
    side: i32,
    pub players: Vec<&'a Body>,
    /// Each sort of actor that there is.
    pub kinds: BTreeSet<Identity<'a>>,
    /// The greatest radius, in metres.
    pub widest: f32,
}

/// As much of a body as most questions need, so that a search stays in the cache.
#[derive(Clone, Copy)]
pub struct GridEntry<'a> {
    pub eye: Vec3,
    /// The height of its feet.
    floor: f32,
    pub is_moving: bool,
    pub entity: EntityId,
    pub faction: FactionId,
    pub is_down: bool,
    pub is_harmless: bool,
    pub is_player: bool,
    pub body: &'a Body,
}

impl<'a> GridEntry<'a> {
    pub fn of(body: &'a Body) -> Self {
        let Body { entity, faction, is_down, is_harmless, is_player, .. } = *body;
        Self {
            eye: body.eye(),
            floor: body.position.y,
            is_moving: body.is_moving(),
            entity,
            faction,
            is_down,
            is_harmless,
            is_player,
            body,
        }
    }

    pub fn feet(&self) -> Vec3 {
        self.eye.with_y(self.floor)
    }
}

fn square(plan: Vec2) -> IVec2 {
    // Above zero, a cast rounds down.
    (plan / SQUARE + ORIGIN as f32).as_ivec2()
}

impl<'a> BodyGrid<'a> {
    pub fn new(bodies: impl Iterator<Item = &'a Body>) -> Self {
        let mut all = Vec::from_iter(bodies);
        all.sort_by_key(|body| body.entity);
        let roomy = (2 * all.len()).isqrt().next_power_of_two().max(SIDE) as i32;
        let side = if all.len() > FEW { roomy } else { 1 };
        let unsorted = Vec::from_iter(all.iter().map(|body| GridEntry::of(body)));
        let index = |entry: &GridEntry| {
            (square(entry.eye.xz()) & (side - 1)).dot(IVec2::new(1, side)) as usize
        };

        let mut starts = vec![0; (side * side) as usize + 1];
        let mut entries = unsorted.clone();
        // A counting sort by square, which keeps the order of ids within each.
        for entry in &unsorted {
            starts[index(entry)] += 1;
        }
        for square in 1..starts.len() {
            starts[square] += starts[square - 1];
        }
        for entry in unsorted.iter().rev() {
            starts[index(entry)] -= 1;
            entries[starts[index(entry)] as usize] = *entry;
        }
        let mut kinds = BTreeSet::new();
        let mut latest = [None; 2];
        for kind in all.iter().map(|body| Identity::of(body)) {
            // Neighbouring ids are mostly alike, so remembering two kinds saves most insertions.
            if !latest.contains(&Some(kind)) {
                latest = [Some(kind), latest[0]];
                kinds.insert(kind);
            }
        }
        Self {
            by_id: entries.iter().map(|entry| entry.entity).zip(0..).collect(),
            players: all.iter().copied().filter(|body| body.is_player).collect(),
            widest: all.iter().map(|body| body.radius).fold(0.0, f32::max),
            all,
            entries,
            starts,
            side,
            kinds,
        }
    }

    pub fn get(&self, entity: EntityId) -> Option<&'a Body> {
        self.entry(entity).map(|entry| entry.body)
    }

    pub fn entry(&self, entity: EntityId) -> Option<&GridEntry<'a>> {
        Some(&self.entries[*self.by_id.get(&entity)? as usize])
    }

    /// In order of id.
    pub fn all(&self) -> impl ExactSizeIterator<Item = &'a Body> {
        self.all.iter().copied()
    }

    /// Every body that has a part within `reach` metres of `centre` on the level, and some others.
    pub fn near(&self, centre: Vec3, reach: f32) -> Near<'_, 'a> {
        let centre = centre.xz();
        let reach = reach + self.widest;
        let [low, high] = [centre - reach, centre + reach].map(square);

        Near {
            grid: self,
            centre,
            reach,
            columns: [low.x, high.x],
            rows: self.rows(low.y, high.y),
            row: &[],
            wrapped: &[],
        }
    }

    /// Every body that has a part within `reach` metres of a line on the level, and some others.
    pub fn along(&self, from: Vec3, to: Vec3, reach: f32) -> impl Iterator<Item = &GridEntry<'a>> {
        let from = from.xz();
        let to = to.xz();
        let reach = reach + self.widest;
        let [low, high] = [from.min(to) - reach, from.max(to) + reach].map(square);
        // Where the grid repeats within the line, one row stands for several depths.
        let fits = high.y.saturating_sub(low.y) < self.side;
        // How far across the line is at a depth.
        let rate = (to.y - from.y).recip().clamp(-1e6, 1e6);
        let across = move |z: f32| from.x + (to.x - from.x) * ((z - from.y) * rate).clamp(0.0, 1.0);
        self.rows(low.y, high.y).flat_map(move |row| {
            let edge = row.saturating_sub(ORIGIN) as f32 * SQUARE;
            let [a, b] = [edge - reach, edge + SQUARE + reach].map(across);
            let crossed = [a.min(b) - reach, a.max(b) + reach].map(|x| square(Vec2::splat(x)).x);
            let [near, wrapped] = self.row(row, if fits { crossed } else { [low.x, high.x] });
            near.iter().chain(wrapped)
        })
    }

    /// From the first to the last, but none twice.
    fn rows(&self, first: i32, last: i32) -> Range<i32> {
        first..last.saturating_add(1).min(first.saturating_add(self.side))
    }

    /// Those in a run of squares, and in whatever of it is over the grid's edge.
    #[inline]
    fn row(&self, row: i32, [first, last]: [i32; 2]) -> [&[GridEntry<'a>]; 2] {
        let side = self.side;
        let start = first & (self.side - 1);
        let end = start + last.saturating_sub(first).clamp(0, side - 1) + 1;
        let starts = &self.starts[((row & (side - 1)) * side) as usize..];
        [[start, end.min(side)], [0, (end - side).max(0)]].map(|[from, to]| {
            &self.entries[starts[from as usize] as usize..starts[to as usize] as usize]
        })
    }
}

/// A search, row by row. It is written out because it is the innermost loop of the senses.
pub struct Near<'c, 'a> {
    grid: &'c BodyGrid<'a>,
    centre: Vec2,
    reach: f32,
    columns: [i32; 2],
    rows: Range<i32>,
    /// What is left of this row, and whatever of it runs over the grid's edge.
    row: &'c [GridEntry<'a>],
    wrapped: &'c [GridEntry<'a>],
}

impl<'a> Near<'_, 'a> {
    /// Collects those that pass `test`. It is written without branches, so `test` is also asked
    /// about some that are out of reach.
    pub fn collect_matching(mut self, test: impl Fn(&GridEntry) -> bool) -> Vec<GridEntry<'a>> {
        let mut kept = Vec::with_capacity(64);
        while self.next_row().is_some() {
            for entry in self.row {
                let count = kept.len() + usize::from(self.reaches(entry) & test(entry));
                kept.push(*entry);
                kept.truncate(count);
            }
        }
        kept
    }

    fn reaches(&self, entry: &GridEntry) -> bool {
        entry.eye.xz().distance_squared(self.centre) <= self.reach * self.reach
    }

    #[inline]
    fn next_row(&mut self) -> Option<()> {
        self.row = std::mem::take(&mut self.wrapped);
        if self.row.is_empty() {
            [self.row, self.wrapped] = self.grid.row(self.rows.next()?, self.columns);
        }
        Some(())
    }
}

impl<'a> Iterator for Near<'_, 'a> {
    type Item = GridEntry<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<GridEntry<'a>> {
        loop {
            while let Some(entry) = self.row.split_off_first() {
                if self.reaches(entry) {
                    return Some(*entry);
                }
            }
            self.next_row()?;
        }
    }
}
