//! Baking: the light of lamps and sky, and all bounced light. The sun's direct light is left to the renderer.

use std::ops::{Add, Mul};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use glam::{IVec2, UVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::atlas::{Atlas, Grid, Sample};
use super::gather::{Gatherer, Light};
use super::probes::{Probes, TEXELS_APART};
use super::{LightCube, Subject, luminance};

/// The rays from each sample for each bounce. Only the last is seen directly.
const BOUNCES: [usize; 4] = [8, 8, 12, 96];
/// How many times each sample is mixed with its neighbours, to take out noise.
const SMOOTHING: usize = 7;
/// How many texels light is carried into the samples that are buried.
const SPREAD: usize = 3;
/// The cost of a sample's direct light and of a probe, in rays, to make progress even.
const DIRECT_COST: usize = 12;
const PROBE_COST: usize = 384;

/// A level's light.
pub struct Bake {
    /// The lightmap's width and height.
    pub size: UVec2,
    /// Row by row.
    pub texels: Vec<Texel>,
    pub(super) fingerprint: u64,
    pub(super) spacing: f32,
    pub(super) offsets: Vec<Option<IVec2>>,
    pub(super) probes: Probes,
}

/// The light on one spot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Texel {
    /// The linear light that a white surface reflects.
    pub colour: Vec3,
    /// The mean direction toward the light: a unit vector for one source, and shorter for several.
    pub direction: Vec3,
    /// The share of the view that is sky.
    pub sky: f32,
}

/// Lets another thread watch a bake, and stop it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// The share of the work that is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    /// Makes the bake stop soon and return `None`.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Does `work` for each item, which is given its index too, on rayon's threads.
    fn map<A: Sync, B: Send>(
        &self,
        items: &[A],
        cost: usize,
        work: impl Fn(usize, &A) -> B + Sync,
    ) -> Option<Vec<B>> {
        const BATCH: usize = 256;
        let batch = |(number, items): (usize, &[A])| {
            self.done.fetch_add((items.len() * cost) as u64, Relaxed);
            let results = (number * BATCH..).zip(items).map(|(index, item)| work(index, item));
            (!self.is_cancelled.load(Relaxed)).then(|| results.collect::<Vec<B>>())
        };
        let batches: Option<Vec<_>> = items.par_chunks(BATCH).enumerate().map(batch).collect();
        Some(batches?.into_iter().flatten().collect())
    }
}

impl Bake {
    /// Bakes the light, with the same result on any number of threads. `None` if it was cancelled.
    pub fn new(subject: &Subject, progress: &Progress) -> Option<Self> {
        let tracer = &subject.walls_and_props();
        let atlas = &Atlas::new(subject, &subject.walls);
        let swatches =
            subject.surfaces.iter().map(|surface| &subject.swatches[&surface.material]).collect();
        let samples = &atlas.samples;
        let leaving = vec![Vec3::ZERO; atlas.samples.len()];
        let mut gatherer = Gatherer { subject, tracer, atlas, swatches, leaving };
        let mut probes = Probes { spacing: atlas.spacing * TEXELS_APART, ..Probes::default() };
        let cells = probes.cells(&gatherer);
        let rays = samples.len() * (DIRECT_COST + BOUNCES.iter().sum::<usize>())
            + cells.len() * PROBE_COST;
        progress.total.store(rays as u64, Relaxed);

        let direct = |_, sample: &Sample| (gatherer.lamplight(*sample), gatherer.sun(*sample));
        let (lamps, sun): (Vec<_>, Vec<_>) =
            progress.map(samples, DIRECT_COST, direct)?.into_iter().unzip();
        let mut bounced = vec![Light::default(); samples.len()];
        let mut gathered = Vec::new();
        for (rays, bounce) in BOUNCES.into_iter().zip(0_u64..) {
            let total = |index: usize| sun[index] + lamps[index].colour + bounced[index].colour;
            let leaving = (0..samples.len())
                .map(|index| gatherer.leaving_under(samples[index], total(index)));
            gatherer.leaving = leaving.collect();
            let gather = |index, sample: &Sample| {
                gatherer.gather(*sample, rays, bounce << 32 | index as u64)
            };
            gathered = progress.map(samples, rays, gather)?;
            let found = gathered.iter().map(|result| result.map(|found| found.light));
            bounced =
                smooth(found.collect(), atlas, SMOOTHING).map(Option::unwrap_or_default).collect();
        }
        let cubes = progress.map(&cells, PROBE_COST, |_, cell| probes.measure(&gatherer, *cell))?;
        probes.cubes =
            cells.into_iter().zip(cubes).filter_map(|(cell, cube)| Some((cell, cube?))).collect();

        let whole = (0..samples.len())
            .map(|index| Some(lamps[index] + bounced[index] * gathered[index]?.openness));
        let lights = fill_buried(smooth(whole.collect(), atlas, 1).collect(), subject, atlas);
        let texel = |sample: &u32| lights.get(*sample as usize).map_or(Texel::default(), Texel::of);
        Some(Self {
            size: atlas.size,
            texels: atlas.texels.iter().map(texel).collect(),
            fingerprint: subject.fingerprint(),
            spacing: atlas.spacing,
            offsets: atlas.offsets.clone(),
            probes,
        })
    }

    /// The same, on threads of its own that leave two cores to the game, or one of two.
    pub fn in_background(subject: &Subject, progress: &Progress) -> Option<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores.saturating_sub(2).max(1));
        pool.build().ok()?.install(|| Self::new(subject, progress))
    }

    /// Where a point of one of the subject's surfaces is in the lightmap, in texels from its corner.
    pub fn place(&self, subject: &Subject, surface: usize, point: Vec3) -> Vec2 {
        let grid = Grid::new(subject.surfaces[surface].normal, self.spacing);
        self.offsets[surface]
            .map_or(Vec2::splat(0.5), |offset| grid.place(point) + offset.as_vec2())
    }

    /// The light at a point of a surface, filtered as it is when drawn.
    pub fn light_on(&self, subject: &Subject, surface: usize, point: Vec3) -> Vec3 {
        let place = self.place(subject, surface, point) - 0.5;
        let texel = |x: u32, y: u32| {
            let cell = (place.as_uvec2() + UVec2::new(x, y)).min(self.size - 1);
            self.texels[(cell.y * self.size.x + cell.x) as usize].colour
        };
        let row = |y| texel(0, y).lerp(texel(1, y), place.x.fract());
        row(0).lerp(row(1), place.y.fract())
    }

    /// The light in the air. `None` where there is no probe in sight, such as high above the level.
    pub fn cube_at(&self, subject: &Subject, point: Vec3) -> Option<LightCube> {
        self.probes.at(point, &subject.walls)
    }
}

impl Texel {
    fn of(&Light { colour, direction_sum, sky }: &Light) -> Self {
        Self { colour, direction: direction_sum / luminance(colour).max(1e-6), sky }
    }
}

/// Mixes each value with its neighbours', `times` over. One that is missing takes theirs, and gives nothing.
fn smooth<T>(values: Vec<Option<T>>, atlas: &Atlas, times: usize) -> impl Iterator<Item = Option<T>>
where
    T: Copy + Default + Add<Output = T> + Mul<f32, Output = T>,
{
    let weighed = |value: &Option<T>| value.map_or((T::default(), 0.0), |known| (known, 1.0));
    let mut mixed = values.clone();
    for round in 0..times + SPREAD {
        // A buried sample may lie between two rooms, so it passes nothing on to those that are not.
        let is_exposed = |index: usize| values[index].is_some();
        let mut sums: Vec<(T, f32)> = mixed.iter().map(weighed).collect();
        for (from, to) in atlas
            .links
            .iter()
            .flat_map(|&[a, b]| [(a as usize, b as usize), (b as usize, a as usize)])
        {
            let is_mixed = !is_exposed(to) || is_exposed(from) && round < times;
            if let Some(value) = mixed[from].filter(|_| is_mixed) {
                sums[to] = (sums[to].0 + value * 0.6, sums[to].1 + 0.6);
            }
        }
        mixed = sums.into_iter().map(|(sum, all)| (all > 0.0).then(|| sum * (1.0 / all))).collect();
    }
    mixed.into_iter()
}

/// Gives light to buried samples. Those in the static world stay dark. Those on a door or a lift
/// come into view when it moves, so they take the mean of its other samples.
fn fill_buried(lights: Vec<Option<Light>>, subject: &Subject, atlas: &Atlas) -> Vec<Light> {
    let set_of = |sample: &Sample| subject.sets.partition_point(|set| set.end <= sample.surface);
    let mut sums = vec![(Light::default(), 0.0_f32); subject.sets.len()];
    for (sample, light) in atlas.samples.iter().zip(&lights) {
        if let Some(light) = light.filter(|_| !subject.is_blocker(sample.surface)) {
            let (sum, count) = &mut sums[set_of(sample)];
            *sum = *sum + light;
            *count += 1.0;
        }
    }
    let mean = |(sum, count): (Light, f32)| sum * (1.0 / count.max(1.0));
    let or_mean = |(sample, light): (&Sample, Option<Light>)| match light {
        None if !subject.is_blocker(sample.surface) => mean(sums[set_of(sample)]),
        other => other.unwrap_or_default(),
    };
    atlas.samples.iter().zip(lights).map(or_mean).collect()
}
