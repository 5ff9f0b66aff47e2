//! Following light from surface to surface.

use std::ops::{Add, Mul};

use glam::Vec3;

use super::atlas::Sample;
use super::gather::{Gatherer, Light};
use super::region::Region;
use super::{Progress, Subject};

/// How many times each sample is mixed with its neighbours, to take out noise.
const SMOOTHING: usize = 7;
/// How many texels light is carried into the samples that are buried.
const SPREAD: usize = 3;

/// The light on each sample of a region, but for the sun's direct light. `direct` is the light of the lamps and of the sun on
/// each sample of the atlas, and `bounces` the rays for each bounce. `None` if it was cancelled.
pub fn bounce(
    gatherer: &mut Gatherer,
    region: &Region,
    direct: &[(Light, Vec3)],
    bounces: &[usize],
    progress: &Progress,
) -> Option<Vec<Light>> {
    let Region { indices, samples, links } = region;
    let mut bounced = vec![Light::default(); samples.len()];
    let mut gathered = Vec::new();
    gatherer.leaving.fill(Vec3::ZERO);
    for (&rays, bounce) in bounces.iter().zip(0_u64..) {
        for (place, &index) in indices.iter().enumerate() {
            let (lamps, sun) = direct[index];
            gatherer.leaving[index] =
                gatherer.leaving_under(samples[place], sun + lamps.colour + bounced[place].colour);
        }
        let gather =
            |place, sample: &Sample| gatherer.gather(*sample, rays, bounce << 32 | place as u64);
        // A layer's cost was counted with its direct light.
        let cost = if samples.len() == direct.len() { rays } else { 0 };
        gathered = progress.map(samples, cost, gather)?;
        let found = gathered.iter().map(|result| result.map(|found| found.light));
        bounced =
            smooth(found.collect(), links, SMOOTHING).map(Option::unwrap_or_default).collect();
    }
    let whole = indices
        .iter()
        .enumerate()
        .map(|(place, index)| Some(direct[*index].0 + bounced[place] * gathered[place]?.openness));
    Some(fill_buried(smooth(whole.collect(), links, 1).collect(), gatherer.subject, samples))
}

/// Mixes each value with its neighbours', `times` over. One that is missing takes theirs, and gives nothing.
fn smooth<T>(
    values: Vec<Option<T>>,
    links: &[[u32; 2]],
    times: usize,
) -> impl Iterator<Item = Option<T>>
where
    T: Copy + Default + Add<Output = T> + Mul<f32, Output = T>,
{
    let weighed = |value: &Option<T>| value.map_or((T::default(), 0.0), |known| (known, 1.0));
    let mut mixed = values.clone();
    for round in 0..times + SPREAD {
        // A buried sample may lie between two rooms, so it passes nothing on to those that are not.
        let is_exposed = |index: usize| values[index].is_some();
        let mut sums: Vec<(T, f32)> = mixed.iter().map(weighed).collect();
        for (from, to) in
            links.iter().flat_map(|&[a, b]| [(a as usize, b as usize), (b as usize, a as usize)])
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
fn fill_buried(lights: Vec<Option<Light>>, subject: &Subject, samples: &[Sample]) -> Vec<Light> {
    let set_of = |sample: &Sample| subject.set_of(sample.surface);
    let mut sums = vec![(Light::default(), 0.0_f32); subject.sets.len()];
    for (sample, light) in samples.iter().zip(&lights) {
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
    samples.iter().zip(lights).map(or_mean).collect()
}
