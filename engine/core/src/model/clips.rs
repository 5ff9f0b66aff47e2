//! Reads a glTF file's animations.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec3, Vec4};
use gltf::animation::{self, Property};

use super::Morph;
use super::document::{Document, NodeOrder};
use crate::animation::{Channel, Clip, Curve, Interpolation};

pub fn read(document: &Document, order: &NodeOrder, morphs: &[Morph]) -> Result<Vec<Clip>, String> {
    let mut morphs_by_node = BTreeMap::<usize, Vec<_>>::new();
    for (index, morph) in morphs.iter().enumerate() {
        morphs_by_node.entry(morph.node).or_default().push((index, morph.rest));
    }
    let mut names = BTreeSet::new();
    let clip = |animation: gltf::Animation| {
        let index = animation.index();
        let own = animation.name().filter(|name| !name.trim().is_empty());
        let name = match own {
            Some(name) if names.insert(name.to_owned()) => name.to_owned(),
            Some(taken) => format!("{taken}.{index}"),
            None => index.to_string(),
        };
        let mut curves = Vec::new();
        for channel in animation.channels() {
            if let Some(&node) = order.get(&channel.target().node().index()) {
                let morphs = morphs_by_node.get(&node).map_or(&[][..], Vec::as_slice);
                curves.extend(
                    channel_curves(document, &channel, node, morphs)
                        .map_err(|cause| format!("clip {name:?}: {cause}"))?,
                );
            }
        }
        Ok(Clip::new(name, curves))
    };
    document.gltf.animations().map(clip).collect()
}

/// One curve, or one for each of the node's `morphs`, which are given by index and weight at rest.
fn channel_curves(
    document: &Document,
    source: &animation::Channel,
    node: usize,
    morphs: &[(usize, f32)],
) -> Result<Vec<Curve>, String> {
    let sampler = source.sampler();
    if sampler.input().count() == 0 {
        return Ok(Vec::new());
    }
    let times = document.numbers::<1>(&sampler.input())?.into_flattened();
    let (interpolation, values_per_key) = match sampler.interpolation() {
        animation::Interpolation::Step => (Interpolation::Step, 1),
        animation::Interpolation::Linear => (Interpolation::Linear, 1),
        animation::Interpolation::CubicSpline => (Interpolation::Cubic, 3),
    };
    let count = times.len() * values_per_key;
    let curve = |channel, values: Vec<Vec4>| {
        if !times.is_sorted() || !times.iter().all(|time| time.is_finite()) || values.len() != count
        {
            return Err("its keys are out of order or do not match its values".to_owned());
        } else if !values.iter().all(|value| value.is_finite()) {
            return Err("one of its values is not a number".to_owned());
        }
        Ok(Curve { node, channel, interpolation, times: times.clone(), values })
    };
    let output = sampler.output();
    let vectors = || -> Result<_, String> {
        Ok(document
            .numbers::<3>(&output)?
            .into_iter()
            .map(|value| Vec3::from(value).extend(0.0))
            .collect())
    };
    match source.target().property() {
        Property::Translation => Ok(vec![curve(Channel::Translation, vectors()?)?]),
        Property::Scale => Ok(vec![curve(Channel::Scale, vectors()?)?]),
        Property::Rotation => {
            let turns = document.numbers::<4>(&output)?.into_iter().map(Vec4::from);
            Ok(vec![curve(Channel::Rotation, turns.collect())?])
        }
        Property::MorphTargetWeights => {
            // Each key has a weight for every target in turn.
            let weights = document.numbers::<1>(&output)?.into_flattened();
            let targets = weights.len() / count;
            let of_target = |(target, &(morph, rest)): (usize, &(usize, f32))| {
                let own = weights.iter().skip(target).step_by(targets).enumerate();
                let from_rest = |(index, weight): (usize, &f32)| {
                    Vec4::X * (weight - if interpolation.is_tangent(index) { 0.0 } else { rest })
                };
                curve(Channel::Morph(morph), own.map(from_rest).collect())
            };
            morphs.iter().take(targets).enumerate().map(of_target).collect()
        }
    }
}
