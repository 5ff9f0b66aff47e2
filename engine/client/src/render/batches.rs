//! Which items each pass draws: those that it can see, with all of one mesh in one call.

use std::collections::BTreeMap;
use std::ops::Range;

use engine_core::Bounds;
use glam::{Mat4, Vec3, Vec4};

use super::mesh::Part;
use super::{Frame, Item, Layer, Mesh, detail};

/// What one pass can see.
pub struct Frustum<'a> {
    /// The sides of its view and its far end, facing in.
    sides: Option<[Vec4; 5]>,
    might_show: Option<&'a dyn Fn(Bounds) -> bool>,
    is_eye: bool,
}

impl<'a> Frustum<'a> {
    /// With `is_eye`, what the frame says is hidden is left out too.
    pub fn new(frame: &'a Frame, projection: Mat4, is_eye: bool) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| projection.row(row));
        let might_show = frame.might_show.as_deref();
        Self {
            sides: might_show.map(|_| [w + x, w - x, w + y, w - y, if is_eye { w } else { w - z }]),
            might_show: might_show.filter(|_| is_eye),
            is_eye,
        }
    }

    fn can_see(&self, bounds: Bounds) -> bool {
        let is_within = |side: &Vec4| {
            side.dot(bounds.centre().extend(1.0)) + side.truncate().abs().dot(bounds.size() / 2.0)
                >= 0.0
        };
        self.sides.iter().flatten().all(is_within)
            && self.might_show.is_none_or(|might_show| might_show(bounds))
    }

    /// The indices of a part of the still world that it can see, in as few runs as they make.
    fn runs(&self, part: &Part) -> Vec<Range<u32>> {
        let mut runs = Vec::<Range<u32>>::new();
        for (indices, _) in part.chunks.iter().filter(|(_, bounds)| self.can_see(*bounds)) {
            match runs.last_mut().filter(|run| run.end == indices.start) {
                Some(run) => run.end = indices.end,
                None => runs.push(indices.clone()),
            }
        }
        runs
    }

    /// The pieces of a clear part that are sorted apart, each with its middle in the world.
    fn pieces(&self, item: &Item, part: &Part) -> Vec<(Range<u32>, Vec3)> {
        let (bone, middle) = part.middle;
        let placed =
            |point| item.bones.get(bone).map_or(point, |bone| bone.transform_point3(point));
        if part.chunks.is_empty() {
            return vec![(part.indices.clone(), placed(middle))];
        }
        let seen = part
            .chunks
            .iter()
            .filter(|(_, bounds)| item.layer != Layer::Still || self.can_see(*bounds));
        seen.map(|(indices, bounds)| (indices.clone(), placed(bounds.centre()))).collect()
    }
}

/// One draw call.
pub struct Draw<'a> {
    pub mesh: &'a Mesh,
    pub part: &'a Part,
    pub layer: Layer,
    pub indices: Range<u32>,
    pub instances: Range<u32>,
}

/// The instances of all of a frame's passes.
pub struct Batches<'a> {
    frame: &'a Frame<'a>,
    /// A pixel's width, in radians.
    pixel: f32,
    /// The box around each item.
    pub bounds: Vec<Bounds>,
    /// The item that each instance is, and whether it needs its light.
    pub instances: Vec<(usize, bool)>,
}

impl<'a> Batches<'a> {
    /// The picture is `height` pixels tall.
    pub fn new(frame: &'a Frame<'a>, height: f32) -> Self {
        let bounds = frame.items.list.iter().map(|item| item.mesh.bounds(&item.bones)).collect();
        Self {
            frame,
            pixel: 2.0 * (frame.camera.vertical_fov / 2.0).tan() / height,
            bounds,
            instances: Vec::new(),
        }
    }

    /// From the eye to the nearest of a call's chunks, or to its first instance.
    fn distance(&self, draw: &Draw) -> f32 {
        let eye = self.frame.camera.position;
        let distance = |bounds: Bounds| eye.clamp(bounds.min, bounds.max).distance(eye);
        let chunks = draw.part.chunks.iter().filter(|(indices, _)| {
            draw.layer == Layer::Still && draw.indices.contains(&indices.start)
        });
        let whole = || distance(self.bounds[self.instances[draw.instances.start as usize].0]);
        // What stands on a floor hides it, though the floor's box is nearer.
        chunks
            .map(|(_, bounds)| bounds.centre().distance(eye))
            .reduce(f32::min)
            .unwrap_or_else(whole)
    }

    /// The draw calls of one pass. What is clear comes last, from far to near.
    pub fn pass(&mut self, frustum: &Frustum, is_wanted: impl Fn(Layer) -> bool) -> Vec<Draw<'a>> {
        let mut groups = Vec::<(&Item, usize, Vec<usize>)>::new();
        let mut places = BTreeMap::new();
        for (index, item) in
            self.frame.items.list.iter().enumerate().filter(|(_, item)| is_wanted(item.layer))
        {
            // A skinned vertex may be a little outside the box of its chief bone.
            let bounds = self.bounds[index].grown(self.bounds[index].size() * 0.05);
            if item.layer == Layer::Held || frustum.can_see(bounds) {
                // A shadow shows less of a shape.
                let pixel = self.pixel * if frustum.is_eye { 1.0 } else { 2.0 };
                let is_near =
                    item.layer == Layer::Held || item.layer == Layer::Still && !frustum.is_eye;
                let version = if is_near {
                    0
                } else {
                    detail::version(bounds, self.frame.camera.position, pixel)
                };
                let key = (std::ptr::from_ref(item.mesh).addr(), item.layer as u8, version);
                let place = *places.entry(key).or_insert(groups.len());
                if place == groups.len() {
                    groups.push((item, version, Vec::new()));
                }
                groups[place].2.push(index);
            }
        }
        let (mut draws, mut clear) = (Vec::new(), Vec::new());
        for (&Item { mesh, layer, .. }, version, items) in groups {
            let first = self.instances.len() as u32;
            self.instances.extend(items.iter().map(|index| (*index, frustum.is_eye)));
            let instances = first..self.instances.len() as u32;
            for part in mesh.parts.iter().filter(|part| part.is_clear && frustum.is_eye) {
                for (index, instance) in items.iter().zip(first..) {
                    for (indices, middle) in frustum.pieces(&self.frame.items.list[*index], part) {
                        let instances = instance..instance + 1;
                        let distance = middle.distance_squared(self.frame.camera.position);
                        clear.push((distance, Draw { mesh, part, layer, indices, instances }));
                    }
                }
            }
            for part in mesh.parts.iter().filter(|part| !part.is_clear) {
                let is_whole = layer != Layer::Still || part.chunks.is_empty();
                let runs = if is_whole {
                    vec![
                        version
                            .checked_sub(1)
                            .and_then(|simpler| part.simpler.get(simpler))
                            .unwrap_or(&part.indices)
                            .clone(),
                    ]
                } else {
                    frustum.runs(part)
                };
                draws.extend(runs.into_iter().filter(|run| !run.is_empty()).map(|indices| Draw {
                    mesh,
                    part,
                    layer,
                    indices,
                    instances: instances.clone(),
                }));
            }
        }
        // What is near goes first, so that less of what it hides is shaded.
        if frustum.is_eye {
            draws.sort_by_cached_key(|draw| self.distance(draw).to_bits());
        }
        clear.sort_by(|a, b| b.0.total_cmp(&a.0));
        draws.extend(clear.into_iter().map(|(_, draw)| draw));
        draws
    }
}
