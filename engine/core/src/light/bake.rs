//! Baking: the light of lamps and sky, and all bounced light. The sun's direct light is left to the renderer.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use glam::{IVec2, UVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::atlas::{Atlas, Grid, Sample};
use super::bounce::bounce;
use super::gather::{Gatherer, Light};
use super::probes::{Probes, TEXELS_APART};
use super::region::{Region, around};
use super::{LightCube, LightLevels, Subject, Switch, luminance};

/// The rays from each sample for each bounce. Only the last is seen directly.
const BOUNCES: [usize; 4] = [8, 8, 12, 96];
/// The same for light that can be switched, of which no less than this is kept.
const LAYER_BOUNCES: [usize; 3] = [8, 8, 48];
const FAINTEST: f32 = 0.0005;
/// The cost of a sample's direct light, of its part in a layer and of a probe, in rays, to make progress even.
const DIRECT_COST: usize = 12;
const LAYER_COST: usize = 8;
const PROBE_COST: usize = 384;

/// A level's light.
pub struct Bake {
    /// The lightmap's width and height.
    pub size: UVec2,
    /// Row by row, with only the light that never changes. Their directions are those with every lamp on.
    pub texels: Vec<Texel>,
    /// The light that is added to those.
    pub layers: Vec<Layer>,
    pub(super) fingerprint: u64,
    pub(super) spacing: f32,
    pub(super) offsets: Vec<Option<IVec2>>,
    pub(super) probes: Probes,
}

/// The light that one switch adds to a lightmap, its bounces included.
pub struct Layer {
    /// What turns it on.
    pub switch: Switch,
    /// The index of each texel that it reaches, and the linear light there.
    pub texels: Vec<(u32, Vec3)>,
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
    pub(super) fn map<A: Sync, B: Send>(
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
        let mut gatherer = Gatherer {
            subject,
            tracer,
            atlas,
            swatches,
            leaving,
            switch: Switch::default(),
            doorway: None,
        };
        let mut probes = Probes { spacing: atlas.spacing * TEXELS_APART, ..Probes::default() };
        let cells = probes.cells(&gatherer);
        let switches = subject.switches();
        let cost = DIRECT_COST + BOUNCES.iter().sum::<usize>() + switches.len() * LAYER_COST;
        progress.total.store((samples.len() * cost + cells.len() * PROBE_COST) as u64, Relaxed);

        let direct = |_, sample: &Sample| (gatherer.lamplight(*sample), gatherer.sun(*sample));
        let direct = progress.map(samples, DIRECT_COST, direct)?;
        let whole = Region::new(atlas, |_| true);
        let steady = bounce(&mut gatherer, &whole, &direct, &BOUNCES, progress)?;
        let cubes = progress.map(&cells, PROBE_COST, |_, cell| probes.measure(&gatherer, *cell))?;
        probes.cubes =
            cells.into_iter().zip(cubes).filter_map(|(cell, cube)| Some((cell, cube?))).collect();

        let mut all_on = steady.clone();
        let mut layers = Vec::new();
        for switch in switches {
            gatherer.switch = switch;
            gatherer.doorway = switch.door.map(|door| subject.bounds_of(door));
            let lights = bake_layer(&mut gatherer, &mut probes, progress)?;
            for (sum, light) in all_on.iter_mut().zip(&lights) {
                *sum = *sum + *light;
            }
            let lit = atlas.texels.iter().zip(0..).filter_map(|(sample, texel)| {
                let colour = lights.get(*sample as usize)?.colour;
                (luminance(colour) > FAINTEST).then_some((texel, colour))
            });
            layers.push(Layer { switch, texels: lit.collect() });
        }
        layers.retain(|layer| !layer.texels.is_empty());
        let texel = |sample: &u32| {
            let Light { colour, sky, .. } = *steady.get(*sample as usize)?;
            let lit = all_on[*sample as usize];
            Some(Texel {
                colour,
                sky,
                direction: lit.direction_sum / luminance(lit.colour).max(1e-6),
            })
        };
        Some(Self {
            size: atlas.size,
            texels: atlas.texels.iter().map(|sample| texel(sample).unwrap_or_default()).collect(),
            layers,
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

    /// The steady light at a point of a surface, filtered as it is when drawn.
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
    pub fn cube_at(
        &self,
        subject: &Subject,
        point: Vec3,
        levels: &LightLevels,
    ) -> Option<LightCube> {
        self.probes.at(point, &subject.walls, levels)
    }
}

/// Adds the light of the gatherer's switch to the probes, and returns it for each sample.
fn bake_layer(
    gatherer: &mut Gatherer,
    probes: &mut Probes,
    progress: &Progress,
) -> Option<Vec<Light>> {
    let atlas = gatherer.atlas;
    let direct = progress
        .map(&atlas.samples, LAYER_COST, |_, sample| (gatherer.lamplight(*sample), Vec3::ZERO))?;
    let lit = atlas
        .samples
        .iter()
        .zip(&direct)
        .filter(|(_, (light, _))| luminance(light.colour) > FAINTEST);
    let is_reached = around(lit.map(|(sample, _)| sample.position));
    let region = Region::new(atlas, &is_reached);
    let mut lights = vec![Light::default(); atlas.samples.len()];
    for (light, index) in bounce(gatherer, &region, &direct, &LAYER_BOUNCES, progress)?
        .into_iter()
        .zip(region.indices)
    {
        lights[index] = light;
    }
    let cells = Vec::from_iter(
        probes.cubes.keys().copied().filter(|cell| is_reached(probes.position((*cell).into()))),
    );
    let cubes =
        progress.map(&cells, 0, |_, cell| probes.measure(gatherer, *cell).unwrap_or_default())?;
    for (cell, cube) in
        cells.into_iter().zip(cubes).filter(|(_, cube)| luminance(cube.mean()) > FAINTEST)
    {
        probes.switched.entry(cell).or_default().push((gatherer.switch, cube.sides));
    }
    Some(lights)
}
