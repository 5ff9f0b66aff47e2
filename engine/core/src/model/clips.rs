//! Reads a glTF file's animations. Morph targets are left out.

use glam::{Vec3, Vec4};
use gltf::accessor::DataType::{F32, I8, I16, U8, U16};
use gltf::accessor::Dimensions;
use gltf::animation::util::ReadOutputs;
use gltf::animation::{self, Property};

use super::document::{Document, NodeOrder};
use crate::animation::{Channel, Clip, Curve, Interpolation};

pub fn read(document: &Document, order: &NodeOrder) -> Result<Vec<Clip>, String> {
    let mut names = std::collections::BTreeSet::new();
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
                curves.extend(
                    curve(document, &channel, node)
                        .map_err(|cause| format!("clip {name:?}: {cause}"))?,
                );
            }
        }
        Ok(Clip::new(name, curves))
    };
    document.gltf.animations().map(clip).collect()
}

fn curve(
    document: &Document,
    source: &gltf::animation::Channel,
    node: usize,
) -> Result<Option<Curve>, String> {
    let sampler = source.sampler();
    if sampler.input().count() == 0 {
        return Ok(None);
    }
    document.check(&sampler.input(), Dimensions::Scalar, &[F32])?;
    match source.target().property() {
        Property::MorphTargetWeights => return Ok(None),
        Property::Rotation => {
            document.check(&sampler.output(), Dimensions::Vec4, &[F32, I8, U8, I16, U16])?
        }
        _ => document.check(&sampler.output(), Dimensions::Vec3, &[F32])?,
    }
    let reader = source.reader(document.data());
    let times: Vec<f32> = reader.read_inputs().into_iter().flatten().collect();
    let widen = |value: [f32; 3]| Vec3::from(value).extend(0.0);
    let (channel, values): (_, Vec<Vec4>) = match reader.read_outputs() {
        Some(ReadOutputs::Translations(keys)) => (Channel::Translation, keys.map(widen).collect()),
        Some(ReadOutputs::Scales(keys)) => (Channel::Scale, keys.map(widen).collect()),
        Some(ReadOutputs::Rotations(keys)) => {
            (Channel::Rotation, keys.into_f32().map(Vec4::from).collect())
        }
        _ => return Ok(None),
    };
    let (interpolation, values_per_key) = match sampler.interpolation() {
        animation::Interpolation::Step => (Interpolation::Step, 1),
        animation::Interpolation::Linear => (Interpolation::Linear, 1),
        animation::Interpolation::CubicSpline => (Interpolation::Cubic, 3),
    };
    let in_order = times.is_sorted() && times.iter().all(|time| time.is_finite());
    if times.is_empty() || !in_order || values.len() != times.len() * values_per_key {
        return Err("its keys are out of order or do not match its values".to_owned());
    }
    if !values.iter().all(|value| value.is_finite()) {
        return Err("one of its values is not a number".to_owned());
    }
    Ok(Some(Curve { node, channel, interpolation, times, values }))
}
