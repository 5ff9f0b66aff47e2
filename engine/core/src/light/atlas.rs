//! Lays surfaces out in one lightmap, and chooses the points whose light is measured.
//!
//! Surfaces in one plane share a grid, and share a sample wherever they can see it. So there is no seam
//! between them, and no light passes under a wall that parts them, however thin it is.

use std::collections::BTreeMap;

use glam::{IVec2, IVec3, UVec2, Vec2, Vec3};

use super::{Subject, Tracer};
use crate::surfaces::Surface;

/// The smallest width of a texel, in metres.
const MIN_SPACING: f32 = 0.25;
/// A level that would have more texels than this gets wider ones.
const MAX_TEXELS: f32 = 600_000.0;
/// No surface spans more texels than this.
const MAX_CHART_SIDE: f32 = 2000.0;
/// How far a sample is off its surface, in metres.
const LIFT: f32 = 0.01;
/// How far in from its surface's edge a sample is, at least, in metres.
const INSET: f32 = 0.015;
/// In [`Atlas::texels`], marks a texel that is never seen.
const UNUSED: u32 = u32::MAX;

/// A point whose light is measured.
#[derive(Clone, Copy)]
pub struct Sample {
    pub position: Vec3,
    pub normal: Vec3,
    pub surface: usize,
}

pub struct Atlas {
    /// In metres.
    pub spacing: f32,
    pub size: UVec2,
    /// For each surface, what takes it from its plane's grid to the lightmap. `None` if it is not lit.
    pub offsets: Vec<Option<IVec2>>,
    /// The sample of each texel, row by row.
    pub texels: Vec<u32>,
    pub samples: Vec<Sample>,
    /// The pairs of samples that lie side by side on some surface.
    pub links: Vec<[u32; 2]>,
}

/// The texels of a plane. The middle of each is at a half.
#[derive(Clone, Copy)]
pub struct Grid {
    axes: [Vec3; 2],
    spacing: f32,
}

impl Grid {
    pub fn new(normal: Vec3, spacing: f32) -> Self {
        let across = if normal.y.abs() > 0.999 { Vec3::X } else { Vec3::Y.cross(normal) };
        let across = across.reject_from_normalized(normal).normalize();
        Self { axes: [across, normal.cross(across)], spacing }
    }

    pub fn place(&self, point: Vec3) -> Vec2 {
        Vec2::from(self.axes.map(|axis| axis.dot(point))) / self.spacing
    }
}

/// One surface's request for a sample in one cell of its plane.
struct Claim {
    /// Its own point that is nearest to the cell's middle, and how many texels off that is.
    own: Sample,
    offset: f32,
    /// The index of the sample that it is given.
    sample: u32,
}

/// One surface on its grid.
struct Chart {
    surface: usize,
    /// Equal for the surfaces that lie in one plane, and are of one set or all stand still.
    plane: (usize, [i32; 3], i32),
    grid: Grid,
    normal: Vec3,
    /// Its first corner, lifted, and the rest on the grid.
    anchor: Vec3,
    outline: Vec<Vec2>,
    first: IVec2,
    size: IVec2,
}

impl Chart {
    fn new(index: usize, set: usize, surface: &Surface, spacing: f32) -> Self {
        let normal = surface.normal;
        let anchor = surface.corners[0].0 + surface.normal * LIFT;
        let grid = Grid::new(normal, spacing);
        let outline: Vec<Vec2> = surface.positions().map(|corner| grid.place(corner)).collect();
        // Filtering reads the texels whose middles lie on either side of a point.
        let first = (outline.iter().fold(Vec2::MAX, |all, corner| all.min(*corner)) - 0.51).floor();
        let last = (outline.iter().fold(Vec2::MIN, |all, corner| all.max(*corner)) - 0.49).ceil();
        let facing: IVec3 = (normal * 4096.0).round().as_ivec3();
        let plane = (set, facing.to_array(), (normal.dot(anchor) * 256.0).round() as i32);
        let (first, size) = (first.as_ivec2(), (last - first).as_ivec2() + 1);
        Self { surface: index, plane, grid, normal, anchor, outline, first, size }
    }

    fn cells(&self) -> impl Iterator<Item = IVec2> {
        (0..self.size.y)
            .flat_map(move |y| (0..self.size.x).map(move |x| self.first + IVec2::new(x, y)))
    }

    fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.outline.iter().copied().zip(self.outline.iter().copied().cycle().skip(1))
    }

    fn contains(&self, place: Vec2) -> bool {
        let inset = INSET / self.grid.spacing;
        self.sides().all(|(a, b)| (b - a).perp_dot(place - a) >= inset * a.distance(b))
    }

    /// The point of its outline that is nearest to `place`, moved a little way in.
    fn nearest(&self, place: Vec2) -> Vec2 {
        let on_side = |(a, b): (Vec2, Vec2)| {
            a.lerp(b, ((place - a).dot(b - a) / a.distance_squared(b).max(1e-9)).clamp(0.0, 1.0))
        };
        let nearer = |a: &Vec2, b: &Vec2| a.distance(place).total_cmp(&b.distance(place));
        let edge = self.sides().map(on_side).min_by(nearer).unwrap_or(place);
        let middle = self.outline.iter().sum::<Vec2>() / self.outline.len() as f32;
        let inset = INSET / self.grid.spacing;
        let inward = edge + (edge - place).normalize_or_zero() * inset * 1.5;
        let pulled = [inward, edge].map(|point| point.move_towards(middle, inset * 2.0));
        pulled
            .into_iter()
            .find(|point| self.contains(*point))
            .unwrap_or(edge.move_towards(middle, 0.25))
    }

    /// `None` if the cell is too far off it to be read.
    fn claim(&self, cell: IVec2) -> Option<Claim> {
        let middle = cell.as_vec2() + 0.5;
        let nearest = if self.contains(middle) { middle } else { self.nearest(middle) };
        let offset = nearest.distance(middle);
        (offset < 1.8).then(|| Claim { own: self.sample(nearest), offset, sample: UNUSED })
    }

    fn sample(&self, place: Vec2) -> Sample {
        let along = (place - self.outline[0]) * self.grid.spacing;
        let position = self.anchor + self.grid.axes[0] * along.x + self.grid.axes[1] * along.y;
        Sample { position, normal: self.normal, surface: self.surface }
    }
}

impl Atlas {
    pub fn new(subject: &Subject, walls: &Tracer) -> Self {
        let (spacing, charts) = charts(subject);
        let (size, corners) = pack(&charts);
        let mut atlas = Self {
            spacing,
            size,
            offsets: vec![None; subject.surfaces.len()],
            texels: vec![UNUSED; size.element_product() as usize],
            samples: Vec::new(),
            links: Vec::new(),
        };
        let mut claims: BTreeMap<_, Vec<Claim>> = BTreeMap::new();
        for chart in &charts {
            for (cell, claim) in chart.cells().filter_map(|cell| Some((cell, chart.claim(cell)?))) {
                claims.entry((chart.plane, cell.to_array())).or_default().push(claim);
            }
        }
        for rivals in claims.values_mut() {
            atlas.share_samples(rivals, walls);
        }
        for (chart, corner) in charts.iter().zip(corners) {
            atlas.offsets[chart.surface] = Some(corner - chart.first);
            for cell in chart.cells() {
                let mut claims = claims.get(&(chart.plane, cell.to_array())).into_iter().flatten();
                if let Some(claim) = claims.find(|claim| claim.own.surface == chart.surface) {
                    atlas.set(corner + cell - chart.first, cell - chart.first, claim.sample);
                }
            }
        }
        atlas.links.sort_unstable();
        atlas.links.dedup();
        atlas
    }

    /// The sample that is nearest to a point on a surface.
    pub fn sample_at(&self, surface: usize, normal: Vec3, point: Vec3) -> Option<usize> {
        let cell = Grid::new(normal, self.spacing).place(point).floor().as_ivec2();
        let sample = *self.texels.get(self.index(cell + self.offsets[surface]?))?;
        (sample != UNUSED).then_some(sample as usize)
    }

    /// Gives one sample to each connected set of a cell's claims. The sample is the point of the
    /// claim that is nearest to the cell's middle.
    fn share_samples(&mut self, claims: &mut [Claim], walls: &Tracer) {
        claims.sort_by(|a, b| a.offset.total_cmp(&b.offset));
        while let Some(first) = claims.iter().position(|claim| claim.sample == UNUSED) {
            let sample = self.add(claims[first].own);
            let mut reached = vec![claims[first].own];
            claims[first].sample = sample;
            while let Some(from) = reached.pop() {
                for claim in claims.iter_mut().filter(|claim| claim.sample == UNUSED) {
                    if are_joined(from, claim.own, walls) {
                        claim.sample = sample;
                        reached.push(claim.own);
                    }
                }
            }
        }
    }

    fn add(&mut self, sample: Sample) -> u32 {
        self.samples.push(sample);
        self.samples.len() as u32 - 1
    }

    fn set(&mut self, texel: IVec2, within_chart: IVec2, sample: u32) {
        let index = self.index(texel);
        self.texels[index] = sample;
        for step in IVec2::AXES.into_iter().filter(|axis| within_chart.dot(*axis) > 0) {
            let before = self.texels[self.index(texel - step)];
            if before != UNUSED {
                self.links.push([before, sample]);
            }
        }
    }

    fn index(&self, texel: IVec2) -> usize {
        (i64::from(texel.y) * i64::from(self.size.x) + i64::from(texel.x)) as usize
    }
}

/// Whether nothing stands between two points of a plane. Round the corner of a pillar will do: a ledge that
/// runs round one is a single surface.
fn are_joined(one: Sample, other: Sample, walls: &Tracer) -> bool {
    let (from, to) = (one.position, other.position);
    let turns = Grid::new(one.normal, 1.0)
        .axes
        .map(|axis| from + (to - from).project_onto_normalized(axis));
    walls.is_clear(from, to)
        || turns.iter().any(|turn| walls.is_clear(from, *turn) && walls.is_clear(to, *turn))
}

/// The finest spacing that the budget allows, and a chart for each surface but the sky and the
/// level's underside.
fn charts(subject: &Subject) -> (f32, Vec<Chart>) {
    let bounds = subject.bounds();
    let is_lit = |surface: &Surface| {
        let is_underside =
            surface.normal.y < -0.999 && surface.corners[0].0.y < bounds.min.y + LIFT;
        !is_underside && !subject.swatches[&surface.material].is_sky
    };
    let at = |spacing: f32| -> Vec<Chart> {
        let all = subject
            .sets
            .iter()
            .zip(0..)
            .flat_map(|(surfaces, set)| surfaces.clone().zip([set].into_iter().cycle()));
        let lit = all.filter(|&(index, _)| is_lit(&subject.surfaces[index]));
        let chart = |(index, set)| {
            let set = if subject.is_blocker(index) { 0 } else { set };
            Chart::new(index, set, &subject.surfaces[index], spacing)
        };
        lit.map(chart).collect()
    };
    let inner: f32 =
        at(MIN_SPACING).iter().map(|chart| (chart.size - 2).as_vec2().element_product()).sum();
    let spacing = (MIN_SPACING * (inner / MAX_TEXELS).sqrt())
        .max(MIN_SPACING)
        .max(bounds.size().length() / MAX_CHART_SIDE);
    (spacing, at(spacing))
}

/// Packs charts in rows, the tallest first. Returns the lightmap's size and each chart's corner. The corner of the
/// lightmap is left empty, for what is not lit.
fn pack(charts: &[Chart]) -> (UVec2, Vec<IVec2>) {
    let area: f32 = charts.iter().map(|chart| chart.size.as_vec2().element_product()).sum();
    let width = charts.iter().map(|chart| chart.size.x).fold(area.sqrt() as i32 + 2, i32::max);
    let mut order: Vec<usize> = (0..charts.len()).collect();
    order.sort_by_key(|&index| -charts[index].size.y);
    let mut corners = vec![IVec2::ZERO; charts.len()];
    let mut next = IVec2::X;
    let mut height = 1;
    for index in order {
        let size = charts[index].size;
        if next.x + size.x > width {
            next = IVec2::new(0, height);
        }
        corners[index] = next;
        height = height.max(next.y + size.y);
        next.x += size.x;
    }
    (IVec2::new(width, height).as_uvec2(), corners)
}
